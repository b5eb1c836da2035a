"""What `check` reports."""

from dataclasses import dataclass, field
from pathlib import Path

from rulener.authoring.run import place, short_path

ERROR, WARNING, NOTE = "error", "warning", "note"


@dataclass(frozen=True)
class Finding:
    """`level` is `error`, `warning` or `note`. Only an error fails a check."""

    level: str
    message: str
    path: str | None = None
    line: int | None = None

    @classmethod
    def at(cls, level: str, message: str, path: Path, line: int | None = None) -> "Finding":
        return cls(level, message, short_path(path), line)

    def __str__(self) -> str:
        return ": ".join(filter(None, (place(self.path, self.line), self.level, self.message)))


@dataclass
class Example:
    """One of a rule's examples, with what the rule did find in it."""

    rule: str
    path: str
    line: int
    text: str
    wanted: list[str]
    found: list[str]
    passed: bool


@dataclass
class RuleUse:
    """A rule on a corpus. `correct` counts the hits that the gold labels agree with, if any."""

    rule: str
    label: str
    action: str
    path: str
    line: int
    hits: int = 0
    won: int = 0
    correct: int | None = None

    @property
    def precision(self) -> float | None:
        return self.correct / self.hits if self.hits and self.correct is not None else None


@dataclass
class Report:
    findings: list[Finding] = field(default_factory=list)
    examples: list[Example] = field(default_factory=list)
    uses: list[RuleUse] = field(default_factory=list)
    rules: int = 0
    entries: int = 0

    @property
    def ok(self) -> bool:
        return not self.count(ERROR)

    def count(self, level: str) -> int:
        return sum(finding.level == level for finding in self.findings)
