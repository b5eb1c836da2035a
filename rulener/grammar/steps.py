"""The steps of a pattern, as the tree that the compiler makes and program.py flattens."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex


class Extent(NamedTuple):
    """`reach` counts the steps of the longest way through, and `depth` the levels of nesting."""

    reach: int = 1
    depth: int = 1


class Step:
    """`node` is its number in the program."""

    line = 0
    node = -1
    can_be_empty = False
    has_captures = False

    @property
    def children(self) -> Sequence["Step"]:
        return ()

    def extent(self, rules: Mapping[str, Extent]) -> Extent:
        """Its size with its repeats, and the earlier rules that it names, written out."""
        named = self.patterns if isinstance(self, OfRule) else ()
        inner = [child.extent(rules) for child in self.children] + [rules[name] for name in named]
        if not inner:
            return Extent()
        reach = (sum if isinstance(self, Series) else max)(each.reach for each in inner)
        rounds = self.most if isinstance(self, Repeat) else 1
        return Extent(rounds * reach, 1 + max(each.depth for each in inner))


@dataclass(eq=False)
class Listed(Step):
    """`word` and `list`. `sources` is filled in once the lexicons are numbered."""

    word_sets: list[int]
    lexicons: list[str]
    sources: Sequence[int] = ()


@dataclass(eq=False)
class OfLabel(Step):
    labels: list[int]


@dataclass(eq=False)
class OfRule(Step):
    patterns: dict[str, Step]

    def __post_init__(self) -> None:
        self.has_captures = any(pattern.has_captures for pattern in self.patterns.values())


@dataclass(eq=False)
class Annotated(Step):
    """`pos`, `concept` and `chunk`, or with the layer "word" any word of the segmenter."""

    layer: str
    names: list[str]


@dataclass(eq=False)
class TextRegex(Step):
    """A rule's own regex, run over each paragraph."""

    pattern: regex.Pattern[str]
    exact: bool

    def __post_init__(self) -> None:
        self.has_captures = bool(self.pattern.groupindex)


@dataclass(eq=False)
class AnyToken(Step):
    """A token with or without its clitics. With `codes`, a run such as A12B counts as one too."""

    codes: bool = False


@dataclass(eq=False)
class Affix(Step):
    affixes: list[str]
    front: bool
    exact: bool


@dataclass(eq=False)
class TokenRegex(Step):
    """The built-in ones are `trusted` to be quick."""

    pattern: regex.Pattern[str]
    exact: bool
    trusted: bool


@dataclass(eq=False)
class Wrapper(Step):
    step: Step

    def __post_init__(self) -> None:
        self.can_be_empty, self.has_captures = self.step.can_be_empty, self.step.has_captures

    @property
    def children(self) -> Sequence[Step]:
        return [self.step]


@dataclass(eq=False)
class Not(Wrapper):
    pass


@dataclass(eq=False)
class Filtered(Wrapper):
    """The spans of `step` that pass all `tests`."""

    tests: list[Step]

    @property
    def children(self) -> Sequence[Step]:
        return [self.step, *self.tests]


@dataclass(eq=False)
class Repeat(Wrapper):
    least: int
    most: int

    def __post_init__(self) -> None:
        super().__post_init__()
        self.can_be_empty |= not self.least


@dataclass(eq=False)
class Capture(Wrapper):
    name: str

    def __post_init__(self) -> None:
        self.can_be_empty, self.has_captures = self.step.can_be_empty, True


@dataclass(eq=False)
class Group(Step):
    steps: list[Step]

    def __post_init__(self) -> None:
        empty = [step.can_be_empty for step in self.steps]
        self.can_be_empty = all(empty) if isinstance(self, Series) else any(empty)
        self.has_captures = any(step.has_captures for step in self.steps)

    @property
    def children(self) -> Sequence[Step]:
        return self.steps


class Series(Group):
    """Each step after the one before."""


class OneOf(Group):
    """Any of the steps."""
