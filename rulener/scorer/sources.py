"""Where candidates come from."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np

from rulener.arrays import seed
from rulener.files.corrections import Correction
from rulener.grammar.rule import Rule
from rulener.lexicon.compiled import Lexicon
from rulener.lexicon.entries import ACTIONS
from rulener.scorer import constants as c


@dataclass(frozen=True)
class Source:
    name: str
    kind: int
    depth: int = 0
    path: Path | None = None
    lexicon: Lexicon | None = None
    rule: Rule | None = None
    correction: Correction | None = None

    @property
    def built_in(self) -> bool:
        written = self.rule or self.lexicon
        return written is not None and written.file.built_in

    @property
    def id(self) -> str | None:
        return (self.rule and self.rule.spec.id) or (self.correction and self.correction.id) or None

    def row(self) -> tuple[int, ...]:
        own = (self.kind, self.depth, self.built_in)
        if not (rule := self.rule):
            return *own, 0, 0, 0, 0, 0
        action, spec = ACTIONS.index(rule.spec.action), rule.spec
        return *own, rule.label, action, spec.priority, rule.pattern.has_captures, bool(spec.value)


class Sources:
    """Lexicons first, then rules, the three statistical sources, and each correction."""

    def __init__(
        self, lexicons: list[Lexicon], rules: list[Rule], corrections: list[tuple[Path, Correction]]
    ) -> None:
        self.all = [
            *(
                Source(f"lexicon:{x.name}", c.FROM_LEXICON, x.file.depth, x.file.path, lexicon=x)
                for x in lexicons
            ),
            *(Source(f"rule:{x.name}", c.FROM_RULE, x.file.depth, x.path, rule=x) for x in rules),
            Source("tagger", c.FROM_TAGGER),
            Source("window", c.FROM_WINDOW),
            Source("document", c.FROM_DOCUMENT),
            *(
                Source("correction", c.FROM_CORRECTION, 0, path, correction=x)
                for path, x in corrections
            ),
        ]
        self.first_rule, self.tagger = len(lexicons), len(lexicons) + len(rules)
        self.window, self.document, self.first_correction = range(self.tagger + 1, self.tagger + 4)
        self.names = [source.name for source in self.all]
        self.table = np.array([source.row() for source in self.all], np.int32)
        self.depths = self.table[:, c.DEPTH]
        known = (f"lexicon:{x.lexicon.feature}" if x.lexicon else x.name for x in self.all)
        self.seeds = np.array([seed(name) for name in known], np.uint64)
