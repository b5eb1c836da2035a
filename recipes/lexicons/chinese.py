"""Generate the Chinese pack's folding table and general word list from open packages.

python recipes/lexicons/chinese.py
"""

import csv
from collections import defaultdict
from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

import regex

from recipes.lexicons import cedict, chinese_places

ROOT = Path(__file__).resolve().parents[2]
LEXICONS = ROOT / "lexicons" / "chinese"

# Pairs that OpenCC tells apart by the word. Folding sees one character, so it merges them.
MERGED = {"著": "着", "瞭": "了", "藉": "借", "覆": "复", "妳": "你", "牠": "它", "祂": "他"}
# Regional variants that are ordinary Simplified characters with another meaning.
DISTINCT = {"么", "著"}
COUNTED = regex.compile(r"第?[〇零一二两三四五六七八九十百千万亿几数]")
NAME_TAGS = {"nr", "nrfg", "nrt"}
KIND_TAGS = {"PER": "nr", "NAME": "nrt", "LOC": "ns", "ORG": "nt"}
# CC-CEDICT has no counts, so its words get that of jieba's rare ones.
UNCOUNTED = 3
CONCRETE_HEADS = (
    "人员者师民生士兵官长手友客徒童女妇母父亲孩儿匠商主王帝臣僧侣胞众"
    "车船舰艇机器具品物料材刀枪炮弹剑灯表镜箱柜桌椅床门窗墙楼房屋桥塔瓶杯碗盘锅袋包纸笔书卡板管绳"
    "衣服裤鞋帽布米面饭菜肉蛋奶茶酒糖油盐药果瓜豆花草树木叶林鸟鱼虫马牛羊猪狗鸡石土沙铁钢铜煤矿水"
)
CONCRETE_CLASSIFIER = regex.compile("CL:[^/]*[位名只辆架艘台张条根棵株颗把块座瓶杯双匹头朵]")
WRITTEN = ("places", "organisations", "people")


def opencc_pairs(table: str) -> Iterator[tuple[str, list[str]]]:
    text = files("opencc").joinpath("dictionary", f"{table}.txt").read_text(encoding="utf-8")
    for line in text.splitlines():
        character, *others = line.split()
        yield character, others


def simplified_table() -> dict[str, str]:
    """Each Traditional character with its Simplified form. No form is itself folded further."""
    table = {old: new[0] for old, new in opencc_pairs("TSCharacters")} | MERGED
    for region in ("TWVariants", "HKVariants"):
        for standard, variants in opencc_pairs(region):
            for variant in set(variants) - DISTINCT:
                table.setdefault(variant, table.get(standard, standard))
    table = {old: new for old, new in table.items() if old != new}
    for old, new in table.items():
        while new in table:
            new = table[old] = table[new]
    return table


def jieba_words() -> Iterator[tuple[str, int, str]]:
    for line in files("jieba").joinpath("dict.txt").read_text(encoding="utf-8").splitlines():
        word, count, pos = line.split()
        yield word, int(count), pos


def is_junk(word: str, count: int, pos: str) -> bool:
    """Counted phrases (六百步), guessed person names and rare strings too long to be one word."""
    if not regex.fullmatch(r"\p{Han}+", word):
        return True
    if pos == "m" and len(word) > 1 and COUNTED.match(word):
        return count < 1000
    if pos in NAME_TAGS:
        return count <= 3 and len(word) > 2 and pos != "nrt"
    return len(word) > 7 or (count <= 3 and len(word) > 4)


def general_words(folding: dict[int, str], jieba: bool = True) -> list[tuple[str, int, str]]:
    """jieba's words, then those that only CC-CEDICT has, such as the ones used in Taiwan."""
    rows = [row for row in jieba_words() if not is_junk(*row)] if jieba else []
    rows.sort(key=lambda row: (-row[1], row[0]))
    kinds = cedict.names_by_kind()
    for word, is_name, _ in cedict.entries():
        if len(word) <= 4:
            rows.append((word, UNCOUNTED, KIND_TAGS.get(kinds[word], "nz") if is_name else ""))
    # jieba tags some words that are only ever names as verbs or nouns (合肥, 周恩来).
    common = {entry.word for entry in cedict.entries() if not entry.is_name}
    names = {w: KIND_TAGS[kind] for w, kind in kinds.items() if kind in KIND_TAGS}
    kept: dict[str, tuple[str, int, str]] = {}
    for word, count, pos in rows:
        tag = pos if word in common else names.get(word, pos)
        kept.setdefault(word.translate(folding), (word, count, tag))
    return sorted(kept.values())


def concrete_nouns(words: list[tuple[str, int, str]]) -> list[str]:
    """Common nouns for people and things, known by their last character or their classifier."""
    counted = {entry.word for entry in cedict.entries() if CONCRETE_CLASSIFIER.search(entry.gloss)}
    return [
        word
        for word, count, pos in words
        if pos == "n" and count >= 100 and (word[-1] in CONCRETE_HEADS or word in counted)
    ]


def write_names(folding: dict[int, str]) -> None:
    """Write each generated name once, unless a lexicon that is edited by hand has it."""
    seen = set()
    for stem in WRITTEN:
        with (LEXICONS / f"{stem}.tsv").open(encoding="utf-8") as table:
            for row in csv.DictReader(table, delimiter="\t", restval=""):
                names = [row["name"], *row.get("variants", "").split("|")]
                seen.update(name.translate(folding) for name in names)

    def unseen(names: Iterable[str]) -> list[str]:
        new = {name.translate(folding): name for name in sorted(names, reverse=True)}
        found = sorted(name for key, name in new.items() if key not in seen)
        seen.update(new)
        return found

    rows = [(unseen([name]), code, unseen(rest)) for code, name, rest in chinese_places.countries()]
    countries = [(name[0], "LOC", code, "|".join(rest)) for name, code, rest in rows if name]
    write_rows(LEXICONS / "countries.tsv", [("name", "label", "id", "variants"), *countries])

    # Divisions share names (朝阳区), so all are kept, each with its own id and parent.
    divisions = list(chinese_places.divisions())
    seen.update(name.translate(folding) for d in divisions for name in (d.name, d.major_stem))
    header = ("name", "label", "id", "variants", "parent", "weight", "lat", "lon")
    rows = [(d.name, "LOC", d.code, d.major_stem, *d[2:]) for d in divisions]
    write_rows(LEXICONS / "divisions.tsv", [header, *rows])

    common = {entry.word for entry in cedict.entries() if not entry.is_name}
    named = defaultdict(set)
    for name, kind in cedict.names_by_kind().items():
        named["UNKNOWN" if name in common else kind].add(name)
    cities = set(chinese_places.cities()) - common
    for stem, label, names in [
        ("division-stems", "", {d.stem for d in divisions if d.stem}),
        ("dictionary-people", "PER", named["PER"]),
        ("dictionary-organisations", "ORG", named["ORG"]),
        ("dictionary-places", "LOC", named["LOC"]),
        ("foreign-names", "", named["NAME"]),
        ("other-names", "", named["OTHER"]),
        ("cities", "LOC", cities),
        ("unsorted-names", "", named["UNKNOWN"] - common),
    ]:
        cells = [("name", "label"), *((name, label) for name in unseen(names))]
        write_rows(LEXICONS / f"{stem}.tsv", (row if label else row[:1] for row in cells))


def write_rows(path: Path, rows: Iterable[Iterable[object]]) -> None:
    lines = ("\t".join(map(str, row)) + "\n" for row in rows)
    path.write_text("".join(lines), encoding="utf-8", newline="\n")


def main() -> None:
    table = simplified_table()
    folding = str.maketrans(table)
    write_rows(ROOT / "rulener" / "packs" / "chinese" / "simplified.tsv", sorted(table.items()))
    words = general_words(folding)
    write_rows(LEXICONS / "words.tsv", [("name", "count", "pos"), *words])
    concrete = ((word, "concrete") for word in concrete_nouns(words))
    write_rows(LEXICONS / "concrete-nouns.tsv", [("name", "concept"), *concrete])
    write_names(folding)


if __name__ == "__main__":
    main()
