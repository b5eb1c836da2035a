"""What the engine returns, and what labelled corpora are read into.

Offsets count code points of the text as given, end exclusive.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import date
from typing import Any


@dataclass(slots=True)
class Span:
    start: int
    end: int
    text: str


@dataclass(slots=True)
class Token(Span):
    """A word or a clitic. `features` holds CoNLL-U features, such as `Ezafe=Yes`."""

    pos: str = ""
    features: str = ""
    concept: str = ""
    clitic: bool = False


@dataclass(slots=True)
class Chunk(Span):
    """A base phrase, such as an `NP`, with the index of its head in the document's tokens."""

    label: str
    head: int


@dataclass(slots=True)
class Entity(Span):
    label: str
    score: float = 1.0
    source: str = ""
    id: str | None = None
    entries: list[dict[str, str]] = field(default_factory=list)
    value: dict[str, Any] | None = None
    parts: list["Entity"] = field(default_factory=list)
    name: str = ""
    page: str | None = None
    within: list[dict[str, str]] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        """Every field as plain values, with the parts as dictionaries too."""
        record = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return record | {"parts": [part.to_dict() for part in self.parts]}


@dataclass(slots=True)
class Analysis:
    """The layers of a text other than its entities."""

    sentences: list[Span] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    chunks: list[Chunk] = field(default_factory=list)


@dataclass
class Document:
    """A text with its entities. `fields` holds the other columns of the record it came from."""

    text: str
    entities: list[Entity] = field(default_factory=list)
    id: str | None = None
    fields: dict[str, Any] = field(default_factory=dict)
    chains: list[list[Span]] | None = None
    # The layers themselves, or the function that builds them on first use.
    layers: Analysis | Callable[[str], Analysis] = field(
        default_factory=Analysis, repr=False, compare=False
    )
    # The day from which this text's relative dates count, if not the engine's.
    reference_date: date | str | None = None
    # Where each page begins, with its name, if the text itself has no page marks.
    pages: Sequence[tuple[int, str | None]] = ()
    # The file with markup that the text was read from, for a writer that gives it back.
    markup: Any = field(default=None, repr=False, compare=False)

    @property
    def analysis(self) -> Analysis:
        if not isinstance(self.layers, Analysis):
            self.layers = self.layers(self.text)
        return self.layers

    @property
    def sentences(self) -> list[Span]:
        return self.analysis.sentences

    @property
    def tokens(self) -> list[Token]:
        return self.analysis.tokens

    @property
    def chunks(self) -> list[Chunk]:
        return self.analysis.chunks

    def _repr_html_(self) -> str:
        """How a notebook shows the document."""
        from rulener.formats.html import fragment

        return fragment(self)
