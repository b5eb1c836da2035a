"""Generate the Chinese pack's folding table and general word list from open packages.

python recipes/lexicons/chinese.py
"""

from collections.abc import Iterable, Iterator
from importlib.resources import files
from pathlib import Path

import regex

ROOT = Path(__file__).resolve().parents[2]
LEXICONS = ROOT / "lexicons" / "chinese"

# Pairs that OpenCC tells apart by the word. Folding sees one character, so it merges them.
MERGED = {"著": "着", "瞭": "了", "藉": "借", "覆": "复", "妳": "你", "牠": "它", "祂": "他"}
# Regional variants that are ordinary Simplified characters with another meaning.
DISTINCT = {"么", "著"}
COUNTED = regex.compile(r"第?[〇零一二两三四五六七八九十百千万亿几数]")
NAME_TAGS = {"nr", "nrfg", "nrt"}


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


def general_words(table: dict[str, str]) -> list[tuple[str, int, str]]:
    """jieba's words, with the commonest of the spellings that fold alike."""
    folding = str.maketrans(table)
    kept: dict[str, tuple[str, int, str]] = {}
    for word, count, pos in sorted(jieba_words(), key=lambda row: (-row[1], row[0])):
        if not is_junk(word, count, pos):
            kept.setdefault(word.translate(folding), (word, count, pos))
    return sorted(kept.values())


def write_rows(path: Path, rows: Iterable[Iterable[object]]) -> None:
    lines = ("\t".join(map(str, row)) + "\n" for row in rows)
    path.write_text("".join(lines), encoding="utf-8", newline="\n")


def main() -> None:
    table = simplified_table()
    write_rows(ROOT / "rulener" / "packs" / "chinese" / "simplified.tsv", sorted(table.items()))
    write_rows(LEXICONS / "words.tsv", [("name", "count", "pos"), *general_words(table)])


if __name__ == "__main__":
    main()
