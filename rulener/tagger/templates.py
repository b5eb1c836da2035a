"""Feature templates such as `word@-1 suffix2`, and where a model keeps the columns they read."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import seed
from rulener.errors import RulenerError, suggestion
from rulener.tagger import constants as c

OFFSETS = tuple(str(offset) for offset in range(-5, 6))
# The sum of this many weights still fits in 16 bits.
MOST_TEMPLATES = 200

# The step from a slot's hashes to the next slot's, in a model with the 24 bits of a new one.
_ONE_SLOT = 1 << 40
_PLAIN = "word stem spelling number clitic kind shape length coarse fine stem_class frequency"
_SIZED = ("prefix", "suffix", "stem_prefix", "trigram")
# Each column's constant and size.
WORD_COLUMNS = {
    **{
        name: (getattr(c, name.upper()), 0) for name in f"{_PLAIN} listed entry finest role".split()
    },
    **{f"{name}{n}": (getattr(c, name.upper()), n) for name in _SIZED for n in range(1, 6)},
}
MATCH_COLUMNS = ("lexicons", "lexicon", "labels", "longest", "cue", "cue_starts", "cue_ends")
WORD_LIST_COLUMNS = ("word_from", "word_to", "word_over", "tag_from", "tag_to", "pair_count")
PAIR_COLUMNS = ("pair_class", "cohesion", "variety", "pair_role")
# In the order of their constants.
PLACE_COLUMNS = ("gap", "style", *MATCH_COLUMNS, *WORD_LIST_COLUMNS, *PAIR_COLUMNS)
# Other models give these.
ANNOTATION_COLUMNS = ("segment", "segment_place", "pos", "concept", "chunk")


@dataclass(frozen=True)
class Template:
    """One or more columns, each at a place. Their values together are one feature.

    `aligned` templates that differ only by a shift put the same values in neighbouring slots, so
    that one fetch from memory serves a pair of words at every offset.
    """

    name: str
    parts: tuple[tuple[str, str], ...]
    aligned: bool = False

    @classmethod
    def parse(cls, text: str, columns: Collection[str], places: Sequence[str]) -> "Template":
        parts = []
        for part in text.split():
            column, _, place = part.partition("@")
            place = place.removeprefix("+") or ("0" if "0" in places else places[0])
            for name, choices in ((column, columns), (place, places)):
                if name not in choices:
                    advice = suggestion(name, choices)
                    raise RulenerError(f"the feature `{text}` has an unknown `{name}`. {advice}")
            parts.append((column, place))
        of_word = len(parts) == 1 and parts[0][0] in WORD_COLUMNS
        return cls(text, tuple(parts), "0" in places and not of_word)

    def factors(self) -> list[int]:
        """A feature's hash is the first of these, plus each value times the next."""
        if self.aligned:
            shift = int(self.parts[0][1])
            shape = " ".join(f"{column}@{int(place) - shift}" for column, place in self.parts)
            base, *factors = (seed(f"{shape}/{index}") for index in range(len(self.parts) + 1))
            return [(base + shift * _ONE_SLOT) % 2**64, *factors]
        # Trigrams share their weights, wherever in the word they stand.
        name = "trigram" if self.name[:-1] == "trigram" else self.name
        return [seed(f"{name}/{index}") for index in range(len(self.parts) + 1)]

    @property
    def word_offset(self) -> int | None:
        """The place of the one word on which it depends, if that is all."""
        offsets = {int(place) for _, place in self.parts}
        of_word = len(offsets) == 1 and all(name in WORD_COLUMNS for name, _ in self.parts)
        return offsets.pop() if of_word else None


def stored_templates(stored: list[Any]) -> list[Template]:
    return [Template(name, tuple(map(tuple, parts)), *rest) for name, parts, *rest in stored]


@dataclass
class TemplateArrays:
    """Template t has the parts `bounds[t]:bounds[t + 1]`. `places` index a row of values."""

    bounds: NDArray
    bases: NDArray
    places: NDArray
    factors: NDArray

    @classmethod
    def of(cls, templates: Sequence[Template], places: Iterable[int]) -> "TemplateArrays":
        factors = [template.factors() for template in templates]
        return cls(
            np.cumsum([0, *(len(each.parts) for each in templates)], dtype=np.int32),
            np.array([own[0] for own in factors], np.uint64),
            np.array(list(places), np.int32),
            np.array([factor for own in factors for factor in own[1:]], np.uint64),
        )


class Layout:
    """Word types have a row of `word_columns`, and tokens one of `token_columns`.

    Templates of a single word are summed once for each type, in a group for each of `offsets`.
    The rest are `mixed`. Training, which needs each token's own features, makes them all mixed.
    `extra` columns are for the scorer.
    """

    def __init__(
        self, templates: Sequence[Template], extra: Iterable[str] = (), by_word: bool = True
    ) -> None:
        groups: dict[int | None, list[Template]] = {None: []}
        for template in templates:
            groups.setdefault(template.word_offset if by_word else None, []).append(template)
        mixed, extra = groups.pop(None), list(extra)
        parts = [part for template in templates for part in template.parts]
        if any(place not in OFFSETS for _, place in parts) or len(templates) > MOST_TEMPLATES:
            raise ValueError("a feature is out of reach, or there are too many")
        self.padding = max([1, *(abs(int(place)) for _, place in parts)])
        # What is read for every token comes first, so that it lies close together.
        used = dict.fromkeys(
            [*(n for each in mixed for n, _ in each.parts), *extra, *(n for n, _ in parts)]
        )
        if unknown := used.keys() - {*WORD_COLUMNS, *PLACE_COLUMNS, *ANNOTATION_COLUMNS}:
            raise ValueError(f"there is no column `{unknown.pop()}`")
        self.word_columns = [name for name in used if name in WORD_COLUMNS]
        self.token_columns = [name for name in used if name not in WORD_COLUMNS]
        self.token_columns += dict.fromkeys(
            name for template in mixed for name, _ in template.parts if name in WORD_COLUMNS
        )
        # One more column takes the values that no template reads.
        self.width = len(self.token_columns) + 1
        self.mixed = TemplateArrays.of(
            mixed,
            (
                int(place) * self.width + self.token_columns.index(name)
                for template in mixed
                for name, place in template.parts
            ),
        )
        self.offsets = np.array(list(groups), np.int32)
        self.group_bounds = np.cumsum([0, *map(len, groups.values())], dtype=np.int32)
        single = [template for group in groups.values() for template in group]
        places = (self.word_columns.index(name) for each in single for name, _ in each.parts)
        self.single = TemplateArrays.of(single, places)

    def column(self, name: str) -> int:
        """As `Features.value` takes it."""
        if name in WORD_COLUMNS:
            return -1 - self.word_columns.index(name)
        return self.token_columns.index(name)

    def uses(self, names: Iterable[str]) -> list[str]:
        return [name for name in names if name in self.token_columns]
