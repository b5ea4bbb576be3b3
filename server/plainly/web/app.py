"""The Flask application."""

import io
import threading
from collections.abc import Callable
from typing import IO, Any

from flask import Flask, Request

from plainly.core.limits import MAX_BYTES
from plainly.core.settings import settings
from plainly.web import access, errors, metrics
from plainly.web.routes import analyze, check, desk, files, health, home, openapi, profiles, simplify, words
from plainly.web.services import Services


class _InMemoryRequest(Request):
    """Werkzeug would write a large upload to a temporary file."""

    def _get_file_stream(self, *args: Any, **kwargs: Any) -> IO[bytes]:
        return io.BytesIO()


def create_app(*, extend: Callable[[Flask], None] = lambda app: None, load_models: bool = True) -> Flask:
    """The app answers at once, and loads its models in the background. Create it after any fork."""
    app = Flask(__name__)
    app.request_class = _InMemoryRequest
    app.config["MAX_CONTENT_LENGTH"] = MAX_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.jinja_env.globals["sent_to"] = settings().sent_to
    services = app.extensions["plainly"] = Services()
    for part in (metrics, errors, access):
        part.register(app)
    for routes in (analyze, check, desk, files, health, home, openapi, profiles, simplify, words):
        app.register_blueprint(routes.blueprint)
    extend(app)
    if load_models:
        threading.Thread(target=services.workshop.load, name="plainly-load", daemon=True).start()
    return app
