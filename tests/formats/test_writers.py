import csv
import gzip
import io
import json
import tempfile
from pathlib import Path
from xml.etree import ElementTree

import conllu
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from spacy.training.converters import conll_ner_to_docs, conllu_to_docs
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


def tagged(text, name, label="LOC", /, **details):
    start = text.index(name)
    return Document(text, [Entity(start, start + len(name), name, label, **details)], "d")


@pytest.mark.filterwarnings("ignore:.*uncorrected predictions")
@pytest.mark.parametrize("format", ["jsonl", "json", "label-studio", "brat"])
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
        ("DATE", {"value": {"earliest": "0808-10-25"}}, '<date notBefore="0808-10-25">'),
        ("LOC", {"name": "y"}, '<placeName n="y">'),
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


def test_other_entries_do_not_spoil_the_cells_of_the_chosen_one():
    entries = [{"id": "1", "land": "LY"}, {"id": "2", "land": "LB"}, {"note": "port"}]
    [row] = csv_rows([tagged("طرابلس", "طرابلس", id="1", entries=entries)])
    assert (row["land"], row["note"], "entry_id" in row) == ("LY", "port", False)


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
    assert sentence[3]["misc"] == {"Chunk": "B-NP", "NE": "B-LOC"}
    (theirs,) = conllu_to_docs(written([document], "conllu"), no_print=True)
    assert [(span.text, span.label_) for span in theirs.ents] == [("الكوفة", "LOC")]
    document.entities[0].name, document.entities[0].page = "a=b|c", "1:13"
    (back,) = round_trip([document], "out.conllu")
    assert (back.tokens, back.entities) == (tokens, document.entities)


def test_conllu_cuts_tokens_and_joins_sentences_to_keep_an_entity_exact():
    document = tagged("在北京市民", "北京市")
    tokens = [Token(0, 3, "在北京", "NOUN"), Token(3, 5, "市民", "NOUN")]
    document.layers = Analysis([Span(0, 3, "在北京"), Span(3, 5, "市民")], tokens)
    (back,) = round_trip([document], "out.conllu")
    assert (back.text, back.entities) == (document.text, document.entities)


def test_brat_stays_in_its_folder_and_overwrites_nothing(tmp_path):
    items = [Document("x", id=id) for id in ("../../a.txt", "b/a.txt", "..")]
    write_documents(items, tmp_path / "out", "brat")
    assert sorted(path.stem for path in tmp_path.rglob("*.txt")) == ["a", "a-2", "document"]
    assert not list((tmp_path / "out").glob(".*"))
    with pytest.raises(RulenerError, match="new or empty folder"):
        write_documents(items, tmp_path / "out", "brat")


@pytest.mark.filterwarnings("ignore:.*uncorrected predictions")
@pytest.mark.parametrize("format", ["jsonl", "label-studio", "brat"])
def test_the_headword_page_and_containing_places_are_read_back(format):
    document = tagged("للري", "لري", id="7", page="1:13", within=[{"name": "الجبال", "id": "j"}])
    document.entities[0].name = "الري"
    assert round_trip([document], "out", format)[0].entities == document.entities


def test_spacy_reads_our_conll():
    items = [tagged("زار بالكوفة. ثم مات", "الكوفة"), tagged("他在北京。\n好", "北京")]
    first, second = conll_ner_to_docs(written(items, "conll"), no_print=True)
    assert [sentence.text for sentence in first.sents] == ["زار ب الكوفة .", "ثم مات"]
    assert [span.text for doc in (first, second) for span in doc.ents] == ["الكوفة", "北 京"]


@pytest.mark.parametrize(("format", "separator"), [("csv", ","), ("csv", ";"), ("tsv", "\t")])
@given(cell=st.text('a;,\t\n"=+@ ', max_size=8))
def test_no_formula_appears_whichever_separator_excel_takes(format, separator, cell):
    document = tagged("x", "x")
    document.fields = {"note": cell, "more": "a;=1+1"}
    rows = csv.reader(io.StringIO(written([document], format), newline=""), delimiter=separator)
    assert not [cell for row in rows for cell in row if cell.lstrip().startswith(tuple("=+@"))]


@pytest.mark.parametrize("name", ["out.csv", "out.tsv", "out.csv.xz", "out.parquet"])
def test_pandas_reads_our_tables_whose_columns_come_late(tmp_path, monkeypatch, name):
    monkeypatch.setattr("rulener.formats.rows.RowWriter.batch", 1)
    monkeypatch.setattr("rulener.formats.parquet.ParquetWriter.batch", 1)
    first = tagged('a\r\n"b', 'a\r\n"b', parts=[Entity(0, 1, "a", "given")])
    second = tagged("x", "x", within=[{"name": "A"}, {"name": "B"}], entries=[{"land": "LY"}])
    first.fields, second.fields = {"year": 8, "mixed": 1}, {"year": 9, "mixed": "b", "page": 3}
    write_documents([first, second], path := tmp_path / name)
    separator = "\t" if "tsv" in name else ","
    table = pd.read_parquet(path) if "parquet" in name else pd.read_csv(path, sep=separator)
    assert table[["text", "year", "mixed"]].values.tolist() == [['a\r\n"b', 8, "1"], ["x", 9, "b"]]
    assert table.loc[1, ["within", "land", "input_page"]].tolist() == ["A > B", "LY", 3]
    assert json.loads(table["parts"][0]) == [{"start": 0, "end": 1, "text": "a", "label": "given"}]


def test_no_results_are_still_a_file_of_their_format(tmp_path):
    write_documents([], tmp_path / "a.parquet")
    assert pd.read_parquet(tmp_path / "a.parquet")["start"].dtype == "int64"
    assert json.loads(written([], "json")) == []
    assert ElementTree.fromstring(written([], "tei")).find(f".//{TEI}p") is not None


def test_a_suffix_gets_its_format_or_a_refusal(tmp_path):
    write_documents([Document("x")], tmp_path / "a.jsonl.gz")
    assert json.loads(gzip.decompress((tmp_path / "a.jsonl.gz").read_bytes()))["text"] == "x"
    for name, format in [("a.geojson", None), ("a.docx", None), ("a.cvs", None), ("a.xlsx", "csv")]:
        with pytest.raises(RulenerError, match=Path(name).suffix):
            write_documents([], tmp_path / name, format)
    assert [path.name for path in tmp_path.iterdir()] == ["a.jsonl.gz"]
