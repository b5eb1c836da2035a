import csv
import io
import json
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import conllu
import pytest
from hypothesis import given
from hypothesis import strategies as st
from wcwidth import wcswidth

from rulener.document import Analysis, Chunk, Document, Entity, Span, Token
from rulener.errors import RulenerError
from rulener.formats import read_corpus, write_documents

TEI = "{http://www.tei-c.org/ns/1.0}"
LETTERS = "aZ9بِ高𠀀#=-@<&\"'|,;._"
ANYTHING = LETTERS + " \t\r\n\x1b\x85\u2028\u200c\u202e"


@st.composite
def documents(draw):
    text, entities = "x", []
    for _ in range(draw(st.integers(0, 4))):
        edge = st.text(LETTERS, min_size=1, max_size=2)
        name = draw(edge) + draw(st.text(ANYTHING, max_size=3)) + draw(edge)
        label = draw(st.sampled_from(["PER", "LOC", "DATE", "MY-LABEL"]))
        entities.append(Entity(len(text), len(text) + len(name), name, label))
        text += name + draw(st.text(ANYTHING, max_size=4))
    return Document(text, entities, "d")


def written(items, format):
    output = io.BytesIO()
    write_documents(items, output, format)
    return output.getvalue().decode()


def round_trip(items, name, format=None):
    with tempfile.TemporaryDirectory() as folder:
        write_documents(items, Path(folder, name), format)
        return read_corpus(Path(folder, name))


def tagged(text, name, label="LOC", **details):
    start = text.index(name)
    return Document(text, [Entity(start, start + len(name), name, label, **details)], "d")


@pytest.mark.filterwarnings("ignore:.*uncorrected predictions")
@pytest.mark.parametrize("format", ["jsonl", "label-studio", "brat"])
@given(document=documents())
def test_text_and_spans_survive_the_round_trip(format, document):
    (back,) = round_trip([document], "out", format)
    assert (back.text, back.entities) == (document.text, document.entities)


@given(documents())
def test_conll_keeps_all_but_the_spacing(document):
    def letters(item):
        spans = [(entity.text, entity.label) for entity in item.entities]
        return [("".join(text.split()), label) for text, label in [(item.text, ""), *spans]]

    assert [letters(back) for back in round_trip([document], "out.conll")] == [letters(document)]


def test_json_lines_keep_every_detail_and_field():
    document = tagged("في مكة", "مكة", score=0.5, id="7", entries=[{"name": "مكة"}], value={"a": 1})
    document.entities[0].parts = [Entity(3, 5, "مك", "part")]
    document.fields, document.chains = {"year": 8}, [[Span(3, 6, "مكة")]]
    assert round_trip([document], "out.jsonl") == [document]
    document.fields = {"id": 4, "entities": "theirs"}
    record = json.loads(written([document], "jsonl"))
    assert (record["id"], record["input_entities"]) == (4, "theirs")


@given(documents())
def test_tei_is_well_formed_and_holds_the_text(document):
    paragraph = ElementTree.fromstring(written([document], "tei")).find(f".//{TEI}div/{TEI}p")
    assert "".join(paragraph.itertext()) == document.text.replace("\x1b", "\ufffd")
    assert len(paragraph) == len(document.entities)


@pytest.mark.parametrize(
    ("label", "details", "element"),
    [
        ("PER", {"id": 'a"b'}, '<persName key="a&quot;b">'),
        ("LOC", {"id": "https://example.org/1"}, '<placeName ref="https://example.org/1">'),
        ("ORG", {}, "<orgName>"),
        ("DATE", {"value": {"iso": "0657-07-26"}}, '<date when="0657-07-26">'),
        ("TIME", {"value": {"iso": "08:30"}}, '<time when="08:30:00">'),
        ("MONEY", {"value": {"amount": 5, "currency": "IRR"}}, 'quantity="5" unit="IRR">'),
        ("BOOK", {}, '<name type="BOOK">'),
    ],
)
def test_tei_elements(label, details, element):
    assert element + "x<" in written([tagged("x", "x", label, **details)], "tei")


def csv_rows(items):
    content = written(items, "csv")
    assert content.startswith("\ufeff")
    return list(csv.DictReader(io.StringIO(content[1:], newline="")))


@given(documents())
def test_no_csv_cell_is_a_formula(document):
    document.fields = {"=key": "@value"}
    rows = csv_rows([document])
    assert [int(row["start"]) for row in rows] == [entity.start for entity in document.entities]
    cells = [cell for row in rows for cell in (*row, *row.values())]
    assert all(
        cell[1:].replace(".", "").isdigit() for cell in cells if cell.startswith(tuple("=+-@"))
    )


def test_csv_has_context_fields_and_the_columns_of_every_entry():
    first = tagged("من مكة إلى", "مكة")
    second = tagged(
        "طرابلس", "طرابلس", entries=[{"land": "LY", "id": "1"}, {"land": "LB", "id": "2"}]
    )
    second.fields = {"label": "news"}
    one, two = csv_rows([first, second])
    assert (one["before"], one["after"], one["land"]) == ("من", "إلى", "")
    assert (two["land"], two["entry_id"], two["input_label"]) == ("LY | LB", "1 | 2", "news")
    _, late = csv_rows([first, None, second])
    assert json.loads(late["other"])["land"] == "LY | LB"


def test_the_table_lines_up_and_disarms_controls():
    items = [tagged(name, name, source="S") for name in ("高雄市", "عَلِيٌّ", "a\x1b[2J\u202e")]
    _, *rows = written(items, "table").splitlines()
    assert len({wcswidth(row[: row.index("S")]) for row in rows}) == 1
    assert "a\\x1b[2J\\u202e" in rows[2]


def test_conllu_is_read_by_the_reference_parser_and_by_us():
    document = tagged("زار\nبالكوفة.", "الكوفة")
    tokens = [Token(0, 3, "زار", "VERB"), Token(4, 5, "ب", "ADP", clitic=True)]
    tokens += [Token(5, 11, "الكوفة", "PROPN", "Case=Gen"), Token(11, 12, ".", "PUNCT")]
    chunks = [Chunk(5, 11, "الكوفة", "NP", 2)]
    document.layers = Analysis([Span(0, 12, document.text)], tokens, chunks)
    (sentence,) = conllu.parse(written([document], "conllu"))
    assert sentence.metadata["text"] == "زار بالكوفة."
    assert [token["id"] for token in sentence] == [1, (2, "-", 3), 2, 3, 4]
    assert sentence[3]["misc"] == {"Chunk": "B-NP", "NER": "B-LOC"}
    (back,) = round_trip([document], "out.conllu")
    assert (back.tokens, back.entities) == (tokens, document.entities)


def test_brat_stays_in_its_folder_and_overwrites_nothing(tmp_path):
    items = [Document("x", id=id) for id in ("../../a.txt", "b/a.txt", "..")]
    write_documents(items, tmp_path / "out", "brat")
    assert sorted(path.stem for path in tmp_path.rglob("*.txt")) == ["a", "a-2", "document"]
    with pytest.raises(RulenerError, match="new or empty folder"):
        write_documents(items, tmp_path / "out", "brat")
