"""What a pack finds with one entity model or another, scored on held-out text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from statistics import fmean

from rulener.document import Document, Entity
from rulener.evaluation.entities import EntityScores, score_entities
from rulener.files.array_file import ArrayFile
from rulener.formats.inline import read_inline
from rulener.pack import Pack
from rulener.pipeline.corrections import Corrections
from rulener.pipeline.runner import Runner
from rulener.pipeline.stages import Options, Stages
from rulener.scorer.model import EntityModel
from rulener.scorer.sources import Sources
from rulener.text.vocabulary import Vocabulary
from rulener.training import session
from rulener.training.gold import UNSURE
from rulener.training.partial import overlaps
from rulener.training.reader import groups
from rulener.training.sentences import Folds
from rulener.training.update import CHECK_SET, Comparison, Update

THRESHOLDS = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)

# Less than this many points may be chance, on so small a set.
_TELLING_LOSS = 3


class Finder:
    """A pack with some entity model, and without its corrections, which would give answers away."""

    def __init__(self, pack: Pack, labels: list[str], vocabulary: Vocabulary | None = None) -> None:
        self.stages = stages = Stages(Options(pack.folder), vocabulary, labels)
        self.corrections = [each.correction for each in stages.sources.all if each.correction]
        stages.corrections = Corrections(Sources([], [], []), stages.alphabet, stages.labels)

    def use(self, file: ArrayFile | None, vocabulary: Vocabulary | None = None) -> "Finder":
        stages = self.stages
        vocabulary = vocabulary or stages.scanner.vocabulary
        stages.model = (
            None
            if file is None
            else EntityModel(file, stages.scanner, vocabulary, stages.sources, stages.labels)
        )
        self._runner = Runner(stages)
        return self

    @classmethod
    def of(cls, pack: Pack) -> "Finder":
        """With the model that the pack has."""
        if not (path := pack.find("models/entities.npz")):
            return cls(pack, []).use(None)
        with ArrayFile.checked(path):
            finder = cls(pack, ArrayFile.load(path, header_only=True).header["tagger"]["labels"])
            return finder.use(*finder.stages.store.open("entities")[1:])

    def __call__(self, documents: Iterable[Document]) -> list[list[Entity]]:
        found: list[list[Entity]] = []
        for group in groups(documents):
            reading, own = self._runner.read([each.text for each in group]), [[] for _ in group]  # type: ignore[var-annotated]
            winners, names = reading.winners, self.stages.labels.names
            columns = (
                *reading.scan.tokens.letters.locate(winners.start, winners.end),
                winners.label,
                winners.score,
            )
            for text, start, end, label, score in zip(*(x.tolist() for x in columns), strict=True):
                own[text].append(
                    Entity(start, end, group[text].text[start:end], names[label], score)
                )
            found += own
            del reading  # Its workspace serves the next group.
        return found


def judgeable(document: Document, found: list[Entity]) -> list[Entity]:
    """Those of which the document's labels can tell whether they are right."""
    labels, unsure = (
        document.fields.get("labels"),
        [e for e in document.entities if e.label == UNSURE],
    )
    sure = [each for each in document.entities if each.label != UNSURE]
    return [
        each
        for each in found
        if (labels is None or each.label in labels)
        and (overlaps(each, sure) or not overlaps(each, unsure))
    ]


class Scoring:
    """Gathers what the earlier model and each fold's model find in held-out text."""

    def __init__(self, before: Finder, folds: Folds, curve: bool) -> None:
        self._gold = [each for fold in folds.held_out for each in folds.folds[fold]]
        self._seen, self._threshold = len(folds.seen), before.stages.min_score
        path = before.stages.pack.find(CHECK_SET)
        self.check_set = list(read_inline(path)) if path else []
        self._before, self._checked = before(self._gold), before(self.check_set)
        self._after: dict[float, list[list[Entity]]] = {
            least: [] for least in sorted({self._threshold, *THRESHOLDS[: curve * len(THRESHOLDS)]})
        }

    def add(self, after: Finder, documents: list[Document]) -> None:
        for after.stages.min_score, found in self._after.items():
            found += after(documents)
        after.stages.min_score = self._threshold

    def update(
        self,
        target: session.Target,
        models: dict[str, ArrayFile],
        summary: str,
        after: Finder | None,
    ) -> Update:
        update, found = Update(target, models, summary), self._after[self._threshold]
        rows = [n for n, each in enumerate(self._gold) if "correction" not in each.fields]
        fixes = [n for n, each in enumerate(self._gold) if "correction" in each.fields]
        if rows:
            sides = (_scores(self._gold, side, rows).labels for side in (self._before, found))
            update.comparisons.append(
                Comparison.of(
                    f"F1 on {len(rows):,} of your sentences, each held out of training", *sides
                )
            )
            update.curve = {
                at: _scores(self._gold, own, rows).total for at, own in self._after.items()
            }
        if fixes:
            right = [
                100 * fmean([_is_right(self._gold[n], side[n]) for n in fixes])
                for side in (self._before, found)
            ]
            title = "Percent of your corrections that the model gets right, each held out"
            update.comparisons.append(Comparison(title, [("all", len(fixes), right[0], right[1])]))
        update.held_out = next(iter(update.comparisons), None)
        if self._seen:
            update.summary += (
                f" It had learnt from {self._seen:,} of them before, so those are not scored."
            )
        if after and self.check_set:
            sides = (
                _scores(self.check_set, x, range(len(x))).labels
                for x in (self._checked, after(self.check_set))
            )
            update.comparisons.append(
                Comparison.of(
                    f"F1 on the pack's check set of {len(self.check_set):,} sentences", *sides
                )
            )
            if update.comparisons[-1].change < -_TELLING_LOSS:
                update.summary += (
                    " It does worse on the check set, so use it only on text like yours."
                )
        return update


def _scores(gold: list[Document], found: list[list[Entity]], rows: Sequence[int]) -> EntityScores:
    labels = {e.label for each in gold for e in each.entities} - {UNSURE}
    wanted = [
        replace(gold[n], entities=[e for e in gold[n].entities if e.label != UNSURE]) for n in rows
    ]
    return score_entities(
        wanted, (Document(gold[n].text, judgeable(gold[n], found[n])) for n in rows), labels
    )


def _is_right(correction: Document, found: list[Entity]) -> bool:
    name = correction.fields["correction"]
    over = [(e.start, e.end, e.label) for e in found if overlaps(e, [name])]
    return over == [(name.start, name.end, name.label)] * bool(name.label)
