"""Entity tags on words: IOB1, IOB2, BIOES, BILOU and BMES."""

from collections.abc import Iterator, Sequence

from rulener.document import Chunk, Entity, Span


def is_tag(text: str) -> bool:
    return text == "O" or (len(text) > 2 and text[0] in "BIESLUM" and text[1] in "-_")


def tagged_ranges(tags: Sequence[str]) -> Iterator[tuple[int, int, str]]:
    """Yield (first word, last word, label). An inner tag that continues nothing begins a name."""
    first, label = 0, ""
    for index, tag in enumerate(tags):
        if label and (tag[0] in "OBSU" or tag[2:] != label):
            yield first, index - 1, label
            label = ""
        if tag != "O" and not label:
            first, label = index, tag[2:]
        if tag[0] in "ESLU":
            yield first, index, label
            label = ""
    if label:
        yield first, len(tags) - 1, label


def iob2_tags(words: Sequence[Span], entities: Sequence[Entity] | Sequence[Chunk]) -> list[str]:
    """The tag of each word, for words and entities that are both in text order."""
    tags = []
    upcoming: Iterator[Entity | Chunk] = iter(entities)
    entity, begun = next(upcoming, None), None
    for word in words:
        while entity is not None and entity.end <= word.start:
            entity = next(upcoming, None)
        if entity is None or word.end <= entity.start:
            tags.append("O")
        else:
            tags.append(("I-" if entity is begun else "B-") + plain_label(entity.label))
            begun = entity
    return tags


def plain_label(label: str) -> str:
    """A label for formats in which white space or a bar would end it."""
    return "_".join(label.replace("|", " ").split())
