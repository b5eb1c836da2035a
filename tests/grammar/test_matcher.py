"""The rule matcher against a brute-force reading of the grammar."""

import json
import re

from hypothesis import given, settings
from hypothesis import strategies as st

import rulener

WORDS = ["a", "b", "c", "ab"]
CONTEXTS = ["preceded_by", "followed_by", "not_preceded_by", "not_followed_by"]

words = st.lists(st.sampled_from([*WORDS, "a b", "b c a"]), min_size=1, max_size=2)
tests = st.one_of(
    st.fixed_dictionaries({"word": words}),
    st.fixed_dictionaries({"regex": st.sampled_from(["a.?", "[bc]", ".."])}),
    st.sampled_from([{"any": True}, {"prefix": "a"}, {"suffix": "b"}, {"list": "some"}]),
    st.fixed_dictionaries({"not": st.fixed_dictionaries({"word": words})}),
    st.fixed_dictionaries({"word": words, "suffix": st.just("b")}),
)
counts = st.fixed_dictionaries(
    {},
    optional={
        "optional": st.booleans(),
        "repeat": st.sampled_from(["2", "0-2", "1-3", "2-4"]),
        "capture": st.sampled_from(["x", "y"]),
    },
)


def steps_over(plain):
    return st.lists(st.builds(dict.__or__, plain, counts), min_size=1, max_size=3)


def can_be_empty(steps):
    return 0 in ends_of(steps, [], 0, {})


def patterns(*more):
    plain = st.one_of(tests, *more)
    nested = st.fixed_dictionaries({"one_of": st.lists(steps_over(plain), min_size=1, max_size=2)})
    return steps_over(plain | nested).filter(lambda steps: not can_be_empty(steps))


def once(step, tokens, at, blocks):
    if "one_of" in step:
        return {end for steps in step["one_of"] for end in ends_of(steps, tokens, at, blocks)}
    if "rule" in step:
        return ends_of(blocks.get(step["rule"], [{"word": []}]), tokens, at, blocks)
    ends = {at + 1} if at < len(tokens) else set()
    if "word" in step or "list" in step:
        phrases = [phrase.split() for phrase in step.get("word", ["c", "a a"])]
        ends = {at + len(phrase) for phrase in phrases if tokens[at : at + len(phrase)] == phrase}
    return {
        end
        for end in ends
        if (text := "".join(tokens[at:end])).startswith(step.get("prefix", ""))
        and text.endswith(step.get("suffix", ""))
        and re.fullmatch(step.get("regex", ".*"), text)
        and not ("not" in step and end in once(step["not"], tokens, at, blocks))
    }


def ends_of(steps, tokens, start, blocks):
    ends = {start}
    for step in steps:
        least, _, most = step.get("repeat", "1").partition("-")
        reached, ends = ends, set(ends) if step.get("optional") or least == "0" else set()
        for count in range(1, int(most or least) + 1):
            reached = {end for at in reached for end in once(step, tokens, at, blocks)}
            ends |= reached if count >= int(least) else set()
    return ends


def brute_force(rule, tokens, blocks):
    def holds(key, start, end):
        if "followed" in key:
            found = bool(ends_of(rule[key], tokens, end, blocks))
        else:
            found = any(start in ends_of(rule[key], tokens, at, blocks) for at in range(start))
        return found != key.startswith("not")

    return {
        (start, end)
        for start in range(len(tokens))
        for end in ends_of(rule["pattern"], tokens, start, blocks)
        if all(holds(key, start, end) for key in CONTEXTS if key in rule)
    }


def top_level_captures(steps, tokens, start, end, blocks):
    """Each step takes the longest match that lets the rest end at `end`."""
    for number, step in enumerate(steps):
        stops = ends_of([step], tokens, start, blocks)
        stop = max(at for at in stops if end in ends_of(steps[number + 1 :], tokens, at, blocks))
        if "capture" in step and stop > start:
            yield step["capture"], " ".join(tokens[start:stop])
        start = stop


@settings(max_examples=150)
@given(
    block=patterns(),
    pattern=patterns(st.just({"rule": "block"})),
    contexts=st.dictionaries(st.sampled_from(CONTEXTS), patterns(), max_size=2),
    sentences=st.lists(
        st.lists(st.sampled_from(WORDS), min_size=1, max_size=12), min_size=2, max_size=5
    ),
)
def test_matches_and_captures_agree(tmp_path_factory, block, pattern, contexts, sentences):
    rule = {"name": "main", "label": "X", "pattern": pattern, **contexts}
    grammar = {
        "lists": {"some": ["c", "a a"]},
        "rules": [{"name": "block", "pattern": block}, rule],
    }
    path = tmp_path_factory.getbasetemp() / "random.yaml"
    path.write_text(json.dumps(grammar))
    engine, blocks = rulener.load("blank", grammars=[path]), {"block": block}

    texts = [" ".join(tokens) for tokens in sentences]
    reading = engine.read(texts)
    letters, candidates = reading.scan.tokens.letters, reading.candidates
    found = {
        (text, texts[text][:start].count(" "), texts[text][:end].count(" ") + 1)
        for text, start, end in zip(*letters.locate(candidates.start, candidates.end), strict=True)
    }
    assert found == {
        (text, *span)
        for text, tokens in enumerate(sentences)
        for span in brute_force(rule, tokens, blocks)
    }
    for text, tokens, document in zip(texts, sentences, engine.documents(reading), strict=True):
        for entity in document.entities:
            span = text[: entity.start].count(" "), text[: entity.end].count(" ") + 1
            expected = set(top_level_captures(pattern, tokens, *span, blocks))
            assert expected <= {(part.label, part.text) for part in entity.parts}
