"""The Arabic corpora, brought to the conventions that docs/arabic.md describes."""

import csv
import lzma
import random
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import cycle
from pathlib import Path

import regex

from recipes import labels
from recipes.variants import listed
from rulener.document import Analysis, Document, Entity, Span, Token
from rulener.formats import read_corpus
from rulener.formats.inline import read_inline
from rulener.training import train_pos

NAMES = ("PER", "LOC", "ORG")
# Waq'at Siffin is the test book, so it is not among these.
BOOKS = (
    "raw-openiti/ibn-hisham-sira.txt",
    "raw-openiti/baladhuri-futuh-al-buldan.txt",
    "raw-openiti/yaqubi-buldan.txt",
    "raw-openiti/ten-more-books.txt.xz",
    "raw-darimi-vocalised/darimi.txt",
)
NEWS = ("raw-saudinewsnet/all.txt.xz",)

_CANER = {"Pers": "PER", "Prophet": "PER", "Loc": "LOC", "Clan": "ORG", "Sect": "ORG"}
_CLITICS = "[وف]?[بلك]?"
_BARE_TITLE = regex.compile(rf"{_CLITICS}(?:ا?ل)?(?:رسول|نبي)")
_TRAILING_TITLE = regex.compile(" (?:رسول|نبي) الله$")
_NOT_A_PLACE = regex.compile(rf"{_CLITICS}(?:ا?ل)?(?:مسجد|بيت)")
_PEOPLE_OF = regex.compile(rf"(?<!\S){_CLITICS}أهل $")
_NAMED_DAY = regex.compile(rf"{_CLITICS}(?:يوم|عام|ليلة) (?!القيامة|الدين)")
_PLACE_KIND = regex.compile(rf"{_CLITICS}(?:مدينة|قرية|بلدة|محافظة|ولاية|منطقة|دولة|مخيم) ")
_ORGANISATION_KIND = regex.compile(rf"{_CLITICS}(?:جريدة|صحيفة|مجلة|شركة|حركة|قناة|نادي) ")
_MARKS = regex.compile(r"[\p{Mn}\p{Cf}ـ]")
_PUNCTUATION = regex.compile(r"[^\w\s\p{Mn}\p{Cf}]")
_LINK = regex.compile("(?:حدثنا|حدثني|أخبرنا|عن|قال) ")
_ALSO_WORDS = {
    "الفرس",
    "الترك",
    "السكون",
    "المحكمة",
    "الأبناء",
    "عنزة",
    "أشجع",
    "تغلب",
    "حمير",
    "جذام",
}
_POSSESSIVES = {"ه", "ها", "هم", "هما", "هن", "كم", "نا"}
_COORDINATORS = {"و", "ف", "أو", "أم", "ثم", "بل", "لكن"}
_HELD_OUT_RUN, _HELD_OUT_EVERY = 12, 6


def raw_text(corpora: Path, files: Iterable[str]) -> Iterator[str]:
    for name in files:
        path = corpora / "arabic" / name
        with (lzma.open if path.suffix == ".xz" else open)(path, "rt", encoding="utf-8") as lines:
            yield from lines


def gazetteer(corpora: Path, file: str) -> list[dict[str, str]]:
    with (corpora / "arabic" / file).open(encoding="utf-8", newline="") as table:
        return list(csv.DictReader(table, delimiter="\t", quoting=csv.QUOTE_NONE))


def model_labelled(corpora: Path, name: str) -> tuple[list[Document], list[Document]]:
    """The set `classical` or `news` as (training part, held-out part), in runs of paragraphs."""
    parts: tuple[list[Document], list[Document]] = ([], [])
    for number, document in enumerate(labels.load(name, corpora)):
        parts[number // _HELD_OUT_RUN % _HELD_OUT_EVERY == 1].append(_with_tokens(document))
    return parts


def _with_tokens(document: Document) -> Document:
    """Gold spans keep their clitics, so scoring widens a found span to these tokens."""
    words = regex.finditer(r"[\w\p{Mn}]+|\S", document.text)
    return replace(document, layers=Analysis(tokens=[Token(*w.span(), w[0]) for w in words]))


def written(*genres: str) -> list[Document]:
    """Model-written and model-labelled sentences of the kinds that the corpora lack."""
    folder = Path(labels.__file__).with_name("arabic")
    return [_with_tokens(each) for genre in genres for each in read_inline(folder / f"{genre}.txt")]


def siffin(corpora: Path) -> list[Document]:
    return read_corpus(corpora / "arabic/siffin-sample/dev.conll")


def anercorp(corpora: Path, split: str) -> list[Document]:
    path = corpora / "arabic/anercorp" / f"{split}.conll"
    return read_corpus(path, rename={"PERS": "PER", "MISC": ""})


def canercorpus(corpora: Path, split: str) -> list[Document]:
    """As published, with Pers, Loc and Clan renamed."""
    path = corpora / "arabic/canercorpus" / f"{split}.conll"
    return read_corpus(path, rename={"Pers": "PER", "Loc": "LOC", "Clan": "ORG"})


def hadith(corpora: Path, split: str) -> list[Document]:
    """CANERCorpus in this project's conventions."""
    documents = read_corpus(corpora / "arabic/canercorpus" / f"{split}.conll")
    names = {*listed("arabic-common/tribes", "arabic-classical/peoples")} - _ALSO_WORDS
    group = regex.compile(r"(?<!\S)و?[بل]?\L<names>(?![^\s؟])", names=names)
    for document in documents:
        converted = (_from_caner(entity, document.text) for entity in document.entities)
        entities = [entity for entity in converted if entity]
        # The corpus leaves most peoples and many tribes unlabelled.
        for found in group.finditer(document.text):
            if all(e.end <= found.start() or found.end() <= e.start for e in entities):
                entities.append(Entity(*found.span(), found[0], "ORG"))
        document.entities = sorted(entities, key=lambda entity: entity.start)
    return documents


def _from_caner(entity: Entity, text: str) -> Entity | None:
    # The corpus leaves a question mark on its word.
    name = entity.text.rstrip("؟")
    start, end, label = entity.start, entity.start + len(name), _CANER.get(entity.label)
    if entity.label == "Date" and _NAMED_DAY.match(entity.text):
        label = "DATE"
    elif entity.label == "Prophet":
        if _BARE_TITLE.match(entity.text):
            return None
        end = start + len(_TRAILING_TITLE.sub("", name))
    elif label == "LOC":
        if _NOT_A_PLACE.fullmatch(name):
            return None
        if people := _PEOPLE_OF.search(text, max(start - 8, 0), start):
            start, label = people.start(), "ORG"
    return Entity(start, end, text[start:end], label) if label else None


def wojood(corpora: Path, split: str) -> list[Document]:
    """Wojood's sample, with the word for a name's kind (مدينة, جريدة) left out of its span."""
    rename = {"PERS": "PER", "GPE": "LOC", "FAC": "LOC"}
    documents = read_corpus(corpora / "arabic/wojood-sample" / f"{split}.conll", rename=rename)
    for document in documents:
        document.entities = [entity for entity in document.entities if entity.label in NAMES]
        for entity in document.entities:
            kinds = _PLACE_KIND if entity.label == "LOC" else _ORGANISATION_KIND
            if kind := kinds.match(entity.text):
                entity.start, entity.text = entity.start + kind.end(), entity.text[kind.end() :]
    return documents


def marked(documents: Iterable[Document], **fields: str | float) -> list[Document]:
    """Copies with a `style` or a `weight` for the trainer."""
    return [replace(document, fields=fields) for document in documents]


def names_only(documents: Iterable[Document]) -> list[Document]:
    return [replace(d, entities=[e for e in d.entities if e.label in NAMES]) for d in documents]


def unpunctuated(document: Document, chance: random.Random) -> Document:
    """The text as a manuscript has it: no punctuation, and some narrators side by side."""
    text = list(_PUNCTUATION.sub(" ", document.text))
    for one, other in zip(document.entities, document.entities[1:], strict=False):
        between = "".join(text[one.end : other.start]).lstrip()
        linked = _LINK.fullmatch(between) and one.label == other.label == "PER"
        if linked and chance.random() < 0.15:
            text[one.end : other.start] = " " * (other.start - one.end)
    return replace(document, text="".join(text))


def treebank(corpora: Path, file: str) -> list[Document]:
    """A treebank without vowel marks or features, in the tags of Universal Dependencies 2."""
    documents = []
    for document in read_corpus(corpora / "arabic" / file):
        tokens, start = [], 0
        for token, word in zip(document.tokens, _as_printed(document.tokens), strict=True):
            tokens.append(Token(start, start + len(word), word, _universal(token.pos, word)))
            start += len(word) + 1
        text = " ".join(token.text for token in tokens)
        documents.append(Document(text, layers=Analysis([Span(0, len(text), text)], tokens)))
    return documents


def train_tags(pack: str, corpora: Path, output: Path) -> None:
    train_pos(pack, treebank(corpora, "ud-arabic-padt/dev.conllu"), output, from_scratch=True)


def _as_printed(tokens: list[Token]) -> Iterator[str]:
    """The words as they are left when clitics are cut from running text: ل لطلاب, مدرست هم."""
    words = [_MARKS.sub("", token.text) or token.text for token in tokens]
    # PADT has few curly quotation marks, so some sentences are given them.
    quotes = cycle("“”" if len(words) % 2 else '"')
    for before, word, after in zip(["", *words], words, [*words[1:], ""], strict=False):
        if before == "ل" and word.startswith("ال"):
            word = word[1:]
        if word.endswith("ة") and after in _POSSESSIVES:
            word = word[:-1] + "ت"
        yield next(quotes) if word == '"' else word


def _universal(tag: str, word: str) -> str:
    if tag == "CONJ":
        return "CCONJ" if word in _COORDINATORS else "SCONJ"
    # PADT gives X to the words that its analyser lacks, most of which are names.
    return "PROPN" if tag == "X" else tag
