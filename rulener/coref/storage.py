"""The coreference model as one array file."""

from pathlib import Path

import numpy as np

from rulener.coref.linear import Linear
from rulener.coref.model import Finder, Linker, Model
from rulener.coref.trees import Trees
from rulener.errors import RulenerError
from rulener.files.array_file import ArrayFile

# Raised whenever a feature changes, since weights mean nothing for other features.
_FEATURES = 1


def model_file(model: Model, vocabulary: str) -> ArrayFile:
    finder = model.finder
    parts = {"finder": _stage(finder.filter, finder.trees, cut=finder.cut, nested=finder.nested)}
    for name, linker in (("found", model.for_found), ("given", model.for_given)):
        parts[name] = _stage(linker.svm, linker.trees, threshold=linker.threshold)
    file = ArrayFile.of_parts(**parts)
    file.header |= {"coref_features": _FEATURES, "vocabulary": vocabulary}
    return file


def _stage(linear: Linear, trees: Trees | None, **settings: float) -> ArrayFile:
    arrays = {"weights": linear.weights.astype(np.float16)}
    return ArrayFile(
        settings, arrays | ({"tests": trees.tests, "leaves": trees.leaves} if trees else {})
    )


def load_model(path: Path, vocabulary: str) -> Model:
    """`vocabulary` is the fingerprint of the word classes that the model will be given."""
    file = ArrayFile.load(path)
    if file.header.get("coref_features") != _FEATURES:
        message = "This is not a coreference model of this version. Run `rulener train coref`."
        raise RulenerError(message, path)
    if file.header.get("vocabulary") != vocabulary:
        message = "The model was trained with another vocabulary. Run `rulener train coref` again."
        raise RulenerError(message, path)
    finder, found, given = map(file.part, ("finder", "found", "given"))
    return Model(
        Finder(_linear(finder), _trees(finder), finder.header["cut"], finder.header["nested"]),
        _linker(found),
        _linker(given),
    )


def _linear(part: ArrayFile) -> Linear:
    return Linear(part.arrays["weights"].astype(np.float32))


def _trees(part: ArrayFile) -> Trees:
    return Trees(part.arrays["tests"], part.arrays["leaves"])


def _linker(part: ArrayFile) -> Linker:
    trees = _trees(part) if "tests" in part.arrays else None
    return Linker(_linear(part), trees, part.header["threshold"])
