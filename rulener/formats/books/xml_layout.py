"""Where a span of an XML file's running text stands in the file, and may be put in tags."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass, field


@dataclass(slots=True, eq=False)
class Element:
    """`start` and `end` are its place in the file, with its tags; `first` and `last` in the text.

    A tag may stand around a `whole` element, such as a word, but not inside it.
    """

    name: str
    parent: "Element | None"
    depth: int
    start: int
    whole: bool = False
    end: int = -1
    first: int = -1
    last: int = -1
    has_own_text: bool = False
    has_lemma: bool = False


@dataclass
class Layout:
    """The text is made of pieces of the file. The first four lists have an item for each."""

    offsets: list[int] = field(default_factory=list)
    sizes: list[int] = field(default_factory=list)
    places_in_file: list[tuple[int, int]] = field(default_factory=list)
    elements: list[Element] = field(default_factory=list)
    # The pieces that take no mark: those in the editor's own names, and in CDATA sections.
    closed: set[int] = field(default_factory=set)
    # The pieces that stand for a reference such as &amp;, which is not cut.
    references: set[int] = field(default_factory=set)
    prefix: str = ""

    def places(self, start: int, end: int) -> list[tuple[int, int]]:
        """The stretches of the file to enclose: several, if one would cross an element."""
        first, last = bisect_right(self.offsets, start) - 1, bisect_left(self.offsets, end) - 1
        if first < 0 or (self.closed and not self.closed.isdisjoint(range(first, last + 1))):
            return []
        if first == last and first not in self.references and not self.elements[first].whole:
            shift = self.places_in_file[first][0] - self.offsets[first]
            return [(start + shift, end + shift)]
        if whole := self._enclosing(first, last, start, end):
            return [whole]
        places: list[tuple[int, int]] = []
        run = first
        for piece in range(first, last + 1):
            if piece == last or _home(self.elements[piece + 1]) is not _home(self.elements[piece]):
                left = max(start, self.offsets[run])
                right = min(end, self.offsets[piece] + self.sizes[piece])
                places += filter(None, [self._enclosing(run, piece, left, right)])
                run = piece + 1
        return places

    def _enclosing(self, first: int, last: int, start: int, end: int) -> tuple[int, int] | None:
        """Step out of each element that the span fills from its edge, until both ends meet."""
        left, right = self._place(first, start, 0), self._place(last, end, 1)
        opening, closing = self.elements[first], self.elements[last]
        while opening is not closing or opening.whole:
            step_left, step_right = opening.depth >= closing.depth, closing.depth >= opening.depth
            if opening.parent is None or closing.parent is None:
                return None
            if step_left:
                if opening.first < start and not opening.whole:
                    return None
                left, start, opening = opening.start, min(start, opening.first), opening.parent
            if step_right:
                if closing.last > end and not closing.whole:
                    return None
                right, end, closing = closing.end, max(end, closing.last), closing.parent
        return left, right

    def _place(self, piece: int, offset: int, edge: int) -> int:
        place = self.places_in_file[piece]
        if piece in self.references:
            return place[edge]
        return place[0] + min(offset - self.offsets[piece], self.sizes[piece])


def _home(element: Element) -> Element:
    """The nearest element in which a tag may stand."""
    while element.whole and element.parent:
        element = element.parent
    return element
