"""A network: referents joined where they stand together, or where one transmits from another."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise, product
from typing import TYPE_CHECKING, Any, BinaryIO

from rulener.document import Document, Entity
from rulener.errors import RulenerError, suggestion
from rulener.files import PathLike
from rulener.reports import tables
from rulener.reports.isnads import Isnads
from rulener.reports.passages import Passages
from rulener.reports.referents import Referent, Referents

if TYPE_CHECKING:
    from rulener import Engine

NETWORK_FORMATS = (*tables.WRITERS, "gexf", "graphml")
LINKS = ("sentence", "paragraph", "isnad")
_COLUMNS = ["source", "target", "weight", "where"]
_NOT_NAMES = {"DATE", "TIME", "MONEY", "PERCENT"}
# In a long list, or text without stops, a name is joined only to this many after it.
_WINDOW = 20
_Link = tuple[Referent, Referent, str]


@dataclass
class Network:
    """An edge's `source` and `target` are the `node` of two nodes: a name, made unique."""

    nodes: list[dict[str, Any]]
    edges: list[dict[str, Any]]
    directed: bool

    def to_frame(self) -> Any:
        """The edges."""
        return tables.frame(_COLUMNS, self.edges)

    def to_networkx(self) -> Any:
        """Attributes are flat, as graph files need. Gephi shows `label`, so that is the name."""
        import networkx

        graph = networkx.DiGraph() if self.directed else networkx.Graph()
        for node in self.nodes:
            about = {"label": node["name"], "kind": node["label"], "lexicon_id": node["id"]}
            about |= {key: node.get(key) for key in ("count", "lat", "lon")}
            graph.add_node(node["node"], **{k: _flat(v) for k, v in about.items() if v is not None})
        for edge in self.edges:
            about = {"weight": edge["weight"], "where": _flat(edge["where"])}
            graph.add_edge(edge["source"], edge["target"], **about)
        return graph

    def write(self, output: PathLike | BinaryIO, format: str | None = None) -> None:
        format = tables.choose_format(format, output, NETWORK_FORMATS)
        with tables.opened(output) as file:
            if format in tables.WRITERS:
                tables.WRITERS[format](_COLUMNS, self.edges, file)
            else:
                import networkx

                write = networkx.write_gexf if format == "gexf" else networkx.write_graphml
                write(self.to_networkx(), file)


def build_network(
    documents: Iterable[Document],
    engine: "Engine",
    *,
    links: str = "sentence",
    labels: Collection[str] = (),
    min_weight: int = 1,
) -> Network:
    """Join the entities of matched documents. In an isnad the source is the teacher."""
    if links not in LINKS:
        raise RulenerError(f"There are no links by `{links}`. {suggestion(links, LINKS)}")
    referents = Referents(engine.linker, labels)
    if links == "isnad":
        found = _transmissions(documents, engine, referents)
    else:
        found = _meetings(documents, engine, referents, links, bool(labels))
    places: dict[tuple[Referent, Referent], list[str]] = {}
    for source, target, where in found:
        if links != "isnad" and (target, source) in places:
            source, target = target, source
        places.setdefault((source, target), []).append(where)

    kept = [pair for pair, where in places.items() if len(where) >= min_weight]
    kept.sort(key=lambda pair: -len(places[pair]))
    nodes = _nodes(list(dict.fromkeys(referent for pair in kept for referent in pair)))
    edges = [
        dict(
            zip(
                _COLUMNS,
                (nodes[a]["node"], nodes[b]["node"], len(places[a, b]), places[a, b]),
                strict=True,
            )
        )
        for a, b in kept
    ]
    return Network(sorted(nodes.values(), key=lambda node: -node["count"]), edges, links == "isnad")


def _meetings(
    documents: Iterable[Document], engine: "Engine", referents: Referents, links: str, chosen: bool
) -> Iterator[_Link]:
    passages = Passages(engine.pack)
    find_ends = passages.sentence_ends if links == "sentence" else passages.paragraph_ends
    for number, document in enumerate(documents, 1):
        entities = referents.wanted(document)
        if not chosen:
            entities = [entity for entity in entities if entity.label not in _NOT_NAMES]
        ends = find_ends(document.text) if len(entities) > 1 else []
        by_passage: dict[int, list[Entity]] = {}
        for entity in entities:
            by_passage.setdefault(bisect_left(ends, entity.start), []).append(entity)
        for mentions in by_passage.values():
            named = list(referents.count(mentions))
            joined: set[tuple[Referent, Referent]] = set()
            for at, one in enumerate(named[:-1]):
                where = _where(document, number, mentions[at])
                for other in named[at + 1 : at + 1 + _WINDOW]:
                    if one is not other and (one, other) not in joined:
                        joined.update(((one, other), (other, one)))
                        yield one, other, where


def _transmissions(
    documents: Iterable[Document], engine: "Engine", referents: Referents
) -> Iterator[_Link]:
    for number, (document, chains) in enumerate(Isnads(engine).read(documents), 1):
        for chain in chains:
            tiers = [list(zip(referents.count(tier), tier, strict=True)) for tier in chain]
            for pupils, teachers in pairwise(tiers):
                for (pupil, mention), (teacher, _) in product(pupils, teachers):
                    if pupil is not teacher:
                        yield teacher, pupil, _where(document, number, mention)


def _where(document: Document, number: int, first: Entity) -> str:
    page = f" page {first.page}" if first.page else ""
    return f"{document.id or number}{page} @{first.start}"


def _nodes(referents: list[Referent]) -> dict[Referent, dict[str, Any]]:
    names = [tables.xml_text(referent.name) for referent in referents]
    shared, taken = Counter(names), set(names)
    nodes = {}
    for referent, name in zip(referents, names, strict=True):
        node = name
        if shared[name] > 1:
            node = tables.xml_text(f"{name} ({referent.id or referent.label})")
            while node in taken:
                node += "'"
            taken.add(node)
        about = {"node": node, "name": name, "label": referent.label, "id": referent.id}
        point = {k: v for k, v in (referent.columns or {}).items() if k in ("lat", "lon")}
        nodes[referent] = about | {"count": referent.count} | point
    return nodes


def _flat(value: Any) -> Any:
    value = tables.cell(value)
    return tables.xml_text(value) if isinstance(value, str) else value
