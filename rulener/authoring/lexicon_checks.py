"""Lexicon entries that will not behave as their author expects."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

from rulener.authoring.findings import NOTE, WARNING, Finding
from rulener.authoring.run import place, short_path
from rulener.engine import Engine
from rulener.files import read_table
from rulener.lexicon.compiled import Lexicon
from rulener.lexicon.constants import ACCEPT, BLOCK, COMMON, CUT, DOUBTS, ENTRY, FOLDED
from rulener.lexicon.entries import COLUMNS, Entry, read_entries
from rulener.text.passages import batches

# Only a word this short is likely to be another word under another spelling.
_SHORT_WORD = 6
_HOLDERS_TRIED = 3
# Of all the uses that the word list counts.
_COMMON_SHARE = 3e-6


class LexiconChecker:
    def __init__(self, engine: Engine) -> None:
        self._engine, self._stages = engine, engine.stages
        self._spellings: dict[str, list[str]] = defaultdict(list)
        for letter, folded in engine.pack.settings.fold.variants.items():
            self._spellings[folded].append(letter)
        self._seen: dict[str, list[tuple[Entry, Lexicon, int]]] = defaultdict(list)
        self.entries = 0

    def __call__(self, lexicons: list[Lexicon]) -> Iterator[Finding]:
        for lexicon in lexicons:
            yield from self._check(lexicon)

    def _check(self, lexicon: Lexicon) -> Iterator[Finding]:
        file = lexicon.file
        read = read_entries(file.path, file.label, None if file.built_in else self._encoding)
        entries = list(read.rows_of)
        self.entries += len(read.rows)
        folded = self._stages.alphabet.fold_all([entry.name for entry in entries])
        for entry, key, line in zip(entries, folded, lexicon.lines.tolist(), strict=True):
            if not key.strip():
                message = f"`{entry.name}` has no letters, so it can never match."
                yield Finding.at(WARNING, message, file.path, line)
            elif entry.label and not file.built_in:
                yield from self._conflicts(entry, key, lexicon, line)
        if lexicon.labels:
            yield from self._ambiguous(lexicon, entries, folded)

    @property
    def _encoding(self) -> str | None:
        return self._stages.options.encoding

    def _conflicts(self, entry: Entry, key: str, lexicon: Lexicon, line: int) -> Iterator[Finding]:
        """Two rows for one name, of which only one can have its way."""
        for other, home, at in self._seen[key]:
            same_label = other.label.casefold() == entry.label.casefold()
            if (other.exact and entry.exact) and other.name != entry.name:
                continue
            if (other.action == BLOCK) != (entry.action == BLOCK):
                if not same_label and "*" not in (other.label, entry.label):
                    continue
                advice = "The block wins. Remove one of them."
            elif same_label or BLOCK in (other.action, entry.action):
                continue
            elif other.priority == entry.priority and "propose" not in map(_verb, (other, entry)):
                advice = "One always wins. Remove one, or give both the action `propose`."
            else:
                continue
            where = place(short_path(home.file.path), at)
            message = f"`{entry.name}` is {_role(entry)} here and {_role(other)} at {where}."
            yield Finding.at(WARNING, f"{message} {advice}", lexicon.file.path, line)
            break
        self._seen[key].append((entry, lexicon, line))

    def _ambiguous(
        self, lexicon: Lexicon, entries: list[Entry], folded: list[str]
    ) -> Iterator[Finding]:
        """Each name goes through the scanner as a text, and so do its near spellings."""
        # The built-in lexicons are long, and the model has learnt where to doubt them.
        holders = {} if lexicon.file.built_in or not entries else self._holders(set(folded))
        probes = [
            (number, text, doubt)
            for number, (entry, key) in enumerate(zip(entries, folded, strict=True))
            if entry.label and entry.action not in (ACCEPT, BLOCK)
            for text, doubt in (
                (entry.name, COMMON),
                *((text, FOLDED) for text in self._respelt(key)),
                *((text, CUT) for text in holders.get(key, ())),
            )
        ]
        scanner, done = self._stages.scanner, 0
        senses, own = scanner.gazetteer.senses, scanner.lexicons.index(lexicon)
        doubts: dict[tuple[int, int], str] = {}
        for batch in batches(text for _, text, _ in probes):
            scan = scanner(batch.texts)
            letters, matches = scan.tokens.letters, scan.matches
            matches = matches[(matches.source == own) & (matches.doubt > 0)]
            text = letters.text_of(matches.start)
            found = text, senses[matches.sense, ENTRY], matches.doubt
            for at, matched, doubt in zip(*(column.tolist() for column in found), strict=True):
                number, probe, sought = probes[done + at]
                if matched == number and doubt == sought:
                    doubts.setdefault((number, doubt), probe)
            done += len(batch.texts)
        for (number, doubt), probe in sorted(doubts.items()):
            message = self._describe(entries[number], doubt, probe)
            yield Finding.at(NOTE, message, lexicon.file.path, int(lexicon.lines[number]))

    def _holders(self, names: set[str]) -> dict[str, list[str]]:
        """For each name, the commonest words of the pack's word list that hold it."""
        holders: dict[str, list[str]] = defaultdict(list)
        for word, folded in self._known_words:
            for start, end in combinations(range(len(folded) + 1), 2):
                name = folded[start:end]
                if name in names and name != folded and len(holders[name]) < _HOLDERS_TRIED:
                    holders[name].append(word)
        return holders

    @cached_property
    def _known_words(self) -> list[tuple[str, str]]:
        paths = self._engine.pack.word_lists()
        words = [row[0] for path in paths for row in read_table(path, COLUMNS).rows]
        letters, listed = (
            self._stages.alphabet.letters(words, False),
            self._stages.scanner.word_list,
        )
        rows = listed.rows(letters.hash(letters.bounds[:-1], letters.bounds[1:]))
        frequent = listed.count[rows] > _COMMON_SHARE * listed.total
        common = (frequent & (listed.names_tag[listed.tag[rows]] == 0)).nonzero()[0]
        common = common[(-listed.count[rows[common]]).argsort(kind="stable")].tolist()
        bounds = letters.bounds.tolist()
        return [(words[n], letters.folded[bounds[n] : bounds[n + 1]]) for n in common]

    def _respelt(self, folded: str) -> Iterator[str]:
        if len(folded) <= _SHORT_WORD and " " not in folded:
            yield folded
            for at, letter in enumerate(folded):
                for other in self._spellings.get(letter, ()):
                    yield folded[:at] + other + folded[at + 1 :]

    def _describe(self, entry: Entry, doubt: int, probe: str) -> str:
        judged = self._stages.modelled[self._stages.labels.number(entry.label)]
        if doubt != COMMON:
            how = "folds like" if doubt == FOLDED else "lies inside"
            fate = "the model decides" if judged else "it is not matched"
            return f"`{entry.name}` is ambiguous: it {how} the word `{probe}`, where {fate}."
        fate = (
            "The model decides each time; the action `accept` would always mark it."
            if judged
            else "It is marked wherever it stands."
        )
        return f"`{entry.name}` is ambiguous: {DOUBTS[doubt]}. {fate}"


def _verb(entry: Entry) -> str:
    return ("accept", "accept", "propose", "block")[entry.action]


def _role(entry: Entry) -> str:
    return "blocked" if entry.action == BLOCK else entry.label
