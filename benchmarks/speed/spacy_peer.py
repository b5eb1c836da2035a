"""spaCy's matchers, from raw strings to entities that do not overlap."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import spacy
from spacy.matcher import Matcher, PhraseMatcher
from spacy.util import filter_spans

_LANGUAGES = {"arabic": "ar", "chinese": "zh"}


class SpacyPeer:
    """A blank pipeline: its tokeniser, and no model. Chinese tokens are characters."""

    def __init__(self, pack: str) -> None:
        self._nlp = spacy.blank(_LANGUAGES[pack])
        self._matcher: Any = None

    def add_names(self, lexicon: Path) -> None:
        names = defaultdict(list)
        for line in lexicon.read_text("utf-8").splitlines()[1:]:
            name, label, _ = line.split("\t")
            names[label].append(name)
        self._matcher = PhraseMatcher(self._nlp.vocab)
        for label, listed in names.items():
            self._matcher.add(label, map(self._nlp.make_doc, listed))

    def add_rules(self, patterns: list[list[dict[str, Any]]]) -> None:
        self._matcher = Matcher(self._nlp.vocab)
        self._matcher.add("THING", patterns)

    def pipe(self, texts: list[str]) -> Iterator[list[Any]]:
        for doc in map(self._nlp.make_doc, texts):
            yield filter_spans(self._matcher(doc, as_spans=True))
