"""Labels as small numbers."""

from collections.abc import Iterable

EVERY_LABEL = 0


class Labels:
    """Letter case makes no new label: `loc` is LOC. The first spelling seen is the one kept."""

    def __init__(self, known: Iterable[str] = ()) -> None:
        self.names = ["*"]
        self._numbers = {"*": EVERY_LABEL}
        for name in known:
            self.number(name)

    def __contains__(self, name: str) -> bool:
        return name.casefold() in self._numbers

    def __len__(self) -> int:
        return len(self.names)

    def number(self, name: str) -> int:
        if name not in self:
            self._numbers[name.casefold()] = len(self.names)
            self.names.append(name)
        return self._numbers[name.casefold()]
