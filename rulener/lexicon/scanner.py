"""The first three stages in order: fold, tokenise, match."""

from collections.abc import Sequence
from dataclasses import dataclass

from rulener.labels import Labels
from rulener.lexicon.ambiguity import Ambiguity
from rulener.lexicon.compiled import Lexicon
from rulener.lexicon.entries import Entry
from rulener.lexicon.gazetteer import Gazetteer, Matches
from rulener.lexicon.keys import Speller
from rulener.lexicon.wordlist import KnownWords, WordList
from rulener.pack import Pack, PackFile
from rulener.text.clitics import Cuts, Cutter
from rulener.text.fold import Folder
from rulener.text.tokens import Tokenizer, Tokens
from rulener.text.vocabulary import Vocabulary


@dataclass
class Scan:
    tokens: Tokens
    cuts: Cuts
    matches: Matches
    known: KnownWords


@dataclass
class WordSet:
    """Words that a grammar asks for. A named list has a `name`."""

    words: list[str]
    exact: bool = False
    name: str = ""


class Scanner:
    """`glossaries` are built-in lexicons that only describe words, and so are not matched."""

    def __init__(
        self,
        pack: Pack,
        folder: Folder,
        vocabulary: Vocabulary,
        files: list[PackFile],
        word_sets: list[WordSet],
        listed: set[str],
        labels: Labels,
        encoding: str | None = None,
    ) -> None:
        settings = pack.settings
        self.folder, self.vocabulary, self.word_sets = folder, vocabulary, word_sets
        self.tokenizer = Tokenizer(settings.tokens, folder, vocabulary)
        self.cutter = Cutter(settings.clitics, "names", folder, vocabulary)
        self.speller = speller = Speller(settings, folder, self.tokenizer)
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
        words = [
            Entry(word, str(number), exact=word_set.exact)
            for number, word_set in enumerate(word_sets)
            for word in word_set.words
        ]
        rule_words = Lexicon.of_words(PackFile(pack.folder), words, speller)
        self.gazetteer = Gazetteer(self.lexicons, rule_words, labels, speller)
        self.word_list = WordList(pack.word_lists(), settings.words.name_tags, speller)
        self._ambiguity = Ambiguity(settings, folder, self.gazetteer, vocabulary, self.word_list)

    def __call__(self, texts: Sequence[str]) -> Scan:
        tokens = self.tokenizer(self.folder(texts))
        cuts = self.cutter(tokens)
        matches = self.gazetteer(tokens, cuts)
        known = self.word_list.scan(tokens)
        self._ambiguity.judge(matches, tokens, cuts, known)
        return Scan(tokens, cuts, matches, known)
