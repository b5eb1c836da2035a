"""Puts an engine's stages together from a pack and the user's files, and checks that they fit."""

import warnings
from dataclasses import dataclass
from datetime import date
from pathlib import Path

import numpy as np

from rulener.annotate.layers import Annotator
from rulener.errors import RulenerError, RulenerWarning, suggestion
from rulener.files import PathLike
from rulener.files.corrections import CORRECTIONS, read_corrections
from rulener.grammar.compiler import Compiler
from rulener.grammar.program import Program
from rulener.grammar.rule import Rule
from rulener.lexicon.constants import PROPOSE
from rulener.lexicon.scanner import Scanner
from rulener.pack import Pack, PackFile
from rulener.pack.labels import Labels
from rulener.pipeline.corrections import Corrections
from rulener.scorer.model import EntityModel
from rulener.scorer.sources import Sources
from rulener.tagger.store import ModelStore
from rulener.text.alphabet import Alphabet
from rulener.text.vocabulary import Vocabulary


@dataclass(frozen=True)
class Options:
    """The arguments of `load`: all that is needed to build the same engine again."""

    pack: PathLike
    lexicons: tuple[PathLike, ...] = ()
    grammars: tuple[PathLike, ...] = ()
    rules_only: bool = False
    min_score: float | None = None
    reference_date: date | str | None = None
    encoding: str | None = None
    # The workbench's unsaved text for some grammar files.
    drafts: tuple[tuple[Path, str], ...] = ()


class Stages:
    """Training passes its own `vocabulary` and the `labels` to learn, and sets `model` itself."""

    def __init__(
        self,
        options: Options,
        vocabulary: Vocabulary | None = None,
        labels: list[str] | None = None,
    ) -> None:
        self.options = options
        self.pack = pack = Pack(options.pack)
        settings = pack.settings
        self.min_score = settings.min_score if options.min_score is None else options.min_score
        self.labels = Labels([*settings.labels, *(labels or ())])
        self.alphabet = Alphabet(settings.fold, settings.tokens)

        files = [*pack.lexicons(), *map(PackFile.given, options.lexicons)]
        names = {file.name for file in files}
        whole_words = pack.find("models/segment.npz") is not None
        self.compiler = compiler = Compiler(self.alphabet, names, self.labels, whole_words)
        own_grammars = [PackFile(Path(path)) for path in options.grammars]
        grammars = [*pack.grammars(), *own_grammars]
        self.paths = [file.path for file in (*files, *grammars)]
        compiler.compile(grammars, options.encoding, options.drafts)
        pack.check_disabled(names | compiler.rules.keys())
        self.windows = [
            (window, compiler.cues(window.cues, pack.folder)) for window in settings.windows
        ]

        self.scanner = scanner = Scanner(
            pack,
            self.alphabet,
            vocabulary or Vocabulary.load(pack.find("models/vocabulary.npz")),
            [file for file in files if not (file.depth and file.name in settings.disable)],
            compiler.word_sets,
            compiler.used_lists,
            self.labels,
            options.encoding,
        )
        self.store = ModelStore(pack, scanner, self.labels)
        self.annotator = Annotator(settings, scanner, self.store, not options.rules_only)
        known = self.store.labels("entities") if labels is None else labels
        numbers = [self.labels.number(name) for name in known]
        for window in settings.windows:
            self.labels.number(window.label)
        corrections = [
            (path, row) for path in pack.find_all(CORRECTIONS) for row in read_corrections(path)
        ]
        for _, row in corrections:
            self.labels.number(row.label or "*")
        pairs = [(outer, part) for outer, parts in settings.parts.items() for part in parts]
        self.part_labels = np.array(
            [[*map(self.labels.number, pair)] for pair in pairs], np.int32
        ).reshape(-1, 2)
        self.modelled = np.isin(np.arange(len(self.labels)), numbers)

        self.skipped: list[Rule] = []
        rules = self._runnable(
            [r for r in compiler.rules.values() if r.name not in settings.disable],
            labels is not None,
        )
        self.program = Program(rules, [cues for _, cues in self.windows], scanner, len(self.labels))
        self.sources = Sources(scanner.lexicons, rules, corrections)
        self.corrections = Corrections(self.sources, self.alphabet, self.labels)
        self.model: EntityModel | None = None
        if labels is None:
            self._check_mentions()
            self._check_lexicons()
            if known and not options.rules_only:
                path, file, vocabulary = self.store.open("entities")
                with file.checked(path):
                    self.model = EntityModel(file, scanner, vocabulary, self.sources, self.labels)

    @property
    def rules_back(self) -> bool:
        """Whether all that a built-in rule's proposal could back is known before the rules run."""
        own = any(
            not rule.file.built_in and rule.spec.action == "propose" for rule in self.program.rules
        )
        return bool(self.model and self.model.needs_tagger and not own and not self.windows)

    def given_labels(self) -> set[str]:
        """Those of the pack, its model, and every rule, lexicon and correction."""
        names = [*self.pack.settings.labels, *(n for x in self.scanner.lexicons for n in x.labels)]
        names += [source.correction.label for source in self.sources.all if source.correction]
        numbers = {rule.label for rule in self.compiler.rules.values()}
        numbers.update(map(self.labels.number, filter(None, names)), self.modelled.nonzero()[0])
        return {self.labels.names[number] for number in numbers if number > 0}

    def _runnable(self, rules: list[Rule], training: bool) -> list[Rule]:
        rules_only, runnable = self.options.rules_only, []
        for rule in rules:
            proposes = rule.spec.action == "propose"
            unjudged = proposes and not self.modelled[rule.label]
            if unjudged and not rule.file.built_in and not training:
                raise RulenerError(self._no_model_knows(rule.label), rule.path, rule.line)
            untagged = "pos" in rule.needs and not self.annotator.tags_pos
            if untagged and not rules_only and not training:
                raise RulenerError(
                    f"the rule `{rule.name}` needs parts of speech, and the pack has no model for "
                    "them. Train one with `rulener train pos`.",
                    rule.path,
                    rule.line,
                )
            if rules_only and (proposes or rule.needs):
                self.skipped.append(rule)
            elif not (unjudged or untagged):
                runnable.append(rule)
        if self.skipped:
            own = [f"`{rule.name}`" for rule in self.skipped if not rule.file.built_in]
            named = f", among them {', '.join(own[:10])}" if own else ""
            notice = f"rules that propose or need a model are skipped: {len(self.skipped)}{named}."
            warnings.warn(notice, RulenerWarning, stacklevel=5)
        return runnable

    def _no_model_knows(self, label: int) -> str:
        return (
            f"`{self.labels.names[label]}` is proposed, but no model of this pack knows that "
            "label. Use `accept`, or train a model with `rulener train entities`."
        )

    def _check_mentions(self) -> None:
        """A misspelt label, tag or class would silently match nothing."""
        given = list(self.given_labels())
        for kind, name, file, place in self.compiler.mentions:
            if kind == "entity":
                choices = given
                name = self.labels.names[self.labels.number(name)]
            elif not self.annotator.tags_pos:
                continue
            elif kind == "chunk":
                choices = list(self.pack.settings.chunks)
            else:
                choices = self.annotator.pos_names if kind == "pos" else self.annotator.concepts
            if name not in choices:
                advice = suggestion(name, filter(None, choices))
                raise file.error(place, f"nothing in this pack gives the {kind} `{name}`. {advice}")

    def _check_lexicons(self) -> None:
        for lexicon in self.scanner.lexicons:
            if lexicon.file.built_in:
                continue
            forms = lexicon.forms
            labels = np.array([0, *map(self.labels.number, lexicon.labels)])[forms.label]
            for row in (
                (forms.action == PROPOSE) & (labels > 0) & ~self.modelled[labels]
            ).nonzero()[0]:
                line = int(lexicon.lines[forms.entry[row]])
                raise RulenerError(self._no_model_knows(labels[row]), lexicon.file.path, line)
            used = lexicon.name in self.compiler.used_lists or lexicon.annotates
            # In a pack's own folder, plain words serve the segmenter and `unknown`.
            if len(forms) and not (lexicon.labels or used or lexicon.file.depth):
                warnings.warn(
                    f"{lexicon.file.path} has no labels and no rule uses it, so it finds no "
                    f"entities. Add a `label` column, or give it as LOC={lexicon.file.path}.",
                    RulenerWarning,
                    stacklevel=5,
                )
