"""A corpus's entities as spans of tokens and as tags."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from rulener.arrays import Columns, ranges
from rulener.arrays.intervals import first_come
from rulener.document import Document
from rulener.tagger.spans import to_tags
from rulener.text.letters import Tokens
from rulener.training.constants import OUTSIDE_OR_UNLABELLED, UNKNOWN
from rulener.training.reader import letter_spans

# The label of a span of which nothing is known.
UNSURE = "?"


@dataclass
class Gold(Columns):
    """Outermost spans from token `first` to `last`. `label` is the model's own; -1 is UNSURE."""

    first: NDArray
    last: NDArray
    label: NDArray

    @classmethod
    def of(cls, tokens: Tokens, documents: Sequence[Document], labels: list[str]) -> "Gold":
        numbers = {name.casefold(): number for number, name in enumerate(labels)} | {UNSURE: -1}
        starts, ends = letter_spans(tokens.letters, [each.entities for each in documents])
        label = np.array(
            [numbers[e.label.casefold()] for d in documents for e in d.entities], np.intp
        )
        real = starts < ends
        spans = cls(tokens.at[starts[real]], tokens.at[ends[real] - 1], label[real])
        order = np.lexsort((spans.first, spans.first - spans.last, spans.label < 0))
        return spans[first_come(spans.first, spans.last + 1, order)]

    def tags(
        self, tokens: Tokens, documents: Sequence[Document], labels: list[str]
    ) -> tuple[NDArray, NDArray]:
        """Each token's tag, and for each document the tags that a token outside its spans may have.

        `fields["labels"]` lists the labels that a document was searched for, if not all.
        """
        sure, unsure = self[self.label >= 0], self[self.label < 0]
        tags = to_tags(len(tokens), sure.first, sure.last, sure.label)
        unlabelled = np.zeros((len(documents), 1 + 4 * len(labels)), np.uint8)
        for row, document in zip(unlabelled, documents, strict=True):
            if (sought := document.fields.get("labels")) is not None:
                row[1:] = np.repeat([label not in sought for label in labels], 4)
        partly = unlabelled.max(axis=1).view(bool)[tokens.letters.text_of(tokens.starts)]
        tags[partly & (tags == 0)], unlabelled[:, 0] = OUTSIDE_OR_UNLABELLED, True
        tags[ranges(unsure.first, unsure.last - unsure.first + 1)[1]] = UNKNOWN
        return tags, unlabelled
