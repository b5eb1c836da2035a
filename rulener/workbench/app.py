"""The web application, what it refuses, and the server that runs it on loopback."""

import logging
import mimetypes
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
from rulener.workbench.book import Gone
from rulener.workbench.pack_routes import PackRoutes
from rulener.workbench.report_routes import ReportRoutes
from rulener.workbench.requests import MAX_UPLOAD_BYTES, register
from rulener.workbench.text_routes import TextRoutes

MAX_REQUEST_BYTES = 16_000_000

_HOST = "127.0.0.1"
_STATUSES = {Outdated: 409, Gone: 410}
# Python takes these from the registry on Windows, where other programs change them.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}
_POLICY = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = {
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
                app, host=_HOST, port=port, max_request_body_size=MAX_UPLOAD_BYTES + 1
            )
        except OSError as error:
            cause = error.strerror or error
            raise RulenerError(f"Port {port} cannot be used: {cause}. Try --port 0.") from None
        self.url = f"http://{_HOST}:{self._server.effective_port}/"

    def run(self) -> None:
        self._server.run()


def create_app(pack: PathLike) -> Flask:
    for suffix, kind in _TYPES.items():
        mimetypes.add_type(kind, suffix)
    app = Flask(__name__, static_folder=Path(__file__).with_name("static"))
    # A foreign name that resolves to this machine must not give its site a way in.
    app.config.update(TRUSTED_HOSTS=[_HOST, "localhost"], MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES)
    app.before_request(_refuse_other_sites)
    app.after_request(_add_headers)
    for fault in (RulenerError, HTTPException, msgspec.DecodeError, UnicodeDecodeError, OSError):
        app.register_error_handler(fault, _failure)
    app.add_url_rule("/", "page", lambda: app.send_static_file("index.html"))
    app.add_url_rule("/text.css", "text", lambda: Response(style_sheet(), mimetype="text/css"))
    texts = TextRoutes(bench := Bench(pack))
    register(app, texts.routes() | ReportRoutes(texts).routes() | PackRoutes(bench).routes())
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
    response.headers.setdefault("Content-Security-Policy", _POLICY)
    return response


def _failure(error: Exception) -> Response:
    status, body = 400, {"message": f"The request is not as expected: {error}."}
    if isinstance(error, RulenerError):
        status, body = _STATUSES.get(type(error), 400), vars(finding_of(error))
    elif isinstance(error, RequestEntityTooLarge):
        limit = f"{request.max_content_length:,} bytes"
        status, body = 413, {"message": f"This is over the limit of {limit}. Split it."}
    elif isinstance(error, HTTPException):
        status, body = error.code or 500, {"message": error.description or error.name}
    elif isinstance(error, OSError):
        status, body = 500, {"message": f"{error.filename}: {error.strerror}."}
    return Response(msgspec.json.encode({"error": body}), status, mimetype="application/json")
