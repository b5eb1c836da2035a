"""The Persian layers that coreference reads, against the test parts of two treebanks."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

import conllu

from recipes.persian_coref import NOUNS, chains, treebank, trees
from rulener.document import Document, Token
from rulener.engine import Engine

Pair = tuple[Document, Document]
_COARSE = {"PROPN": "NOUN", "AUX": "VERB"}
_INSIDE_PHRASE = ("det", "nummod", "amod", "nmod", "flat")


def rows(corpora: Path, engine: Engine) -> list[tuple[str, str, float]]:
    """The layer, the text and the measure, and the score in percent."""
    perdt = _analysed(engine, treebank(corpora, "ud-persian-perdt", "test"))
    seraji = _analysed(engine, treebank(corpora, "ud-persian-seraji", "test"))
    news = _analysed(engine, chains(corpora, "mehr-coref", "dev"))
    parsed = trees(corpora, "ud-persian-perdt", "test")
    phrases = [set(_phrases(*pair)) for pair in parsed]
    chunks = [{(c.start, c.end, f.tokens[c.head].start) for c in f.chunks} for _, f in perdt]

    def coarse(token: Token) -> str:
        return _COARSE.get(token.pos, token.pos)

    def ezafes(document: Document) -> set[int]:
        return {token.end for token in document.tokens if "Ezafe" in token.features}

    def animate(document: Document) -> set[int]:
        return {t.start for t in document.tokens if "=Anim" in t.features and t.pos in NOUNS}

    def pronouns(document: Document) -> set[int]:
        return {token.end for token in document.tokens if token.clitic and token.pos == "PRON"}

    return [
        ("Sentences", "Mehr dev, F1", _f1(news, lambda d: {(s.start, s.end) for s in d.sentences})),
        ("Words", "PerDT, F1", _f1(perdt, lambda d: {(t.start, t.end) for t in d.tokens})),
        ("Parts of speech", "PerDT, accuracy", _accuracy(perdt, lambda token: token.pos)),
        ("Coarse parts of speech", "PerDT, accuracy", _accuracy(perdt, coarse)),
        ("Coarse parts of speech", "Seraji, accuracy", _accuracy(seraji, coarse)),
        ("Ezafe", "PerDT, F1", _f1(perdt, ezafes)),
        ("Attached pronouns", "PerDT, F1", _f1(perdt, pronouns)),
        ("Number of nouns", "PerDT, accuracy", _accuracy(perdt, _has("=Plur"), NOUNS)),
        ("Animacy of nouns", "PerDT, accuracy", _accuracy(perdt, _has("=Anim"), NOUNS)),
        ("Animate nouns", "PerDT, F1", _f1(perdt, animate)),
        ("Noun phrases with heads", "PerDT, F1", _overlap(zip(phrases, chunks, strict=True))),
    ]


def _analysed(engine: Engine, gold: list[Document]) -> list[Pair]:
    found = zip(gold, engine.analyze(gold), strict=True)
    return [(document, Document(document.text, layers=layers)) for document, layers in found]


def _has(feature: str) -> Callable[[Token], bool]:
    return lambda token: feature in token.features


def _accuracy(
    pairs: list[Pair], value: Callable[[Token], object], among: tuple[str, ...] = ()
) -> float:
    """Among the words that were cut right."""
    right = []
    for gold, found in pairs:
        by_span = {(token.start, token.end): token for token in found.tokens}
        for token in gold.tokens:
            if (own := by_span.get((token.start, token.end))) and (not among or token.pos in among):
                right.append(value(own) == value(token))
    return 100 * sum(right) / len(right)


def _f1(pairs: list[Pair], items: Callable[[Document], set]) -> float:
    return _overlap((items(gold), items(found)) for gold, found in pairs)


def _overlap(pairs: Iterable[tuple[set, set]]) -> float:
    counts = [(len(gold & found), len(gold) + len(found)) for gold, found in pairs]
    return 200 * sum(shared for shared, _ in counts) / sum(total for _, total in counts)


def _phrases(document: Document, words: list[conllu.Token]) -> Iterator[tuple[int, int, int]]:
    """Each nominal with the determiners and bare modifiers that stand next to it."""
    with_case = {word["head"] for word in words if word["deprel"] == "case"}

    def head_of(word: conllu.Token) -> int:
        inside = word["deprel"].startswith(_INSIDE_PHRASE) and word["id"] not in with_case
        return head_of(words[word["head"] - 1]) if inside else word["id"] - 1

    heads = [head_of(word) for word in words]
    for index, word in enumerate(words):
        if heads[index] == index and word["upos"] in (*NOUNS, "PRON"):
            first = last = index
            while first and heads[first - 1] == index:
                first -= 1
            while last + 1 < len(words) and heads[last + 1] == index:
                last += 1
            tokens = document.tokens
            yield tokens[first].start, tokens[last].end, tokens[index].start
