"""Bytes to text. Line ends stay as they are, so offsets count the file's own characters."""

import codecs
import io
import warnings
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from rulener.errors import RulenerError, RulenerWarning
from rulener.files.limits import MAX_FILE_SIZE, MAX_RECORD_SIZE
from rulener.files.source import PathLike, display_name, stream_bytes

Report = Callable[[RulenerError], None]

# UTF-32's little-endian mark begins with that of UTF-16.
_MARKS = {
    **{codecs.BOM_UTF32_LE: "utf-32", codecs.BOM_UTF32_BE: "utf-32", codecs.BOM_UTF8: "utf-8"},
    **{codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"},
}
_DETECTED = ("utf-16-le", "utf-16-be", "gb18030", "big5", "cp1256", "cp1252")
# What Windows and browsers mean by these names. Python's own tables lack € and many names' letters.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "big5": "cp950"}
_PLAIN = bytes(range(32, 127)) + b"\t\r\n"
# No decoder gives a lone surrogate, so one can stand for the bytes that it refused.
_DAMAGE = "\udcff"


def raise_error(error: RulenerError) -> None:
    """The `Report` of a caller that skips nothing."""
    raise error


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """Read a whole file, unpacked and decoded, without its byte-order mark."""
    return "".join(stream_whole(path, encoding))


def read_lines(path: PathLike, encoding: str | None = None) -> list[str]:
    """Read a whole file as lines without their ends. Only LF, CRLF and CR end a line."""
    return read_text(path, encoding).replace("\r\n", "\n").replace("\r", "\n").split("\n")


def stream_whole(path: PathLike, encoding: str | None) -> Iterator[str]:
    """Yield the blocks of a lexicon, a grammar or a corpus, which will be held in memory.

    Sound UTF-8 is read as such: the encoding that a user names for old texts must not spoil these.
    """
    size = 0
    for block in stream_text(path, encoding, prefer_utf8=True):
        size += len(block)
        if size > MAX_FILE_SIZE:
            message = f"The file is over the limit of {MAX_FILE_SIZE:,} characters. Split it."
            raise RulenerError(message, path)
        yield block


def stream_text(
    path: PathLike,
    encoding: str | None = None,
    keep_damage: bool = False,
    prefer_utf8: bool = False,
) -> Iterator[str]:
    """Yield a file's text in blocks, by its byte-order mark, else `encoding`, else its bytes.

    Damage raises. A caller that can skip one record asks to keep it, and uses `check_text`.
    """
    name, given = display_name(path), encoding and _codec(encoding)
    decoder = None
    line, column, started = 1, 0, False
    for block in chain(stream_bytes(path), [b""]):
        # ASCII reads alike in every candidate, so the choice waits for the first other byte.
        is_ascii = block.isascii() and b"\0" not in block
        if decoder is None and (not is_ascii or (given and not prefer_utf8)):
            marked = [codec for mark, codec in _MARKS.items() if block.startswith(mark)]
            if marked and not started:
                codec = marked[0]
            elif (prefer_utf8 or not given) and _is_utf8(block):
                codec = "utf-8"
            else:
                codec = given or _detect(block, name)
            decoder = codecs.getincrementaldecoder(codec)("rulener-damage")
        try:
            text = decoder.decode(block, not block) if decoder else block.decode()
        except UnicodeError as error:
            raise RulenerError(f"Cannot decode it: {error}. Check --encoding.", name) from None
        if text and not started:
            text, started = text.removeprefix("\ufeff"), True
        if not keep_damage:
            check_text(text, name, line, column)
            line += text.count("\n")
            column = len(text) - text.rfind("\n") - 1 + (0 if "\n" in text else column)
        yield text


def check_text(text: str, name: str, line: int, column: int = 0) -> None:
    """Raise at the first undecodable byte or NUL of a text that starts at `line` and `column`."""
    if _DAMAGE in text or "\0" in text:
        at = min(text.index(mark) for mark in (_DAMAGE, "\0") if mark in text)
        breaks = text.count("\n", 0, at)
        column = at - text.rfind("\n", 0, at) + (0 if breaks else column)
        message = (
            f"Cannot decode character {column}: the file is damaged there, or in an encoding that "
            "its bytes do not show. Save it as UTF-8, or give --encoding gb18030, big5 or cp1256."
            if text[at] == _DAMAGE
            else f"Character {column} is a NUL, so this is not UTF-8 text. Save it as that."
        )
        raise RulenerError(message, name, line + breaks)


def split_lines(
    blocks: Iterable[str], path: PathLike, report: Report = raise_error
) -> Iterator[str]:
    """Yield the lines of a text that comes in blocks, each with its LF, CRLF or CR.

    One that is over the limit is reported, and comes empty.
    """
    for number, line in enumerate(chain.from_iterable(line_batches(blocks)), 1):
        if line is None:
            report(overlong_line(display_name(path), number))
        yield line or "\n"


def line_batches(blocks: Iterable[str]) -> Iterator[list[str | None]]:
    """Yield the lines that each block completes, with None for one that is over the limit."""
    tail, skipping = "", False
    for block in blocks:
        lines = io.StringIO(tail + block, newline="").readlines()
        tail = lines.pop() if lines and not lines[-1].endswith("\n") else ""
        if skipping and lines:
            skipping, lines = False, lines[1:]
        batch = [line if len(line) <= MAX_RECORD_SIZE else None for line in lines]
        if not skipping and len(tail) > MAX_RECORD_SIZE:
            skipping = True
            batch.append(None)
        if skipping:
            tail = tail[-1:]  # It may be the CR that ends the line.
        yield batch
    if tail and not skipping:
        yield [tail]


def overlong_line(name: str, line: int) -> RulenerError:
    message = f"The line is over the limit of {MAX_RECORD_SIZE:,} characters. Split it."
    return RulenerError(message, name, line)


def _codec(encoding: str) -> str:
    try:
        "a".encode(encoding)  # Also refuses the codecs that are not text encodings.
    except (LookupError, ValueError):
        message = f"`{encoding}` is not an encoding. Try utf-8, utf-16, gb18030, big5 or cp1256."
        raise RulenerError(message) from None
    name = codecs.lookup(encoding).name
    return _SUPERSETS.get(name, name)


def _is_utf8(block: bytes) -> bool:
    try:
        return "\0" not in codecs.getincrementaldecoder("utf-8")().decode(block)
    except UnicodeError:
        return False


def _detect(block: bytes, name: str) -> str:
    """chardet's answer if it is clear. Otherwise UTF-8, which then fails at the first bad byte."""
    import chardet

    if b"\0" not in block:  # English around the other words would count for Windows-1252.
        block = b" ".join(word for word in block.split() if not word.isascii())
    best, *others = chardet.detect_all(
        block,
        ignore_threshold=True,
        include_encodings=_DETECTED,
        no_match_encoding=None,
        compat_names=False,
    )
    lead = best["confidence"] - (others[0]["confidence"] if others else 0)
    # A name or two may pass for any encoding, so few bytes need a wide lead.
    if not best["encoding"] or lead < 0.02 + 1.5 / len(block.translate(None, _PLAIN)):
        return "utf-8"
    found = best["encoding"].replace("big5hkscs", "big5")  # chardet has one name for the two.
    notice = f"{name} is not UTF-8 and was read as {found}. If that is wrong, use --encoding."
    warnings.warn(notice, RulenerWarning, stacklevel=2)
    return _codec(found)


def _mark_damage(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeDecodeError)
    # Windows writes € as this byte in GBK, and no codec of Python's reads it.
    if error.encoding == "gb18030" and error.object[error.start] == 0x80:
        return "€", error.start + 1
    return _DAMAGE, error.end


codecs.register_error("rulener-damage", _mark_damage)
