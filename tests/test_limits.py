"""Past a stated limit comes a refusal that names it; below them, nothing blows up."""

import json
import tracemalloc

import pytest

import rulener
from rulener import RulenerError
from rulener.arrays import rows
from rulener.files import text as text_files
from rulener.formats import read_documents
from rulener.grammar import regexes

SOME_A = {"word": "a", "repeat": "0-20"}
DIGITS_AS_LETTERS = str.maketrans("0123456789", "defghijklm")


@pytest.fixture
def load(tmp_path):
    def with_grammar(grammar):
        path = tmp_path / "mine.yaml"
        path.write_text(grammar if isinstance(grammar, str) else json.dumps(grammar))
        return rulener.load("blank", grammars=[path])

    return with_grammar


def rule(*steps, **keys):
    return {"rules": [{"name": "mine", "label": "X", "pattern": steps, **keys}]}


def nested_not(depth):
    return {"not": nested_not(depth - 1), "repeat": "1-50"} if depth else {"word": "a"}


def chained_rules(count):
    rules = [{"name": f"r{n + 1}", "pattern": [{"rule": f"r{n}"}]} for n in range(count)]
    rules[-1]["label"] = "X"
    return {"rules": [{"name": "r0", "pattern": [{"word": "a", "capture": "c"}]}, *rules]}


ALIASES = "lists:\n  l0: &l0 [a, a]\n" + "".join(
    f"  l{n + 1}: &l{n + 1} [{', '.join([f'*l{n}'] * 9)}]\n" for n in range(12)
)
PAST_A_LIMIT = {
    "1,000,000 values": ALIASES,
    "40 levels": "rules: " + "[" * 100_000,
    "10,000,000 characters": "#" * 10_000_001,
    "limit of 50": rule({"word": "a", "repeat": "1-51"}),
    "limit of 1,000": rule(nested_not(4)),
    "150 levels": chained_rules(200),
    "200 characters": rule({"word": "a" * 201}),
    "100,000 parts": rule(regex="(?:(?:a{1000}){1000}){1000}"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_grammar_past_a_limit_is_refused(load, limit):
    with pytest.raises(RulenerError, match=f"mine.yaml.*{limit}"):
        load(PAST_A_LIMIT[limit])


def test_a_long_chain_of_rules_below_the_limit_runs(load):
    assert [part.label for part in load(chained_rules(70))("a").entities[0].parts] == ["c"]


def test_a_long_entry_and_a_long_record_are_refused(tmp_path, monkeypatch):
    (tmp_path / "a.tsv").write_text(f"a\tX\n{'a' * 201}\tX\n")
    with pytest.raises(RulenerError, match=r"a.tsv:2: .*limit of 200"):
        rulener.load("blank", [tmp_path / "a.tsv"])
    monkeypatch.setattr(text_files, "MAX_RECORD_SIZE", 100)
    (tmp_path / "a.jsonl").write_text(f'{{"text": "{"a" * 200}"}}\n{{"text": "b"}}\n')
    errors = []
    assert [d.text for d in read_documents(tmp_path / "a.jsonl", on_error=errors.append)] == ["b"]
    assert "a.jsonl:1: The line is over the limit of 100" in str(errors[0])


@pytest.mark.parametrize(
    "grammar", [rule(regex=r"(a|aa)+(?=c)\w"), rule({"regex": r"(?i)(a|aa)+(?=c)\w+"})]
)
def test_a_regex_that_is_slow_on_many_small_texts_is_stopped(load, monkeypatch, grammar):
    monkeypatch.setattr(regexes, "REGEX_SECONDS", 0.2)
    text = "\n\n".join(
        f"{'a' * 22}b{number}".translate(DIGITS_AS_LETTERS) for number in range(2000)
    )
    engine = load(grammar)
    with pytest.raises(RulenerError, match="`mine` ran past the limit"):
        engine(text)
    assert engine("aac").entities == load(grammar)("aac").entities != []


def test_optional_repeats_in_a_row_run_on_a_long_text(load):
    engine = load(rule(SOME_A, SOME_A, SOME_A, {"word": "b"}))
    (entity,) = engine("a " * 200_070 + "b").entities
    assert entity.text.endswith("a a b")


def peak_memory(engine, text):
    tracemalloc.start()
    try:
        entities = engine(text).entities
        covered = sum(len(entity.to_dict()["text"]) for entity in entities)
        return tracemalloc.get_traced_memory()[1], covered
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("source", ["lexicon", "grammar"])
def test_crowded_matches_take_no_more_memory_in_a_longer_text(load, tmp_path, monkeypatch, source):
    monkeypatch.setattr(rows, "MOST_ROWS", 25_000)
    (tmp_path / "a.tsv").write_text("".join(f"{'啊' * n}\tX\n" for n in range(1, 11)), "utf-8")
    if source == "lexicon":
        engine = rulener.load("blank", [tmp_path / "a.tsv"])
    else:
        engine = load(rule({"any": True, "repeat": "1-10"}))
    short, _ = peak_memory(engine, "啊" * 9_600)
    long, covered = peak_memory(engine, "啊" * 38_400)
    assert long < 1.5 * short
    assert covered > 38_000


def test_splitting_a_crowded_batch_changes_no_result(tmp_path, monkeypatch):
    (tmp_path / "a.tsv").write_text("a\tX\na b\tY\nb a b\tZ\n")
    engine = rulener.load("blank", [tmp_path / "a.tsv"])
    texts = ["a b a b . " * count for count in (3, 900, 0, 40, 2000)]
    whole = list(engine.pipe(texts))
    monkeypatch.setattr(rows, "MOST_ROWS", 5000)
    assert list(rulener.load("blank", [tmp_path / "a.tsv"]).pipe(texts)) == whole


def test_more_overlapping_matches_than_a_table_holds_are_refused(load, monkeypatch):
    monkeypatch.setattr(rows, "MOST_ROWS", 5000)
    engine = load(rule({"any": True, "repeat": "1-50", "capture": "c"}))
    with pytest.raises(RulenerError, match="overlap in one passage"):
        engine("啊" * 2000)
    assert [entity.text for entity in engine("啊啊").entities] == ["啊啊"]


def test_rows_that_share_a_name_are_not_copied_for_each_mention(tmp_path):
    lines = (f"Ann\tPER\t{number}\n" for number in range(300))
    (tmp_path / "a.tsv").write_text("name\tlabel\tid\n" + "".join(lines))
    engine = rulener.load("blank", [tmp_path / "a.tsv"])
    assert len(engine("Ann").entities[0].entries) == 300
    few, many = (peak_memory(engine, "Ann came. " * count)[0] for count in (100, 1100))
    assert (many - few) / 1000 < 2000


def test_an_endless_lineage_takes_memory_in_step_with_its_length(built_in):
    engine = built_in("arabic-classical")
    short, long = (peak_memory(engine, "محمد بن " * count)[0] for count in (5_000, 20_000))
    assert long < min(5 * short, 50_000_000)
