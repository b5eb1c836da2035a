"""A model's view of a scan: its own vocabulary, and the lexicons and lists that it knows."""

import numpy as np

from rulener.arrays import Array
from rulener.labels import Labels
from rulener.lexicon.entries import BLOCK
from rulener.lexicon.scanner import Scan, Scanner
from rulener.tagger.columns import ColumnMaker, Columns, WordColumns
from rulener.tagger.context import CONTEXT_COLUMNS, MOST_CHANNELS, Channels, ContextColumns
from rulener.tagger.crf import Lattice
from rulener.tagger.model import ChainModel
from rulener.tagger.spans import continuing_tags
from rulener.text.letters import Gap, Kind
from rulener.text.tokens import Tokens
from rulener.text.vocabulary import Vocabulary

# Training text has no line breaks, nor spaces between characters, so their cost is set here.
_LINE_BREAK_COST, _HEADING_COST, _SPACE_COST = 1.5, 5.0, 6.0
_FULL_LINE = 50
_SURELY_OUTSIDE = 0.998

ChannelNames = dict[str, list[str]]


def channel_names(scanner: Scanner) -> ChannelNames:
    """What a model trained now would know."""
    names = {
        "lexicon": [lexicon.feature for lexicon in scanner.lexicons if len(lexicon.forms)],
        "label": [label for lexicon in scanner.lexicons for label in lexicon.labels],
        "cue": [word_set.name for word_set in scanner.word_sets if word_set.name],
    }
    return {kind: list(dict.fromkeys(found))[:MOST_CHANNELS] for kind, found in names.items()}


class Viewpoint:
    def __init__(
        self, scanner: Scanner, labels: Labels, vocabulary: Vocabulary, names: ChannelNames
    ) -> None:
        self.names, self.vocabulary = names, vocabulary
        self._word_list = scanner.word_list

        def numbers(kind: str, wanted: list[str]) -> Array:
            known = {name.casefold(): number for number, name in enumerate(names[kind])}
            return np.array([*(known.get(name.casefold(), -1) for name in wanted), -1], np.int8)

        senses = scanner.gazetteer.senses
        lexicons = [lexicon.feature for lexicon in scanner.lexicons]
        lists = [word_set.name for word_set in scanner.word_sets]
        source = np.where(senses.action == BLOCK, -1, senses.source)
        self._channels = Channels(
            numbers("lexicon", lexicons + [""] * len(lists))[source],
            numbers("label", labels.names)[np.where(source < 0, -1, senses.label)],
            numbers("cue", [""] * len(lexicons) + lists)[source],
        )

    def of_tokens(
        self, scan: Scan, extra: dict[str, ColumnMaker], styles: Array | None = None
    ) -> Columns:
        tokens, vocabulary, word_list = scan.tokens, self.vocabulary, self._word_list
        context = ContextColumns(
            tokens, scan.matches, self._channels, scan.known, word_list, vocabulary
        )
        makers = {name: getattr(context, name) for name in CONTEXT_COLUMNS}
        words = WordColumns(tokens, scan.cuts, vocabulary, word_list)
        return Columns(tokens, words, makers | _style(tokens, styles) | extra)

    def of_words(self, words: Tokens, styles: Array | None = None) -> Columns:
        columns = WordColumns(words, None, self.vocabulary, self._word_list)
        makers = {"gap": lambda: words.gaps > 0} | _style(words, styles)
        return Columns(words, columns, makers)


def _style(tokens: Tokens, styles: Array | None) -> dict[str, ColumnMaker]:
    """Training may tell corpora apart by `style`. Text to be tagged has the plain one, 0."""
    if styles is None:
        return {"style": lambda: np.zeros(len(tokens), np.uint64)}
    return {"style": lambda: styles[tokens.letters.text_of(tokens.starts)]}


def span_lattice(model: ChainModel, columns: Columns, spaces_part: bool = False) -> Lattice:
    """With `spaces_part`, no span at all goes on after a space."""
    tokens = columns.tokens
    spaced = (tokens.gaps == Gap.SPACE.value).nonzero()[0]
    if not spaces_part:
        characters = tokens.kinds == Kind.CHARACTER
        spaced = spaced[characters[spaced] & characters[spaced - 1]]
    broken = (tokens.gaps == Gap.LINE.value).nonzero()[0]
    if not len(spaced) + len(broken):
        return model.lattice(columns, _SURELY_OUTSIDE)
    costs = np.zeros(len(tokens), np.float32)
    costs[spaced] = _SPACE_COST * (1 + 4 * spaces_part)
    costs[broken] = _line_break_costs(tokens, broken)
    return model.lattice(columns, _SURELY_OUTSIDE, (costs, continuing_tags(len(model.labels))))


def _line_break_costs(tokens: Tokens, broken: Array) -> Array:
    """A line that is far shorter than the next is more likely a heading than wrapped."""
    lines = (tokens.letters.gaps >= Gap.LINE.value).nonzero()[0]
    sizes, line = np.diff(lines), lines.searchsorted(tokens.starts[broken])
    heading = (sizes[line] >= _FULL_LINE) & (sizes[line] > 2 * sizes[line - 1])
    return np.where(heading, _HEADING_COST, _LINE_BREAK_COST)
