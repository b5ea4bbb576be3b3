"""The whole server: the readers' app, with site owners' keys and routes."""

from flask import Flask

from plainly.sites import access
from plainly.sites.routes import console, embed, exports, glossary, jobs, reviews, site
from plainly.web import app as readers


def create_app(*, load_models: bool = True) -> Flask:
    return readers.create_app(extend=_add_sites, load_models=load_models)


def _add_sites(app: Flask) -> None:
    access.install(app)
    for routes in (console, embed, exports, glossary, jobs, reviews, site):
        app.register_blueprint(routes.blueprint)
