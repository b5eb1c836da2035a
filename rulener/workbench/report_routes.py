"""The routes that give the index and the network of the whole text, to view or to save."""

import io
from functools import lru_cache
from typing import Any

from flask import Response, abort, request

from rulener.engine import Engine
from rulener.reports import Index, Network, build_index, build_network
from rulener.workbench.book import Book
from rulener.workbench.requests import Routes, body
from rulener.workbench.text_routes import Reading, TextRoutes

_NAMES_LISTED, _LINKS_DRAWN, _PLACES_LISTED = 2000, 16, 200
# The page's own policy, within it, allows its one script and nothing from elsewhere.
_INDEX_POLICY = "sandbox allow-scripts; frame-ancestors 'self'"


class Report(Reading):
    """Of the network if it names its `links`, else of the index."""

    links: str = ""
    node: str = ""
    format: str = "html"


class ReportRoutes:
    def __init__(self, texts: TextRoutes) -> None:
        self._texts = texts
        self._matched = lru_cache(1)(lambda engine, book: engine(book.document))
        self._built = lru_cache(2)(self._build)
        self._page = (0, "")

    def routes(self) -> Routes:
        return {
            "POST index": self.index,
            "GET index": self.index_page,
            "POST network": self.network,
            "POST export": self.export,
        }

    def _build(self, engine: Engine, book: Book, links: str) -> Index | Network:
        documents = [self._matched(engine, book)]
        return (
            build_network(documents, engine, links=links)
            if links
            else build_index(documents, engine)
        )

    def _report(self, asked: Report, links: str) -> Any:
        engine, book, _ = self._texts.read(asked)
        return self._built(engine, book, links)

    def index(self) -> Any:
        """A frame can only GET its page, so the page waits under a number."""
        markup = self._report(body(Report), "").to_html()
        self._page = page = (hash(markup), markup)
        return {"url": f"/api/index?page={page[0]}"}

    def index_page(self) -> Response:
        number, markup = self._page
        if request.args.get("page") != str(number):
            abort(410, "A newer index has replaced this one.")
        return Response(markup, headers={"Content-Security-Policy": _INDEX_POLICY})

    def network(self) -> Any:
        """One name with its heaviest links. A whole book's network is too dense to draw."""
        asked = body(Report)
        network = self._report(asked, asked.links or "sentence")
        linked = {edge[end] for edge in network.edges for end in ("source", "target")}
        names = [node["node"] for node in network.nodes if node["node"] in linked]
        centre = asked.node if asked.node in linked else next(iter(names), None)
        engine, book, _ = self._texts.read(asked)
        ends = {each.start: each.end for each in self._matched(engine, book).entities}
        sides = [
            [_link(edge, far, ends) for edge in network.edges if edge[near] == centre]
            for near, far in (("target", "source"), ("source", "target"))
        ]
        if not network.directed:
            links = sorted(sides[0] + sides[1], key=lambda link: -link["weight"])
            sides = [links[::2], links[1::2]]
        return {
            "names": names[:_NAMES_LISTED],
            "centre": centre,
            "directed": network.directed,
            "count": sum(map(len, sides)),
            "sides": [side[:_LINKS_DRAWN] for side in sides],
        }

    def export(self) -> Response:
        asked, file = body(Report), io.BytesIO()
        self._report(asked, asked.links).write(file, asked.format)
        return Response(file.getvalue(), mimetype="application/octet-stream")


def _link(edge: dict[str, Any], far: str, ends: dict[int, int]) -> dict[str, Any]:
    offsets = [int(where.rpartition("@")[2]) for where in edge["where"][:_PLACES_LISTED]]
    places = [(start, ends.get(start, start + 1)) for start in offsets]
    return {"name": edge[far], "weight": edge["weight"], "places": places}
