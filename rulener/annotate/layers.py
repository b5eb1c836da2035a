"""The annotation of a batch."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from rulener.annotate.chunker import Chunker, Chunks
from rulener.annotate.glossary import Glossary
from rulener.arrays import Array, ranges, seed, sorted_unique
from rulener.errors import RulenerError
from rulener.intervals import first_come
from rulener.lexicon.ambiguity import CUT
from rulener.lexicon.entries import BLOCK
from rulener.lexicon.scanner import Scan, Scanner
from rulener.settings import PackSettings
from rulener.tagger.columns import ColumnMaker
from rulener.tagger.crf import Lattice
from rulener.tagger.model import ChainModel
from rulener.tagger.spans import BEGIN, SINGLE
from rulener.tagger.store import ModelStore
from rulener.tagger.tagger import Viewpoint, span_lattice
from rulener.text.clitics import PLAUSIBLE, Cutter
from rulener.text.letters import Gap
from rulener.text.tokens import Tokens

ANNOTATION_COLUMNS = ("segment", "segment_place", "pos", "concept", "chunk")

# Above a half: known words are cut as well either way, and more unknown ones stay whole.
_CUT_CHANCE = 0.65


class Annotator:
    """What the layers are made with. With `use_models` off, no model is loaded."""

    def __init__(
        self, settings: PackSettings, scanner: Scanner, store: ModelStore, use_models: bool
    ) -> None:
        self.settings, self.scanner, self._store = settings, scanner, store
        self.segments = use_models and store.path("segment") is not None
        self.tags_pos = use_models and store.path("pos") is not None

    @cached_property
    def segmenter(self) -> tuple[ChainModel, Viewpoint]:
        return self._store.load("segment")[1:]

    @cached_property
    def pos_tagger(self) -> tuple[ChainModel, Viewpoint]:
        return self._store.load("pos")[1:]

    @cached_property
    def cutter(self) -> Cutter:
        return Cutter(self.settings.clitics, "words", self.scanner.folder, self.scanner.vocabulary)

    @cached_property
    def tag_glossary(self) -> tuple[Glossary, Array]:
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
    def concept_glossary(self) -> tuple[Glossary, Array]:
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

    @cached_property
    def kept_whole(self) -> Array:
        """For each sense, whether it is a user's entry, which stays one word."""
        own = [not lexicon.file.built_in for lexicon in self.scanner.lexicons]
        senses = self.scanner.gazetteer.senses
        own += [False] * len(self.scanner.word_sets)
        return np.array(own, bool)[senses.source] & (senses.action != BLOCK)


@dataclass
class Layers:
    """`tags`, `concepts` and `animacy` hold a number for each word, among the annotator's names."""

    annotator: Annotator
    scan: Scan

    @cached_property
    def word_lattice(self) -> Lattice:
        model, viewpoint = self.annotator.segmenter
        return span_lattice(model, viewpoint.of_tokens(self.scan, {}), spaces_part=True)

    @property
    def words(self) -> Tokens:
        return self._words[0]

    @property
    def is_clitic(self) -> Array:
        return self._words[1]

    @cached_property
    def tags(self) -> Array:
        words, _, tags = self._words
        return self._tag(words) if tags is None else tags

    def _tag(self, words: Tokens) -> Array:
        glossary, learned = self.annotator.tag_glossary
        listed = glossary(words.hashes)
        if not self.annotator.tags_pos:
            return listed
        model, viewpoint = self.annotator.pos_tagger
        best = model.lattice(viewpoint.of_words(words)).marginals.argmax(axis=1)
        return np.where(listed > 0, listed, learned[best])

    @cached_property
    def concepts(self) -> Array:
        glossary, by_tag = self.annotator.concept_glossary
        listed = glossary(self.words.hashes)
        return np.where(listed > 0, listed, by_tag[self.tags])

    @cached_property
    def animacy(self) -> Array:
        return self.annotator.animacy(self.words.hashes)

    @cached_property
    def chunks(self) -> Chunks:
        try:
            return self.annotator.chunker(self.words, self.tags)
        except TimeoutError:
            raise RulenerError("a pattern under `chunks` ran too long. Bound it.") from None

    def column_makers(self) -> dict[str, ColumnMaker]:
        """The layers as features: each token takes them from the word that holds its stem."""
        annotator, tokens = self.annotator, self.scan.tokens

        def word() -> Array:
            return self.words.at[self.scan.cuts.heads]

        def named(names: list[str], numbers: Array) -> Array:
            return np.array([seed(name) for name in names], np.uint64)[numbers[word()]]

        def place() -> Array:
            words, at = self.words, word()
            return (words.starts[at] >= tokens.starts) + 2 * (words.ends[at] <= tokens.ends)

        def chunk() -> Array:
            chunks, tags = self.chunks, np.zeros(len(self.words), np.intp)
            owner, inside = ranges(chunks.first, chunks.stop - chunks.first)
            edges = (inside == chunks.first[owner]) + 2 * (inside == chunks.stop[owner] - 1)
            tags[inside] = 4 * (chunks.label[owner] + 1) + edges
            return tags[word()]

        return {
            "segment": lambda: self.words.hashes[word()],
            "segment_place": place,
            "pos": lambda: named(annotator.tags, self.tags),
            "concept": lambda: named(annotator.concepts, self.concepts),
            "chunk": chunk,
        }

    @cached_property
    def _words(self) -> tuple[Tokens, Array, Array | None]:
        """The words, which of them are clitics, and their tags if cutting needed those."""
        if self.annotator.segments:
            words = self.scan.tokens.recut(self._segment())
            return words, np.zeros(len(words), bool), None
        words, is_clitic = self._split_clitics()
        barred = self.annotator.settings.no_clitics_after
        if not barred or not self.annotator.tags_pos:
            return words, is_clitic, None
        # What looked like a clitic on such a word is its ending.
        tags = self._tag(words)
        after_barred = np.roll(np.isin(self.annotator.pos_names, barred)[tags], 1)
        attached = words.starts > self.scan.cuts.heads[self.scan.tokens.at[words.starts]]
        kept = ~(attached & after_barred)
        return words.recut(words.bounds[np.append(kept, True)]), is_clitic[kept], tags[kept]

    def _segment(self) -> Array:
        tokens, matches = self.scan.tokens, self.scan.matches
        marginals = self.word_lattice.marginals
        opens = np.append(marginals[:, 1 + SINGLE] + marginals[:, 1 + BEGIN] > _CUT_CHANCE, True)
        own = matches[self.annotator.kept_whole[matches.sense] & (matches.doubt < CUT)]
        if len(own):
            first, stop = tokens.at[own.start], tokens.at[own.end - 1] + 1
            kept = first_come(first, stop, np.lexsort((first, first - stop)))
            first, stop = first[kept], stop[kept]
            opens[ranges(first, stop - first)[1]] = False
            opens[first] = opens[stop] = True
        opens |= tokens.letters.gaps[tokens.bounds] == Gap.SPACE.value
        opens[tokens.sentences] = True
        return tokens.bounds[opens & ~tokens.letters.mid_character[tokens.bounds]]

    def _split_clitics(self) -> tuple[Tokens, Array]:
        tokens, cuts = self.scan.tokens, self.annotator.cutter(self.scan.tokens)
        heads = self.scan.cuts.heads
        tails = np.where(cuts.tails > heads, cuts.tails, tokens.ends)
        inner = (cuts.opens == PLAUSIBLE).nonzero()[0]
        inner = inner[inner < heads[tokens.at[inner]]]
        bounds = sorted_unique(np.concatenate([tokens.bounds, inner, heads, tails]))
        words = tokens.recut(bounds[~tokens.letters.mid_character[bounds]])
        return words, words.starts != heads[tokens.at[words.starts]]
