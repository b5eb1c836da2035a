"""Labels that are only another way to write one that the pack has."""

from collections.abc import Collection, Iterable
from difflib import get_close_matches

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


def refuse_other_spellings(labels: Iterable[str], known: Collection[str]) -> None:
    if meant := {label: name for label in labels if (name := other_spelling(label, known))}:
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
