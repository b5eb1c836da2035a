"""The typed definition of `pack.yaml`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

from rulener.text.settings import Clitic, FoldSettings, TokenSettings

FORMAT = 1

Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=1)]


class WordListSettings(Struct, forbid_unknown_fields=True):
    files: list[str] = []
    name_tags: list[str] = []


class ChainSettings(Struct, forbid_unknown_fields=True):
    """How one CRF is trained. A trained model carries its own copy of the features."""

    features: list[str] = []
    epochs: Count = 10
    rate: float = 0.1
    decay: float = 0.001
    dropout: Annotated[float, Meta(ge=0, lt=1)] = 0.1
    word_dropout: Share = 0.2
    list_dropout: Share = 0.0
    cutoff: Count = 1
    most_features: Count = 400_000


class ScorerSettings(Struct, forbid_unknown_fields=True):
    kind: Literal["maxent", "adaboost", "none"] = "maxent"
    features: list[str] = []
    folds: Annotated[int, Meta(ge=2, le=20)] = 4
    folds_used: Count = 20
    cutoff: Count = 2
    strength: Annotated[float, Meta(gt=0)] = 0.1


class Window(Struct, forbid_unknown_fields=True):
    """Proposes every run of `shortest` to `longest` words that holds a cue."""

    label: str
    cues: list[str]
    shortest: Count = 1
    longest: Annotated[int, Meta(ge=1, le=12)] = 7


class PackSettings(Struct, forbid_unknown_fields=True):
    format: int = FORMAT
    extends: str | None = None
    description: str = ""
    labels: list[str] = []
    fold: FoldSettings = field(default_factory=FoldSettings)
    tokens: TokenSettings = field(default_factory=TokenSettings)
    clitics: list[Clitic] = []
    no_clitics_after: list[str] = []
    words: WordListSettings = field(default_factory=WordListSettings)
    lexicons: dict[str, str] = {}
    disable: list[str] = []
    min_score: Share = 0.45
    parts: dict[str, list[str]] = {}
    windows: list[Window] = []
    chunks: dict[str, str] = {}
    concepts: dict[str, str] = {}
    tagger: ChainSettings = field(default_factory=ChainSettings)
    segmenter: ChainSettings = field(default_factory=ChainSettings)
    pos: ChainSettings = field(default_factory=ChainSettings)
    scorer: ScorerSettings = field(default_factory=ScorerSettings)
