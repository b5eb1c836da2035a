"""The first stages in order: fold, tokenise, cut clitics, match, and doubt."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from functools import cached_property

from numpy.typing import NDArray

from rulener.arrays import Columns
from rulener.arrays.hashing import HashMap
from rulener.lexicon.ambiguity import Ambiguity
from rulener.lexicon.compiled import Lexicon
from rulener.lexicon.entries import Entry
from rulener.lexicon.gazetteer import Gazetteer
from rulener.lexicon.keys import Speller
from rulener.lexicon.known import KnownWords
from rulener.lexicon.matches import LexiconMatcher, MatchRows
from rulener.lexicon.wordlist import WordList
from rulener.pack import Pack, PackFile
from rulener.pack.labels import Labels
from rulener.text.alphabet import Alphabet
from rulener.text.clitics import clitic_tables
from rulener.text.letters import Cuts, Tokens
from rulener.text.passage import Passage
from rulener.text.tokens import Tokenizer, TokenRows
from rulener.text.vocabulary import Vocabulary
from rulener.text.words import Words


@dataclass
class WordSet:
    """Words that a grammar asks for. A named list has a `name`."""

    words: list[str]
    exact: bool = False
    name: str = ""


class Scanner:
    """The tables of these stages. `glossaries` only describe words, and so are not matched.

    A common word is in many of the `word_sets`, and should match once. So the words that are in
    just the same sets make one source, and `word_classes` has the numbers of those sets.
    """

    def __init__(
        self,
        pack: Pack,
        alphabet: Alphabet,
        vocabulary: Vocabulary,
        files: list[PackFile],
        word_sets: list[WordSet],
        listed: set[str],
        labels: Labels,
        encoding: str | None = None,
    ) -> None:
        self.settings = settings = pack.settings
        self.alphabet, self.vocabulary, self.word_sets = alphabet, vocabulary, word_sets
        self.clitics = clitic_tables(settings.clitics, "names", alphabet)
        self.speller = speller = Speller(settings, alphabet)
        self.lexicons: list[Lexicon] = []
        self.glossaries: list[Lexicon] = []
        built_in = {file.name.casefold() for file in pack.lexicons() if file.built_in}
        for file in files:
            lexicon = Lexicon.load(file, speller, None if file.built_in else encoding)
            # A user's places.tsv has not earned the trust that the models put in the built-in one.
            if not file.built_in and lexicon.labels and file.name.casefold() in built_in:
                lexicon.feature = f"own {file.name}"
            describes = file.built_in and lexicon.annotates and not lexicon.labels
            wanted = not describes or file.name in listed
            (self.lexicons if wanted else self.glossaries).append(lexicon)
        sets_of: dict[tuple[str, bool], dict[int, None]] = {}
        for number, word_set in enumerate(word_sets):
            for word in word_set.words:
                sets_of.setdefault((word, word_set.exact), {})[number] = None
        classes: dict[tuple[int, ...], int] = {}
        words = [
            Entry(word, str(classes.setdefault(tuple(sets), len(classes))), exact=exact)
            for (word, exact), sets in sets_of.items()
        ]
        self.word_classes = list(classes)
        self._class_of = {(entry.name, entry.exact): int(entry.label) for entry in words}
        rule_words = Lexicon.of_words(PackFile(pack.folder), words, speller)
        self.gazetteer = Gazetteer(self.lexicons, rule_words, len(classes), labels, speller)
        self.word_list = WordList(pack.word_lists(), settings.words.name_tags, speller)
        particles = {*settings.tokens.joins}.union(*settings.tokens.equivalents)
        self.particles = HashMap.of(alphabet.hashes(sorted(particles)))

    def sources_of(self, word: str) -> list[int]:
        """Those of a word of the rules, as they write it."""
        keys = [key for exact in (False, True) if (key := (word, exact)) in self._class_of]
        return [len(self.lexicons) + self._class_of[key] for key in keys]

    def __call__(self, texts: Sequence[str]) -> "Scan":
        """A scan of its own for these texts."""
        buffers = ScanBuffers(self, self.alphabet.passage(texts))
        for stage in buffers.stages[1:]:
            stage()
        return Scan(buffers)


class ScanBuffers:
    """One thread's compiled stages, with the buffers that they fill."""

    def __init__(self, scanner: Scanner, passage: Passage) -> None:
        self.passage, self.tokens = passage, TokenRows(passage)
        self.words = Words(self.tokens, scanner.clitics, scanner.vocabulary)
        self.known = KnownWords(self.tokens, scanner.word_list)
        self.matches = MatchRows(scanner.gazetteer)
        compounds = (
            scanner.vocabulary.compounds if scanner.settings.tokens.compounds else HashMap(0)
        )
        self.stages: list[Callable[[], None]] = [
            passage,
            Tokenizer(self.tokens, scanner.speller.affixes, compounds),
            self.words,
            self.known,
            LexiconMatcher(self.words, self.matches, scanner.gazetteer),
            Ambiguity(self.words, self.matches, self.known, scanner.settings, scanner.particles),
        ]


@dataclass
class Matches(Columns):
    """The columns that matches.py describes."""

    start: NDArray
    end: NDArray
    first: NDArray
    last: NDArray
    sense: NDArray
    source: NDArray
    label: NDArray
    action: NDArray
    doubt: NDArray


class Scan:
    """What the buffers hold now, as numpy arrays that are copied out on first use."""

    def __init__(self, buffers: ScanBuffers) -> None:
        self.buffers = buffers

    @cached_property
    def tokens(self) -> Tokens:
        return self.buffers.tokens.arrays()

    @cached_property
    def cuts(self) -> Cuts:
        return self.buffers.words.arrays()

    @cached_property
    def matches(self) -> Matches:
        return Matches(*(self.buffers.matches.column(each.name) for each in fields(Matches)))
