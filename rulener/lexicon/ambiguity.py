"""Which lexicon matches may be something else, and what the sure ones say about clitics."""

import numpy as np

from rulener.arrays import Array, HashIndex, ranges
from rulener.lexicon.entries import ACCEPT
from rulener.lexicon.gazetteer import Gazetteer, Matches
from rulener.lexicon.wordlist import KnownWords, WordList
from rulener.settings import PackSettings
from rulener.text.clitics import DOUBTFUL, PLAUSIBLE, WHOLE, Cuts
from rulener.text.fold import Folder
from rulener.text.letters import Kind
from rulener.text.tokens import Tokens
from rulener.text.vocabulary import Vocabulary

SURE, COMMON, CUT, FOLDED = range(4)
DOUBTS = (
    "",
    "it is a common word",
    "it cuts a known word",
    "it is another word before folding",
)

_LONGEST_CLITIC = 2
_FUNCTION_WORD_SHARE = 1e-3
# An entry competes with a listed word as if it were at least this frequent itself.
_ENTRY_SHARE = 3e-5


class Ambiguity:
    def __init__(
        self,
        settings: PackSettings,
        folder: Folder,
        gazetteer: Gazetteer,
        vocabulary: Vocabulary,
        word_list: WordList,
    ) -> None:
        self._spaces_count = settings.tokens.spaces_count
        self._has_clitics = bool(settings.clitics)
        self._senses = gazetteer.senses
        self._lexicon_count = len(gazetteer.lexicons)
        self._vocabulary = vocabulary
        self._word_list = word_list
        particles = {*settings.tokens.joins}.union(*settings.tokens.equivalents)
        self._particles = HashIndex(np.unique(folder.hashes(sorted(particles))))

    def judge(self, matches: Matches, tokens: Tokens, cuts: Cuts, known: KnownWords) -> None:
        """Fill in `matches.doubt`, and move the cuts' heads and tails to the entries' edges."""
        first, last = tokens.at[matches.start], tokens.at[matches.end - 1]
        named = (self._senses.label[matches.sense] >= 0).nonzero()[0]
        names = matches[named]
        matches.doubt[named[self._common(names, tokens, cuts, first[named] == last[named])]] = (
            COMMON
        )
        if len(known):
            crossed = _crosses(first[named], last[named] + 1, tokens, known, self._word_list)
            matches.doubt[named[crossed]] = CUT
        matches.doubt[self._other_word(matches, tokens)] = FOLDED
        if not self._spaces_count:
            matches.doubt[self._strays(matches, tokens, first, last)] = CUT
        if self._has_clitics:
            self._settle_clitics(matches, tokens, cuts, first, last)

    def _common(self, names: Matches, tokens: Tokens, cuts: Cuts, one_token: Array) -> Array:
        letters, vocabulary = tokens.letters, self._vocabulary
        spelling = vocabulary.spellings.find(letters.spelt_hash(names.start, names.end))
        common = vocabulary.is_common(spelling)
        users = self._senses.default[names.sense] == ACCEPT
        if len(own := users.nonzero()[0]):
            common[own] |= self._suspect(names[own], spelling[own], tokens, cuts)
        common &= one_token
        if self._word_list.paths:
            listed = self._word_list.index.find(letters.hash(names.start, names.end))
            common |= self._word_list.is_common(listed)
            # Word lists tag ordinary words as names (海洋), so a built-in lexicon must agree.
            unsure = (users & self._word_list.is_frequent(listed)).nonzero()[0]
            if len(unsure):
                common[unsure] |= ~np.isin(listed[unsure], listed[~users])
        return common

    def _suspect(self, names: Matches, spelling: Array, tokens: Tokens, cuts: Cuts) -> Array:
        """A user's entries are accepted unseen, so weaker signs of a common word count too."""
        letters, vocabulary = tokens.letters, self._vocabulary
        ordinary, named = vocabulary.ordinary[spelling], vocabulary.named[spelling]
        # Words such as ابن and أم are mostly counted inside names, yet are no names on their own.
        particle = self._particles.has(letters.hash(names.start, names.end))
        frequent = (ordinary >= vocabulary.common_count) & (particle | (ordinary > named / 2))
        # The vocabulary counts words without their clitics: the town وان is also "and that".
        word = ordinary >= vocabulary.common_count / 2
        for size in range(1, _LONGEST_CLITIC + 1):
            stem = np.minimum(names.start + size, names.end)
            rows = vocabulary.spellings.find(letters.spelt_hash(stem, names.end))
            word |= (cuts.opens[stem] == PLAUSIBLE) & vocabulary.is_common(rows)
        return frequent | (word & (named == 0))

    def _other_word(self, matches: Matches, tokens: Tokens) -> Array:
        """Matches such as the entry علي on the more frequent على."""
        letters, vocabulary, senses = tokens.letters, self._vocabulary, self._senses
        spelt = letters.spelt_hash(matches.start, matches.end)
        rows = (spelt != senses.spelt[matches.sense]).nonzero()[0]
        if not len(rows):
            return rows
        sense, folded = matches.sense[rows], letters.hash(matches.start[rows], matches.end[rows])
        in_text = vocabulary.spellings.find(spelt[rows])
        as_listed = vocabulary.spellings.find(senses.spelt[sense])
        ordinary, named = vocabulary.ordinary[as_listed], vocabulary.named[as_listed]
        # An entry typed without its hamza or dots is the same word, unless that is a name too.
        distinct = (senses.spelt[sense] != folded) | (named > ordinary / 4)
        users = (senses.default[sense] == ACCEPT) & (senses.label[sense] >= 0)
        distinct |= users & (named >= vocabulary.common_count)
        # Where both spellings are ordinary words, they are two ways to type one.
        distinct &= (ordinary <= 4 * named.astype(np.intp)) | (senses.label[sense] >= 0)
        preferred = vocabulary.is_common(in_text) & (vocabulary.ordinary[in_text] > ordinary)
        return rows[preferred & distinct & (folded == senses.folded[sense])]

    def _strays(self, matches: Matches, tokens: Tokens, first: Array, last: Array) -> Array:
        """Where spaces do not count: an entry that takes in a function word (به رام, بهرام)."""
        spread = last - first >= self._senses.words[matches.sense]
        rows = (spread & (tokens.kinds[first] == Kind.LETTER)).nonzero()[0]
        if not len(rows):
            return rows
        counts = self._vocabulary.counts(tokens.hashes[np.append(first[rows], last[rows])])
        frequent = counts > _FUNCTION_WORD_SHARE * self._vocabulary.total
        return rows[frequent.reshape(2, -1).any(axis=0)]

    def _settle_clitics(
        self, matches: Matches, tokens: Tokens, cuts: Cuts, first: Array, last: Array
    ) -> None:
        opens, closes = cuts.opens[matches.start], cuts.closes[matches.end]
        # A name of several words is evidence enough for the cut before it.
        single = first == last
        matches.doubt[((opens == DOUBTFUL) & single) | (closes == DOUBTFUL)] = CUT
        listed = (self._senses.source[matches.sense] < self._lexicon_count) & (matches.doubt < CUT)
        whole = np.zeros(len(tokens), bool)
        whole[first[listed & single & (opens & closes == WHOLE)]] = True
        opens_whole, closes_whole = whole.copy(), whole.copy()
        opens_whole[first[listed & ~single & (opens == WHOLE)]] = True
        closes_whole[last[listed & ~single & (closes == WHOLE)]] = True
        cut_front, cut_back = opens < WHOLE, closes == PLAUSIBLE
        matches.doubt[(cut_front & single & whole[first]) | (cut_back & whole[last])] = CUT

        heads, tails = cuts.heads.copy(), cuts.tails.copy()
        sure = listed & (matches.doubt < CUT)
        front = (sure & cut_front).nonzero()[0]
        front = front[(-matches.start[front]).argsort(kind="stable")]
        heads[first[front]] = matches.start[front]
        back = (sure & cut_back & (self._senses.label[matches.sense] >= 0)).nonzero()[0]
        tails[last[back]] = matches.end[back]
        cuts.opens[matches.start[front]] = PLAUSIBLE
        cuts.heads = np.where(opens_whole, tokens.starts, heads)
        cuts.tails = np.where(closes_whole | (tails <= cuts.heads), tokens.ends, tails)


def _crosses(
    first: Array, stop: Array, tokens: Tokens, known: KnownWords, words: WordList
) -> Array:
    """The spans for which a listed word across an edge explains the text better."""
    size = len(tokens) + 1
    reach_right, reach_left = np.zeros(size, np.intp), np.full(size, size)
    reach_right[known.first], reach_left[known.stop] = known.stop, known.first
    rivals = known[~words.named[known.row]]
    rival, seam = ranges(rivals.first + 1, rivals.stop - rivals.first - 1)
    best = np.full(size, -1)
    np.maximum.at(best, seam, words.count[rivals.row[rival]].astype(np.intp) << 32 | rival)

    span = np.tile(np.arange(len(first)), 2)
    edge = np.append(first, stop)
    contested = (best[edge] >= 0).nonzero()[0]
    span, edge, on_right = span[contested], edge[contested], contested >= len(first)
    word, first, stop = rivals[best[edge] & 0xFFFFFFFF], first[span], stop[span]

    def count(left: Array, right: Array) -> Array:
        hashes = tokens.letters.hash(tokens.bounds[left], tokens.bounds[np.maximum(left, right)])
        return np.maximum(words.count[words.index.find(hashes)], 1.0)

    own, other = count(first, stop), words.count[word.row]
    inside = count(np.where(on_right, first, word.stop), np.where(on_right, word.first, stop))
    outside = count(np.where(on_right, stop, word.first), np.where(on_right, word.stop, first))
    contains = (word.first <= first) & (word.stop >= stop)
    likelier = other * inside > np.maximum(own, _ENTRY_SHARE * words.total) * outside
    # The rival loses when the characters beyond the span belong to yet another word.
    free = np.where(on_right, reach_right[edge] <= word.stop, reach_left[edge] >= word.first)
    return span[free & np.where(contains, other > own, likelier)]
