"""The plain CRF that every figure is compared with."""

import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import platformdirs
import pycrfsuite

from rulener.document import Document, Entity

_WORD = re.compile(r"\w+|\S")
_CHARACTER = re.compile(r"\S")
_MODELS = Path(platformdirs.user_cache_dir("rulener-benchmarks"))


class PlainCrf:
    """python-crfsuite on the words at -2 to +2, with affixes of 1 to 3 letters.

    With `characters`, the tokens are characters, and pairs of them take the place of affixes.
    A model is trained once for a corpus, and kept in the user's cache folder.
    """

    def __init__(self, training: list[Document], characters: bool = False) -> None:
        self._characters = characters
        self._token = _CHARACTER if characters else _WORD
        corpus = [(d.text, [(e.start, e.end, e.label) for e in d.entities]) for d in training]
        path = _MODELS / f"{hashlib.sha256(repr(corpus).encode()).hexdigest()[:16]}.crfsuite"
        if not path.exists():
            _MODELS.mkdir(parents=True, exist_ok=True)
            self._train(training, path.with_suffix(".part"))
            path.with_suffix(".part").rename(path)
        self._tagger = pycrfsuite.Tagger()
        self._tagger.open(str(path))

    def __call__(self, text: str) -> Document:
        entities: list[Entity] = []
        for tokens in self._sentences(text):
            label = None
            for token, tag in zip(tokens, self._tagger.tag(self._features(tokens)), strict=True):
                if tag[0] == "I" and tag[2:] == label:
                    entities[-1].end = token.end()
                    entities[-1].text = text[entities[-1].start : token.end()]
                elif label := tag[2:]:
                    entities.append(Entity(*token.span(), token[0], label))
        return Document(text, entities)

    def pipe(self, texts: Iterable[str]) -> Iterator[Document]:
        return map(self, texts)

    def _sentences(self, text: str) -> Iterator[list[re.Match[str]]]:
        for line in re.finditer(r".+", text):
            if tokens := list(self._token.finditer(text, *line.span())):
                yield tokens

    def _features(self, tokens: list[re.Match[str]]) -> list[list[str]]:
        words = ["<", "<", *(token[0] for token in tokens), ">", ">"]
        windows = zip(words, words[1:], words[2:], words[3:], words[4:], strict=False)
        if self._characters:
            return [
                [f"a{a}", f"b{b}", f"c{c}", f"d{d}", f"e{e}"]  # noqa: RUF005
                + [f"f{a}{b}", f"g{b}{c}", f"h{c}{d}", f"i{d}{e}"]
                for a, b, c, d, e in windows
            ]
        return [
            [f"a{a}", f"b{b}", f"c{c}", f"d{d}", f"e{e}"]  # noqa: RUF005
            + [f"f{c[:1]}", f"g{c[:2]}", f"h{c[:3]}", f"i{c[-1:]}", f"j{c[-2:]}", f"k{c[-3:]}"]
            for a, b, c, d, e in windows
        ]

    def _train(self, documents: list[Document], path: Path) -> None:
        trainer = pycrfsuite.Trainer(params={"c1": 0.05, "c2": 0.05, "max_iterations": 80})
        trainer.verbose = False
        for document in documents:
            owner = {at: e for e in document.entities for at in range(e.start, e.end)}
            for tokens in self._sentences(document.text):
                tags, previous = [], None
                for token in tokens:
                    entity = owner.get(token.end() - 1) or owner.get(token.start())
                    tags.append(f"{'BI'[entity is previous]}-{entity.label}" if entity else "O")
                    previous = entity
                trainer.append(self._features(tokens), tags)
        trainer.train(str(path))
