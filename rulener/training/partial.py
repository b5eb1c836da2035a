"""Text that was only partly labelled: what nobody looked at must not be learnt as "no name"."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

import regex

from rulener.document import Document, Entity
from rulener.files.corrections import Correction
from rulener.pack.settings import PackSettings
from rulener.training.gold import UNSURE

_SURE = 0.9
# So many names that the pack is sure of, with no label between them, were not looked at.
_OVERLOOKED = 6
# Nor was an unlabelled end that would hold so many names, at the rate of the rest.
_EXPECTED = 25
_MOST_UNLABELLED_SHARE = 0.5


def looked_at(
    sentences: Sequence[Document], found: Sequence[list[Entity]], partial: bool | None
) -> tuple[list[Document], str]:
    """The sentences of one corpus to learn from, and a note if they are not all.

    `found` are the pack's entities in each.

    In a `partial` corpus only the labelled sentences count, and in them an entity of the pack's
    that has no label is neither right nor wrong. None is to tell from the labels. A sentence with
    `fields["checked"]` always counts whole.
    """
    if partial is False:
        return list(sentences), ""
    pairs = list(zip(sentences, found, strict=True))
    kept = list(_outside_gaps(pairs))
    unchecked = [pair for pair in kept if not pair[0].fields.get("checked")]
    sure = sum(entity.score >= _SURE for _, own in unchecked for entity in own)
    passed_over = sum(each.score >= _SURE for pair in unchecked for each in _unlabelled(*pair))
    cause = ""
    if partial is None and passed_over >= max(_OVERLOOKED, _MOST_UNLABELLED_SHARE * sure):
        cause = f"{passed_over:,} of the {sure:,} names that the pack is sure of have no label"
        partial = True
    elif partial is None and len(kept) < len(pairs):
        cause = f"{len(pairs) - len(kept):,} sentences lie in long stretches with no label"
    note = cause and (
        f" {cause}, so they are taken as not looked at. If they are no names, give --complete."
    )
    if not partial:
        return [sentence for sentence, _ in kept], note
    return [with_doubts(*pair) for pair in kept if _is_labelled(pair[0])], note


def _outside_gaps(
    pairs: list[tuple[Document, list[Entity]]],
) -> Iterator[tuple[Document, list[Entity]]]:
    names = sum(len(sentence.entities) for sentence, _ in pairs)
    size = sum(len(sentence.text) for sentence, _ in pairs)
    for labelled, group in groupby(pairs, lambda pair: _is_labelled(pair[0])):
        run = list(group)
        sure = sum(entity.score >= _SURE for _, own in run for entity in own)
        length = sum(len(sentence.text) for sentence, _ in run)
        trails = run[-1] is pairs[-1] and names * length > _EXPECTED * (size - length)
        if labelled or not (sure >= _OVERLOOKED or trails):
            yield from run


def _is_labelled(sentence: Document) -> bool:
    return bool(sentence.entities or sentence.fields.get("checked"))


def _unlabelled(sentence: Document, found: list[Entity]) -> list[Entity]:
    return [each for each in found if not overlaps(each, sentence.entities)]


def with_doubts(sentence: Document, found: list[Entity]) -> Document:
    """What the pack finds beside the labels is neither right nor wrong."""
    if sentence.fields.get("checked"):
        return sentence
    settled = (
        [sentence.fields["correction"]] if "correction" in sentence.fields else sentence.entities
    )
    doubts = [replace(each, label=UNSURE) for each in found if not overlaps(each, settled)]
    return replace(sentence, entities=sentence.entities + doubts)


def overlaps(entity: Entity, others: Sequence[Entity]) -> bool:
    return any(other.start < entity.end and entity.start < other.end for other in others)


def corrected(row: Correction, settings: PackSettings) -> Document:
    """A correction as a sentence. `fields["correction"]` has the span of its name.

    A row does not say where spaces stood. There are none between characters, or after a clitic.
    """

    def gap(edge: str) -> str:
        return " " * (
            len(edge) == 2 and not regex.search(settings.tokens.characters or "(?!)", edge)
        )

    clitics = {form for each in settings.clitics for form in each.before}
    glued = row.before.rpartition(" ")[2] in clitics
    before = row.before + gap(row.before[-1:] + row.name[0]) * (not glued)
    text, start = before + row.name + gap(row.name[-1] + row.after[:1]) + row.after, len(before)
    name = Entity(start, start + len(row.name), row.name, row.label)
    return Document(text, [name] * bool(row.label), fields={"correction": name})
