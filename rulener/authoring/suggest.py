"""A draft grammar from a labelled corpus, with each rule measured by the engine itself."""

import warnings
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import yaml
from numpy.typing import NDArray

from rulener.authoring.keywords import PLACES, Keyword, mine_keywords
from rulener.authoring.run import Run
from rulener.authoring.shapes import SURE, Shape, fit_shapes, stop_words
from rulener.authoring.wordlist import document_batches, gold_tokens, labelled_words, token_spans
from rulener.document import Document
from rulener.engine import Engine, load
from rulener.errors import RulenerError, RulenerWarning, suggestion
from rulener.files import PathLike, guard_cell
from rulener.text.letters import Tokens

_HEADER = """\
# A draft by `rulener suggest`. Each description gives the rule's figures on the corpus that it was
# mined from; expect less on other text. Strike out the keywords that are accidents of that corpus.
"""
_EXAMPLE_TRIES = 5
_CONTEXT_TOKENS = 3


@dataclass
class DraftRule:
    """`correct` of the rule's `count` matches have the span and the label of a gold name."""

    name: str
    shape: Shape
    action: str = "accept"
    count: int = 0
    correct: int = 0
    # The texts around some right matches.
    samples: list[str] = field(default_factory=list, repr=False)
    examples: list[dict[str, Any]] = field(default_factory=list)

    @property
    def precision(self) -> float:
        return self.correct / self.count if self.count else 0.0


@dataclass
class Draft:
    """`keywords` are ranked, the surest first. `stops` holds each label's stop list."""

    keywords: list[Keyword]
    rules: list[DraftRule]
    stops: dict[str, tuple[str, list[str]]]

    def grammar(self) -> str:
        """The text of a grammar file."""
        lists = dict(self.stops[rule.shape.label] for rule in self.rules if rule.shape.reach)
        for rule in self.rules:
            if not PLACES[rule.shape.place].affix:
                lists[rule.name] = [keyword.text for keyword in rule.shape.keywords]
        content = {
            "lists": {name: words for name, words in lists.items() if words},
            "rules": [self._rule(rule) for rule in self.rules],
        }
        return _HEADER + yaml.safe_dump(content, allow_unicode=True, sort_keys=False, width=100)

    def keyword_table(self) -> str:
        """The keywords as TSV, by label and place."""
        rows = [["label", "place", "keyword", "count", "occurrences", "share"]]
        for each in sorted(self.keywords, key=lambda each: (each.label, each.place)):
            figures = [str(each.count), str(each.occurrences), f"{each.share:.2f}"]
            rows.append([guard_cell(each.label), each.place, guard_cell(each.text), *figures])
        return "".join("\t".join(row) + "\n" for row in rows)

    def _rule(self, rule: DraftRule) -> dict[str, Any]:
        shape, place = rule.shape, PLACES[rule.shape.place]
        stop_list, stops = self.stops[shape.label]

        def rest(wanted: bool) -> list[dict[str, Any]]:
            step: dict[str, Any] = {"regex": r"\w.*"}
            step |= {"not": {"list": stop_list}} if stops else {}
            step |= {"repeat": f"1-{shape.reach}"} if shape.reach > 1 else {}
            step |= {"optional": True} if place.affix else {}
            return [step] if wanted and shape.reach else []

        texts = [keyword.text for keyword in shape.keywords]
        cue = {shape.place: texts} if place.affix else {"list": rule.name}
        steps = {"pattern": [*rest(place.left), *[cue] * place.inside, *rest(place.right)]}
        if not place.inside:
            steps["preceded_by" if place.right else "followed_by"] = [cue]
        return {
            "name": rule.name,
            "label": shape.label,
            "action": rule.action,
            "description": f"precision {rule.precision:.2f}, count {rule.count}",
            **steps,
            "examples": rule.examples,
        }


def suggest(
    pack: PathLike,
    documents: Iterable[Document],
    labels: Iterable[str] = (),
    min_count: int = 3,
    min_precision: float = 0.6,
) -> Draft:
    """Mine keywords from labelled documents. With no `labels`, for all that they have."""
    if min_count < 1 or not 0 <= min_precision <= 1:
        raise RulenerError("The least count must be 1 or more, and the precision from 0 to 1.")
    documents = list(documents)
    known = {entity.label for document in documents for entity in document.entities}
    if not known:
        raise RulenerError("The corpus has no labelled entities to learn from.")
    wanted = set(labels) or known
    for label in wanted - known:
        raise RulenerError(f"No entity is labelled `{label}`. {suggestion(label, known)}")

    engine = _rules_engine(pack)
    corpus = labelled_words(engine, documents)
    # With a segmenter, an affix step would run it; and there the last letters are keywords anyway.
    affixes = engine.pack.find("models/segment.npz") is None
    keywords = [each for each in mine_keywords(corpus, min_count, affixes) if each.label in wanted]
    stops = stop_words(corpus)
    taken = {*engine.stages.compiler.rules, *engine.stages.compiler.lists}
    shapes = fit_shapes(corpus, keywords, stops, min_count, min_precision)
    draft = Draft(
        keywords,
        [DraftRule(_new_name(f"{each.label}-{each.place}", taken), each) for each in shapes],
        {
            label: (_new_name(f"not-in-{label}", taken), list(words.values()))
            for label, words in stops.items()
        },
    )
    if draft.rules:
        engine = _draft_engine(pack, draft)
        _measure(engine, draft.rules, documents)
        draft.rules = [
            r for r in draft.rules if r.correct >= min_count and r.precision >= min_precision
        ]
        draft.rules.sort(key=lambda rule: (rule.shape.label, -rule.precision))
    for rule in draft.rules:
        _add_examples(engine, rule)
        judged = engine.stages.modelled[engine.stages.labels.number(rule.shape.label)]
        rule.action = "propose" if judged and rule.precision < SURE else "accept"
    return draft


def _new_name(stem: str, taken: set[str]) -> str:
    """A name of the pack's own would replace its rule, or extend its list."""
    names = (f"mined-{stem.lower()}-{number}" for number in range(1, len(taken) + 2))
    taken.add(name := next(name for name in names if name not in taken))
    return name


def _rules_engine(pack: PathLike, *grammars: Path) -> Engine:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RulenerWarning)
        return load(pack, grammars=grammars, rules_only=True)


def _draft_engine(pack: PathLike, draft: Draft) -> Engine:
    with TemporaryDirectory() as folder:
        path = Path(folder, "draft.yaml")
        path.write_text(draft.grammar(), encoding="utf-8")
        return _rules_engine(pack, path)


def _matches(run: Run, rule: DraftRule) -> tuple[NDArray, NDArray]:
    """The starts and ends of what the rule finds, as `check` counts it."""
    starts, ends = np.array(run.matches(rule.name), np.intp).reshape(-1, 2).T
    return starts, ends


def _measure(engine: Engine, rules: list[DraftRule], documents: Sequence[Document]) -> None:
    for _, batch in document_batches(documents):
        run = Run(engine, [document.text for document in batch])
        tokens = run.reading.scan.tokens
        gold = gold_tokens(tokens, batch)
        for rule in rules:
            found = token_spans(tokens, *_matches(run, rule))
            right = [span for span in found if gold.get(span) == rule.shape.label]
            rule.count += len(found)
            rule.correct += len(right)
            wanted = right[: _EXAMPLE_TRIES - len(rule.samples)]
            rule.samples += [_surroundings(tokens, *span) for span in wanted]


def _surroundings(tokens: Tokens, first: int, last: int) -> str:
    """A match with a few tokens of its sentence on each side."""
    sentence = tokens.sentences.searchsorted(first, "right")
    first = max(first - _CONTEXT_TOKENS, tokens.sentences[sentence - 1])
    stop = min(last + 1 + _CONTEXT_TOKENS, tokens.sentences[sentence])
    (text,) = tokens.letters.strings(tokens.bounds[[first]], tokens.bounds[[stop]])
    return " ".join(text.split())


def _add_examples(engine: Engine, rule: DraftRule) -> None:
    """One text from the corpus that the rule matches and, if there is one, a text it does not."""
    for texts, matched in ((rule.samples, True), ([rule.shape.keywords[0].text], False)):
        for text in texts:
            run = Run(engine, [text])
            found = run.letters.strings(*_matches(run, rule))
            if len(found) == matched:
                rule.examples.append({"text": text, "finds": found})
                break
