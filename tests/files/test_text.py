import bz2
import gzip
import lzma
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulener.errors import RulenerError, RulenerWarning
from rulener.files import read_text, source, stream_text, text

ARABIC = "قدم أهل الكوفة إلى المدينة\r\nفي سنة ست وثلاثين\r\n"
SIMPLIFIED = "他从北京出发，经过上海，最后住在广州市。\n"
TRADITIONAL = "他住在高雄市大樹區，每天到臺南上班。\n"


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        *((ARABIC, name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1256")),
        (SIMPLIFIED, "gb18030"),
        (SIMPLIFIED, "utf-16"),
        (TRADITIONAL, "big5"),
        ("name\tlabel\n" * 200_000 + ARABIC, "cp1256"),
    ],
    ids=lambda value: value[:9],
)
def test_other_encodings_are_read_with_a_notice(tmp_path, content, encoding):
    path = tmp_path / "a.txt"
    path.write_bytes(content.encode(encoding))
    with pytest.warns(RulenerWarning, match="not UTF-8"):
        assert read_text(path) == content


@pytest.mark.parametrize(
    ("name", "pack"),
    [("a", bytes), ("a.gz", gzip.compress), ("a.XZ", lzma.compress), ("a.bz2", bz2.compress)],
)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_utf8_is_read_in_silence_with_its_carriage_returns(tmp_path, name, pack, encoding):
    (tmp_path / name).write_bytes(pack(ARABIC.encode(encoding)))
    with warnings.catch_warnings(action="error"):
        assert read_text(tmp_path / name) == ARABIC


def test_a_named_encoding_decides_for_texts_but_does_not_spoil_a_utf8_lexicon(tmp_path):
    path = tmp_path / "a.txt"
    path.write_bytes("北京市".encode("gb18030"))
    assert read_text(path, "gb18030") == "北京市"
    path.write_bytes("مكة".encode())
    assert read_text(path, "cp1256") == "مكة"
    assert "".join(stream_text(path, "cp1256")) == "مكة".encode().decode("cp1256")


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a", ARABIC.encode() + "في ".encode() + b"\xff x", "a:3: .*character 4"),
        ("a", SIMPLIFIED.encode()[:-2], "a:1: .*damaged"),
        ("a", bytes(range(256)) * 4, "not a text file"),
        ("a", ARABIC.encode() + b"\0", "a:3: .*NUL"),
        ("a.gz", gzip.compress(ARABIC.encode())[:-9], "Cannot unpack"),
        ("a.xz", b"plain text", "Cannot unpack"),
    ],
    ids=["bad byte", "cut short", "binary", "NUL", "cut gzip", "not xz"],
)
def test_damage_is_an_error_with_its_place(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(RulenerError, match=message):
        read_text(tmp_path / name)


@pytest.mark.parametrize("encoding", ["utf9", "hex", "rot13"])
def test_an_unknown_encoding_is_named(tmp_path, encoding):
    with pytest.raises(RulenerError, match=f"`{encoding}` is not an encoding"):
        read_text(tmp_path / "a", encoding)


def test_the_unpacked_size_is_limited(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "MAX_FILE_SIZE", 1000)
    (tmp_path / "a.gz").write_bytes(gzip.compress(b"a" * 2000))
    with pytest.raises(RulenerError, match="limit of 1,000 characters"):
        read_text(tmp_path / "a.gz")


@given(st.text(st.characters(codec="utf-8", min_codepoint=7)), st.integers(1, 9))
def test_block_edges_never_change_utf8(tmp_path_factory, content, size):
    path = tmp_path_factory.getbasetemp() / "blocks.txt"
    path.write_bytes(content.encode())
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(source, "_BLOCK_SIZE", size)
        assert read_text(path) == content.removeprefix("\ufeff")


@given(st.lists(st.text("a\r\n", max_size=6)))
def test_block_edges_never_change_lines_or_which_are_too_long(blocks):
    lines = "".join(blocks).splitlines(keepends=True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(text, "MAX_RECORD_SIZE", 3)
        found = [line for batch in text.line_batches(blocks) for line in batch]
    assert found == [line if len(line) <= 3 else None for line in lines]
