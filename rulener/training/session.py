"""What every kind of training shares: the target pack, gold spans as tokens, and saving."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

from rulener.arrays import seed
from rulener.document import Document, Span
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.files.array_file import ArrayFile
from rulener.pack import Pack, init_pack
from rulener.pack.settings import ChainSettings
from rulener.tagger.columns import WORD_COLUMNS, Columns
from rulener.tagger.features import OFFSETS, Template, TokenFeatures
from rulener.tagger.tagger import Viewpoint
from rulener.text.letters import Letters, Tokens
from rulener.text.passages import BATCH_CHARACTERS
from rulener.training.chain import Examples

# Whether to draw a bar, or a function to call with the steps done and their total.
Progress = bool | Callable[[int, int], object]


class Target:
    """The pack that is being trained: `output` if that is a pack already, else a new one."""

    def __init__(self, pack: PathLike, output: PathLike) -> None:
        self.folder, self._base = Path(output), pack
        self.pack = Pack(pack)
        if self.folder.is_file():
            raise RulenerError("this is a file. Name a folder for the trained pack.", output)
        if (self.folder / "pack.yaml").is_file():
            base, self.pack = self.pack, Pack(self.folder)
            if all(layer.folder != base.folder for layer in self.pack.layers):
                raise RulenerError(
                    f"this pack does not extend `{base.name}`. Choose another output folder.",
                    self.folder,
                )

    def save(self, **models: ArrayFile) -> Path:
        """Nothing is written until training is over, so a stopped run harms nothing."""
        if not (self.folder / "pack.yaml").is_file():
            init_pack(self.folder, self._base)
        for task, file in models.items():
            file.save(self.folder / "models" / f"{task}.npz")
        return self.folder


def token_features(settings: ChainSettings, columns: Collection[str], pack: Pack) -> TokenFeatures:
    return TokenFeatures(parse_templates(settings.features, columns, OFFSETS, pack))


def parse_templates(
    texts: list[str], columns: Collection[str], places: Sequence[str], pack: Pack
) -> list[Template]:
    known = [*WORD_COLUMNS, "style", *columns]
    try:
        return [Template.parse(text, known, places) for text in dict.fromkeys(texts)]
    except RulenerError as error:
        raise RulenerError(error.message, pack.folder / "pack.yaml") from None


def model_header(labels: list[str], viewpoint: Viewpoint) -> dict[str, Any]:
    fingerprint = viewpoint.vocabulary.fingerprint
    return {"labels": labels, "channels": viewpoint.names, "vocabulary": fingerprint}


def groups(documents: Iterable[Document]) -> Iterator[list[Document]]:
    """Whole documents, about a batch at a time."""
    group: list[Document] = []
    size = 0
    for document in documents:
        group.append(document)
        size += len(document.text)
        if size >= BATCH_CHARACTERS:
            yield group
            group, size = [], 0
    if group:
        yield group


def letter_spans(letters: Letters, spans: Sequence[Sequence[Span]]) -> tuple[NDArray, NDArray]:
    """The spans of each text as positions. One that holds no letter comes out empty."""
    rows = [(text, span.start, span.end) for text, own in enumerate(spans) for span in own]
    text, start, end = np.array(rows, np.intp).reshape(-1, 3).T
    return letters.positions(text, start), letters.positions(text, end)


def styles(documents: Sequence[Document]) -> NDArray:
    """`fields["style"]` marks a corpus with habits that the model should not take on."""
    names = [str(document.fields.get("style", "")) for document in documents]
    return np.array([seed(name) if name else 0 for name in names], np.uint64)


def weights(documents: Sequence[Document]) -> NDArray:
    """`fields["weight"]` makes a document count more or less than the others."""
    given = [document.fields.get("weight") for document in documents]
    return np.array([w if isinstance(w, int | float) and w > 0 else 1 for w in given], float)


def examples(
    features: TokenFeatures,
    columns: Columns,
    tags: NDArray,
    documents: Sequence[Document],
    fold: int = 0,
) -> Examples:
    tokens = columns.tokens
    text = tokens.letters.text_of(tokens.sentence_bounds[:-1])
    lengths = np.diff(tokens.sentences)
    return Examples(
        np.ascontiguousarray(features.slots(columns)),
        tags,
        lengths,
        weights(documents)[text],
        np.full(len(text), fold),
    )


def whole_sentences(tokens: Tokens, starts: NDArray, ends: NDArray) -> Tokens:
    """The same tokens, with no sentence break inside a gold span."""
    inside = np.zeros(len(tokens.letters) + 2, np.intp)
    np.add.at(inside, starts + 1, 1)
    np.add.at(inside, np.maximum(ends, starts + 1), -1)
    bounds = tokens.sentence_bounds
    return Tokens(tokens.letters, tokens.bounds, bounds[inside.cumsum()[bounds] == 0])


@contextmanager
def progress_bar(name: str, total: int, shown: Progress) -> Iterator[Callable[[], object]]:
    if callable(shown):
        done = count(1)
        yield lambda: shown(next(done), total)
        return
    with tqdm(desc=name, total=total, unit="step", disable=None if shown else True) as bar:
        yield bar.update
