"""Whatever a file holds, a reader gives sound documents or a `RulenerError`."""

import io
import json
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulener.errors import RulenerError
from rulener.files import read_table
from rulener.formats import read_corpus, read_documents, write_documents

pytestmark = pytest.mark.filterwarnings("ignore::rulener.errors.RulenerWarning")

SAMPLES = {
    "a.conll": "-DOCSTART-\tO\n\nأبو\tB-PER\nبكر\tI-PER\n\n京\tS-LOC\n",
    "a.conllu": "# newdoc id = a\n1-2\tab\t_\t_\t_\t_\t_\t_\t_\tSpaceAfter=No\n"
    "1\ta\t_\tADP\t_\t_\t_\t_\t_\t_\n2\tb\t_\tX\t_\t_\t_\t_\t_\tNER=B-LOC\n",
    "a.pku": "王/nr [北京/ns 大学/n]nt\n",
    "a.ann": "T1\tLOC 0 2;3 4\tab c\nN1\tReference T1 a:1\tab\nT2\tX 5 6\td\n",
    "a.csv": 'sep=;\nid;text\n1;"a\nb"\n2;مكة\n',
    "a": "1\ta\tO\t-\n2\tb\tB-X\t-\n",
}
ENTITY = {"start": 0, "end": 1, "label": "X", "text": "a", "score": 1, "parts": []}
RECORDS = {
    "a.jsonl": {"id": "k", "text": "ab", "entities": [ENTITY], "chains": [[ENTITY]]},
    "a.json": [{"data": {"text": "ab"}, "annotations": [{"result": [{"value": ENTITY}]}]}],
    "min.json": [{"text": "ab", "label": [ENTITY | {"labels": ["X"]}]}],
}
PIECES = st.binary(max_size=2) | st.text('\t\n\r "#-/[]_.0129BO;:\x1c\x85', max_size=3).map(
    str.encode
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=3),
    lambda inner: (
        st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(list(ENTITY)), inner)
    ),
    max_leaves=4,
)


def read_every_way(folder, name, content):
    path = folder / name
    path.write_bytes(content)
    (folder / "a.txt").write_text("ab c d")
    with suppress(RulenerError):
        for document in read_corpus(path):
            for span in (*document.entities, *document.tokens, *document.sentences):
                assert document.text[span.start : span.end] == span.text != ""
    with suppress(RulenerError):
        table = read_table(path, ["text"])
        assert len(table.rows) == len(table.lines)
    documents = list(read_documents(path, lines=True, on_error=str))
    output = io.BytesIO()
    write_documents(documents, output, "jsonl")
    texts = [json.loads(line)["text"] for line in output.getvalue().split(b"\n")[:-1]]
    assert texts == [document.text for document in documents]


@pytest.mark.parametrize("name", SAMPLES)
@given(edits=st.lists(st.tuples(st.integers(0, 120), st.integers(0, 6), PIECES), max_size=4))
def test_damaged_files(tmp_path_factory, name, edits):
    content = SAMPLES[name].encode()
    for position, length, piece in edits:
        position %= len(content) + 1
        content = content[:position] + piece + content[position + length :]
    read_every_way(tmp_path_factory.getbasetemp(), name, content)


def replace_somewhere(value, data):
    if not value or not isinstance(value, dict | list) or data.draw(st.integers(0, 5)) == 5:
        return data.draw(VALUES)
    copy = value.copy()
    key = data.draw(st.sampled_from(list(value) if isinstance(value, dict) else range(len(value))))
    copy[key] = replace_somewhere(value[key], data)
    return copy


@pytest.mark.parametrize("name", RECORDS)
@given(data=st.data())
def test_json_of_the_wrong_shape(tmp_path_factory, name, data):
    content = json.dumps(replace_somewhere(RECORDS[name], data))
    read_every_way(tmp_path_factory.getbasetemp(), name, content.encode())
