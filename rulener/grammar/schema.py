"""The typed definition of a grammar file, from which its JSON Schema is generated."""

from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct

FORMAT = 1
MAX_PRIORITY = 1_000_000

Text = Annotated[str, Meta(min_length=1)]
Texts = Text | list[Text] | None


class StepSpec(Struct, forbid_unknown_fields=True, rename={"listed": "list", "negated": "not"}):
    """One step of a pattern. It may test several things about the same span."""

    word: Texts = None
    listed: Texts = None
    entity: Texts = None
    rule: Texts = None
    regex: Text | None = None
    prefix: Texts = None
    suffix: Texts = None
    pos: Texts = None
    concept: Texts = None
    chunk: Texts = None
    any: bool = False
    one_of: "list[list[StepSpec] | StepSpec] | None" = None
    negated: "StepSpec | None" = None
    exact: bool | None = None
    optional: bool = False
    repeat: int | str | None = None
    capture: Text | None = None


class ExampleSpec(Struct, forbid_unknown_fields=True):
    """A text, and what the rule matches in it."""

    text: str
    finds: list[str] | str


class RuleSpec(Struct, forbid_unknown_fields=True):
    """A pattern or a regex. A rule with no label is a building block for later rules."""

    name: Text
    label: Text | None = None
    description: str = ""
    action: Literal["accept", "propose", "block"] = "accept"
    priority: Annotated[int, Meta(ge=-MAX_PRIORITY, le=MAX_PRIORITY)] = 0
    id: Text | None = None
    exact: bool = False
    value: Literal["date", "time", "money", "percent"] | None = None
    pattern: list[StepSpec] = []
    regex: Text | None = None
    preceded_by: list[StepSpec] = []
    followed_by: list[StepSpec] = []
    not_preceded_by: list[StepSpec] = []
    not_followed_by: list[StepSpec] = []
    examples: list[ExampleSpec] = []


class GrammarSpec(Struct, forbid_unknown_fields=True):
    """Named lists of words, and rules that run in order."""

    format: int = FORMAT
    lists: dict[str, list[Text]] = {}
    rules: list[RuleSpec] = []


def json_schema() -> dict[str, Any]:
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        **msgspec.json.schema(GrammarSpec),
    }


if __name__ == "__main__":
    print(msgspec.json.format(msgspec.json.encode(json_schema())).decode())
