"""Keeps memory bounded where matches overlap by the hundred: such a batch is read in parts."""

from collections.abc import Callable, Sequence
from contextvars import ContextVar
from itertools import pairwise

import numpy as np

from rulener.arrays import Array
from rulener.document import Entity

Find = Callable[[Sequence[str], Array], list[list[Entity]]]

# The letters, matches or partial matches that a stage may hold at once. Real text stays below.
MOST_SPANS = 2_000_000
_PARTS = 4
_UNLIMITED = 1 << 60
_room = ContextVar("room", default=_UNLIMITED)


class _Crowded(Exception):
    pass


def room() -> int:
    """How many spans a stage may make. There is no limit outside `in_parts_if_crowded`."""
    return _room.get()


def claim_room(spans: int) -> None:
    if spans > _room.get():
        raise _Crowded


def in_parts_if_crowded(
    find: Find, texts: Sequence[str], shifts: Array, margin: int
) -> list[list[Entity]]:
    """`find(texts, shifts)`. The parts of a single text are read with `margin` on each side."""
    divisible = len(texts) > 1 or (len(texts) == 1 and len(texts[0]) > _PARTS * margin)
    token = _room.set(MOST_SPANS if divisible else _UNLIMITED)
    try:
        return find(texts, shifts)
    except _Crowded:
        pass  # Going on outside this block frees the failed attempt's arrays.
    finally:
        _room.reset(token)
    if len(texts) == 1:
        return [_text_in_parts(find, texts[0], int(shifts[0]), margin)]
    return [
        entities
        for first, stop in _parts(len(texts))
        for entities in in_parts_if_crowded(find, texts[first:stop], shifts[first:stop], margin)
    ]


def extend_within(entities: list[Entity], found: list[Entity], start: int, end: int) -> None:
    """Add what was found in the next part of a text: the entities that start in it."""
    free = max(start, entities[-1].end if entities else 0)
    entities += [entity for entity in found if free <= entity.start < end]


def _text_in_parts(find: Find, text: str, shift: int, margin: int) -> list[Entity]:
    entities: list[Entity] = []
    for start, end in _parts(len(text)):
        left = max(start - margin, 0)
        part, shifts = text[left : end + margin], np.array([shift + left], np.intp)
        (found,) = in_parts_if_crowded(find, [part], shifts, margin)
        extend_within(entities, found, shift + start, shift + end)
    return entities


def _parts(size: int) -> list[tuple[int, int]]:
    return list(pairwise(sorted({size * part // _PARTS for part in range(_PARTS + 1)})))
