"""The web application, what it refuses, and the server that runs it on loopback."""

import logging
from pathlib import Path

import msgspec
from flask import Flask, Response, abort, request
from waitress import create_server
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from rulener.authoring.check import finding_of
from rulener.errors import RulenerError
from rulener.files import PathLike
from rulener.formats.html import style_sheet
from rulener.workbench.bench import Bench, Outdated
from rulener.workbench.routes import MAX_CORPUS_BYTES, Routes

MAX_REQUEST_BYTES = 16_000_000

_HOST = "127.0.0.1"
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class Server:
    """Listens from the moment it is made. Port 0 takes any free one."""

    def __init__(self, pack: PathLike, port: int = 0) -> None:
        app = create_app(pack)
        # Fast typing queues requests, which is no cause for a warning.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        try:
            self._server = create_server(
                app, host=_HOST, port=port, max_request_body_size=MAX_CORPUS_BYTES + 1
            )
        except OSError as error:
            cause = error.strerror or error
            raise RulenerError(f"Port {port} cannot be used: {cause}. Try --port 0.") from None
        self.url = f"http://{_HOST}:{self._server.effective_port}/"

    def run(self) -> None:
        self._server.run()


def create_app(pack: PathLike) -> Flask:
    app = Flask(__name__, static_folder=Path(__file__).with_name("static"))
    # A foreign name that resolves to this machine must not give its site a way in.
    app.config.update(TRUSTED_HOSTS=[_HOST, "localhost"], MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)
    for kind in (RulenerError, HTTPException, msgspec.DecodeError, UnicodeDecodeError, OSError):
        app.register_error_handler(kind, _failure)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.add_url_rule("/text.css", "text", lambda: Response(style_sheet(), mimetype="text/css"))
    Routes(Bench(pack)).register(app)
    return app


def _refuse_other_sites() -> None:
    """Browsers name the site that a request comes from. Other programs name none."""
    if request.path == "/" and request.method == "GET":
        return
    foreign = request.origin not in (None, request.host_url.rstrip("/"))
    if foreign or request.headers.get("Sec-Fetch-Site", "none") not in ("none", "same-origin"):
        abort(403, "Requests from other sites are refused.")


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    return response


def _failure(error: Exception) -> Response:
    status, body = 400, {"message": f"The request is not as expected: {error}."}
    if isinstance(error, RulenerError):
        status, body = 409 if isinstance(error, Outdated) else 400, vars(finding_of(error))
    elif isinstance(error, RequestEntityTooLarge):
        limit = f"{request.max_content_length:,} bytes"
        status, body = 413, {"message": f"This is over the limit of {limit}. Split it."}
    elif isinstance(error, HTTPException):
        status, body = error.code or 500, {"message": error.description or error.name}
    elif isinstance(error, OSError):
        status, body = 500, {"message": f"{error.filename}: {error.strerror}."}
    return Response(msgspec.json.encode({"error": body}), status, mimetype="application/json")
