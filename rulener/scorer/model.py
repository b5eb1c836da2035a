"""The entity model: a tagger that proposes, and a scorer that judges."""

import numpy as np

from rulener.arrays.hashing import HashMap
from rulener.files.array_file import ArrayFile
from rulener.lexicon.scanner import Scanner
from rulener.pack.labels import Labels
from rulener.scorer import constants as c
from rulener.scorer.adaboost import AdaBoost
from rulener.scorer.evidence import Scorer
from rulener.scorer.maxent import MEASURES, Evidence, MaxEnt
from rulener.scorer.proposals import ProposalRows
from rulener.scorer.sources import Sources
from rulener.tagger.model import ChainModel
from rulener.tagger.templates import Template, TemplateArrays, stored_templates
from rulener.text.constants import ROLE
from rulener.text.vocabulary import Vocabulary

# Each in the order of their constants.
PLACES = ("first", "last", "before", "after", "before2", "after2", "inside")
SPAN_COLUMNS = ("size", "string", "chance", "backing", "echo", "prior")
_FIXED = ("label", "source", "source kind", "elsewhere", "ends a name")

# The least probability of a span that the tagger proposes, in a model that does not say.
_FLOOR = 0.008


class EntityModel:
    """With no `scorer`, a proposal's score is the tagger's probability.

    `labels` are the engine's numbers for the model's labels, and `own_labels` the reverse.
    `known_names` finds a string's row of `priors`: how training text labelled it.
    """

    def __init__(
        self,
        file: ArrayFile,
        scanner: Scanner,
        vocabulary: Vocabulary,
        sources: Sources,
        labels: Labels,
    ) -> None:
        self.file, self.tagger, part = file, ChainModel(file.part("tagger")), file.part("scorer")
        if "roles" in self.tagger.file.arrays:
            vocabulary.table[:, ROLE] = self.tagger.file.arrays["roles"]
        self.names, self.source_seeds = scanner.settings.names, sources.seeds
        self.labels = np.array([labels.number(name) for name in self.tagger.labels], np.int32)
        self.own_labels = np.zeros(len(labels), np.int32)
        self.own_labels[self.labels] = np.arange(len(self.labels))
        self.floor = max(float(part.header.get("floor", _FLOOR)), 1e-4)
        self.ceiling = float(part.header.get("ceiling", 2))
        self.needs_tagger = "floor" in part.header
        names = part.arrays.get("names", np.zeros(0, np.uint64))
        self.known_names, self.priors = HashMap.of(names), np.zeros(len(names) + 1, np.uint8)
        self.priors[1:] = part.arrays.get("priors", 0)

        templates = [Template(name, (("size", "first"),) * 2) for name in _FIXED]
        templates += stored_templates(part.header["templates"])
        parts = [part for template in templates for part in template.parts]
        extra = [name for name, _ in parts if name not in SPAN_COLUMNS]
        self.space = self.tagger.space(scanner, labels, vocabulary, extra)
        self.feature_names = [template.name for template in templates]
        columns = {name: SPAN_COLUMNS.index(name) for name in SPAN_COLUMNS}
        columns |= {name: self.space.layout.column(name) for name in extra}
        self.parts = TemplateArrays.of(templates, (columns[name] for name, _ in parts))
        places = [c.SPAN if name in SPAN_COLUMNS else PLACES.index(at) for name, at in parts]
        self.places = np.array(places, np.int32)
        spreads = [any(at == "inside" for _, at in template.parts) for template in templates]
        self.spreads = np.array(spreads, np.int32)

        kind = part.header["kind"]
        self.maxent = MaxEnt(part, len(self.labels)) if kind == "maxent" else None
        self.adaboost = AdaBoost(part) if kind == "adaboost" else None
        self.scorer = self.maxent or self.adaboost

    def evidence(self, scorer: Scorer, proposals: ProposalRows) -> Evidence:
        """What a recording scorer saw in its last run."""
        judged = proposals.column("judged") > 0
        rows = (judged.cumsum() - 1)[scorer.slots.column("proposal")]
        slots = scorer.slots.column("feature"), scorer.slots.column("slot")
        measures = scorer.measured.column("measure").reshape(-1, len(MEASURES))
        label = self.own_labels[proposals.column("label")[judged]]
        return Evidence(self.feature_names, rows, *slots, measures, label)
