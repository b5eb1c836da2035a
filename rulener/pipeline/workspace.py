"""One passage through every stage, in buffers that one thread at a time uses again and again."""

import weakref
from typing import Any

import numpy as np

from rulener.annotate.layers import AnnotatorBuffers, Layers
from rulener.grammar.captures import Captures
from rulener.grammar.chart import Spans
from rulener.grammar.constants import ANY_ORIGIN
from rulener.grammar.matcher import Matcher
from rulener.grammar.patterns import Patterns
from rulener.grammar.supplier import Supplier
from rulener.lexicon.constants import PROPOSE
from rulener.lexicon.scanner import Scan, ScanBuffers
from rulener.pipeline.chain import Chain, InPython, Watch
from rulener.pipeline.records import Recorder
from rulener.pipeline.stages import Stages
from rulener.scorer.candidates import CandidateRows
from rulener.scorer.constants import SCORE_STEPS
from rulener.scorer.evidence import Scorer
from rulener.scorer.gather import FromLexicons, FromRules, FromTagger, ShownToRules
from rulener.scorer.proposals import Merger, ProposalRows
from rulener.scorer.recurrences import Recurrences
from rulener.scorer.resolve import Resolver
from rulener.scorer.windows import window_spans
from rulener.tagger.tagger import Tagger
from rulener.tagger.templates import ANNOTATION_COLUMNS
from rulener.text.passage import Passage


class Workspace:
    """`scanning` stops after the lexicons, `wording` does what words need, and `matching` all."""

    def __init__(self, stages: Stages, capacity: int) -> None:
        self.stages, model, sources, program = stages, stages.model, stages.sources, stages.program
        # With no cycle, the tables of a workspace that overflowed are freed at once.
        this = weakref.proxy(self)
        self.passage = passage = Passage(stages.alphabet, capacity)
        self.scan = scan = ScanBuffers(stages.scanner, passage)
        self.annotator = AnnotatorBuffers(stages.annotator, scan)
        self.candidates = candidates = CandidateRows(scan.tokens, sources, len(stages.labels))
        self.proposals = proposals = ProposalRows()
        self.patterns = Patterns(
            scan.words, scan.matches, program, Supplier(program, passage, lambda: this.layers())
        )
        entities, guesses = Spans(), Spans()
        self.matcher = Matcher(
            self.patterns, entities, guesses if stages.rules_back else None, program
        )
        self.resolver = Resolver(candidates, proposals, bool(model))
        captures = Captures(self.patterns, program) if program.capture_names else None
        self.recorder = Recorder(scan, candidates, self.resolver.winners, captures, stages)
        self._layers: tuple[list[str], Layers] | None = None
        tables = [scan.matches, candidates, proposals, entities, guesses, self.matcher.found]
        tables += [self.patterns.chart, self.patterns.stack, self.recorder.records]

        steps: list[Any] = [*scan.stages]
        if model:
            self.tagger = tagger = Tagger(model.space.features(scan), model.tagger)
            recurrences = Recurrences(scan.words, candidates, model.names, sources.document)
            self.scorer = Scorer(tagger, recurrences, proposals, model)
            tables.append(tagger.lattice)
            steps.append(tagger.features)
            if model.space.layout.uses(ANNOTATION_COLUMNS):
                steps.append(InPython(passage, lambda: this.layers().supply(tagger.features)))
            steps.append(tagger)
            steps.append(FromLexicons(scan, candidates, stages, tagger.lattice, model.own_labels))
            steps.append(FromTagger(scan, candidates, tagger.lattice, model, sources.tagger))
            steps.append(recurrences)
        else:
            steps.append(FromLexicons(scan, candidates, stages, None, None))
        if stages.corrections:
            steps.append(InPython(passage, lambda: this._correct()))
        if program.rules or stages.windows:
            steps += [ShownToRules(candidates, entities, guesses), self.matcher]
            steps.append(FromRules(self.matcher.found, candidates, sources.first_rule))
        if model and stages.windows:
            steps.append(InPython(passage, lambda: this._propose_windows()))
        steps.append(Merger(scan.words, candidates, proposals, bool(model and model.needs_tagger)))
        if model:
            steps.append(self.scorer)
        if model and model.adaboost:
            steps.append(InPython(passage, lambda: this._boost()))
        steps += [self.resolver, self.recorder]

        watch = Watch(tables)
        self.scanning, self.matching = (
            Chain(passage, scan.stages, watch),
            Chain(passage, steps, watch),
        )
        self.wording = Chain(passage, scan.stages[:-2], watch)

    def layers(self) -> Layers:
        """Those of the passage in hand."""
        if not self._layers or self._layers[0] is not self.passage.texts:
            self._layers = self.passage.texts, Layers(self.annotator, Scan(self.scan))
        return self._layers[1]

    def _correct(self) -> None:
        for candidate in self.stages.corrections.candidates(self.passage):
            self.candidates.supply(*candidate)

    def _propose_windows(self) -> None:
        stages, words = self.stages, self.layers().words
        for window, cues in stages.windows:
            if stages.modelled[label := stages.labels.number(window.label)]:
                starts = np.flatnonzero(self.layers().scan.cuts.opens).tolist()
                found = [(a, b) for a in starts for b in self.patterns.ends(cues, a, ANY_ORIGIN)]
                cue_starts, cue_ends = np.array(found, np.intp).reshape(-1, 2).T
                spans = window_spans(words, cue_starts, cue_ends, window)
                for start, end in zip(*spans, strict=True):
                    self.candidates.supply(
                        int(start), int(end), label, PROPOSE, stages.sources.window
                    )

    def _boost(self) -> None:
        model, proposals = self.stages.model, self.proposals
        assert model and model.adaboost
        scores = model.adaboost(model.evidence(self.scorer, proposals))
        judged = proposals.column("judged").nonzero()[0]
        np.asarray(proposals.score)[judged] = (scores * SCORE_STEPS).round()
