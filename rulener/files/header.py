"""Which of a table's first rows is its header, and what its columns are called."""

import re
from collections.abc import Sequence

from rulener.errors import RulenerError
from rulener.files.source import PathLike

Row = tuple[int, list[str]]

SEARCHED_ROWS = 30
USUAL_LABELS = frozenset(("PER", "LOC", "ORG", "MISC", "PERSON", "GPE", "人名", "地名"))

_TITLE_ROWS = 3
# The headings of a name list in Chinese, Arabic and Persian.
_TRANSLATIONS = {
    "name": "名称 名稱 名字 姓名 地名 人名 词语 詞語 الاسم الإسم اسم نام",
    "label": "类型 類型 类别 類別 标签 標籤 分类 分類 النوع نوع التصنيف الفئة برچسب",
    "id": "编号 編號 代码 代碼 المعرف المعرّف شناسه",
    "variants": "别名 別名",
}
_TRANSLATED = {word: name for name, words in _TRANSLATIONS.items() for word in words.split()}
_INVISIBLE = dict.fromkeys(
    (0xFEFF, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2066, 0x206A))
)


def column_names(cells: Sequence[str], known: Sequence[str]) -> list[str]:
    """The headings, with the known ones as `known` spells them."""
    keys = [_key(cell) for cell in cells]
    for at, key in enumerate(keys):
        name = _TRANSLATED.get(key, "") if known[0] == "name" and key not in known else ""
        if name and name in known and name not in keys:
            keys[at] = name
    return [key if key in known else cell.strip() for key, cell in zip(keys, cells, strict=True)]


def find_header(top: list[Row], known: Sequence[str], path: PathLike, optional: bool) -> int | None:
    """The index of the row that names `known[0]` and the most other known columns."""
    rows = [[cell.strip() for cell in cells] for _, cells in top]
    named = [[name for name in column_names(row, known) if name in known] for row in rows]
    found = [at for at, names in enumerate(named) if known[0] in names]
    for at in sorted(found, key=lambda at: -len(set(named[at]))):
        if not optional or len(set(named[at])) > 1 or _is_header(rows, at, known, path, top[at][0]):
            return at
    first = next((at for at, row in enumerate(rows) if any(row)), None)
    # `place, label` would be read as an entry. A cell in capitals, such as `ID`, may be a label.
    if optional and first is not None and not found:
        cells = [cell for cell in rows[first][1:] if not cell.isupper()]
        if set(column_names(cells, known)) & set(known):
            message = f"The header has no column `{known[0]}`. Rename the one that holds it."
            raise RulenerError(message, path, top[first][0])
    return None


def _is_header(
    rows: list[list[str]], at: int, known: Sequence[str], path: PathLike, line: int
) -> bool:
    """A row with one known heading may also be an entry, in a list that has no header."""
    row = rows[at]
    cells = [cell for cell in row if cell]
    if len(cells) > 2:
        return True
    above = [sum(map(bool, each)) for each in rows[:at] if any(each) and each[0][:1] != "#"]
    if len(cells) == 2:
        second = row.index(cells[1])
        labels = {each[second] for each in rows if each != row and len(each) > second}
        if cells[1] in USUAL_LABELS | labels or (above and cells[1].isupper() > cells[0].isupper()):
            return False
    if max(above, default=0) < len(cells):
        return True
    # In small letters, it is no name. A plain list may still hold it as a word.
    if known[0] in cells and (len(cells) == 2 or len(above) == 1):
        return True
    if len(above) > _TITLE_ROWS:
        return False
    if not any(rows[at - 1]):
        return True
    if known[0] not in map(_key, cells):
        return False
    message = (
        f"`{' '.join(cells)}` may be an entry, or a header under a title. If it is an entry, make "
        f"`{known[0]}` the first line. If it is the header, put an empty line above it."
    )
    raise RulenerError(message, path, line)


def _key(cell: str) -> str:
    return re.sub(r"\s+", " ", cell.translate(_INVISIBLE)).strip().lower()
