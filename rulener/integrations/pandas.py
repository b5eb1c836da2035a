"""A column of texts in, a table of entities out."""

from operator import attrgetter

import pandas as pd

from rulener.engine import Engine
from rulener.errors import RulenerError
from rulener.formats.rows import to_json

COLUMNS = {
    **{"start": "int64", "end": "int64", "text": "string", "label": "string", "score": "float64"},
    **{"source": "string", "id": "string", "value": "object", "entries": "object"},
    **{"name": "string", "page": "string", "within": "object"},
}


def entity_frame(
    texts: pd.Series, engine: Engine, jobs: int = 1, as_json: bool = False
) -> pd.DataFrame:
    """A row for each entity, under the index of its text. A missing text has no entities.

    With `as_json`, the columns that hold dictionaries and lists are text, which any file can hold.
    """
    if not isinstance(texts, pd.Series):
        raise RulenerError('Give one column of the table, such as `frame["text"]`.')
    texts = texts.dropna()
    values = texts.tolist()
    for key, text in zip(texts.index, values, strict=True):
        if not isinstance(text, str):
            raise RulenerError(
                f"Row {key} holds {type(text).__name__}, not text. Convert it with `.astype(str)`."
            )
    cells = attrgetter(*COLUMNS)
    rows: list[tuple] = []
    counts = []
    for document in engine.pipe(values, jobs=jobs):
        rows += map(cells, document.entities)
        counts.append(len(document.entities))
    frame = pd.DataFrame(rows, texts.index.repeat(counts), list(COLUMNS)).astype(COLUMNS)
    for name, kind in COLUMNS.items():
        if as_json and kind == "object":
            frame[name] = frame[name].map(to_json, na_action="ignore").astype("string")
    return frame
