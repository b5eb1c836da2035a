"""A compiled rule."""

from dataclasses import dataclass, field
from pathlib import Path

from rulener.grammar.schema import RuleSpec
from rulener.grammar.steps import Series
from rulener.pack import PackFile


@dataclass
class Context:
    """Steps that are `wanted`, or forbidden, after a match (`forward`) or before it."""

    key: str
    steps: Series
    forward: bool
    wanted: bool


@dataclass
class Rule:
    """`label` is -1 for a building block. `needs` names the models that its steps ask for."""

    spec: RuleSpec
    file: PackFile
    line: int
    label: int
    pattern: Series
    contexts: list[Context]
    needs: set[str] = field(default_factory=set)
    example_lines: list[int] = field(default_factory=list)

    @property
    def name(self) -> str:
        return self.spec.name

    @property
    def path(self) -> Path:
        return self.file.path
