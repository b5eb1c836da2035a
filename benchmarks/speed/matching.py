"""A user's own names and rules, with no model, beside spaCy's matchers."""

import json
import random
import re
from collections import Counter
from collections.abc import Iterator
from typing import Any

import rulener
from benchmarks.speed.inputs import Inputs
from benchmarks.speed.tables import Row, against
from benchmarks.speed.timing import rates

_RULES = 500
_LISTS = 20
_LIST_SIZE = 30
# Commoner words than these are particles, on which no rule would hang.
_SKIPPED_WORDS = 50

# A step as rulener writes it, and as spaCy does.
Step = tuple[dict[str, Any], dict[str, Any]]


def lexicon(inputs: Inputs) -> Iterator[Row]:
    from benchmarks.speed.spacy_peer import SpacyPeer

    for pack, characters, path, task in (
        ("arabic", 1_600_000, inputs.lexicon("arabic", 100_000), "100,000 names, Arabic"),
        ("chinese", 640_000, inputs.jieba_names(), "jieba's 95,000 names, Chinese"),
    ):
        peer = SpacyPeer(pack)
        peer.add_names(path)
        engine = rulener.load("blank", lexicons=[path])
        ours, theirs = rates(inputs.sentences(pack, characters), engine.pipe, peer.pipe)
        yield against(task, ours, "spaCy `PhraseMatcher`", theirs)


def rules(inputs: Inputs) -> Iterator[Row]:
    from benchmarks.speed.spacy_peer import SpacyPeer

    lines = inputs.sentences("arabic", 1_600_000)
    lists, patterns = _patterns(lines)
    grammar = inputs.scratch / "rules.yaml"
    written = [
        {"name": f"rule-{number}", "label": "THING", "pattern": [own for own, _ in steps]}
        for number, steps in enumerate(patterns)
    ]
    grammar.write_text(json.dumps({"lists": lists, "rules": written}, ensure_ascii=False), "utf-8")
    engine, peer = rulener.load("blank", grammars=[grammar]), SpacyPeer("arabic")
    peer.add_rules([[theirs for _, theirs in steps] for steps in patterns])
    ours, theirs = rates(lines, engine.pipe, peer.pipe)
    yield against(f"{_RULES} rules, Arabic", ours, "spaCy `Matcher`", theirs)


def _patterns(lines: list[str]) -> tuple[dict[str, list[str]], list[list[Step]]]:
    """Five shapes of rule, each rule on a common word of its own."""
    counts = Counter(word for line in lines for word in re.findall("[ء-غف-ي]{3,}", line))
    words = [word for word, _ in counts.most_common(3000)][_SKIPPED_WORDS:]
    chance = random.Random(0)
    lists = {f"list-{number}": chance.sample(words, _LIST_SIZE) for number in range(_LISTS)}

    def word(text: str) -> Step:
        return {"word": text}, {"ORTH": text}

    def listed() -> Step:
        name = chance.choice(list(lists))
        return {"list": name}, {"ORTH": {"IN": lists[name]}}

    def optional(step: Step) -> Step:
        return {**step[0], "optional": True}, {**step[1], "OP": "?"}

    number = {"regex": r"\d+"}, {"TEXT": {"REGEX": r"^\d+$"}}
    one_or_two = {"any": True, "repeat": "1-2"}, {"OP": "{1,2}"}
    shapes = (
        lambda cue: [cue, listed()],
        lambda cue: [cue, one_or_two],
        lambda cue: [cue, optional(word(chance.choice(words))), number],
        lambda cue: [cue, optional(listed()), word(chance.choice(words))],
        lambda cue: [listed(), cue],
    )
    return lists, [shapes[n % len(shapes)](word(cue)) for n, cue in enumerate(words[:_RULES])]
