"""Label Studio: tasks with pre-annotations out, and its JSON or JSON-MIN export in."""

import warnings
from typing import Any

import msgspec

from rulener.document import Document
from rulener.errors import RulenerError, RulenerWarning
from rulener.files import PathLike, display_name
from rulener.formats.jsonl import JsonWriter, record_with
from rulener.formats.notes import read_note, write_note
from rulener.formats.spans import checked_entity, keep_outermost

_ABOUT_ANNOTATION = ("annotator", "annotation_id", "created_at", "updated_at", "lead_time")


class _Result(msgspec.Struct):
    value: dict[str, Any] = {}
    meta: Any = None


class _Annotation(msgspec.Struct):
    result: list[_Result] = []
    was_cancelled: bool = False


class _Task(msgspec.Struct):
    data: dict[str, Any]
    annotations: list[_Annotation] = []
    predictions: list[_Annotation | int] = []  # An export lists predictions by their numbers.


def is_task(item: Any) -> bool:
    """Whether a JSON object is Label Studio's, and not a record with spans."""
    if not isinstance(item, dict):
        return False
    regions = (value[0] for value in item.values() if isinstance(value, list) and value)
    return (
        (isinstance(item.get("data"), dict) and "text" not in item)
        or ("annotation_id" in item and "entities" not in item)
        or any(isinstance(region, dict) and "labels" in region for region in regions)
    )


def read_label_studio(content: list[Any], path: PathLike) -> list[Document]:
    """Read each task's last annotation. Predictions count only in a file with no annotation."""
    try:
        items = msgspec.convert(content, list[dict])
        tasks = msgspec.convert(_full_tasks(items), list[_Task])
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
    results = (result for task in tasks for done in task.annotations for result in done.result)
    if any(results) and documents and not any(document.entities for document in documents):
        raise RulenerError("No annotation here is a span with `start`, `end` and `labels`.", path)
    return keep_outermost(documents, path)


def _full_tasks(items: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """JSON-MIN has a row for each annotation, with its task's data and its regions side by side."""
    tasks: dict[object, dict[str, Any]] = {}
    for number, item in enumerate(items):
        if isinstance(item.get("data"), dict):
            tasks[number] = item
            continue
        lists = {key: value for key, value in item.items() if isinstance(value, list)}
        regions = [{"value": v} for values in lists.values() for v in values if isinstance(v, dict)]
        data = {k: v for k, v in item.items() if k not in lists and k not in _ABOUT_ANNOTATION}
        # Rows of one task share their `id` and text. Without an id, each row is a task.
        task = tasks.setdefault(
            str((data["id"], data.get("text"))) if "id" in data else number, {"data": data}
        )
        if regions or item.get("annotation_id"):
            order = item.get("annotation_id")
            done: dict[str, Any] = {
                "result": regions,
                "was_cancelled": bool(item.get("was_cancelled")),
            }
            done["order"] = order if isinstance(order, int) else number
            task.setdefault("annotations", []).append(done)
            task["annotations"].sort(key=lambda annotation: annotation["order"])
    return list(tasks.values())


def _document(data: dict[str, Any], annotation: _Annotation, place: str) -> Document:
    strings = [key for key, value in data.items() if isinstance(value, str) and key != "id"]
    if "text" not in strings and len(strings) != 1:
        raise RulenerError("Its data has no field `text`. Give the labelled field that name.")
    text = data.pop("text" if "text" in strings else strings[0])
    entities = []
    for result in annotation.result:
        value = result.value
        labels = value.get("labels", [value["label"]] if "label" in value else [])
        if "start" in value and labels:
            label = labels[0] if isinstance(labels, list) else labels
            quote = value.get("text")
            entities.append(checked_entity(text, value["start"], value.get("end"), label, quote))
            match result.meta:
                case {"text": [note]}:
                    read_note(entities[-1], note)
    return Document(text, entities, str(data.pop("id", None) or place), data)


class LabelStudioWriter(JsonWriter):
    """Tasks for the stock named-entity template, whose tags are named `label` and `text`."""

    def record(self, document: Document) -> Any:
        results, weakest = [], 1.0
        for number, entity in enumerate(document.entities, 1):
            result = {
                "id": f"e{number}",
                "from_name": "label",
                "to_name": "text",
                "type": "labels",
                "score": entity.score,
                "value": {
                    "start": entity.start,
                    "end": entity.end,
                    "text": entity.text,
                    "labels": (entity.label,),
                },
            }
            if note := write_note(entity):
                result["meta"] = {"text": (note,)}
            results.append(result)
            weakest = entity.score if entity.score < weakest else weakest
        data = record_with(document, [])
        del data["entities"]
        # Label Studio sorts tasks by this score, so the weakest entity speaks for the task.
        prediction = {"model_version": "rulener", "score": weakest, "result": results}
        return {"data": data, "predictions": [prediction]}
