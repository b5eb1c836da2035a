"""`linking.yaml`: what one language needs for headwords, short forms, pages and sorting."""

from collections.abc import Iterable, Iterator
from typing import Literal

import msgspec
import regex
from msgspec import Struct

from rulener.files.yaml_file import Place, load_yaml
from rulener.pack import Pack


class Rewrite(Struct, forbid_unknown_fields=True):
    labels: list[str]
    find: str
    write: str


class ShortForm(Struct, forbid_unknown_fields=True):
    """`find` is searched for in a long name, and each of its groups is a short form."""

    labels: list[str]
    find: str


class PageMark(Struct, forbid_unknown_fields=True):
    """`find` has a group `page`, and may have a group `volume`."""

    find: str
    stands: Literal["before", "after"] = "before"


class LinkingSettings(Struct, forbid_unknown_fields=True):
    format: int = 1
    page_marks: list[PageMark] = []
    rewrites: list[Rewrite] = []
    short_forms: list[ShortForm] = []
    abbreviations: list[ShortForm] = []
    glosses: list[str] = []
    people: list[str] = []
    child_of: list[str] = []
    parent_of: list[str] = []
    openers: list[str] = []
    closers: list[str] = []
    articles: list[str] = []
    that_is: list[str] = []
    conjunctions: list[str] = []
    transmits: list[str] = []
    unsorted: list[str] = []
    alphabet: list[str] = []
    surname_readings: list[str] = []


def load_settings(pack: Pack) -> LinkingSettings:
    """Each list of a pack's file adds to the inherited one."""
    merged = LinkingSettings()
    for path in pack.find_all("linking.yaml"):
        file = load_yaml(path, LinkingSettings)
        for place, pattern in _patterns(file.data):
            try:
                groups = regex.compile(pattern).groupindex
            except regex.error as error:
                message = f"`{pattern}` is not a regular expression: {error}."
                raise file.error(place, message) from None
            if place[0] == "page_marks" and "page" not in groups:
                raise file.error(place, "put the page's number in a group: (?<page>\\d+).")
        for number, rewrite in enumerate(file.data.rewrites):
            try:
                # With an empty alternative it matches, and so reads the replacement.
                regex.sub(f"|{rewrite.find}", rewrite.write, "")
            except (regex.error, IndexError) as error:
                raise file.error(("rewrites", number), f"cannot write that: {error}.") from None
        for key, items in msgspec.structs.asdict(file.data).items():
            if key != "format":
                getattr(merged, key).extend(items)
    return merged


def any_of(patterns: Iterable[str]) -> regex.Pattern[str]:
    """One pattern for all. In a branch reset, each keeps the numbers of its own groups."""
    alternatives = "|".join(f"(?:{each})" for each in patterns)
    return regex.compile(f"(?|{alternatives})" if alternatives else r"\A(?!)")


def _patterns(settings: LinkingSettings) -> Iterator[tuple[Place, str]]:
    for key in ("page_marks", "rewrites", "short_forms", "abbreviations", "glosses", "unsorted"):
        for number, item in enumerate(getattr(settings, key)):
            yield (key, number), item if isinstance(item, str) else item.find
