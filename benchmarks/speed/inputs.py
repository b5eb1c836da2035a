"""The texts and name lists that are measured on."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from pathlib import Path

from rulener.files import read_table
from rulener.formats import read_documents

_RAW = {
    "arabic": "arabic/raw-saudinewsnet/all.txt.xz",
    "arabic-classical": "arabic/raw-openiti/ibn-hisham-sira.txt",
    "persian": "persian/raw-news/all.txt.xz",
    "chinese": "chinese/peoples-daily-1998-01/test.pku",
}
_LEXICONS = Path(__file__).resolve().parents[2] / "lexicons"
_VILLAGE_ENDINGS = ("村", "庄", "屯", "新村", "社区", "街道")


@dataclass
class Inputs:
    corpora: Path
    scratch: Path
    size: float = 1

    def lines(self, pack: str, characters: int) -> list[str]:
        """Paragraphs or articles in a pack's language, up to about that many characters."""
        lines, left = [], characters * self.size
        for document in read_documents(self.corpora / _RAW[pack], lines=True):
            text = document.text
            if pack == "chinese":
                text = "".join(word.lstrip("[").rpartition("/")[0] for word in text.split())
            if text.strip():
                lines.append(text)
            if (left := left - len(text)) <= 0:
                break
        return lines

    def sentences(self, pack: str, characters: int) -> list[str]:
        """The same text cut at full stops, with a book's wrapped lines joined and no page marks."""
        text = re.sub(r"\n~~|PageV\w+|ms\d+|#", " ", "\n".join(self.lines(pack, characters)))
        found = re.findall(r"[^.。！？\n]+[.。！？]?", text.rpartition("Header End")[2])
        return [sentence for sentence in map(str.strip, found) if sentence]

    def jieba_names(self) -> Path:
        """The people, places and bodies of jieba's own dictionary."""
        import jieba

        labels, path = {"nr": "PER", "ns": "LOC", "nt": "ORG"}, self.scratch / "jieba.tsv"
        words = map(str.split, jieba.dt.get_dict_file().read().decode().splitlines())
        rows = (f"{word}\t{labels[tag]}\t\n" for word, _, tag in words if tag in labels)
        path.write_text("name\tlabel\tid\n" + "".join(rows), "utf-8")
        return path

    def lexicon(self, pack: str, count: int) -> Path:
        """A file of that many different names, with `name`, `label` and `id`."""
        path = self.scratch / f"{pack}-{count}.tsv"
        if not path.exists():
            names = self._chinese_names() if pack == "chinese" else self._arabic_names()
            labels: dict[str, str] = {}
            while len(labels) < count:
                labels.update(islice(names, count - len(labels)))
            rows = (f"{name}\t{labels[name]}\tn{number}\n" for number, name in enumerate(labels))
            path.write_text("name\tlabel\tid\n" + "".join(rows), "utf-8")
        return path

    def _chinese_names(self) -> Iterator[tuple[str, str]]:
        """Every administrative division, then people and villages made from real parts."""
        places = _names(self.corpora / "chinese/admin-divisions/mainland.tsv")
        yield from ((place, "LOC") for place in places)
        surnames = _names(_LEXICONS / "chinese/surnames.tsv")
        given = _names(_LEXICONS / "chinese/given-name-characters.tsv")
        pick = random.Random(0).choice
        while True:
            yield pick(surnames) + pick(given) + pick(given), "PER"
            yield pick(places)[:2] + pick(surnames) + pick(_VILLAGE_ENDINGS), "LOC"

    def _arabic_names(self) -> Iterator[tuple[str, str]]:
        """Three real gazetteers, then pairs of their names."""
        files = ("gaz-anetac/names.tsv", "gaz-narrators/narrators.tsv", "gaz-anergazet/names.tsv")
        names = [*chain.from_iterable(_names(self.corpora / "arabic" / file) for file in files)]
        names = [name for name in names if 0 < len(name) < 60]
        yield from ((name, "PER") for name in names)
        pick = random.Random(0).choice
        while True:
            yield f"{pick(names)} {pick(names)}", "PER"


def _names(path: Path) -> list[str]:
    table = read_table(path, ["name"])
    column = table.header.index("name") if table.header else 0
    return [row[column] for row in table.rows]
