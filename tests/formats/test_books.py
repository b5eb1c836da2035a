"""TEI, OpenITI mARkdown, HTML and Word: their text, and the file back with its names marked."""

import gzip
import io
import re
from pathlib import Path
from xml.etree import ElementTree

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener.document import Entity
from rulener.errors import RulenerError
from rulener.formats import read_documents, write_documents

HEADER = "<teiHeader><title>بغداد</title></teiHeader>"
OPENITI = "######OpenITI#\n\n#META# 020.BookTITLE :: تاريخ بغداد\n\n#META#Header#End#\n\n"


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def engine(tmp_path_factory):
    names = tmp_path_factory.mktemp("names") / "names.tsv"
    names.write_text("name\tlabel\nبغداد\tLOC\nأبو بكر\tPER\n北京\tLOC\nA&B\tORG\n", "utf-8")
    return rulener.load("blank", lexicons=[names])


def tei(body, before=""):
    return f'{before}<TEI xmlns="http://www.tei-c.org/ns/1.0">{HEADER}<text>{body}</text></TEI>\n'


def read(name, content, **options):
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return list(read_documents(name, **options))


def written(documents, format):
    output = io.BytesIO()
    write_documents(documents, output, format)
    return output.getvalue()


def without_our_tags(marked):
    return re.sub(r'(?s)<(\w+)[^>]* resp="#rulener">(.*?)</\1>', r"\2", marked)


@pytest.mark.parametrize(
    "expected",
    [
        "<p>إلى [بغداد]<note>بغداد</note> <!-- بغداد --> &amp; [بغداد]</p>",
        '<p>[أبو\r\n   <lb/>بكر] و [أبو <pb n="2"/><fw>3</fw> بكر] و [أبو<lb/>بكر]</p>',
        '<p>[بغ\n <lb break="no"/>داد] [北\n  <lb/>京] [&#x5317;京] [A&amp;B]</p>',
        "<p>[<hi>أبو</hi> بكر] <hi>[أبو بكر]</hi> [أبو <hi><hi>بكر</hi></hi>]</p>",
        "<p><hi>قال [أبو]</hi> [بكر]</p>",
        "<p>[أبو <choice><sic>بكز</sic><corr>بكر</corr></choice>]</p>",
        "<p><app><lem>[بغداد]</lem><rdg>بغداد</rdg></app> <del>بغداد</del></p>",
        "<p>[<w>أبو</w> <w>بكر</w>] [<w>在北京</w>] [<w>北京北京</w>]</p>",
        '<p><placeName ref="#b">بغداد</placeName> أبو <name>بكر</name> [بغداد]</p>',
        "<p>أبو</p><p>بكر <![CDATA[& بغداد]]></p>",
    ],
)
def test_tei_comes_back_with_its_names_marked_and_nothing_else_changed(engine, expected):
    source = tei(re.sub(r"(?<!!)(?<!CDATA)\[|(?<!\])\](?!\])", "", expected))
    marked = written(engine.pipe(read("a.xml", source)), "tei").decode()
    assert re.sub(r'(?s)<(\w+)[^>]* resp="#rulener">(.*?)</\1>', r"[\2]", marked) == tei(expected)
    assert without_our_tags(marked) == source
    assert ElementTree.fromstring(marked).tag.endswith("TEI")
    assert written(engine.pipe(read("b.xml", marked)), "tei").decode() == marked


CONTENT = st.recursive(
    st.sampled_from(
        ["ب", "ab c", "𠀀北", " ", "\r\n ", "&lt;", "<lb/>", '<pb break="no"/>', "<!---->"]
    ),
    lambda inner: st.builds(
        lambda name, parts: f"<{name}>{''.join(parts)}</{name}>",
        st.sampled_from(["hi", "p", "w", "note", "name", "choice", "app", "lem"]),
        st.lists(inner, max_size=4),
    ),
    max_leaves=8,
)


@given(st.lists(CONTENT, max_size=6), st.sets(st.integers(0, 30), max_size=8))
def test_any_spans_leave_the_xml_well_formed_and_whole(parts, edges):
    source = tei("".join(parts))
    (document,) = read("a.xml", source)
    text, edges = document.text, sorted(edge for edge in edges if edge <= len(document.text))
    for start, end in zip(edges[::2], edges[1::2], strict=False):
        if text[start:end] == text[start:end].strip():
            document.entities.append(Entity(start, end, text[start:end], "PER"))
    marked = written([document], "tei").decode()
    assert without_our_tags(marked) == source
    assert read("b.xml", marked)[0].text == text


@pytest.mark.parametrize(
    ("declared", "codec"),
    [
        ("UTF-8", "utf-8-sig"),
        ("UTF-16", "utf-16"),
        ("windows-1256", "cp1256"),
        ("GB2312", "gb18030"),
    ],
)
def test_tei_keeps_its_encoding(engine, declared, codec):
    source = tei("<p>إلى بغداد</p>", f'<?xml version="1.0" encoding="{declared}"?>\r\n')
    marked = source.replace(" بغداد", ' <placeName resp="#rulener">بغداد</placeName>')
    assert written(engine.pipe(read("a.xml", source.encode(codec))), "tei") == marked.encode(codec)


def test_pages_come_from_the_first_edition(engine):
    body = '<p>بغداد <pb n="7a"/>بغداد <pb ed="b" n="90"/>أبو <pb n="7b"/>بكر</p><p>بغداد</p>'
    for lines in (False, True):
        found = engine.pipe(read("a.xml", tei(body), lines=lines))
        assert [e.page for each in found for e in each.entities] == [None, "7a", "7a", "7b"]


def test_entities_are_neither_fetched_nor_multiplied(engine):
    Path("secret.txt").write_text("secret")
    laughs = "".join(f'<!ENTITY l{n + 1} "{f"&l{n};" * 10}">' for n in range(12))
    types = f'<!ENTITY b "بغداد"><!ENTITY s SYSTEM "secret.txt"><!ENTITY l0 "ha">{laughs}'
    source = tei("<p>&b;&nbsp;&s; &l12;</p>", f'<!DOCTYPE TEI SYSTEM "secret.txt" [{types}]>')
    (document,) = engine.pipe(read("a.xml", source))
    assert document.text == "بغداد\xa0 \ufffd"
    assert '">&b;</placeName>' in written([document], "tei").decode()
    with pytest.raises(RulenerError, match="not well-formed"):
        read("a.xml", source.replace("<p>", '<p n="&l12;">'))


def test_other_xml_is_read_and_broken_xml_is_named():
    source = "<news><title>a</title><body>b <em>c</em>d</body></news>"
    assert read("a.xml", source)[0].text == "a\n\nb cd"
    with pytest.raises(RulenerError, match=r"a\.xml:2: .*mismatched tag"):
        read("a.xml", "<a>\n</b>")
    with pytest.raises(RulenerError, match="nested past"):
        read("a.xml", "<a>" * 1000)


def test_several_books_come_back_in_a_folder(engine):
    Path("in/more").mkdir(parents=True)
    for name in ("in/a.xml", "in/more/a.xml"):
        Path(name).write_text(tei("<p>بغداد</p>"), "utf-8")
    Path("in/b.xml.gz").write_bytes(gzip.compress(tei("<p>北京</p>").encode()))
    with pytest.raises(RulenerError, match="Name a folder"):
        write_documents(engine.pipe(read_documents("in")), "out.xml")
    write_documents(engine.pipe(read_documents("in")), "out", "tei")
    back = {each.id: each.text for each in read_documents("out")}
    assert back == {"out/a-3.xml": "بغداد", "out/a.xml": "بغداد", "out/b.xml.gz": "北京"}
    assert not Path("out.xml").exists()


def test_markdown_gets_its_own_tags_and_keeps_those_that_it_has():
    expected = (
        "# قال @PER04 أبو بكر PageV01P013\r\n~~بن عياش إنه نزل @TOP11 بالكوفة @YY193 سنة "
        "ثلاث وتسعين ومائة\r\n# ثم قدم @P02 أبو بكر إلى @TOP01 بغداد PageV01P014\r\n"
    )
    source = OPENITI + re.sub(r"@(PER|TOP|YY)\d+ ", "", expected)
    engine = rulener.load("arabic-classical")
    (book,) = engine.pipe(read("0463Khatib.Tarikh-ara1", source))
    assert all(source[e.start : e.end] == e.text for e in book.entities)
    assert book.entities[0].start > len(OPENITI)
    marked = written([book], "markdown").decode()
    assert marked == OPENITI + expected
    assert written(engine.pipe(read("a.mARkdown", marked)), "markdown").decode() == marked
    lines = engine.pipe(read("a.txt", source, lines=True))
    assert [e.page for line in lines for e in line.entities if e.label == "LOC"] == ["1:14"] * 2


def test_plain_text_becomes_markdown(engine):
    marked = written(engine.pipe(["إلى بغداد\n\nأبو بكر"]), "markdown").decode()
    assert marked.endswith("#META#Header#End#\n\n# إلى @TOP01 بغداد\n\n# @PER02 أبو بكر\n")


def test_lines_know_the_form_feeds_before_them(engine):
    found = engine.pipe(read("a.txt", "بغداد\n\fبغداد\nبغداد \f بغداد", lines=True))
    assert [e.page for line in found for e in line.entities] == ["1", "2", "2", "3"]


def test_a_web_page_gives_what_a_browser_shows():
    source = (
        '<!doctype html><meta charset="gb2312"><title>标题</title><script>a<b</script>'
        "<style>p{}</style><p>他在<b>北</b>\n<ruby>京<rt>jing</ruby> &amp; New\n York"
        "<br>x<td>y<pre>1\n2</pre><!-- z -->"
    )
    (page,) = read("a.html", source.encode("gb18030"))
    assert page.text == "标题\n\n他在北京 & New York\nx\n\ny\n\n1\n2"


def test_a_word_file_gives_its_tables_and_accepted_changes():
    file = docx.Document()
    paragraph = file.add_paragraph("إلى بغ")
    paragraph.add_run("داد\tثم").bold = True
    changes = (
        "<w:del><w:r><w:delText>لا</w:delText></w:r></w:del><w:ins><w:r><w:t>!</w:t></w:r></w:ins>"
    )
    paragraph._p.extend(parse_xml(f"<w:p {nsdecls('w')}>{changes}</w:p>"))
    file.add_table(1, 2).cell(0, 1).text = "北京"
    file.save("a.docx")
    assert [each.text for each in read_documents("a.docx")] == ["إلى بغداد\tثم!\n\n北京"]
    with pytest.raises(RulenerError, match="not a sound"):
        read("b.docx", "text")
