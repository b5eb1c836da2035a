"""The keys of `pack.yaml` that say how text is folded and cut."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

Letter = Annotated[str, Meta(min_length=1, max_length=1)]
Word = Annotated[str, Meta(min_length=1)]


class FoldSettings(Struct, forbid_unknown_fields=True):
    marks: str = ""
    letters: dict[Letter, Letter] = {}
    variants: dict[Letter, Letter] = {}
    variant_files: list[str] = []
    case: bool = False
    ignore: list[str] = []
    breaks: list[str] = []


class TokenSettings(Struct, forbid_unknown_fields=True):
    characters: str = ""
    spaces_count: bool = True
    sentence_ends: str = ".!?؟。"
    abbreviations: list[Word] = []
    equivalents: list[list[Annotated[str, Meta(min_length=2)]]] = []
    joins: list[Word] = []
    suffixes: list[Word] = []
    prefixes: list[Word] = []
    compounds: bool = False


class Clitic(Struct, forbid_unknown_fields=True):
    """Forms that attach `before` or `after` a word.

    `stem` limits them to words with those letters at the joint, which may be `written`
    otherwise. A cut is plausible when the whole is at most `share` times as frequent as the stem.
    Without `trim`, it is only ever made for a lexicon entry or a rule that ends there.
    A word that is also known with one of the endings in `unless_takes` is a word of its own.
    """

    before: list[Word] = []
    after: list[Word] = []
    stem: str = ""
    written: str | None = None
    share: float = 1.0
    trim: bool = True
    unless_takes: list[Word] = []
    use: Literal["names", "words", "both"] = "both"
