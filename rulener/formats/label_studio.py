"""Label Studio: tasks with pre-annotations out, and its JSON or JSON-MIN export in."""

import warnings
from typing import Any

import msgspec

from rulener.document import Document
from rulener.errors import RulenerError, RulenerWarning
from rulener.files import PathLike, display_name
from rulener.formats.jsonl import parse_json, to_record
from rulener.formats.spans import checked_entity, keep_outermost
from rulener.formats.writer import Writer


class _Result(msgspec.Struct):
    value: dict[str, Any] = {}


class _Annotation(msgspec.Struct):
    result: list[_Result] = []
    was_cancelled: bool = False


class _Task(msgspec.Struct):
    data: dict[str, Any]
    annotations: list[_Annotation] = []
    predictions: list[_Annotation | int] = []  # An export lists predictions by their numbers.


def read_label_studio(lines: list[str], path: PathLike) -> list[Document]:
    """Read each task's last annotation. Predictions count only in a file with no annotation."""
    content = parse_json("\n".join(lines), path)
    try:
        items = msgspec.convert(content if isinstance(content, list) else [content], list[dict])
        tasks = msgspec.convert([_full_task(item) for item in items], list[_Task])
    except msgspec.ValidationError as error:
        raise RulenerError(f"This is not a Label Studio export: {error}.", path) from None
    annotated = any(task.annotations for task in tasks)
    documents = []
    for number, task in enumerate(tasks, 1):
        candidates = task.annotations if annotated else task.predictions
        done = [item for item in candidates if isinstance(item, _Annotation)]
        if done := [item for item in done if not item.was_cancelled]:
            try:
                documents.append(_document(task.data, done[-1], f"{display_name(path)}:{number}"))
            except RulenerError as error:
                raise RulenerError(f"Task {number}: {error.message}", path) from None
    if skipped := len(tasks) - len(documents):
        notice = f"{path}: left out {skipped} tasks that were skipped or not yet annotated."
        warnings.warn(notice, RulenerWarning, stacklevel=2)
    if documents and not annotated:
        notice = f"{path} has no annotations, so its uncorrected predictions were read."
        warnings.warn(notice, RulenerWarning, stacklevel=2)
    return keep_outermost(documents, path)


def _full_task(item: dict[str, Any]) -> dict[str, Any]:
    """JSON-MIN holds the data and the regions side by side, under the names of their tags."""
    if "data" in item:
        return item
    lists = {key: value for key, value in item.items() if isinstance(value, list)}
    regions = [{"value": value} for values in lists.values() for value in values]
    regions = [region for region in regions if isinstance(region["value"], dict)]
    data = {key: value for key, value in item.items() if key not in lists}
    return {"data": data, "annotations": [{"result": regions}]}


def _document(data: dict[str, Any], annotation: _Annotation, place: str) -> Document:
    strings = [key for key, value in data.items() if isinstance(value, str) and key != "id"]
    if "text" not in strings and len(strings) != 1:
        raise RulenerError("Its data has no field `text`. Give the labelled field that name.")
    text = data.pop("text" if "text" in strings else strings[0])
    entities = []
    for value in (result.value for result in annotation.result):
        labels = value.get("labels", [value["label"]] if "label" in value else [])
        if "start" in value and labels:
            label = labels[0] if isinstance(labels, list) else labels
            quote = value.get("text")
            entities.append(checked_entity(text, value["start"], value.get("end"), label, quote))
    return Document(text, entities, str(data.pop("id", None) or place), data)


class LabelStudioWriter(Writer):
    """Tasks for the stock named-entity template, whose tags are named `label` and `text`."""

    _separator = b"\n"

    def begin(self) -> None:
        self.emit(b"[")

    def write(self, document: Document) -> None:
        results = [
            {
                "id": f"e{number}",
                "from_name": "label",
                "to_name": "text",
                "type": "labels",
                "score": entity.score,
                "value": {
                    "start": entity.start,
                    "end": entity.end,
                    "text": entity.text,
                    "labels": [entity.label],
                },
            }
            for number, entity in enumerate(document.entities, 1)
        ]
        data = to_record(document)
        del data["entities"]
        # Label Studio sorts tasks by this score, so the weakest entity speaks for the task.
        score = min((entity.score for entity in document.entities), default=1.0)
        prediction = {"model_version": "rulener", "score": score, "result": results}
        self.emit(
            self._separator + msgspec.json.encode({"data": data, "predictions": [prediction]})
        )
        self._separator = b",\n"

    def end(self) -> None:
        self.emit(b"\n]\n")
