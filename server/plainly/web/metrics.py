"""What /metrics reports. Labels come from fixed sets, never from a request."""

import time
from collections.abc import Iterable

from flask import Flask, Response, g, request
from prometheus_client import Counter, Gauge, Histogram

from plainly.core.tasks import BlockResult
from plainly.web.errors import ClientGone

_SECONDS = (0.01, 0.025, 0.1, 0.25, 0.5, 1, 2, 3, 5, 10, 20, 30, 60, 300)

REQUESTS = Counter("plainly_requests", "Requests answered", ["route", "status"])
LATENCY = Histogram("plainly_request_seconds", "Time to answer a request", ["route"], buckets=_SECONDS)
IN_FLIGHT = Gauge("plainly_requests_in_flight", "Requests that are using the models or waiting for them")
QUEUE = Gauge("plainly_queue_words", "Words waiting for a batch", ["priority"])
QUEUE_WAIT = Histogram("plainly_queue_seconds", "Time spent waiting for a batch", ["priority"], buckets=_SECONDS)
BATCHES = Histogram("plainly_batch_requests", "Requests that shared a batch", buckets=(1, 2, 4, 8, 16, 32))
DROPPED = Counter("plainly_dropped_requests", "Requests given up because their client had gone")
CACHE = Counter("plainly_cache_lookups", "Blocks looked up in the cache", ["result"])
CACHE_BYTES = Gauge("plainly_cache_bytes", "Size of the in-memory cache")
EDITS = Counter("plainly_edits", "Edits judged; cached blocks are not counted again", ["outcome", "proposer"])
READY = Gauge("plainly_ready", "1 once the models are loaded")


def count_edits(results: Iterable[BlockResult]) -> None:
    for result in results:
        for outcome, edits in (("admitted", result.edits), ("refused", result.refused)):
            for edit in edits:
                EDITS.labels(outcome, edit.proposer).inc()


def register(app: Flask) -> None:
    @app.before_request
    def start_clock() -> None:
        g.started = time.monotonic()

    @app.after_request
    def count(response: Response) -> Response:
        route = request.url_rule.rule if request.url_rule else "unknown"
        REQUESTS.labels(route, response.status_code).inc()
        if response.status_code == ClientGone.status:
            DROPPED.inc()
        LATENCY.labels(route).observe(time.monotonic() - g.started)
        return response
