"""Input past the limits, and how time and memory grow below them, against a real server."""

import json
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

import psutil

from plainly.core import limits
from plainly.lab.benchmark.inputs import LETTER_WORDS, page_of, upload
from plainly.lab.benchmark.serving import Server, http_client

_HEADROOM_BYTES = 512_000_000
_USUAL_WORDS = {"html": 1_000, "pdf": LETTER_WORDS}


@dataclass(frozen=True)
class Refusal:
    limit: str
    status: int
    seconds: float


@dataclass(frozen=True)
class Growth:
    kind: str
    words: int
    seconds: float
    seconds_per_1000_words: float
    added_megabytes: int
    """Peak resident memory during the request, above what the server held before it."""
    cached_seconds: float
    """For the same request again."""


def past_the_limits() -> dict[str, dict[str, object]]:
    """A request body for each limit, as near to the limit on bytes as that limit allows."""
    return {
        "bytes": {"text": "a" * limits.MAX_BYTES},
        "characters": {"text": "word " * (limits.MAX_BYTES // 6)},
        "characters in HTML": {"html": "<p>" + "&lt;b " * (limits.MAX_BYTES // 7)},
        "lines": {"text": "a\n" * (limits.MAX_LINES + 1)},
        "blocks": {"blocks": [{"runs": []}] * (limits.MAX_BYTES // 15)},
        "blocks in text": {"text": "- a\n" * (limits.MAX_LINES - 1)},
        "blocks in HTML": {"html": "<p>a" * (limits.MAX_TAGS - 1)},
        "runs": {"blocks": [{"runs": [{"text": "a"}] * (limits.MAX_BYTES // 16)}]},
        "tags": {"html": "<br>" * (limits.MAX_BYTES // 5)},
        "nesting": {"html": "<div>" * (limits.MAX_TAGS - 1)},
    }


@contextmanager
def _memory_cap(server: Server) -> Iterator[None]:
    """Let the server take little more than it has. Only Linux can cap another process."""
    workers = server.process.children() if psutil.LINUX else []
    before = [worker.rlimit(psutil.RLIMIT_DATA) for worker in workers]
    for worker, (_, hard) in zip(workers, before, strict=True):
        worker.rlimit(psutil.RLIMIT_DATA, (worker.memory_info().data + _HEADROOM_BYTES, hard))
    try:
        yield
    finally:
        for worker, limit in zip(workers, before, strict=True):
            worker.rlimit(psutil.RLIMIT_DATA, limit)


def refusals(server: Server) -> list[Refusal]:
    """How each limit is answered, with the server's memory capped at 512 MB more than it holds."""
    found = []
    with http_client(server) as http, _memory_cap(server):
        for limit, body in past_the_limits().items():
            reply = http.post("/v1/simplify", content=json.dumps(body))
            found.append(Refusal(limit, reply.status_code, round(reply.elapsed.total_seconds(), 3)))
    return found


def growth(server: Server, paragraphs: Sequence[str], profile: str) -> list[Growth]:
    """An uncached page and PDF of the usual size, and of ten times that."""
    found, form = [], {"profile": profile, "effort": "quick"}
    with http_client(server, timeout=None) as http, ThreadPoolExecutor(1) as sender:
        for kind, words in ((kind, usual * times) for kind, usual in _USUAL_WORDS.items() for times in (1, 10)):
            files = upload(kind, page_of(paragraphs, words, f"{kind} {words}"))
            send = partial(http.post, "/v1/simplify/file", data=form, files=files)
            before = peak = server.resident_megabytes()
            sent = sender.submit(send)
            while not wait([sent], 0.1).done:
                peak = max(peak, server.resident_megabytes())
            seconds, again = (reply.raise_for_status().elapsed.total_seconds() for reply in (sent.result(), send()))
            pace = round(seconds / words * 1000, 2)
            found.append(Growth(kind, words, round(seconds, 2), pace, round(peak - before), round(again, 3)))
    return found
