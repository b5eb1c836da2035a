"""Faults that show in a grammar's own text: rules that cannot match or win, and idle lists."""

import re
from collections.abc import Iterator
from difflib import get_close_matches
from typing import Any

import msgspec
import regex

from rulener.authoring.findings import WARNING, Finding
from rulener.authoring.run import place, short_path
from rulener.engine import Engine
from rulener.errors import suggestion
from rulener.files.yaml_file import Place, YamlFile
from rulener.grammar.rule import Rule
from rulener.grammar.schema import GrammarSpec, StepSpec, Texts
from rulener.values.reader import CAPTURES

_COMMA = re.compile(r"[^\W\d]\s*([,،，、])\s*[^\W\d]")
_SIDES = ("preceded_by", "followed_by")
_SHAPE = ("pattern", "regex", "exact", *_SIDES, *(f"not_{side}" for side in _SIDES))


class RuleChecker:
    """Goes through all rules in order, so that it knows what the earlier ones provide."""

    def __init__(self, engine: Engine) -> None:
        self._stages = stages = engine.stages
        self._labels = {n.casefold() for each in stages.scanner.lexicons for n in each.labels}
        self._labels |= {stages.labels.names[n].casefold() for n in stages.modelled.nonzero()[0]}
        self._filled = {each.name for each in stages.scanner.lexicons if len(each.forms)}
        self._filled |= {name for name, (_, words) in stages.compiler.lists.items() if words}
        self._live: set[str] = set()

    def __call__(self, chosen: list[Rule]) -> Iterator[Finding]:
        rules, names = self._stages.program.rules, {rule.name for rule in chosen}
        alike: dict[bytes, list[Rule]] = {}
        for rule in rules:
            alike.setdefault(_shape(rule), []).append(rule)
        for rule in rules:
            line, cause = next(self._obstacles(rule), (0, ""))
            if not cause:
                self._live.add(rule.name)
                if rule.spec.label and rule.spec.action != "block":
                    self._labels.add(rule.spec.label.casefold())
            if rule.name not in names:
                continue
            yield from _misspelt_captures(rule)
            if cause:
                message = f"`{rule.name}` can never match: {cause}."
                yield Finding.at(WARNING, message, rule.path, line)
            elif rival := _stronger_twin(rule, alike[_shape(rule)]):
                where = place(short_path(rival.path), rival.line)
                verb = "blocks" if rival.spec.action == "block" else "outranks"
                message = (
                    f"`{rule.name}` always loses: `{rival.name}` ({where}) has the same pattern "
                    f"and {verb} it."
                )
                yield Finding.at(WARNING, message, rule.path, rule.line)

    def _obstacles(self, rule: Rule) -> Iterator[tuple[int, str]]:
        required = [(rule.pattern.steps, rule.spec.pattern)]
        for context in rule.contexts:
            specs = getattr(rule.spec, context.key)
            if context.wanted:
                required.append((context.steps.steps, specs))
                if specs == getattr(rule.spec, f"not_{context.key}"):
                    yield rule.line, f"`{context.key}` and `not_{context.key}` ask the same"
        for steps, specs in required:
            for step, spec in zip(steps, specs, strict=False):
                if not step.can_be_empty and (cause := self._obstacle(spec)):
                    yield step.line, cause

    def _obstacle(self, spec: StepSpec) -> str:
        fold, words = self._stages.alphabet.fold, _many(spec.word)
        if words and not any(fold(word).strip() for word in words):
            return f"`{words[0]}` has no letters once it is folded"
        if words and spec.negated and spec.negated == StepSpec(word=spec.word):
            return "`not` excludes the very words that the step asks for"
        if (names := _many(spec.listed)) and not self._filled.intersection(names):
            return f"`{names[0]}` is empty or disabled"
        if (names := _many(spec.rule)) and not self._live.intersection(names):
            return f"the rule `{names[0]}` does not run or never matches"
        if (names := _many(spec.entity)) and not self._labels & {n.casefold() for n in names}:
            return f"no lexicon, model or earlier rule gives the label {names[0]}"
        if spec.regex and spec == StepSpec(
            regex=spec.regex, repeat=spec.repeat, capture=spec.capture
        ):
            return self._overreach(spec.regex)
        causes = [
            next(filter(None, (self._obstacle(step) for step in steps if _required(step))), "")
            for steps in (c if isinstance(c, list) else [c] for c in spec.one_of or ())
        ]
        return causes[0] if causes and all(causes) else ""

    def _overreach(self, pattern: str) -> str:
        """A regex that must take in a space, or two characters that are a token each."""
        plain = regex.sub(r"\[(\\.|[^\]])*\]|\\[pPN]\{[^}]*\}", ".", pattern)
        single = self._stages.pack.settings.tokens.characters
        spread = rf"( |\\s{f'|{single}{single}' if single else ''})(?![?*{{])"
        if regex.search(r"[|(]", plain) or not regex.search(spread, plain):
            return ""
        return "a step's regex sees one token. Use several steps, or a `regex` for the whole rule"


def _misspelt_captures(rule: Rule) -> Iterator[Finding]:
    """A value reads only the captures that it knows by name."""
    spec = rule.spec
    if not spec.value:
        return
    names = regex.findall(r"\(\?P?<(\w+)>", spec.regex or "")
    names += [step.capture for step in spec.pattern if step.capture]
    for name in names:
        if name not in (known := CAPTURES[spec.value]) and get_close_matches(name, known, 1, 0.75):
            message = f"`value: {spec.value}` reads no capture `{name}`. {suggestion(name, known)}"
            yield Finding.at(WARNING, message, rule.path, rule.line)


def _required(spec: StepSpec) -> bool:
    return not spec.optional and not str(spec.repeat).startswith("0")


def _many(texts: Texts) -> list[str]:
    return [texts] if isinstance(texts, str) else texts or []


def _shape(rule: Rule) -> bytes:
    return msgspec.json.encode([getattr(rule.spec, key) for key in _SHAPE])


def _stronger_twin(rule: Rule, alike: list[Rule]) -> Rule | None:
    """Of the rules with one pattern, which are in their order, one that always beats this one."""
    spec = rule.spec
    if not spec.label or spec.action == "block":
        return None
    for other in alike:
        if other.spec.action == "block" and (other.spec.label == "*" or other.label == rule.label):
            return other
    accepting = [other for other in alike if other.spec.action == "accept" and other.spec.label]
    best = min(accepting, key=lambda each: (-each.spec.priority, each.file.depth), default=rule)
    return best if best.label != rule.label else None


def check_words(engine: Engine, grammar: YamlFile[GrammarSpec]) -> Iterator[Finding]:
    """Lists that nothing reads, and several words written as one item."""
    stages = engine.stages
    features = stages.model.space.names["cue"] if stages.model else ()
    for name in grammar.data.lists:
        if name not in stages.compiler.used_lists and name not in features:
            later = " The model will see it once it is trained again." * bool(stages.model)
            message = f"no rule uses the list `{name}`.{later}"
            yield Finding.at(WARNING, message, grammar.path, grammar.line(("lists", name)))
    for at, word in _words(grammar.raw, ()):
        if comma := _COMMA.search(word):
            message = (
                f"`{word}` is one item, `{comma[1]}` included. "
                "If it is several words, give each a line of its own."
            )
            yield Finding.at(WARNING, message, grammar.path, grammar.line(at))


def _words(raw: Any, at: Place) -> Iterator[tuple[Place, str]]:
    if isinstance(raw, str):
        if at[0] == "lists" or {"word", "prefix", "suffix"}.intersection(at[-2:]):
            yield at, raw
    elif isinstance(raw, dict | list):
        for key, value in raw.items() if isinstance(raw, dict) else enumerate(raw):
            yield from _words(value, (*at, key))
