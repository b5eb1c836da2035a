"""The annotation of a passage."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import regex
from numpy.typing import NDArray

from rulener.annotate.chunker import Chunker, Chunks
from rulener.annotate.glossary import Glossary
from rulener.annotate.segmenter import word_bounds, word_lists
from rulener.arrays import ranges, seed, sorted_unique
from rulener.arrays.hashing import BASE
from rulener.arrays.intervals import first_come
from rulener.errors import RulenerError
from rulener.lexicon.constants import BLOCK, CUT
from rulener.lexicon.scanner import Scan, ScanBuffers, Scanner
from rulener.pack.settings import PackSettings
from rulener.tagger.crf import Lattice
from rulener.tagger.features import Features
from rulener.tagger.model import ChainModel, FeatureSpace
from rulener.tagger.store import ModelStore
from rulener.tagger.tagger import Tagger
from rulener.tagger.templates import (
    ANNOTATION_COLUMNS,
    MATCH_COLUMNS,
    PLACE_COLUMNS,
)
from rulener.text.clitics import CliticTable, clitic_tables
from rulener.text.constants import PLAUSIBLE, SIGN
from rulener.text.letters import Tokens, to_text
from rulener.text.tokens import TokenRows
from rulener.text.words import Words

# Above a half: known words are cut as well either way, and more unknown ones stay whole.
_CUT_PROBABILITY = 0.57
_PUNCTUATION = regex.compile(r"[\p{P}--[%&#@*§‰]]", regex.V1)


class Annotator:
    """What the layers are made with. With `use_models` off, no model is loaded."""

    def __init__(
        self, settings: PackSettings, scanner: Scanner, store: ModelStore, use_models: bool
    ) -> None:
        self.settings, self.scanner, self._store = settings, scanner, store
        self.segments = use_models and store.path("segment") is not None
        self.tags_pos = use_models and store.path("pos") is not None

    @cached_property
    def segmenter(self) -> tuple[ChainModel, FeatureSpace]:
        return self._store.load("segment")

    @cached_property
    def pos_tagger(self) -> tuple[ChainModel, FeatureSpace]:
        return self._store.load("pos")

    @cached_property
    def clitics(self) -> tuple[CliticTable, CliticTable]:
        return clitic_tables(self.settings.clitics, "words", self.scanner.alphabet)

    @cached_property
    def commonest_clitics(self) -> NDArray:
        return self.scanner.alphabet.hashes(self.settings.commonest_clitics)

    @cached_property
    def words_need_lexicons(self) -> bool:
        own = any(not lexicon.file.built_in for lexicon in self.scanner.lexicons)
        return own or not self.segments or bool(self.segmenter[1].layout.uses(MATCH_COLUMNS))

    @cached_property
    def tag_glossary(self) -> tuple[Glossary, NDArray]:
        """The tags that the user's lexicons give, and the model's tags among the same names."""
        own = [lexicon for lexicon in self.scanner.lexicons if not lexicon.file.built_in]
        glossary = Glossary(own, "pos")
        learned = self.pos_tagger[0].labels if self.tags_pos else []
        return glossary, np.array([glossary.number(tag) for tag in learned], np.intp)

    @property
    def tags(self) -> list[str]:
        """Each is a part of speech, then perhaps a space and its features."""
        return self.tag_glossary[0].names

    @cached_property
    def pos_names(self) -> list[str]:
        return [tag.partition(" ")[0] for tag in self.tags]

    @cached_property
    def concept_glossary(self) -> tuple[Glossary, NDArray]:
        """The lexicons' concepts, and for each tag the concept of a word that has none there."""
        glossary = Glossary(self.scanner.lexicons + self.scanner.glossaries, "concept")
        by_pos = self.settings.concepts
        return glossary, np.array([glossary.number(by_pos.get(pos, "")) for pos in self.pos_names])

    @property
    def concepts(self) -> list[str]:
        return self.concept_glossary[0].names

    @cached_property
    def animacy(self) -> Glossary:
        return Glossary(self.scanner.lexicons + self.scanner.glossaries, "animate")

    @cached_property
    def chunker(self) -> Chunker:
        return Chunker(self.settings.chunks, self.tags)


class AnnotatorBuffers:
    """One thread's compiled stages for the layers, each made on first use."""

    def __init__(self, annotator: Annotator, scan: ScanBuffers) -> None:
        self.annotator, self._scan = annotator, scan

    @cached_property
    def segmenter(self) -> Tagger:
        model, space = self.annotator.segmenter
        return Tagger(space.features(self._scan), model)

    @cached_property
    def word_clitics(self) -> Words:
        return Words(self._scan.tokens, self.annotator.clitics, self.annotator.scanner.vocabulary)

    @cached_property
    def words(self) -> Words:
        """For another cutting of the letters, in which no word has a clitic left."""
        scanner = self.annotator.scanner
        none = clitic_tables([], "words", scanner.alphabet)
        return Words(TokenRows(self._scan.passage), none, scanner.vocabulary)

    def word_features(self, space: FeatureSpace) -> Features:
        if space.layout.uses(PLACE_COLUMNS[2:]):
            raise RulenerError("the model for parts of speech is one for another task.")
        return Features(self.words, self._scan.known, self._scan.matches, space)

    @cached_property
    def pos_tagger(self) -> Tagger:
        model, space = self.annotator.pos_tagger
        return Tagger(self.word_features(space), model, finds_spans=False)


def _run(tagger: Tagger) -> Lattice:
    tagger.features()
    tagger()
    if tagger.lattice.overflowed:
        tagger.lattice.overflowed = False
        raise RulenerError("The passage has too many possible tags. Give less text at once.")
    return tagger.lattice


@dataclass
class Layers:
    """`tags`, `concepts` and `animacy` hold a number for each word, among the annotator's names."""

    buffers: AnnotatorBuffers
    scan: Scan

    @property
    def annotator(self) -> Annotator:
        return self.buffers.annotator

    @cached_property
    def word_lattice(self) -> Lattice:
        return _run(self.buffers.segmenter)

    def likely_words(self, least: float) -> tuple[NDArray, NDArray, NDArray]:
        """The starts, ends and probabilities of the words that the segmenter thinks possible."""
        found, bounds = self.word_lattice.spans(least), self.scan.tokens.bounds
        first, last = found.column("first"), found.column("last")
        return bounds[first], bounds[last + 1], found.column("probability")

    def word_lists(self) -> list[list[str]]:
        bounds = self._segment() if self.annotator.segments else self.words.bounds
        return word_lists(self.scan.buffers.passage, bounds)

    @property
    def words(self) -> Tokens:
        return self._words[0]

    @property
    def is_clitic(self) -> NDArray:
        return self._words[1]

    @cached_property
    def tags(self) -> NDArray:
        words, _, tags = self._words
        return self.tag(words) if tags is None else tags

    def tag(self, words: Tokens) -> NDArray:
        """The tags of any cutting of the letters."""
        glossary, learned = self.annotator.tag_glossary
        listed = glossary(words.hashes)
        if not self.annotator.tags_pos:
            return listed
        tagger = self.buffers.pos_tagger
        self.buffers.words.tokens.recut(words)
        self.buffers.words()
        tags = learned[_run(tagger).best_tags()]
        if (punctuation := self.annotator.settings.punctuation) in glossary.names:
            signs = ((words.kinds == SIGN) & (words.lengths == 1)).nonzero()[0]
            marks = _PUNCTUATION.finditer(to_text(words.letters.codes[words.starts[signs]]))
            tags[signs[[mark.start() for mark in marks]]] = glossary.names.index(punctuation)
        return np.where(listed > 0, listed, tags)

    @cached_property
    def concepts(self) -> NDArray:
        glossary, by_tag = self.annotator.concept_glossary
        listed = glossary(self.words.hashes)
        return np.where(listed > 0, listed, by_tag[self.tags])

    @cached_property
    def animacy(self) -> NDArray:
        return self.annotator.animacy(self.words.hashes)

    @cached_property
    def chunks(self) -> Chunks:
        try:
            return self.annotator.chunker(self.words, self.tags)
        except TimeoutError:
            raise RulenerError("a pattern under `chunks` ran too long. Bound it.") from None

    def supply(self, features: Features) -> None:
        """The layers as features: each token takes them from the word that holds its stem."""
        annotator, tokens = self.annotator, self.scan.tokens

        def word() -> NDArray:
            return self.words.at[self.scan.cuts.heads]

        def named(names: list[str], numbers: NDArray) -> NDArray:
            return np.array([seed(name) for name in names], np.uint64)[numbers[word()]]

        def place() -> NDArray:
            words, at = self.words, word()
            return (words.starts[at] >= tokens.starts) + 2 * (words.ends[at] <= tokens.ends)

        def chunk() -> NDArray:
            chunks, tags = self.chunks, np.zeros(len(self.words), np.intp)
            owner, inside = ranges(chunks.first, chunks.stop - chunks.first)
            edges = (inside == chunks.first[owner]) + 2 * (inside == chunks.stop[owner] - 1)
            tags[inside] = 4 * (chunks.label[owner] + 1) + edges
            return tags[word()]

        columns = {
            "segment": lambda: self.words.hashes[word()],
            "segment_place": place,
            "pos": lambda: named(annotator.tags, self.tags),
            "concept": lambda: named(annotator.concepts, self.concepts),
            "chunk": chunk,
        }
        for name in features.layout.uses(ANNOTATION_COLUMNS):
            features.supply(name, columns[name]())

    @cached_property
    def _words(self) -> tuple[Tokens, NDArray, NDArray | None]:
        """The words, which of them are clitics, and their tags if cutting needed those."""
        if self.annotator.segments:
            words = self.scan.tokens.recut(self._segment())
            return words, np.zeros(len(words), bool), None
        words, is_clitic = self._split_clitics()
        barred = self.annotator.settings.no_clitics_after
        if not barred or not self.annotator.tags_pos:
            return words, is_clitic, None
        # What looked like a clitic on such a word is its ending.
        tags = self.tag(words)
        after_barred = np.roll(np.isin(self.annotator.pos_names, barred)[tags], 1)
        attached = words.starts > self.scan.cuts.heads[self.scan.tokens.at[words.starts]]
        kept = ~(attached & after_barred)
        return words.recut(words.bounds[np.append(kept, True)]), is_clitic[kept], tags[kept]

    def _segment(self) -> NDArray:
        """The user's entries stay one word each."""
        matches, is_users = self.scan.matches, self.annotator.scanner.gazetteer.is_users
        listed = matches.source < len(self.annotator.scanner.lexicons)
        listed &= (is_users[matches.source] > 0) & (matches.action != BLOCK) & (matches.doubt < CUT)
        first, stop = matches.first[listed], matches.last[listed] + 1
        kept = first_come(first, stop, np.lexsort((first, first - stop)))
        whole = list(zip(first[kept].tolist(), stop[kept].tolist(), strict=True))
        return word_bounds(self.scan.buffers.tokens, self.word_lattice, _CUT_PROBABILITY, whole)

    def _split_clitics(self) -> tuple[Tokens, NDArray]:
        self.buffers.word_clitics()
        tokens, cuts = self.scan.tokens, self.buffers.word_clitics.arrays()
        heads = self.scan.cuts.heads
        tails = np.where(cuts.tails > heads, cuts.tails, tokens.ends)
        cut = (tails < tokens.ends).nonzero()[0]
        cut = cut[self._is_own_word(heads[cut], tails[cut], tokens.ends[cut])]
        tails[cut] = tokens.ends[cut]
        inner = (cuts.opens == PLAUSIBLE).nonzero()[0]
        inner = inner[inner < heads[tokens.at[inner]]]
        bounds = sorted_unique(np.concatenate([tokens.bounds, inner, heads, tails]))
        words = tokens.recut(bounds[~tokens.letters.mid_character[bounds]])
        return words, words.starts != heads[tokens.at[words.starts]]

    def _is_own_word(self, starts: NDArray, cuts: NDArray, ends: NDArray) -> NDArray:
        """A stem that takes a rare clitic takes the commonest about as often, at the least."""
        scanner, letters = self.annotator.scanner, self.scan.tokens.letters
        if not len(forms := self.annotator.commonest_clitics):
            return np.zeros(len(starts), bool)
        shifts = np.uint64(BASE) ** (cuts - starts).astype(np.uint64)
        usual = scanner.vocabulary.counts(letters.hash(starts, cuts) + shifts * forms[:, None])
        return scanner.vocabulary.counts(letters.hash(starts, ends)) > 2 * usual.max(axis=0) + 2
