"""The text of an HTML page, as a browser lays it out."""

from html.parser import HTMLParser

from rulener.formats.books.prose import LINE, PARAGRAPH, Prose

_UNSEEN = {"script", "style", "template", "noscript", "svg", "iframe", "select", "rt", "rp"}
_BLOCKS = {
    *("title", "body", "p", "div", "hr", "pre", "blockquote", *(f"h{n}" for n in range(1, 7))),
    *("article", "section", "main", "aside", "header", "footer", "nav", "address", "center"),
    *("ul", "ol", "li", "dl", "dt", "dd", "table", "caption", "tr", "td", "th", "figure"),
    *("figcaption", "details", "summary", "form", "fieldset", "legend", "button", "textarea"),
}


def page_text(source: str) -> str:
    page = _Page()
    page.feed(source)
    page.close()
    return page.prose.text()


class _Page(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.prose = Prose()
        self._unseen: str | None = None
        self._preformatted = False

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if self._unseen is None and tag in _UNSEEN:
            self._unseen = tag
        self._preformatted |= tag == "pre"
        self._edge(tag)

    def handle_endtag(self, tag: str) -> None:
        # The end tags inside `ruby` may be left out.
        if tag == self._unseen or (tag == "ruby" and self._unseen in ("rt", "rp")):
            self._unseen = None
        self._preformatted &= tag != "pre"
        self._edge(tag)

    def handle_data(self, data: str) -> None:
        if self._unseen is None:
            first, *others = data.split("\n") if self._preformatted else [data]
            self.prose.add(first)
            for line in others:
                self.prose.gap(LINE)
                self.prose.add(line)

    def _edge(self, tag: str) -> None:
        if tag in _BLOCKS or tag == "br":
            self.prose.gap(LINE if tag == "br" else PARAGRAPH)
