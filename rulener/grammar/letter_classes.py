"""Letters that the steps' regexes cannot tell apart.

Two words whose letters fall into the same classes get the same verdict, so a regex runs once for
each such shape and not for each word. A letter that no part of a regex matches rules it out.
"""

from dataclasses import dataclass

import numpy as np
import regex
from numpy.typing import NDArray

from rulener.files.array_file import ArrayFile
from rulener.files.cache import cached
from rulener.grammar.constants import UNSCREENED
from rulener.grammar.steps import TokenRegex
from rulener.text.letters import to_text

_LETTERS = 0x10000
_MOST_REGEXES, _MOST_ATOMS = 200, 100
# A pattern of nothing but groups, repeats and atoms, each of which matches one letter.
_PLAIN = regex.compile(
    r"(?:\(\?(?::|P?<\w+>|<?[=!])|\((?![?*])|[)|*+?^$]|\{\d*,?\d*\}"
    r"|(?<atom>\\[pP]\{[^}]*\}|\\[dDwWsS]|\\\W|\[\^?\]?(?:\\.|[^\]\[\\])*+\]|[^\\\[({]))*+"
)


@dataclass
class LetterClasses:
    """`of_letter` covers the basic plane. `screens` has a bit for each regex that a class suits.

    `shapes` has a row for each plain regex, with its own number for each class, or 0 where it
    matches no such letter. `rows` says which row a regex has, or -1.
    """

    of_letter: NDArray
    screens: NDArray
    shapes: NDArray
    rows: NDArray

    @classmethod
    def of(cls, tests: list[TokenRegex]) -> "LetterClasses":
        def opened(file: ArrayFile) -> "LetterClasses":
            classes = cls(**file.arrays)
            file.require("of_letter", np.int32, (_LETTERS,))
            file.require("rows", np.int32, (len(tests),))
            file.require("shapes", np.int32, (len(classes.shapes), len(classes.screens)))
            file.require_indexes(classes.of_letter, len(classes.screens))
            file.require_indexes(classes.rows + 1, len(classes.shapes) + 1)
            return classes

        if not tests:
            return opened(_classify(tests))
        described = [(test.pattern.pattern, test.pattern.flags, test.exact) for test in tests]
        inputs = [b"letter classes 1", ascii((regex.__version__, described)).encode()]
        return cached(lambda: inputs, lambda: _classify(tests), opened)

    def screen(self, number: int) -> int:
        return min(self.rows[number], UNSCREENED) if self.rows[number] >= 0 else UNSCREENED


def _classify(tests: list[TokenRegex]) -> ArrayFile:
    alphabet = to_text(np.arange(_LETTERS)) if tests else ""
    members: dict[tuple[str, int], NDArray] = {}
    rows = np.full(len(tests), -1, np.int32)
    atoms_of: list[tuple[TokenRegex, list[tuple[str, int]]]] = []
    for number, test in enumerate(tests[:_MOST_REGEXES]):
        plain = _PLAIN.fullmatch(test.pattern.pattern)
        atoms = {(atom, test.pattern.flags) for atom in plain.captures("atom")} if plain else set()
        if 0 < len(atoms) <= _MOST_ATOMS:
            rows[number] = len(atoms_of)
            atoms_of.append((test, sorted(atoms)))
            members |= {atom: _members(*atom, alphabet) for atom in atoms - members.keys()}
    of_letter = _partition(list(members.values()), _LETTERS)
    examples = np.unique(of_letter, return_index=True)[1]
    shapes = np.zeros((len(atoms_of), len(examples)), np.int32)
    screens = np.full(len(examples), 1 << UNSCREENED, np.uint64)
    for row, (test, own) in enumerate(atoms_of):
        matches = [members[atom][examples] for atom in own]
        shapes[row] = (_partition(matches, len(examples)) + 1) * np.any(matches, axis=0)
        # Screens are of folded letters, which say nothing to an exact regex.
        screens[(shapes[row] > 0) | test.exact] |= np.uint64(1 << min(row, UNSCREENED))
    arrays = {"of_letter": of_letter, "screens": screens, "shapes": shapes, "rows": rows}
    return ArrayFile({}, arrays)


def _members(atom: str, flags: int, alphabet: str) -> NDArray:
    members = np.zeros(_LETTERS, bool)
    for run in regex.finditer(f"{atom}+", alphabet, flags):
        members[run.start() : run.end()] = True
    return members


def _partition(sets: list[NDArray], size: int) -> NDArray:
    """A number for each item, the same for those that lie in the same sets."""
    numbers = np.zeros(size, np.intp)
    for members in sets:
        numbers = 2 * numbers + members
        numbers = ((np.bincount(numbers) > 0).cumsum() - 1)[numbers]
    return numbers.astype(np.int32)
