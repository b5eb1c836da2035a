from html.parser import HTMLParser

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rulener.document import Document, Entity, Span
from rulener.formats.html import article


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.open, self.tags, self.text, self.marks = [], [], "", []
        self.feed(markup)
        self.close()

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        self.open += [tag] * (tag != "meta")
        self.marks += [""] * (tag == "mark")

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data * ("div" in self.open)
        if "mark" in self.open:
            self.marks[-1] += data

    def attributes(self, wanted):
        return [attributes for tag, attributes in self.tags if tag == wanted]


@given(st.text("<>&\"'a م市\r\n𠀀", min_size=1), st.data())
def test_any_text_stays_text_under_crossing_spans(text, data):
    def span():
        start = data.draw(st.integers(0, len(text) - 1))
        end = data.draw(st.integers(start + 1, len(text)))
        return start, end, text[start:end]

    entity = Entity(*span(), label=text, id=text, entries=[{"note": text}])
    chains = [[Span(*span()), Span(*span())], [Span(*span())]]
    page = Page(article(Document(text, [entity], id=text, chains=chains)))
    assert (page.text, page.marks, page.open) == (text, [entity.text], [])
    assert page.attributes("mark")[0]["data-label"] == text
    assert sorted(each["data-chain"] for each in page.attributes("sub")) == ["1", "1", "2"]


@pytest.mark.parametrize(
    ("text", "direction", "language"),
    [
        ("Page ثم خرج إلى الكوفة", "rtl", "ar"),
        ("او به کرمان رفت", "rtl", "fa"),
        ("他住在北京", "ltr", "zh"),
        ("the town of بدر", "ltr", ""),
    ],
)
def test_direction_follows_most_letters(text, direction, language):
    (attributes,) = Page(article(Document(text))).attributes("p")
    assert (attributes["dir"], attributes["lang"]) == (direction, language)


def test_each_paragraph_has_its_own_direction():
    header = "#META# Edited by someone\n" * 200
    text = f"{header}ثم خرج\n\n~~قال PageV01P003\n12\nThe end\nللبصرة of\nBasra\n"
    start = text.index("للبصرة")
    page = Page(article(Document(text, [Entity(start, len(text) - 1, "", "LOC")])))
    assert [each["dir"] for each in page.attributes("p")] == ["ltr", "ltr", "rtl", "ltr"]
    assert (page.text, page.marks, page.open) == (text, ["للبصرة of\nBasra"], [])


def test_details_belong_to_each_occurrence():
    within = [{"name": "Iraq", "id": "IQ"}]
    first = Entity(0, 4, "Kufa", "LOC", 0.5, id="Q1", name="al-Kufa", page="<3>", within=within)
    entities = [first, Entity(5, 9, "Kufa", "LOC", 0.75, id="Q2")]
    marks = Page(article(Document("Kufa Kufa", entities))).attributes("mark")
    first, second = (each["data-details"] for each in marks)
    assert all(part in first for part in ("0.50", "page <3>", "Q1", "al-Kufa", "Iraq"))
    assert second == "LOC · 0.75\nid \u2068Q2\u2069"


def test_the_page_counts_labels_and_needs_nothing_else(cli, tmp_path):
    (tmp_path / "places.tsv").write_text("name\tlabel\tid\nKufa\tLOC\tQ1\n")
    arguments = ["-p", "blank", "-l", tmp_path / "places.tsv", "-o", tmp_path / "out.html"]
    assert cli("match", *arguments, "--lines", stdin="Kufa\nto Kufa\n").status == 0
    markup = (tmp_path / "out.html").read_text(encoding="utf-8")
    page = Page(markup)
    assert page.marks == ["Kufa", "Kufa"] and "<bdi>LOC</bdi> <b>2</b>" in markup
    assert "Q1" in page.attributes("mark")[0]["data-details"]
    assert not any(word in markup for word in ("<script", "src=", "href=", "url("))


def test_chains_reach_the_page(cli):
    text = "علی دایی به تهران رفت. علی دایی گفت که او خوشحال است."
    page = Page(cli("coref", "--pack", "persian", "--text", text, "--format", "html").out)
    assert page.text == text and len(page.attributes("sub")) >= 2
    assert "Refers to" in page.attributes("sub")[1]["title"]


def test_a_notebook_shows_the_same():
    document = Document("to Kufa", [Entity(3, 7, "Kufa", "LOC")])
    assert article(document) in document._repr_html_()
