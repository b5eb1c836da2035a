"""Logistic regression that tells real words from fragments and phrases."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import find_sorted
from rulener.arrays.hashing import combined
from rulener.discovery.candidates import (
    CUT,
    INSIDE,
    INSIDE_PERSON,
    LABELS,
    NAME,
    UNIT,
    CandidateTable,
    Forms,
)
from rulener.discovery.merging import Totals
from rulener.engine import Engine
from rulener.files.array_file import ArrayFile
from rulener.scorer.linear import Linear, logistic

MODEL = "models/unknown.npz"
BITS = 15
# Each measure has a weight for each source: a mere run of units, a name, or a word.
SOURCES = 3
RUN, NAMED, WORD = range(SOURCES)

# Counts past this say no more, so that a ranker trained on a small corpus serves a large one.
_MANY = 40
_RAREST = 1e-7
_PROPOSED = 0.1


@dataclass
class Features:
    """`measures` maps a name to a column of numbers; `slots` has a row for each template."""

    source: NDArray
    measures: dict[str, NDArray]
    slots: NDArray


def describe(table: CandidateTable, forms: Forms, totals: Totals) -> Features:
    known, count = table.known, totals.count
    shares = totals.sums / count[:, None]
    cut, name = shares[:, CUT], shares[:, NAME]
    source = np.where(shares[:, UNIT] + cut > name, WORD, NAMED)
    source[shares[:, UNIT] + cut + name < _PROPOSED] = RUN

    evidence = np.log(np.minimum(count, _MANY))
    freedom = np.log(np.clip([totals.left, totals.right], 1, _MANY))
    parts = np.maximum(table.strings.counts(forms.parts.ravel()).reshape(-1, 2, 2), 1)
    bond = count[:, None, None] / np.maximum(parts, count[:, None, None])
    expected = (parts.prod(axis=2) / table.total_units).max(axis=1)
    first, last = forms.parts[:, 0], forms.parts[:, 3]
    usual = np.log(np.maximum([known.frequency(first), known.frequency(last)], _RAREST))
    several = forms.units > 1
    surprise = np.log(count / table.total_units) - usual.sum(axis=0)
    measures = {
        "count": evidence,
        "repeated": count > 1,
        "unit": shares[:, UNIT],
        "cut": cut,
        "cut odds": _log_odds(cut),
        "cut, repeated": cut * evidence,
        "unit, repeated": shares[:, UNIT] * evidence,
        "name": name,
        "name odds": _log_odds(name),
        "name, repeated": name * evidence,
        "won": shares[:, LABELS + 1 :].sum(axis=1),
        "inside a name": shares[:, INSIDE],
        "inside a person": shares[:, INSIDE_PERSON],
        "inside a candidate": _absorbed(forms, count),
        "least variety": freedom.min(axis=0),
        "one neighbour": (1 - freedom.min(axis=0)).clip(0) * evidence,
        "most variety": freedom.max(axis=0),
        "weakest bond": np.log(bond.min(axis=(1, 2))).clip(-6),
        "bond of the rarer part": np.log(bond.max(axis=2).min(axis=1)).clip(-6),
        "mutual information": several * np.log(count / expected).clip(0, 9) / 3,
        "surprise": several * surprise.clip(0, 20) / 5,
        "commoner edge": usual.max(axis=0) / 4 + 4,
        "rarer edge": usual.min(axis=0) / 4 + 4,
        "function word": (usual.max(axis=0) + 7).clip(0),
        "rare parts": (-9 - usual.max(axis=0)).clip(0) / 3,
        "loose bond": (np.log(bond.max(axis=2).min(axis=1)) + 1.5).clip(-4, 0),
        "numeral first": forms.numerals[:, 0],
        "numeral last": forms.numerals[:, 1],
    }

    size = np.where(forms.in_characters, np.minimum(forms.size, 8), 9 + np.minimum(forms.size, 5))
    units = np.minimum(forms.units, 6)
    listed = np.stack([known.lists(each) for each in forms.trimmed.T], axis=1) @ [1, 2, 4, 8]
    templates = [
        (source,),
        (source, size),
        (source, size, units),
        (source, size, listed),
        (source, shares[:, LABELS:].argmax(axis=1).clip(0, 4), units),
        (source, known.word_class(first)),
        (source, known.word_class(last)),
        (source, known.word_class(first), known.word_class(last)),
        (source, first * several),
        (source, last * several),
        (forms.ends[:, 0],),
        (forms.ends[:, 1],),
    ]
    slots = [
        combined(source * 0 + kind, *columns, source * 0)
        for kind, columns in enumerate(templates, 1)
    ]
    return Features(
        source.astype(np.intp), measures, (np.array(slots) % (1 << BITS)).astype(np.intp)
    )


class Ranker:
    def __init__(self, engine: Engine) -> None:
        # With no model running, the blank pack's ranker goes by the statistics alone.
        self._path = engine.pack.find_all(MODEL)[0 if engine.options.rules_only else -1]
        self._file = ArrayFile.load(self._path)

    def __call__(self, features: Features) -> NDArray:
        """The probability that each candidate is a word or a name."""
        with self._file.checked(self._path):
            total = Linear(self._file, BITS, "traits").score(features.slots).astype(float)
            stored = zip(self._file.header["measures"], self._file.arrays["measures"], strict=True)
            for name, weights in stored:
                total += weights[features.source] * features.measures[name]
        return logistic(total)


def _log_odds(share: NDArray) -> NDArray:
    share = share.clip(0.002, 0.998)
    return np.log(share / (1 - share)) / 3


def _absorbed(forms: Forms, count: NDArray) -> NDArray:
    """The share of each candidate's count that one longer candidate accounts for."""
    order = forms.key.argsort()
    most = np.zeros(len(forms) + 1)
    for shorter in (forms.parts[:, 1], forms.parts[:, 2], *forms.trimmed[:, :2].T):
        rows = np.append(order, -1)[find_sorted(forms.key[order], shorter)]
        np.maximum.at(most, rows, count * (shorter != forms.key))
    return np.minimum(most[:-1] / count, 1) * (count > 1)
