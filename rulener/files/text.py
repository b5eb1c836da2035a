"""Bytes to text. Line ends stay as they are, so offsets count the file's own characters."""

import codecs
import io
import warnings
from collections.abc import Iterable, Iterator
from itertools import chain

from rulener.errors import RulenerError, RulenerWarning
from rulener.files.limits import MAX_FILE_SIZE, MAX_RECORD_SIZE
from rulener.files.source import PathLike, display_name, stream_bytes

_ENCODINGS = (
    *("utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"),
    *("gb18030", "big5hkscs", "cp1256", "cp1252"),
)
_BINARY = "This is not a text file. Save it as plain text, or name its encoding with --encoding."
# No decoder gives a lone surrogate, so one can stand for the bytes that it refused.
_DAMAGE = "\udcff"
codecs.register_error("rulener-damage", lambda error: (_DAMAGE, error.end))  # type: ignore[attr-defined]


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
    """Yield a file's text in blocks. The encoding is detected unless it is given.

    Damage raises. A caller that can skip one record asks to keep it, and uses `check_text`.
    """
    name = display_name(path)
    decoder = _decoder(encoding) if encoding else None
    if prefer_utf8:
        decoder = None
    line, column, started = 1, 0, False
    for block in chain(stream_bytes(path), [b""]):
        # ASCII reads alike in every candidate, so the choice waits for the first other byte.
        if decoder is None and not (block.isascii() and _is_narrow(block)):
            decoder = _decoder(_detect(block, name, encoding))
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
            f"The text is damaged at character {column}: the bytes there are not valid in its "
            "encoding. Repair it, or if it is not UTF-8, name its encoding with --encoding."
            if text[at] == _DAMAGE
            else f"Character {column} is a NUL, so this is binary or damaged. Save it as text."
        )
        raise RulenerError(message, name, line + breaks)


def split_lines(blocks: Iterable[str], path: PathLike) -> Iterator[str]:
    """Yield the lines of a text that comes in blocks, each with its LF, CRLF or CR."""
    count = 0
    for lines in line_batches(blocks):
        if None in lines:
            raise overlong_line(display_name(path), count + lines.index(None) + 1)
        yield from filter(None, lines)
        count += len(lines)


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


def _is_narrow(block: bytes) -> bool:
    """Latin and Arabic in UTF-16 can be all ASCII bytes, with 0 or 6 as every second one."""
    return (block.count(0) + block.count(6)) * 8 <= len(block)


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "a".encode(encoding)  # Also refuses the codecs that are not text encodings.
    except (LookupError, ValueError):
        message = f"`{encoding}` is not an encoding. Try utf-8, utf-16, gb18030, big5 or cp1256."
        raise RulenerError(message) from None
    return codecs.getincrementaldecoder(encoding)("rulener-damage")


def _detect(sample: bytes, name: str, given: str | None) -> str:
    # A detector takes UTF-8 with one bad byte for other letters. What is mostly UTF-8 is
    # therefore read as UTF-8, and its damage is reported.
    trial = codecs.getincrementaldecoder("utf-8")("replace").decode(sample)
    bad = len(trial) - len(codecs.getincrementaldecoder("utf-8")("ignore").decode(sample))
    good = len(trial) - len(trial.encode("ascii", "ignore")) - bad
    if good > bad or (not bad and _is_narrow(sample)):
        return given if given and bad else "UTF-8"
    if given:
        return given

    import chardet

    if _is_narrow(sample) and not sample.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        sample = sample.lstrip(bytes(range(128)))  # The detector looks only at the beginning.
    found = chardet.detect(
        sample, include_encodings=_ENCODINGS, no_match_encoding=None, compat_names=False
    )["encoding"]
    if found is None:
        raise RulenerError(_BINARY, name)
    notice = f"{name} is not UTF-8 and was read as {found}. If that is wrong, use --encoding."
    warnings.warn(notice, RulenerWarning, stacklevel=2)
    return found
