"""Chains of transmission: the narrators that the engine found, joined by the terms between them.

The terms are the matches of the pack's `isnad.yaml`, a grammar that `match` does not load.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from itertools import tee
from typing import TYPE_CHECKING

import regex

import rulener
from rulener.document import Document, Entity
from rulener.errors import RulenerError
from rulener.reports.passages import Passages

if TYPE_CHECKING:
    from rulener import Engine

HEARD, FROM, REPORTED = "HEARD", "FROM", "REPORTED"
AND, THAT_IS, ASIDE = "AND", "THAT_IS", "ASIDE"
FATHER, RELATIVE, NEW_CHAIN = "FATHER", "RELATIVE", "NEW_CHAIN"
_TERMS = {HEARD, FROM, REPORTED, AND, THAT_IS, ASIDE, FATHER, RELATIVE, NEW_CHAIN}
_LETTER = regex.compile(r"\p{L}")
_LONGEST_GAP = 60
# Narrators side by side, each of whom heard from all of the next tier.
Chain = list[list[Entity]]


class Isnads:
    def __init__(self, engine: "Engine") -> None:
        if not (grammars := engine.pack.find_all("isnad.yaml")):
            message = f"The pack `{engine.pack.name}` has no isnad.yaml. Use arabic-classical."
            raise RulenerError(message)
        self._terms = rulener.load(engine.pack.folder, grammars=grammars)
        self._linker, self._passages = engine.linker, Passages(engine.pack)

    def read(self, documents: Iterable[Document]) -> Iterator[tuple[Document, list[Chain]]]:
        documents, again = tee(documents)
        marked = self._terms.pipe(document.text for document in again)
        for document, terms in zip(documents, marked, strict=True):
            if document.entities and not document.entities[0].name:
                self._linker.link(document)
            runs = self._runs(document, terms.entities)
            yield document, [chain for run in runs for chain in self._chains(run) if len(chain) > 1]

    def _runs(self, document: Document, terms: list[Entity]) -> Iterator[list[Entity]]:
        """Narrators and terms with no other word between them, within a paragraph."""
        people, text = self._linker.settings.people, document.text
        items = [entity for entity in document.entities if entity.label in people]
        items += [entity for entity in terms if entity.label in _TERMS]
        items.sort(key=lambda entity: (entity.start, -entity.end))
        ends, plain = self._passages.paragraph_ends(text), self._linker.headwords.plain
        run: list[Entity] = []
        for item in items:
            if run and item.end <= run[-1].end:
                continue
            end = run[-1].end if run else item.start
            gap = text[end : item.start]
            apart = len(gap) > _LONGEST_GAP or bisect_left(ends, end) != bisect_left(
                ends, item.start
            )
            words = "" if apart or gap.isspace() else "".join(_LETTER.findall(plain(gap)))
            if words in self._linker.settings.conjunctions:
                # A clitic is no match of its own.
                run.append(Entity(end, item.start, gap, AND))
            elif apart or words:
                yield run
                run = []
            run.append(item)
        yield run

    def _chains(self, run: list[Entity]) -> Iterator[Chain]:
        chain: Chain = []
        between: set[str] = set()
        # Without one of the formal terms, "A said from B" may be a story about them.
        formal = False
        for item in run:
            if item.label in _TERMS and item.label not in (FATHER, RELATIVE):
                between.add(item.label)
                formal |= item.label == HEARD or (item.label == FROM and len(chain) > 1)
                formal |= item.label == FROM and not chain
                continue
            linked = chain and NEW_CHAIN not in between
            if item.label in (FATHER, RELATIVE):
                if not linked or len(chain[-1]) > 1:
                    between = {NEW_CHAIN}
                    continue
                item = self._relative(item, chain)
            if linked and not between and chain[-1][-1].source in (FATHER, RELATIVE):
                chain[-1][-1] = item
            elif linked and between == {THAT_IS}:
                chain[-1][-1] = self._glossed(chain[-1][-1], item)
            elif linked and between & {HEARD, FROM, REPORTED} and AND not in between:
                chain.append([item])
            elif linked and between - {ASIDE} == {AND}:
                chain[-1].append(item)
            else:
                if formal:
                    yield chain
                chain, formal = [[item]], bool(between & {HEARD, FROM})
            between = set()
        if formal:
            yield chain

    def _relative(self, term: Entity, chain: Chain) -> Entity:
        """A father is named by his child's lineage. Any other is "the uncle of" that narrator."""
        of = chain[-1][0]
        if term.label == RELATIVE and of.source == FATHER and len(chain) > 1:
            of = chain[-2][0]
        father = self._linker.lineages.father(of.name) if term.label == FATHER else None
        name = self._linker.headwords.of(father, of.label)[0] if father else f"{term.id} {of.name}"
        return Entity(term.start, term.end, term.text, of.label, source=term.label, name=name)

    def _glossed(self, narrator: Entity, gloss: Entity) -> Entity:
        """One narrator from "Hammad, that is, the son of Zayd"."""
        if narrator.id:
            return narrator
        if gloss.id or not self._linker.lineages.is_patronymic(gloss.text):
            return gloss
        name = self._linker.headwords.of(f"{narrator.text} {gloss.text}", narrator.label)[0]
        return Entity(narrator.start, gloss.end, name, narrator.label, name=name)
