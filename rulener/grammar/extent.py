"""How large a rule is, once its repeats and the rules that it names are written out."""

from collections.abc import Mapping
from typing import NamedTuple

from rulener.grammar import atoms, filters
from rulener.grammar.steps import Capture, OneOf, Repeat, Sequence


class Extent(NamedTuple):
    """`reach` counts the steps of the longest way through, and `depth` the levels of nesting."""

    reach: int = 1
    depth: int = 1


def extent(step: object, rules: Mapping[str, Extent]) -> Extent:
    """Measure a step or a test, given the extents of the earlier rules."""
    match step:
        case Sequence():
            inner = [extent(each, rules) for each in step.steps]
        case OneOf():
            inner = [extent(each, rules) for each in step.choices]
        case atoms.Filtered():
            inner = [extent(each, rules) for each in (step.step, *step.tests)]
        case Repeat() | Capture() | filters.Not():
            inner = [extent(step.step, rules)]
        case atoms.OfRule():
            inner = [rules[name] for name in step.patterns]
        case _:
            return Extent()
    reaches = [each.reach for each in inner]
    reach = sum(reaches) if isinstance(step, Sequence) else max(reaches)
    rounds = step.most if isinstance(step, Repeat) else 1
    return Extent(rounds * reach, 1 + max(each.depth for each in inner))
