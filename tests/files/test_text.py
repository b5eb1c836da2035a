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
        *((ARABIC, name) for name in ("utf-16-le", "utf-16-be", "cp1256")),
        (SIMPLIFIED, "gb18030"),
        (TRADITIONAL + "碁‧恒～", "cp950"),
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


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
@pytest.mark.parametrize("named", [None, "cp1256"])
def test_a_byte_order_mark_decides(tmp_path, encoding, named):
    (tmp_path / "a").write_bytes("\ufeff北".encode(encoding))
    with warnings.catch_warnings(action="error"):
        assert "".join(stream_text(tmp_path / "a", named)) == "北"


@pytest.mark.parametrize(
    ("content", "encoding"),
    [
        ("联通", "gbk"),
        ("毛泽东", "gbk"),
        ("北京\tLOC\n", "gbk"),
        ("高雄 5€", "cp950"),
        ("بدر", "cp1256"),
    ],
)
def test_a_few_words_are_never_guessed_at(tmp_path, content, encoding):
    (tmp_path / "a").write_bytes(content.encode(encoding))
    with pytest.raises(RulenerError, match=r"a:1: .*--encoding"):
        read_text(tmp_path / "a")
    assert read_text(tmp_path / "a", encoding) == content


@pytest.mark.parametrize(
    ("content", "encoding", "read"),
    [(b"\x80 \xe9\x46\x80", "gb2312", "€ 镕€"), (b"\xa3\xe1\xf9\xd8", "big5", "€裏")],
)
def test_chinese_encodings_are_read_as_windows_writes_them(tmp_path, content, encoding, read):
    (tmp_path / "a").write_bytes(content)
    assert read_text(tmp_path / "a", encoding) == read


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
        ("a", bytes(range(256)) * 4, "not UTF-8 text"),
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
