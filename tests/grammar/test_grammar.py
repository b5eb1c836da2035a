"""What each key of a grammar does, and what each mistake says."""

import textwrap

import pytest

import rulener


@pytest.fixture
def load(tmp_path):
    def load(rules, pack="blank", lexicon="", **options):
        (tmp_path / "g.yaml").write_text("rules:\n" + textwrap.dedent(rules).lstrip("\n"), "utf-8")
        (tmp_path / "names.tsv").write_text(f"name\tlabel\n{lexicon}", "utf-8")
        return rulener.load(pack, [tmp_path / "names.tsv"], [tmp_path / "g.yaml"], **options)

    return load


def found(engine, text, label="X"):
    return [entity.text for entity in engine(text).entities if entity.label == label]


def test_entity_steps_and_captures(load):
    engine = load(
        """
        - name: people-of
          label: X
          id: p1
          pattern:
            - word: people of
            - {entity: LOC, capture: place}
        """,
        lexicon="Kufa\tLOC\n",
    )
    [entity] = engine("the people of Kufa and people of note").entities
    assert (entity.text, entity.source, entity.id) == ("people of Kufa", "rule:people-of", "p1")
    assert {(part.label, part.text) for part in entity.parts} == {
        ("place", "Kufa"),
        ("LOC", "Kufa"),
    }


def test_a_rule_regex_must_end_on_token_edges(load):
    engine = load(r"- {name: order, label: X, regex: 'A(?<number>\d{6})'}")
    assert found(engine, "A123456 BA123456 A1234567 Ａ６５４３２１") == [
        "A123456",
        "Ａ６５４３２１",
    ]
    assert [(p.label, p.text) for p in engine("see A123456").entities[0].parts] == [
        ("number", "123456")
    ]


@pytest.mark.parametrize(
    ("pack", "pattern", "text"),
    [
        ("chinese", "臺[東灣]區", "台东区"),
        ("arabic", "[أإ]سوان ?[٠-٩]+", "اسوان 12"),
        ("arabic", "هـ?ذا", "هذا"),
    ],
)
def test_the_letters_of_a_regex_are_folded(load, pack, pattern, text):
    assert found(load(f"- {{name: r, label: X, regex: '{pattern}'}}", pack), text) == [text]


def test_exact_compares_the_original_letters(load):
    engine = load("- {name: r, label: X, exact: true, pattern: [{word: 臺東}]}", "chinese")
    assert found(engine, "台东、臺東") == ["臺東"]


def test_a_match_stays_in_its_sentence(load):
    engine = load("- {name: r, label: X, pattern: [{word: one}, {any: true, repeat: 1-3}]}")
    assert found(engine, "one two. Three four") == ["one two."]


def test_a_rule_may_spell_out_a_clitic(load):
    engine = load(
        "- {name: r, label: X, pattern: [{word: ست}, {word: و}, {word: تسعين}]}", "arabic"
    )
    assert found(engine, "جاء ست وتسعين") == ["ست وتسعين"]


def test_a_rule_leaves_the_first_clitic_out(load):
    engine = load("- {name: r, label: X, pattern: [{prefix: ال}, {word: الكبرى}]}", "arabic")
    assert found(engine, "مر بالمدينة الكبرى") == ["المدينة الكبرى"]


def test_rules_only_skips_proposing_rules_with_a_notice(load):
    with pytest.warns(rulener.RulenerWarning, match="`mine`"):
        engine = load(
            "- {name: mine, label: LOC, action: propose, regex: 甲乙}", "chinese", rules_only=True
        )
    assert engine("甲乙").entities == []


@pytest.mark.parametrize(
    ("rules", "line", "words"),
    [
        ("- name: r\n  pattern:\n    - wrod: a", 4, "Did you mean `word`?"),
        ("- name: r\n  pattern:\n    - word: a\n      word: b", 5, "given twice"),
        ("- name: r\n  pattern:\n    - word: [بن، ابن]", 4, "is one item"),
        ("- name: r\n  pattern:\n    - list: name", 4, "Did you mean `names`?"),
        ("- name: r\n  pattern:\n    - entity: LOK", 4, "Did you mean `LOC`?"),
        ("- name: r\n  pattern:\n    - rule: s\n- {name: s, regex: a}", 4, "only earlier rules"),
        ("- name: r\n  pattern:\n    - {word: a, repeat: 1-}", 4, "is no range"),
        ("- name: r\n  pattern:\n    - {word: a, optional: true}", 3, "Require one"),
        ("- name: r\n  pattern:\n    - optional: true", 4, "tests nothing"),
        ("- name: r\n  regex: '('", 3, "not a regular expression"),
        ("- name: r\n  regex: a\n  action: acept", 4, "Did you mean `accept`?"),
        ("- {name: r, regex: a}\n- {name: r, regex: b}", 3, "is taken"),
        ("- {name: r, regex: a, label: X, action: propose}", 2, "no model of this pack knows"),
        ("- name: r\n  pattern:\n    - pos: NOUN", 2, "rulener train pos"),
        ("- label: X\n  regex: a", 2, "`name` is missing"),
    ],
)
def test_a_mistake_gives_its_line_and_advice(load, rules, line, words):
    with pytest.raises(rulener.RulenerError) as caught:
        load(rules)
    assert f"g.yaml:{line}: " in str(caught.value)
    assert words in str(caught.value)


def test_words_that_yaml_would_read_as_other_types_stay_words(load):
    engine = load("- {name: r, label: X, pattern: [{word: [no, on, 010]}]}")
    assert found(engine, "no on 010 8 False") == ["no", "on", "010"]


def test_a_rule_regex_tries_the_choice_that_ends_on_a_token_edge(load):
    engine = load(r"- {name: r, label: X, regex: '(?i)cat|category|\d+|\d+\.\d+'}")
    assert found(engine, "Category cats cat 3.5") == ["Category", "cat", "3.5"]


def test_letters_given_by_number_in_a_regex_are_folded(load):
    engine = load(r"- {name: r, label: X, regex: '\u0623 [\u06F0-\u06F9]+'}", "arabic")
    assert found(engine, "أ ۱۲") == ["أ ۱۲"]


def test_a_later_rule_does_not_see_a_blocked_entity(load):
    engine = load(
        """
        - {name: no, label: LOC, action: block, pattern: [{word: Kufa}], followed_by: [{word: Ltd}]}
        - {name: to, label: X, pattern: [{word: to}, {entity: LOC}]}
        """,
        lexicon="Kufa\tLOC\n",
    )
    assert (found(engine, "to Kufa"), found(engine, "to Kufa Ltd")) == (["to Kufa"], [])


@pytest.mark.parametrize("side", ["preceded_by", "followed_by"])
def test_a_step_regex_sees_a_code_as_one_token(load, side):
    rule = r"name: r, label: X, pattern: [{regex: '[A-Z]\d+'}]"
    assert found(load(f"- {{{rule}}}"), "A12, A12B, xA12 B 7 C3") == ["A12", "C3"]
    engine = load(f"- {{{rule}, {side}: [{{word: no}}]}}")
    assert found(engine, "no A12 no, and so on, and then B7 or so") == ["A12"]
