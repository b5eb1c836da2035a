"""The entity model: a tagger that proposes, and a scorer that judges."""

import numpy as np

from rulener.arrays import Array
from rulener.files.array_file import ArrayFile
from rulener.labels import Labels
from rulener.scorer.adaboost import AdaBoost
from rulener.scorer.candidates import Sources
from rulener.scorer.evidence import Witness
from rulener.scorer.maxent import MaxEnt
from rulener.tagger.features import Template
from rulener.tagger.model import ChainModel, templates_from
from rulener.tagger.tagger import Viewpoint

Scorer = MaxEnt | AdaBoost


class EntityModel:
    """With no `scorer`, a proposal's score is the tagger's probability."""

    def __init__(
        self,
        tagger: ChainModel,
        viewpoint: Viewpoint,
        templates: list[Template],
        scorer: Scorer | None,
        sources: Sources,
        labels: Labels,
    ) -> None:
        self.tagger, self.viewpoint, self.scorer = tagger, viewpoint, scorer
        self.labels: Array = np.array([labels.number(name) for name in tagger.labels])
        self.witness = Witness(templates, sources, labels, tagger.labels)


def read_scorer(file: ArrayFile) -> tuple[list[Template], Scorer | None]:
    part = file.part("scorer")
    kinds: dict[str, type[Scorer]] = {"maxent": MaxEnt, "adaboost": AdaBoost}
    kind = kinds.get(part.header["kind"])
    return templates_from(part.header["templates"]), kind(part) if kind else None
