"""The Chinese corpora, brought to one set of conventions (see docs/chinese.md)."""

import zlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

import regex

from recipes import labels
from rulener.document import Analysis, Document, Entity, Token
from rulener.files import read_table
from rulener.formats import read_corpus
from rulener.formats.inline import read_inline

ROOT = Path(__file__).resolve().parents[1]

# What MSRA or UNER labels although it names no one place or body.
UNNAMED = regex.compile(
    r"[省市县区乡镇村州]?(委|党委|纪委|委会|政府|人大|政协|人大常委会|党支部|妇联|工会)|"
    r"国会|议会|[参众]议院|内阁|公司|集团|中心|协会|法院|医院|商场|剧团|分局|党组|军委|央行|足协|武警|"
    r"(常|组|特|筹)委会|委员会|书记处|秘书处|宣传部|人武部|福利院|国家队|国家银行|代表团|[海陆空红]军|"
    r"(中共|党的)?十[一二三四五]大|联大|解放军|博物馆|纪念馆|广场|特区|大陆|内地|(海峡)?两岸|海湾|西岸|"
    r"[东西][南北]|中华|华夏|神州|犹太|地球村?|月[球亮]|太阳系?|[金木水火土]星|[美日英法德苏俄清明]军|"
    r"国共|八旗"
)
# MSRA labels these whole, and People's Daily only the names inside them.
GATHERING = regex.compile(r"(代表团|会议|大会|全会)$")
ENDINGS = {"政府": "ORG", "人民政府": "ORG", "地区": "LOC"}
DIVISION = regex.compile(r"\p{Han}{2,}?(自治[区州县]|[省市县州郡区镇乡])(?!立)(?=\p{Han}{3,})")
# The treebank cuts these off a stem of two characters, and PKU does not (支持度, 改革家).
SUFFIXES = set(
    "者家员师性化度率感力学法论式型版派界族语文权制费税量器机剂品物业场馆院厅局部处所站区线赛队团奖剧片史症病"
)
DATE_WORD = regex.compile(
    r"\d{3,4} 年|[〇○零一二三四五六七八九]{3,4} 年|[\d一二三四五六七八九十]{1,2} [月日]"
)


def read(corpora: Path, name: str) -> list[Document]:
    return read_corpus(corpora / "chinese" / name)


def peoples_daily(corpora: Path, part: str) -> list[Document]:
    """Paragraphs with their words, parts of speech and entities, as distributed."""
    return read(corpora, f"peoples-daily-1998-01/{part}.pku")


def taiwan(corpora: Path) -> tuple[list[Document], list[Document]]:
    """The model-labelled press releases: three paragraphs in four to train on, and the rest."""
    train, dev = [], []
    for document in labels.load("taiwan", corpora):
        (train if zlib.crc32(document.text.encode()) % 4 else dev).append(reconciled(document))
    return train, dev


def written(*genres: str) -> list[Document]:
    """Sentences that a model wrote and labelled, in genres that the corpora lack."""
    paths = (ROOT / "recipes/labels/chinese" / f"{genre}.txt" for genre in genres)
    return [reconciled(document) for path in paths for document in read_inline(path)]


def entity_training(corpora: Path) -> dict[str, list[Document]]:
    msra = read(corpora, "msra/train.conll")
    uner = read(corpora, "uner-chinese-gsd/train.conll")
    return {
        "People's Daily": [with_short_names(d) for d in peoples_daily(corpora, "train")],
        "MSRA": [reconciled(d) for d in msra if not _labels_a_gathering(d)],
        "UNER GSD": [reconciled(d, cut_addresses=True) for d in uner],
        "Taiwan": taiwan(corpora)[0],
        "Written": written("encyclopaedia", "local", "business", "posts", "no-names"),
    }


def segment_training(corpora: Path) -> list[Document]:
    """People's Daily, and the GSD treebank's words recut to its standard."""
    news = peoples_daily(corpora, "train")
    return news + gsd_words(corpora, "train", news)


def gsd_words(corpora: Path, part: str, standard: list[Document]) -> list[Document]:
    """The treebank's sentences, recut where the documents of `standard` clearly differ."""
    whole = Counter(word.text for document in standard for word in document.tokens)
    apart = Counter(a.text + b.text for d in standard for a, b in pairwise(d.tokens))
    named = {d.text: d.entities for d in read(corpora, f"uner-chinese-gsd/{part}.conll")}
    documents = []
    for document in read(corpora, f"ud-chinese-gsd/{part}.seg"):
        text = document.text.replace(" ", "")
        cuts = set(accumulate((len(word.text) for word in document.tokens), initial=0))
        for start, middle, end in _triples(sorted(cuts)):
            left, right = simplified(text[start:middle]), simplified(text[middle:end])
            joined = len(right) == 1 and whole[left + right] > 3 * apart[left + right] + 1
            joined |= len(left) == 2 and right in SUFFIXES and not apart[left + right]
            if start in cuts and (joined or DATE_WORD.fullmatch(f"{left} {right}")):
                cuts.remove(middle)
        for entity in named.get(text, []):
            _recut_name(entity, cuts)
        words = [Token(start, end, text[start:end]) for start, end in pairwise(sorted(cuts))]
        documents.append(Document(text, fields={"weight": 2}, layers=Analysis(tokens=words)))
    return documents


def _triples(cuts: list[int]) -> Iterator[tuple[int, int, int]]:
    return zip(cuts, cuts[1:], cuts[2:], strict=False)


def _recut_name(entity: Entity, cuts: set[int]) -> None:
    """A surname is a word of its own, and a place keeps its suffix."""
    name = simplified(entity.text)
    if entity.label == "PER" and len(name) in (2, 3) and name[0] in _names("surnames"):
        if name not in _names("foreign-names"):
            cuts.add(entity.start + 1)
    elif entity.label == "LOC":
        for at, character in enumerate(name[1:], entity.start + 1):
            if character in "省市县区镇乡村州郡岛山河湖路街" and at + 1 in cuts:
                cuts.discard(at)


def with_short_names(document: Document) -> Document:
    """People's Daily with the short names of bodies (欧盟, 北约), which it tags as other words."""
    bodies = _names("organisations", "dictionary-organisations")
    entities = [_relabelled(entity) for entity in document.entities]
    taken = {at for entity in entities for at in range(entity.start, entity.end)}
    for word in document.tokens:
        is_body = word.pos in ("j", "n", "nz") and word.text in bodies
        if is_body and word.start not in taken and not UNNAMED.fullmatch(word.text):
            entities.append(Entity(word.start, word.end, word.text, "ORG"))
    return replace(document, entities=sorted(entities, key=lambda entity: entity.start))


def _relabelled(entity: Entity) -> Entity:
    for label, stem in (("PER", "people"), ("ORG", "organisations")):
        if entity.text in _names(stem):
            return replace(entity, label=label)
    return entity


def reconciled(document: Document, cut_addresses: bool = False) -> Document:
    """A document of another corpus, labelled as People's Daily would be."""
    text = simplified(document.text)
    starts = {entity.start for entity in document.entities}
    entities = []
    for entity in document.entities:
        name = text[entity.start : entity.end]
        if UNNAMED.fullmatch(name) or text.startswith("主义", entity.end):
            continue
        if len(name) == 1 and entity.label != "PER":
            continue
        cuts, labelled = [entity.start, entity.end], entity.label
        if entity.label == "LOC":
            if cut_addresses:
                cuts[1:1] = [entity.start + cut for cut in _address_cuts(name)]
            for ending, label in ENDINGS.items():
                if text.startswith(ending, entity.end) and entity.end not in starts:
                    cuts[-1], labelled = entity.end + len(ending), label
        for start, end in pairwise(cuts):
            label = labelled if end == cuts[-1] else entity.label
            entities.append(Entity(start, end, document.text[start:end], label))
    return replace(document, entities=entities)


def _address_cuts(name: str) -> Iterator[int]:
    """Where one place ends and the next begins in 美国纽约州绮色佳, which UNER labels whole."""
    major, places = _names("countries", "divisions", "places"), _names("dictionary-places")
    at = 0
    while name[at:] not in major and name[at:] not in places:
        known = [end for end in range(at + 2, len(name) - 1) if name[at:end] in major]
        division = DIVISION.match(name, at)
        first, rest = (name[at : known[-1]], name[known[-1] :]) if known else ("", "")
        in_a_country = first in _names("countries") and name[-1] in "州省市县郡镇"
        if in_a_country or any(rest[:end] in major for end in range(len(rest) + 1)):
            at = known[-1]
        elif division and (not known or division.end() >= known[-1]) and name[-1] not in "园馆场":
            at = division.end()
        else:
            return
        yield at


def _labels_a_gathering(document: Document) -> bool:
    return any(e.label == "ORG" and GATHERING.search(e.text) for e in document.entities)


def simplified(text: str) -> str:
    return text.translate(_folding())


@cache
def _folding() -> dict[int, str]:
    table = (ROOT / "rulener/packs/chinese/simplified.tsv").read_text(encoding="utf-8")
    return str.maketrans(dict(line.split("\t") for line in table.splitlines()))


@cache
def _names(*stems: str) -> frozenset[str]:
    """The names and variants in some of the pack's lexicons."""
    names = set()
    for stem in stems:
        table = read_table(ROOT / "lexicons" / "chinese" / f"{stem}.tsv", ["name", "variants"])
        columns = [at for at, name in enumerate(table.header) if name in ("name", "variants")]
        names.update(n for row in table.rows for at in columns for n in row[at].split("|") if n)
    return frozenset(map(simplified, names))
