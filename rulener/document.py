"""What the engine returns, and what labelled corpora are read into.

Offsets count code points of the text as given, end exclusive.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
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
