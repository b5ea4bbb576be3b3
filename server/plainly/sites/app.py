"""The whole server: the readers' app, with site owners' keys and routes."""

import threading

from flask import Flask

from plainly.core.settings import settings
from plainly.sites import access
from plainly.sites.routes import console, embed, exports, glossary, jobs, reviews, site
from plainly.sites.worker import Worker
from plainly.web import app as readers


def create_app(*, load_models: bool = True) -> Flask:
    app = readers.create_app(extend=_add_sites, load_models=load_models)
    if load_models and not settings().broker_url:
        worker = Worker(app.extensions["plainly"].workshop)
        threading.Thread(target=worker.run_for_ever, name="plainly-jobs", daemon=True).start()
    return app


def _add_sites(app: Flask) -> None:
    access.install(app)
    for routes in (console, embed, exports, glossary, jobs, reviews, site):
        app.register_blueprint(routes.blueprint)
