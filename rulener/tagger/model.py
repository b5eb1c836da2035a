"""A trained CRF, and the lexicons, lists and vocabulary through which it sees a text."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rulener.files.array_file import ArrayFile
from rulener.lexicon.scanner import ScanBuffers, Scanner
from rulener.pack.labels import Labels
from rulener.tagger.constants import LANES, MOST_CHANNELS
from rulener.tagger.features import Features
from rulener.tagger.spans import Chain
from rulener.tagger.templates import Layout, Template, stored_templates
from rulener.tagger.weights import SlotIndex
from rulener.text.vocabulary import Vocabulary

ChannelNames = dict[str, list[str]]

# The bits of the slots of a model that does not say.
SLOT_BITS = 22
# The beam of a model that was trained without one.
_WIDE_BEAM = 10


def channel_names(scanner: Scanner) -> ChannelNames:
    """What a model trained now would know."""
    names = {
        "lexicon": [lexicon.feature for lexicon in scanner.lexicons if len(lexicon.forms)],
        "label": [label for lexicon in scanner.lexicons for label in lexicon.labels],
        "cue": [word_set.name for word_set in scanner.word_sets if word_set.name],
    }
    return {kind: list(dict.fromkeys(found))[:MOST_CHANNELS] for kind, found in names.items()}


class FeatureSpace:
    """`channels` has the number that a model knows each lexicon and label by, or -1, and the
    bits of the lists that each source is in.
    """

    def __init__(
        self,
        layout: Layout,
        scanner: Scanner,
        labels: Labels,
        vocabulary: Vocabulary,
        names: ChannelNames,
    ) -> None:
        self.layout, self.vocabulary, self.names = layout, vocabulary, names

        def numbers(kind: str, wanted: list[str]) -> NDArray:
            known = {name.casefold(): n for n, name in enumerate(names[kind][:MOST_CHANNELS])}
            return np.array([known.get(name.casefold(), -1) for name in wanted], np.int8)

        lexicons = [lexicon.feature for lexicon in scanner.lexicons]
        lists = numbers("cue", [word_set.name for word_set in scanner.word_sets]).tolist()
        cues = [
            sum({1 << lists[n] for n in sets if lists[n] >= 0}) for sets in scanner.word_classes
        ]
        self.channels = (
            numbers("lexicon", lexicons + [""] * len(cues)),
            numbers("label", ["", *labels.names]),
            np.array([0] * len(lexicons) + cues, np.uint64),
        )

    def features(self, scan: ScanBuffers) -> Features:
        return Features(scan.words, scan.known, scan.matches, self)


class ChainModel:
    """`labels` are the labels of its spans, or its tags if it finds no spans."""

    def __init__(self, file: ArrayFile, finds_spans: bool = True) -> None:
        self.file, header = file, file.header
        self.labels: list[str] = header["labels"]
        self.templates: list[Template] = stored_templates(header["templates"])
        tags = 1 + 4 * len(self.labels) if finds_spans else len(self.labels)
        shapes = {"transitions": (tags, tags), "first": (tags,), "last": (tags,)}
        self.chain = Chain(*(file.require(name, np.float64, shapes[name]) for name in shapes))
        self.scale, self.beam = float(header["scale"]), float(header.get("beam") or _WIDE_BEAM)
        if not (tags and 0.005 < self.scale < 100 and 0 <= self.beam < 1000):
            raise ValueError("it has no tags, or its scale is out of range")
        self.index = SlotIndex(file.arrays["steps"].cumsum(), header.get("bits", SLOT_BITS))
        # Row 0 is for empty slots, and the last is read past the end of the one before.
        self.weights = np.zeros((self.index.size + 2, -(-tags // LANES) * LANES), np.int8)
        self.weights[1:-1, :tags] = file.require("weights", np.int8, (tags, self.index.size)).T

    def space(
        self, scanner: Scanner, labels: Labels, vocabulary: Vocabulary, extra: Iterable[str] = ()
    ) -> FeatureSpace:
        layout = Layout(self.templates, extra)
        return FeatureSpace(layout, scanner, labels, vocabulary, self.file.header["channels"])
