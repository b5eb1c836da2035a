import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulener import Document, RulenerError
from rulener.document import Analysis, Span, Token
from rulener.formats import write_documents
from rulener.formats.conll2012 import read_chains

SAMPLE = """\
#begin document (a); part 000
a\t0\t0\tوزیر\tN\t(1
a\t0\t1\tایران\tN\t(2)|1)
a\t0\t2\tآمد\tV\t-

a\t0\t0\tکشور\tN\t(2
a\t0\t1\tش\tPRO\t2)|(1)
#end document
"""


def read(tmp_path, content, **options):
    path = tmp_path / "gold.conll"
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return read_chains(path, **options)


def texts(document):
    return [[mention.text for mention in chain] for chain in document.chains]


@pytest.mark.parametrize(
    "saved",
    [
        SAMPLE,
        SAMPLE.replace("\n", "\r\n"),
        SAMPLE.replace("\t", "   "),
        SAMPLE.replace("|", ""),
        SAMPLE.encode("utf-8-sig"),
    ],
)
def test_reads_nested_mentions_however_the_file_is_saved(tmp_path, saved):
    (document,) = read(tmp_path, saved)
    assert document.id == "a"
    assert [sentence.text for sentence in document.sentences] == ["وزیر ایران آمد", "کشور ش"]
    assert texts(document) == [["وزیر ایران", "ش"], ["ایران", "کشور ش"]]


def test_puts_an_attached_pronoun_back_on_its_word(tmp_path):
    (document,) = read(tmp_path, SAMPLE, is_attached="ش".__eq__)
    assert document.text == "وزیر ایران آمد کشورش"
    assert texts(document) == [["وزیر ایران", "ش"], ["ایران", "کشورش"]]


@pytest.mark.parametrize(
    ("old", "new", "line", "cause"),
    [
        ("(2)|1)", "(2)", 2, "never closed"),
        ("\t(1\n", "\t-\n", 3, "closes no mention"),
        ("V\t-", "V\tB-PER", 4, "last column"),
        ("#end document\n", "", 1, "cut short"),
        ("#begin document (a); part 000\n", "", 1, "not CoNLL-2012"),
    ],
)
def test_names_the_line_of_a_fault(tmp_path, old, new, line, cause):
    with pytest.raises(RulenerError, match=cause) as caught:
        read(tmp_path, SAMPLE.replace(old, new))
    assert caught.value.line == line


@given(st.sets(st.tuples(st.integers(0, 7), st.integers(1, 4)), max_size=8), st.randoms())
def test_what_is_written_reads_back(tmp_path_factory, extents, random):
    text = " ".join("abcdefghijkl")
    tokens = [Token(at, at + 1, text[at]) for at in range(0, len(text), 2)]
    chains = [[], [], []]
    for first, length in sorted(extents):
        start, end = 2 * first, 2 * (first + length) - 1
        chain = random.choice(chains)
        # The format cannot tell crossing mentions of one chain from nested ones.
        if not any(other.start < start < other.end < end for other in chain):
            chain.append(Span(start, end, text[start:end]))
    layers = Analysis([Span(0, len(text), text)], tokens)
    written = io.BytesIO()
    write_documents([Document(text, chains=chains, layers=layers)], written, "conll2012")
    (back,) = read(tmp_path_factory.mktemp("conll"), written.getvalue())
    assert sorted(map(sorted, texts(back))) == sorted(
        sorted(mention.text for mention in chain) for chain in chains if chain
    )
