import json
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import rulener
from rulener.authoring.explain import MAX_CHARACTERS, explain
from rulener.authoring.telling import tell
from rulener.discovery import add_entries

load = cache(rulener.load)

PLACES = "name\tlabel\taction\nKufa\tLOC\t\nNew Kufa\tLOC\t\nBasra\tLOC\t\nBasra road\tLOC\tblock\n"
GRAMMAR = """
    rules:
      - name: people
        label: ORG
        pattern:
          - word: people
          - one_of:
              - word: from
              - - word: out
                - word: of
          - entity: LOC
        not_followed_by:
          - word: style
      - name: later
        label: LOC
        pattern:
          - word: Hira
"""
WORDS = {
    "arabic-classical": "قال خالد بن الوليد بالكوفة وأهل بدر على علي سنة عشر ﷺ . بني تميم",
    "chinese": "他 在 高雄市 大樹區 新市場 王 建國 三月 五日 。 大學",
    "persian": "علی دایی به تهران رفت دانشگاه ۲۵ درصد بهرام . کتابش",
}


@pytest.fixture
def engine(make_pack):
    return rulener.load(make_pack(GRAMMAR, PLACES))


def test_every_candidate_has_a_source_and_a_reason(engine):
    candidates = explain(engine, "New Kufa lies by the Basra road").candidates
    assert [(each.text, each.outcome, each.sources[0].origin.line) for each in candidates] == [
        ("New Kufa", "won", 3),
        ("Kufa", "part", 2),
        ("Basra", "blocked", 4),
        ("Basra road", "blocks", 5),
    ]
    assert "inside `New Kufa` as LOC" in candidates[1].reason
    assert "local.tsv:5) blocks it" in candidates[2].reason


@pytest.mark.parametrize(
    ("text", "line", "token", "reason"),
    [
        ("people from Wasit", 10, "Wasit", "nothing marks `Wasit` as LOC"),
        ("traders from Kufa", 5, "traders", "`traders` is not people"),
        ("people out to Kufa", 9, "to", "`to` is not of"),
        ("people from old Kufa", 10, "old", "`old` stands in between"),
        ("people from", 10, None, "the sentence ends before this step"),
        ("people from Kufa style", 12, "style", "`style` follows the match"),
        ("people from Hira", 10, "Hira", "that rule does not come before this one"),
        ("people from Basra road", 10, "Basra", "blocks it"),
        ("nothing here", 5, None, "no step fits"),
        ("", 5, None, "no step fits"),
    ],
)
def test_a_rule_says_which_step_failed_on_which_token(engine, text, line, token, reason):
    trace = explain(engine, text, rule="people").rule
    attempt = trace.attempts[0]
    assert not trace.matches
    assert (attempt.line, attempt.token and attempt.token.text) == (line, token)
    assert reason in attempt.reason


def test_a_clitic_in_the_way_is_named(make_pack):
    grammar = "rules: [{name: two, label: X, pattern: [{word: البصرة}, {word: الكوفة}]}]"
    engine = rulener.load(make_pack(grammar, base="arabic-classical"))
    explanation = explain(engine, "البصرة والكوفة", rule="two")
    assert explanation.tokens[1].pieces == ["و", "الكوفة"]
    assert "the clitic `و` stands in between" in explanation.rule.attempts[0].reason


@pytest.mark.parametrize(
    ("base", "text", "span", "row"),
    [
        ("blank", "he left Wasit", "Wasit", {}),
        ("arabic", "ثم قال هو ذلك", "هو", {"action": "accept"}),
    ],
)
def test_the_row_offered_for_a_span_makes_it_an_entity(make_pack, base, text, span, row):
    pack = make_pack(lexicon=PLACES, base=base)
    answer = explain(rulener.load(pack), text, span=span, label="LOC").span
    assert not answer.is_entity
    assert answer.remedy.row == {"name": span, "label": "LOC", **row}
    add_entries(answer.remedy.path, [answer.remedy.row])
    assert explain(rulener.load(pack), text, span=span, label="LOC").span.is_entity


def test_a_span_that_no_row_can_help(engine):
    blocked = explain(engine, "the Basra road", span="Basra").span
    assert blocked.remedy is None and "blocks it" in blocked.reason
    assert "only a piece of `Kufans`" in explain(engine, "the Kufans", span="Kufa").span.reason


def test_the_remedy_can_be_left_out(engine):
    answer = explain(engine, "he left Wasit", span="Wasit", remedy=False).span
    assert answer.remedy is None and "row" not in answer.reason


def test_a_correction_is_named_with_its_line(make_pack):
    pack = make_pack(lexicon=PLACES)
    rows = "before\tname\tafter\tlabel\tid\nthe\tKufa\tscript\t\t\nby\tBasra\t\tPER\tp7\n"
    Path(pack, "corrections.tsv").write_text(rows, encoding="utf-8")
    explanation = explain(rulener.load(pack), "the Kufa script, by Basra")
    outcomes = {(each.text, each.label): each.outcome for each in explanation.candidates}
    assert outcomes == {
        **{("Kufa", "*"): "blocks", ("Kufa", "LOC"): "blocked"},
        **{("Basra", "PER"): "won", ("Basra", "LOC"): "blocked"},
    }
    assert "corrections.tsv:2) overrules it" in tell(explanation)
    assert "corrections.tsv:3) overrules it" in tell(explanation)


def test_a_span_names_the_rule_that_came_close(engine):
    answer = explain(engine, "people from Wasit", span="Wasit", label="LOC").span
    assert (answer.near_miss.rule, answer.remedy.inside.label) == ("people", "ORG")


def test_a_scored_candidate_shows_its_heaviest_evidence():
    candidates = explain(load("chinese"), "他住在溪埔寮附近，來自高雄市").candidates
    weights = next(each.weights for each in candidates if each.score)
    sizes = [abs(each.weight) for each in weights]
    assert sizes and sizes == sorted(sizes, reverse=True)


@pytest.mark.parametrize("pack", WORDS)
@given(data=st.data())
def test_an_explanation_agrees_with_the_engine(pack, data):
    engine = load(pack)
    text = " ".join(data.draw(st.lists(st.sampled_from(WORDS[pack].split()), max_size=7)))
    rule = data.draw(st.sampled_from(list(engine.stages.compiler.rules)))
    explanation = explain(engine, text, rule)
    won = [(c.start, c.end, c.label) for c in explanation.candidates if c.outcome == "won"]
    assert won == [(e.start, e.end, e.label) for e in engine(text).entities]
    assert all(text[c.start : c.end] == c.text and c.reason for c in explanation.candidates)
    assert rule in tell(explanation)


def test_the_command_leads_with_the_answer(cli, make_pack):
    command = ["explain", "-p", make_pack(GRAMMAR, PLACES), "-t", "people from Wasit\x1b[2J"]
    outcome = cli(*command, "--rule", "people")
    grammar = Path("mine/grammars/local.yaml")
    assert outcome.out.splitlines()[:2] == [
        f"The rule `people` ({grammar}:2) does not match.",
        f"  {grammar}:10: nothing marks `Wasit` as LOC; a lexicon row would.",
    ]
    assert "\x1b" not in outcome.out
    assert "name\tlabel\nWasit\tPER\n" in cli(*command, "--span", "Wasit", "--label", "PER").out
    assert json.loads(cli(*command, "--json").out)["tokens"][2]["text"] == "Wasit"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["-t", "a", "--rule", "peple"], "Did you mean `people`?"),
        (["-t", "a", "--span", "b"], "`b` is not in the text"),
        (["-t", "a", "--label", "LOC"], "Give --span too"),
        (["-t", "a" * (MAX_CHARACTERS + 1)], "over the limit"),
    ],
)
def test_bad_questions_get_advice(cli, make_pack, arguments, message):
    outcome = cli("explain", "-p", make_pack(GRAMMAR, PLACES), *arguments)
    assert outcome.status == 1 and message in outcome.err
