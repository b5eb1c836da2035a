"""The typed definition of `pack.yaml`."""

from typing import Annotated, Literal

from msgspec import Meta, Struct, field

FORMAT = 1

Share = Annotated[float, Meta(ge=0, le=1)]
Count = Annotated[int, Meta(ge=1)]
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
    closers: str = ""
    number_marks: str = ""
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


class Inflection(Struct, forbid_unknown_fields=True):
    """An `ending` that a name in the user's lexicons may take, if the regex `of` fits all of it."""

    ending: Word
    of: str


class NameSettings(Struct, forbid_unknown_fields=True):
    """How long names are, in letters."""

    short: int = 0
    shortest_echo: Count = 1
    given_name: Count = 1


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
    beam: Annotated[float, Meta(ge=2, le=30)] = 7
    local: Share = 0.0
    silver_epochs: Annotated[int, Meta(ge=0)] = 1
    silver_share: Share = 0.1


class ScorerSettings(Struct, forbid_unknown_fields=True):
    kind: Literal["maxent", "adaboost", "none"] = "maxent"
    features: list[str] = []
    folds: Annotated[int, Meta(ge=2, le=20)] = 4
    folds_used: Count = 20
    cutoff: Count = 2
    strength: Annotated[float, Meta(gt=0)] = 0.1
    floor: Annotated[float, Meta(gt=0, lt=1)] = 0.008
    ceiling: Share = 0.99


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
    inflections: list[Inflection] = []
    names: NameSettings = field(default_factory=NameSettings)
    punctuation: str = "PUNCT"
    no_clitics_after: list[str] = []
    commonest_clitics: list[str] = []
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
