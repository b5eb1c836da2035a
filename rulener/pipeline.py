"""One batch of texts through every stage."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rulener.annotate.layers import Layers
from rulener.arrays import Array
from rulener.assembly import Stages
from rulener.grammar.edges import Board, unpair
from rulener.lexicon.ambiguity import SURE
from rulener.lexicon.entries import ACCEPT, ACTIONS, BLOCK, PROPOSE
from rulener.lexicon.scanner import Scan
from rulener.scorer.candidates import DROP, Candidates, blocked, from_lexicons, from_tagger
from rulener.scorer.echo import Echoes
from rulener.scorer.evidence import LEAST_CHANCE, Evidence, Hearing
from rulener.scorer.proposals import Proposals, merge
from rulener.scorer.resolve import Winners, by_rank, resolve
from rulener.scorer.windows import window_spans
from rulener.tagger.spans import likely_spans
from rulener.tagger.tagger import span_lattice

SCORE_DIGITS = 4

_SEEN_BY_RULES = 0.5


@dataclass
class Reading:
    """All that the stages found in a batch.

    `proposed` holds the rows of the candidates that went to the scorer, and `backs` the proposal
    that each of those supports. `accepted` are the accepted matches that won among themselves.
    """

    scan: Scan
    layers: Layers
    board: Board
    candidates: Candidates
    blocked: Array
    proposed: Array
    backs: Array
    proposals: Proposals
    evidence: Evidence | None
    scores: Array
    accepted: Winners
    winners: Winners


def read(stages: Stages, texts: Sequence[str], styles: Array | None = None) -> Reading:
    """Only training gives `styles`, one for each text."""
    model, sources = stages.model, stages.sources
    scan = stages.scanner(texts)
    layers = Layers(stages.annotator, scan)
    listed = from_lexicons(scan.matches, stages.scanner.gazetteer, stages.modelled, bool(model))

    found = [listed]
    if model:
        features = model.viewpoint.of_tokens(scan, layers.column_makers(), styles)
        lattice = span_lattice(model.tagger, features)
        spans = likely_spans(lattice, LEAST_CHANCE)
        found.append(from_tagger(spans, scan, model.labels, sources))
        echoes = Echoes(scan, found[-1])

    board, matched = _run_rules(stages, layers, Candidates.join(found))
    found.insert(1, matched)
    if model:
        found += [echoes.recurrences(sources.document), *_windows(stages, board)]
    candidates = Candidates.join(found)
    removed = blocked(candidates, candidates[candidates.action == BLOCK])
    letters = scan.tokens.letters
    removed |= letters.mid_character[candidates.start] | letters.mid_character[candidates.end]

    proposed = ((candidates.action == PROPOSE) & ~removed).nonzero()[0]
    proposals, backs = merge(candidates, proposed, scan, sources)
    evidence = None
    if model:
        hearing = Hearing(scan, features, lattice, echoes, proposals, candidates[proposed], backs)
        evidence = model.witness(hearing)
        scores = (model.scorer(evidence) if model.scorer else proposals.chance).round(SCORE_DIGITS)
        scored = Winners(
            proposals.start, proposals.end, proposals.label, scores, proposals.candidate
        )
    else:
        scores, scored = np.ones(len(proposals)), by_rank(candidates, proposals.candidate, sources)

    accepted = by_rank(candidates, ((candidates.action == ACCEPT) & ~removed).nonzero()[0], sources)
    winners = resolve(candidates, accepted, scored, stages.min_score, scan.tokens.at)
    return Reading(
        *(scan, layers, board, candidates, removed, proposed, backs),
        *(proposals, evidence, scores, accepted, winners),
    )


def _run_rules(stages: Stages, layers: Layers, known: Candidates) -> tuple[Board, Candidates]:
    sources, seen = stages.sources, known[:0]
    if stages.matcher.sees_entities:
        sure = (known.doubt == SURE) & (known.action != BLOCK) & (known.action != DROP)
        sure = np.where(known.source == sources.tagger, known.chance > _SEEN_BY_RULES, sure)
        seen = known[sure | (known.action == ACCEPT)]
        seen = seen[~blocked(seen, known[known.action == BLOCK])]
    board, found = stages.matcher(layers, seen.start, seen.end, seen.label)
    if not found:
        return board, known[:0]
    rules = [stages.matcher.rules[number] for number, _ in found]
    traits = [
        (
            rule.label,
            sources.first_rule + number,
            ACTIONS.index(rule.spec.action),
            rule.spec.priority,
        )
        for rule, (number, _) in zip(rules, found, strict=True)
    ]
    columns = np.array(traits).T.repeat([len(keys) for _, keys in found], axis=1)
    return board, Candidates.of(*unpair(np.concatenate([keys for _, keys in found])), *columns)


def _windows(stages: Stages, board: Board) -> list[Candidates]:
    return [
        Candidates.of(
            *window_spans(board, cues.everywhere(board), window), label, stages.sources.window
        )
        for window, cues in stages.windows
        if stages.modelled[label := stages.labels.number(window.label)]
    ]
