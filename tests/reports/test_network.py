"""Networks by sentence, by paragraph and by chain of transmission."""

from functools import cache

import networkx
import pandas
import pytest

import rulener
from rulener.reports import build_network

load = cache(rulener.load)


def pairs(engine, text, **options):
    edges = build_network([engine(text)], engine, **options).edges
    return {(edge["source"], edge["target"]): edge["weight"] for edge in edges}


@pytest.mark.parametrize(
    ("text", "links", "joined"),
    [
        ("Zayd met Amr", "sentence", True),
        ("Zayd left. Amr came", "sentence", False),
        ("Zayd left！Amr came", "sentence", False),
        ("Zayd paid 2.5 to J. Amr", "sentence", True),
        ("Zayd left. Amr came", "paragraph", True),
        ("Zayd left\nAmr came", "paragraph", False),
        ("Title\n\nZayd met\nAmr there", "paragraph", True),
        ("Zayd left\r\n\r\nAmr came", "paragraph", False),
    ],
)
def test_where_a_passage_ends(engine, text, links, joined):
    assert bool(pairs(engine, text, links=links)) == joined


def test_a_pair_counts_once_in_a_sentence_in_either_order(engine):
    text = "Zayd, Amr and Zayd at Basra. Amr and Zayd."
    assert pairs(engine, text, labels=["per"]) == {("Zayd", "Amr"): 2}
    assert pairs(engine, text, min_weight=2) == {("Zayd", "Amr"): 2}
    assert len(pairs(engine, text)) == 3


@pytest.mark.parametrize("ending", ["gexf", "graphml"])
def test_graph_files(cli, names, ending):
    assert cli("network", "one.txt", "two.txt", *names, "-o", f"net.{ending}").status == 0
    graph = getattr(networkx, f"read_{ending}")(f"net.{ending}")
    assert not graph.is_directed()
    assert graph["Hind"]["Zayd"]["where"] == "one.txt page 2 @34"
    assert graph["Zayd"]["Amr"]["weight"] == 1
    about = {"label": "Basra", "kind": "LOC", "lexicon_id": "P1", "count": 2, "lat": 30.5}
    assert about.items() <= graph.nodes["Basra"].items()


def test_the_edge_table(cli, names):
    cli("network", "two.txt", *names, "-o", "edges.csv")
    assert pandas.read_csv("edges.csv").to_dict("records") == [
        {"source": "Hind", "target": "Amr", "weight": 1, "where": "two.txt @0"}
    ]


def test_namesakes_are_two_nodes(engine):
    document = engine("Zayd saw Tripoli. Zayd saw Tripoli.")
    document.entities[1].id, document.entities[3].id = "P2", "P3"
    targets = {edge["target"] for edge in build_network([document], engine).edges}
    assert targets == {"Tripoli (P2)", "Tripoli (P3)"}


@pytest.mark.parametrize(
    ("text", "edges"),
    [
        ("حدثنا وكيع عن سفيان عن أبي إسحاق قال كنا نصلي", "سفيان>وكيع،أبو إسحاق>سفيان"),
        ("حَدَّثَنَا وَكِيعٌ، قَالَ: سَمِعْتُ شُعْبَةَ يَقُولُ", "شعبة>وكيع"),
        ("حدثنا وكيع وشعبة قالا حدثنا قتادة", "قتادة>وكيع،قتادة>شعبة"),
        ("حدثنا وكيع عن شعبة ح وحدثنا مسدد عن قتادة", "شعبة>وكيع،قتادة>مسدد"),
        ("حدثنا وكيع عن شعبة وحدثنا مسدد عن قتادة", "شعبة>وكيع،قتادة>مسدد"),
        ("حدثنا وكيع عن شعبة\nحدثنا مسدد عن قتادة", "شعبة>وكيع،قتادة>مسدد"),
        ("حدثنا هشام بن عروة عن أبيه عن عائشة", "عروة>هشام بن عروة،عائشة>عروة"),
        ("حدثنا حماد يعني ابن زيد عن أيوب", "أيوب>حماد بن زيد"),
        ("حدثنا أيوب عن عكرمة مولى ابن عباس عن عائشة", "عكرمة>أيوب،عائشة>عكرمة"),
        ("حدثنا وكيع عن رجل عن قتادة", ""),
        ("سأل عمر بن الخطاب عن خالد بن الوليد", ""),
    ],
)
def test_who_transmits_from_whom(text, edges):
    expected = {tuple(edge.split(">")) for edge in edges.split("،") if edge}
    assert set(pairs(load("arabic-classical"), text, links="isnad")) == expected


def test_the_isnad_grammar_is_sound(cli):
    [grammar] = load("arabic-classical").pack.find_all("isnad.yaml")
    outcome = cli("check", grammar, "--pack", "arabic-classical")
    assert outcome.status == 0, outcome.out


def test_a_pack_without_isnad_rules_says_so(cli, names):
    assert "isnad.yaml" in cli("network", "one.txt", *names, "--links", "isnad").err
