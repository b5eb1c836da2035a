"""Priorities, blocks, parts, and the choice among overlapping spans."""

import pytest

import rulener
from rulener.lexicon.constants import ACCEPT, BLOCK, CUT, FOLDED


def entities(folder, rows, text, pack="blank"):
    lines = ["name,label,action,priority", *rows]
    (folder / "mine.csv").write_text("\n".join(lines), encoding="utf-8")
    return rulener.load(pack, [folder / "mine.csv"])(text).entities


@pytest.mark.parametrize(
    ("rows", "winners"),
    [
        (["aa bb,X", "bb cc dd,Y"], ["bb cc dd/Y"]),
        (["aa bb,X,,1", "bb cc dd,Y"], ["aa bb/X"]),
        (["bb cc,Y", "aa bb,X", "cc dd,Z"], ["aa bb/X", "cc dd/Z"]),
        (["aa,Y", "aa,X"], ["aa/Y"]),
        (["aa,X", "bb,Y", "aa bb,X,block"], ["bb/Y"]),
        (["aa,X", "bb,Y", "aa bb,*,block"], []),
        (["aa bb cc,X", "bb,X,block"], ["aa bb cc/X"]),
        (["bb,X", "bb,X,block"], []),
    ],
)
def test_accepted_matches(tmp_path, rows, winners):
    assert [f"{e.text}/{e.label}" for e in entities(tmp_path, rows, "aa bb cc dd")] == winners


def test_a_longer_name_takes_a_match_as_a_part_unless_that_has_priority(tmp_path):
    text = "فقام حذيفة بن الزرقاء فخطب الناس"
    [person] = entities(tmp_path, ["الزرقاء,SITE"], text, "arabic-classical")
    assert person.label == "PER"
    assert ("الزرقاء", "SITE") in [(part.text, part.label) for part in person.parts]
    assert entities(tmp_path, ["الزرقاء,SITE,,1"], text, "arabic-classical")[-1].label == "SITE"


def test_one_line_removes_what_the_model_found(tmp_path):
    assert [e.text for e in entities(tmp_path, [], "我在成都工作", "chinese")] == ["成都"]
    assert entities(tmp_path, ["成都,LOC,block"], "我在成都工作", "chinese") == []


def test_a_clitic_does_not_make_a_scored_span_longer_than_an_accepted_match(tmp_path):
    [tribe] = entities(tmp_path, ["بنو تميم,ORG"], "قال لبني تميم", "arabic-classical")
    assert (tribe.text, tribe.source) == ("بني تميم", "lexicon:mine")


@pytest.mark.parametrize(
    ("pack", "text", "block", "longer"),
    [
        ("chinese", "開發新市場的公司", "新市", "新市場"),
        ("arabic-classical", "ثم قام على بن طالب", "علي", "على بن طالب"),
    ],
)
@pytest.mark.parametrize("action", ["propose", "accept"])
def test_a_block_that_may_be_another_word_removes_only_the_guesses_at_its_edges(
    tmp_path, pack, text, block, longer, action
):
    (tmp_path / "a.csv").write_text(
        f"name,label,action\n{block},*,block\n{longer},PER,{action}", "utf-8"
    )
    engine = rulener.load(pack, [tmp_path / "a.csv"])
    found = engine.read([text]).candidates
    [row] = (found.action == BLOCK).nonzero()[0]
    assert found.doubt[row] in (CUT, FOLDED)
    at_edge = found[(found.start == found.start[row]) & (found.action != BLOCK)]
    assert len(at_edge) and (at_edge.blocked == (at_edge.action != ACCEPT)).all()
    assert (longer in [entity.text for entity in engine(text).entities]) == (action == "accept")


@pytest.mark.parametrize(
    ("name", "text"),
    [("عروة", "حدثني الزهري عن عروة عن أبيه"), ("صفر", "وخرج في صفر من تلك السنة")],
)
@pytest.mark.parametrize(("columns", "stands"), [("", False), (",accept", True)])
def test_a_listed_place_yields_to_the_context_unless_its_row_insists(
    tmp_path, name, text, columns, stands
):
    found = entities(tmp_path, [f"{name},LOC{columns}"], text, "arabic-classical")
    places = [x.text for entity in found for x in (entity, *entity.parts) if x.label == "LOC"]
    assert places == [name] * stands


def test_a_priority_too_keeps_a_listed_name_that_is_no_common_word(tmp_path):
    found = entities(tmp_path, ["عروة,LOC,,1"], "حدثني الزهري عن عروة عن أبيه", "arabic-classical")
    assert ("عروة", "LOC") in [(entity.text, entity.label) for entity in found]


def test_a_listed_place_that_the_pack_has_never_met_stands_in_any_context(tmp_path):
    found = entities(tmp_path, ["زغبوط,LOC"], "حدثني الزهري عن زغبوط عن أبيه", "arabic-classical")
    assert ("زغبوط", "LOC") in [(entity.text, entity.label) for entity in found]


@pytest.mark.parametrize("word", "會將也說的已")
@pytest.mark.parametrize("name", ["鴻海", "台積電"])
def test_a_guess_does_not_add_the_next_word_to_a_listed_name(tmp_path, name, word):
    first = entities(tmp_path, [f"{name},ORG"], f"{name}{word}在印度擴產", "chinese")[0]
    assert (first.text, first.source) == (name, "lexicon:mine")
