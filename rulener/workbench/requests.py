"""What routes share: typed bodies and uploaded files in, JSON out."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TypeVar

import msgspec
from flask import Flask, Response, abort, request
from werkzeug.utils import secure_filename

from rulener.errors import RulenerError

T = TypeVar("T")

MAX_UPLOAD_BYTES = 100_000_000

# By method and name, such as "POST match".
Routes = dict[str, Callable[[], Any]]


class Request(msgspec.Struct, forbid_unknown_fields=True):
    pass


def register(app: Flask, routes: Routes) -> None:
    for route, answer in routes.items():
        method, name = route.split()
        app.add_url_rule(f"/api/{name}", route, _as_json(answer), methods=[method])


def _as_json(answer: Callable[[], Any]) -> Callable[[], Response]:
    def respond() -> Response:
        if isinstance(result := answer(), Response):
            return result
        return Response(msgspec.json.encode(result), mimetype="application/json")

    return respond


def body(shape: type[T]) -> T:
    # No page can send this type to another site unasked, as it can a form.
    if request.mimetype != "application/json":
        abort(415, "Send JSON, with the header Content-Type: application/json.")
    return msgspec.json.decode(request.get_data(), type=shape)


@contextmanager
def upload() -> Iterator[Path]:
    """The request's bytes as a file, for the readers. Errors name the file as the user knows it."""
    if request.mimetype != "application/octet-stream":
        abort(415, "Send the file's bytes, as Content-Type: application/octet-stream.")
    request.max_content_length = MAX_UPLOAD_BYTES
    name = request.args.get("name", "upload")
    with TemporaryDirectory() as folder:
        path = Path(folder, secure_filename("upload" + "".join(Path(name[-40:]).suffixes)))
        path.write_bytes(request.get_data())
        try:
            yield path
        except RulenerError as error:
            raise RulenerError(error.message, error.path and name, error.line) from None
