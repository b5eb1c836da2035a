import json
from pathlib import Path

import pytest

from rulener.authoring.check import check

PLACES = "name\tlabel\nKufa\tLOC\nBasra\tLOC\n"
PEOPLE = """
    rules:
      - name: people
        label: ORG
        pattern:
          - word: people of
          - entity: LOC
        examples:
          - text: the people of Kufa and the people of Basra
            finds: [people of Kufa, people of Basra]
          - text: people of note
            finds: []
"""


def messages(report, level):
    return [f"{each.line}: {each.message}" for each in report.findings if each.level == level]


def test_a_sound_pack_passes(cli, make_pack):
    outcome = cli("check", "--pack", make_pack(PEOPLE, PLACES))
    assert outcome.status == 0
    assert outcome.out == (
        "1 rule and 2 lexicon rows; 2 of 2 examples passed; 0 errors, 0 warnings, 0 notes.\n"
    )


def test_a_failing_example_gives_its_line_and_both_answers(cli, make_pack):
    outcome = cli("check", "--pack", make_pack(PEOPLE, "name\tlabel\nKufa\tLOC\n"))
    assert outcome.status == 1
    assert f"{Path('mine/grammars/local.yaml')}:8: error: `people` should find" in outcome.out
    assert "and finds `people of Kufa`." in outcome.out


def test_a_file_that_does_not_load_is_an_error_at_its_line(cli, make_pack):
    outcome = cli("check", "--pack", make_pack(PEOPLE.replace("word:", "wrod:"), PLACES))
    assert outcome.status == 1
    assert "local.yaml:5: error: unknown key `wrod`. Did you mean `word`?" in outcome.out


def test_files_are_checked_alone_whether_or_not_the_pack_has_them(make_pack):
    pack = make_pack(PEOPLE)
    Path("places.txt").write_text("Kufa\nBasra\n")
    assert not check(pack).ok
    assert check(pack, ["mine/lexicons/local.tsv"]).ok
    report = check(pack, ["mine/grammars/local.yaml", "LOC=places.txt"])
    assert (report.ok, report.rules, report.entries) == (True, 1, 2)


def test_finds_are_the_leftmost_longest_matches(make_pack):
    grammar = """
        rules:
          - name: run
            pattern: [{word: a, repeat: 1-3}]
            examples: [{text: a a a a b a, finds: [a a a, a, a]}]
    """
    assert [example.passed for example in check(make_pack(grammar)).examples] == [True]


def test_a_match_that_then_loses_names_the_winner(make_pack):
    lexicon = "name\tlabel\tpriority\nKufa\tLOC\t1\nBasra\tLOC\t\n"
    (note,) = messages(check(make_pack(PEOPLE, lexicon)), "note")
    assert "matches `people of Kufa`, which then loses: `Kufa` as LOC" in note
    assert "local.tsv:2), has a higher priority" in note


@pytest.mark.parametrize(
    ("rule", "cause"),
    [
        ("pattern: [{entity: LOC}]", "no lexicon, model or earlier rule gives the label LOC"),
        ("pattern: [{list: local}]", "`local` is empty"),
        ("pattern: [{regex: 'New York'}]", "sees one token"),
        ("pattern: [{regex: '.高雄'}]", "sees one token"),
        ("pattern: [{word: 'ـ'}]", "has no letters"),
        ("pattern: [{word: a, not: {word: a}}]", "`not` excludes"),
        ("pattern: [{one_of: [{list: local}, [{entity: PER}]]}]", "`local` is empty"),
        (
            "pattern: [{word: a}], followed_by: [{word: b}], not_followed_by: [{word: b}]",
            "ask the same",
        ),
        ("pattern: [{word: a}, {entity: LOC, optional: true}]", None),
        ("pattern: [{regex: '[市 縣]'}, {regex: '市縣?'}, {regex: '市縣|區'}]", None),
    ],
)
def test_rules_that_can_never_match(make_pack, rule, cause):
    warnings = messages(check(make_pack(f"rules: [{{name: r, label: X, {rule}}}]")), "warning")
    assert len(warnings) == bool(cause)
    assert all("`r` can never match" in each and cause in each for each in warnings)


@pytest.mark.parametrize(
    ("other", "verb"),
    [("label: B, priority: 1", "outranks"), ("label: A, action: block", "blocks")],
)
def test_a_rule_that_always_loses(make_pack, other, verb):
    grammar = f"""
        rules:
          - {{name: weak, label: A, pattern: [{{word: a}}]}}
          - {{name: strong, {other}, pattern: [{{word: a}}]}}
    """
    (warning,) = messages(check(make_pack(grammar)), "warning")
    assert warning.startswith("2: `weak` always loses: `strong`") and verb in warning


def test_unused_lists_and_commas_inside_items(make_pack):
    grammar = """
        lists:
          idle:
            - بن، ابن
        rules:
          - name: r
            label: X
            pattern:
              - word: 市，區
              - word: 1,200
    """
    warnings = messages(check(make_pack(grammar)), "warning")
    assert [each[:22] for each in warnings] == [
        "2: no rule uses the li",
        "3: `بن، ابن` is one it",
        "8: `市，區` is one item, ",
    ]


def test_conflicting_entries(make_pack):
    rows = [
        "Badr\tLOC",
        "Badr\tPER",
        "Kufa\tLOC",
        "Kufa\tLOC\tblock",
        "Tripoli\tLOC",
        "Tripoli\tLOC",
    ]
    report = check(make_pack(lexicon="\n".join(["name\tlabel\taction", *rows])))
    first, second = messages(report, "warning")
    assert first.startswith("3: `Badr` is PER here and LOC at")
    assert second.startswith("5: `Kufa` is blocked here and LOC at")


@pytest.mark.parametrize(
    ("base", "name", "cause"),
    [
        ("arabic", "هو", "it is a common word"),
        ("arabic", "علي", "folds like the word `على`"),
        ("chinese", "算机", "lies inside the word"),
    ],
)
def test_ambiguous_entries_are_listed_unless_accepted(make_pack, base, name, cause):
    lexicon = f"name\tlabel\taction\n{name}\tLOC\t\n{name}\tLOC\taccept\nZabatra\tLOC\t\n"
    notes = messages(check(make_pack(lexicon=lexicon, base=base)), "note")
    assert all(note.startswith(f"2: `{name}` is ambiguous") for note in notes)
    assert any(cause in note for note in notes)


def write_gold():
    rows = [
        {"text": "people of Kufa", "entities": [[0, 14, "ORG"]]},
        {"text": "people of Basra", "entities": [[10, 15, "LOC"]]},
    ]
    Path("gold.jsonl").write_text("\n".join(map(json.dumps, rows)))
    return "gold.jsonl"


def test_a_corpus_gives_hits_and_precision(cli, make_pack):
    outcome = cli("check", "--pack", make_pack(PEOPLE, PLACES), "--corpus", write_gold())
    assert " ".join(outcome.out.splitlines()[1].split()) == "people ORG accept 2 2 1 50.00"


def test_against_shows_what_an_edit_gained_and_lost(cli, make_pack):
    pack = make_pack(lexicon=PLACES)
    Path("edit.yaml").write_text(PEOPLE)
    command = ["eval", "entities", write_gold(), "-p", pack, "-g", "edit.yaml", "--against", pack]
    changes = json.loads(cli(*command, "--json").out)["changes"]
    assert [(each["kind"], each["text"], each["source"]) for each in changes] == [
        ("gained", "people of Kufa", "rule:people"),
        ("removed", "Kufa", "lexicon:local"),
        ("lost", "Basra", "rule:people"),
        ("added", "people of Basra", "rule:people"),
    ]
    assert "Lost, names that are no longer found: 1" in cli(*command).out


def test_a_misspelt_capture_of_a_value_is_reported(cli, make_pack):
    rule = r"{name: r, label: DATE, value: date, pattern: [{regex: '\d{4}', capture: yaer}]}"
    outcome = cli("check", "--pack", make_pack(f"rules: [{rule}]", PLACES))
    assert "reads no capture `yaer`. Did you mean `year`?" in outcome.out
