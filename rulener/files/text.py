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


def read_text(path: PathLike, encoding: str | None = None) -> str:
    """Read a whole file, unpacked and decoded, without its byte-order mark."""
    return "".join(within_file_limit(stream_text(path, encoding), path))


def read_lines(path: PathLike, encoding: str | None = None) -> list[str]:
    """Read a whole file as lines without their ends. Only LF, CRLF and CR end a line."""
    return read_text(path, encoding).replace("\r\n", "\n").replace("\r", "\n").split("\n")


def within_file_limit(blocks: Iterable[str], path: PathLike) -> Iterator[str]:
    """Pass on the blocks of a file that will be held in memory, unless it is too large."""
    size = 0
    for block in blocks:
        size += len(block)
        if size > MAX_FILE_SIZE:
            message = f"The file is over the limit of {MAX_FILE_SIZE:,} characters. Split it."
            raise RulenerError(message, path)
        yield block


def stream_text(path: PathLike, encoding: str | None = None) -> Iterator[str]:
    """Yield a file's text in blocks. The encoding is detected unless it is given."""
    name = display_name(path)
    decoder = _decoder(encoding) if encoding else None
    line, position = 1, 0
    for block in _then_empty(stream_bytes(path)):
        # ASCII reads alike in every candidate, so the choice waits for the first other byte.
        if decoder is None and (not block.isascii() or b"\0" in block or not _is_plain(block)):
            encoding = _detect(block, name)
            decoder = _decoder(encoding)
        try:
            text = decoder.decode(block, not block) if decoder else block.decode()
        except UnicodeError as error:
            sound, rest = _split_at_fault(error, encoding)
            yield sound.removeprefix("\ufeff") if position == 0 else sound
            message = (
                f"Byte {position + len(block) - rest + 1:,} is not valid {encoding}. "
                "Repair the file, or name its real encoding with --encoding."
            )
            raise RulenerError(message, name, line + sound.count("\n")) from None
        if "\0" in text:
            message = "This is not a text file: it holds a NUL character. Save it as plain text."
            raise RulenerError(message, name, line + text.count("\n", 0, text.index("\0")))
        yield text.removeprefix("\ufeff") if position == 0 else text
        line += text.count("\n")
        position += len(block)


def split_lines(blocks: Iterable[str], path: PathLike) -> Iterator[str]:
    """Yield the lines of a text that comes in blocks, each with its LF, CRLF or CR."""
    return chain.from_iterable(line_batches(blocks, path))


def line_batches(blocks: Iterable[str], path: PathLike) -> Iterator[list[str]]:
    """Yield the lines that each block completes."""
    tail, count = "", 0
    for block in blocks:
        lines = io.StringIO(tail + block, newline="").readlines()
        tail = lines.pop() if lines and not lines[-1].endswith("\n") else ""
        yield lines
        count += len(lines)
        if len(tail) > MAX_RECORD_SIZE:
            message = f"The line is over the limit of {MAX_RECORD_SIZE:,} characters. Split it."
            raise RulenerError(message, display_name(path), count + 1)
    if tail:
        yield [tail]


def _then_empty(blocks: Iterable[bytes]) -> Iterator[bytes]:
    yield from blocks
    yield b""


def _is_plain(block: bytes) -> bool:
    """Arabic in UTF-16 can be all bytes below 128, with 0x06 as every second one."""
    return block.count(b"\x06") * 4 <= len(block)


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "a".encode(encoding)  # Also refuses the codecs that are not text encodings.
    except (LookupError, ValueError):
        message = f"`{encoding}` is not an encoding. Try utf-8, utf-16, gb18030, big5 or cp1256."
        raise RulenerError(message) from None
    return codecs.getincrementaldecoder(encoding)()


def _detect(sample: bytes, name: str) -> str:
    # A detector takes UTF-8 with one bad byte for other letters. What is mostly UTF-8 is
    # therefore read as UTF-8, and its damage is reported.
    trial = codecs.getincrementaldecoder("utf-8")("replace").decode(sample)
    bad = len(trial) - len(codecs.getincrementaldecoder("utf-8")("ignore").decode(sample))
    good = len(trial) - len(trial.encode("ascii", "ignore")) - bad
    if good > bad or (not bad and b"\0" not in sample and _is_plain(sample)):
        return "UTF-8"

    import chardet

    found = chardet.detect(
        sample, include_encodings=_ENCODINGS, no_match_encoding=None, compat_names=False
    )["encoding"]
    if found is None:
        raise RulenerError(_BINARY, name)
    notice = f"{name} is not UTF-8 and was read as {found}. If that is wrong, use --encoding."
    warnings.warn(notice, RulenerWarning, stacklevel=2)
    return found


def _split_at_fault(error: UnicodeError, encoding: str | None) -> tuple[str, int]:
    """The sound text before a decoding fault, and how many of the block's bytes follow it."""
    if not isinstance(error, UnicodeDecodeError):
        raise RulenerError(f"Cannot read the text as {encoding}: {error}.")
    sound = error.object[: error.start].decode(error.encoding.replace("charmap", encoding or ""))
    return sound, len(error.object) - error.start
