"""Routes for whoever runs the server."""

from typing import Any

from flask import Blueprint, Response
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from pydantic import BaseModel

from plainly import __version__
from plainly.runtime.conversion import Progress, unfinished
from plainly.web.errors import Loading
from plainly.web.operations import operation
from plainly.web.services import services

blueprint = Blueprint("health", __name__)


class Health(BaseModel):
    status: str
    version: str


class Readiness(Health):
    fetching: list[Progress]


@blueprint.get("/healthz")
@operation("Whether the server is running", reply=Health)
def healthz() -> dict[str, str]:
    return {"status": "ok", "version": __version__}


@blueprint.get("/readyz")
@operation("Whether the models are loaded", reply=Readiness)
def readyz() -> dict[str, Any]:
    """503 with the code `loading` until they are, or `setup` if they could not be.

    `fetching` lists the models that are being fetched for their first use, or could not be.
    """
    try:
        services().workshop.require_ready()
    except Loading as loading:
        raise Loading(" ".join([str(loading), *(f"({each})" for each in unfinished())])) from None
    return {"status": "ready", "version": __version__, "fetching": unfinished()}


@blueprint.get("/metrics")
@operation("Latency, queue, cache and edit counts for Prometheus", reply="text/plain")
def metrics() -> Response:
    return Response(generate_latest(), content_type=CONTENT_TYPE_LATEST)
