"""Labels that are only another way to write one that the pack has."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Sequence
from difflib import get_close_matches

from rulener.document import Document, Entity
from rulener.errors import RulenerError

# Corpora write these in full, or cut them short.
_WORDS = (
    ("persons", "people", "psn"),
    ("locations", "places", "gpe"),
    ("organizations", "organisations"),
    ("dates",),
    ("times",),
    ("money",),
    ("pct", "percentages"),
)
_SHORTEST = 3
_ALIKE = 0.85
_FEWEST, _MOSTLY = 8, 0.75


def other_spelling(label: str, known: Collection[str]) -> str | None:
    """The known label that an unknown one probably means, as PERS does PER."""
    by_case = {name.casefold(): name for name in known}
    if (folded := label.casefold()) in by_case:
        return None
    same = [name for name in by_case if _meaning(name) and _meaning(name) == _meaning(folded)]
    # Short labels and numbered ones differ by one letter on purpose.
    if len(folded) > _SHORTEST and not folded[-1].isdecimal():
        same += get_close_matches(folded, by_case, 1, _ALIKE)
    return by_case[same[0]] if same else None


def found_as(sentences: Sequence[Document], found: Sequence[list[Entity]]) -> dict[str, str]:
    """The labels whose names the pack mostly finds already, under one that the corpus lacks."""
    guesses: dict[str, Counter[str]] = defaultdict(Counter)
    for sentence, own in zip(sentences, found, strict=True):
        # A corpus may keep a name's clitic, so only the ends are compared.
        by_end = {each.end: each.label for each in own}
        for entity in sentence.entities:
            guesses[entity.label][by_end.get(entity.end, "")] += 1
    return {
        label: name
        for label, counts in guesses.items()
        for name, count in counts.most_common(1)
        if name and name not in guesses and count >= max(_FEWEST, _MOSTLY * counts.total())
    }


def refuse_other_spellings(meant: Mapping[str, str]) -> None:
    if meant:
        pairs = ", ".join(f"`{label}` like `{name}`" for label, name in meant.items())
        merged = ",".join(f"{label}={name}" for label, name in meant.items())
        apart = ",".join(f"{label}={label}" for label in meant)
        raise RulenerError(
            f"The corpus has labels that look like the pack's: {pairs}. Give --map {merged} to "
            f"join them, or --map {apart} to keep them apart."
        )


def _meaning(label: str) -> tuple[str, ...] | None:
    fits = (words for words in _WORDS if any(word.startswith(label) for word in words))
    return next(fits, None) if len(label) >= _SHORTEST else None
