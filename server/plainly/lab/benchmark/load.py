"""Many clients against a real server of our own, on loopback."""

import json
import random
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from typing import Any

import httpx

from plainly.lab.benchmark.inputs import FILES, as_html, as_text, page_of, upload
from plainly.lab.benchmark.serving import Server, http_client, spread

_PROFILES = ("plain", "l2-a2", "dyslexia")
_FILES_OF_A_KIND = 8
_REFUSALS = ("429", "503")


@dataclass(frozen=True)
class Soak:
    clients: int
    seconds: float
    statuses: dict[str, int]
    """Replies by HTTP status; "hang" is no reply in 60 s, and "broken" a failed connection."""
    answered: dict[str, int]
    """By route."""
    failed: dict[str, int]
    """By route, status and message, for replies that were neither an answer nor a refusal."""
    refusals_without_retry_after: int
    reply_seconds: dict[str, float]
    refusal_seconds: dict[str, float]
    resident_megabytes: list[int]
    """At the start, and after each tenth of the run."""


class _Requests:
    """What clients ask for: half the time a page's blocks, and otherwise any route that reads their text."""

    def __init__(self, paragraphs: Sequence[str]) -> None:
        self._paragraphs = paragraphs
        # Made beforehand, since the clients share the server's processor.
        pages = [page_of(paragraphs, 80, seed) for seed in range(_FILES_OF_A_KIND)]
        self._files = {kind: [upload(kind, page) for page in pages] for kind in FILES}

    def pick(self, chance: random.Random) -> tuple[str, dict[str, Any]]:
        """A made-up reference number in half of the texts keeps them out of the cache."""
        tail = f" Quote reference {chance.randrange(10**8)}." if chance.random() < 0.5 else ""
        page = [text + tail for text in chance.choices(self._paragraphs, k=chance.randint(1, 3))]
        text, reader = as_text(page), {"profile": chance.choice(_PROFILES)}
        options = reader | {"priority": chance.choice(("visible", "visible", "background"))}
        any_file = chance.choice(self._files[chance.choice(list(FILES))])
        letter = chance.choice(self._files["pdf"] + self._files["docx"])
        if chance.random() < 0.5:
            return "/v1/simplify", {"json": options | {"blocks": [{"runs": [{"text": each}]} for each in page]}}
        others: dict[str, dict[str, Any]] = {
            "/v1/simplify/file": {"data": options | {"key_facts": "true"}, "files": any_file},
            "/v1/handout": {"data": options | {"format": chance.choice(("html", "docx"))}, "files": letter},
            "/v1/read": {"files": letter},
            "/v1/key-facts": {"json": options | {"html": as_html(page)}},
            "/v1/words": {"json": reader | {"text": text}},
            "/v1/check": {"json": {"source": text, "rewrite": text.replace(" the ", " this ")}},
            "/v1/analyze": {"json": {"text": text}},
            "/v1/draft/open": {"files": any_file},
            "/v1/draft/review": {"json": reader | {"text": text}},
            "/v1/draft/suggest": {"json": reader | {"text": text, "at": 0, "effort": "quick"}},
            "/v1/draft/export": {"json": {"text": text}},
        }
        return chance.choice(list(others.items()))


def soak(server: Server, paragraphs: Sequence[str], *, clients: int = 50, seconds: float = 300) -> Soak:
    """Each client sends one to three random paragraphs or a short file at a time, and obeys Retry-After."""
    stop, requests, answered, failed = threading.Event(), _Requests(paragraphs), list[str](), list[str]()

    def client(seed: int) -> list[tuple[str, float, bool]]:
        chance, seen = random.Random(seed), []
        while not stop.is_set():
            route, request = requests.pick(chance)
            started, pause = time.monotonic(), None
            try:
                reply = http.post(route, **request)
                status, pause = str(reply.status_code), reply.headers.get("Retry-After")
                if reply.is_success:
                    answered.append(route)
                elif status not in _REFUSALS:
                    failed.append(f"{route} {status} {reply.json()['error']['message']}")
            except httpx.TransportError as error:
                status = "hang" if isinstance(error, httpx.TimeoutException) else "broken"
            seen.append((status, time.monotonic() - started, pause is not None))
            stop.wait(float(pause or 0.1))
        return seen

    memory = [round(server.resident_megabytes())]
    with http_client(server) as http, ThreadPoolExecutor(clients) as pool:
        running = [pool.submit(client, seed) for seed in range(clients)]
        try:
            for _ in range(10):
                time.sleep(seconds / 10)
                memory.append(round(server.resident_megabytes()))
        finally:
            stop.set()
        replies = [reply for each in running for reply in each.result()]
    refusals = [(took, told) for status, took, told in replies if status in _REFUSALS]
    return Soak(
        clients=clients,
        seconds=seconds,
        statuses=dict(Counter(status for status, _, _ in replies)),
        answered=dict(Counter(answered)),
        failed=dict(Counter(failed)),
        refusals_without_retry_after=sum(not told for _, told in refusals),
        reply_seconds=spread([took for status, took, _ in replies if status == "200"]),
        refusal_seconds=spread([took for took, _ in refusals]),
        resident_megabytes=memory,
    )


def fairness(server: Server, paragraphs: Sequence[str], *, samples: int = 5) -> dict[str, float]:
    """The median seconds for one uncached paragraph: alone, and beside a 25,000-word page of either priority."""
    chance = random.Random(0)
    small = chance.choices(paragraphs, k=samples)

    def median_seconds() -> float:
        texts = [f"{text} Quote reference {chance.randrange(10**8)}." for text in small]
        replies = [http.post("/v1/simplify", json={"text": text}).raise_for_status() for text in texts]
        return spread([reply.elapsed.total_seconds() for reply in replies])["median"]

    with http_client(server) as http:
        found = {"alone": median_seconds()}
        for priority in ("background", "visible"):
            body = {"text": as_text(page_of(paragraphs, 25_000, seed=chance.random())), "priority": priority}
            with _left_waiting(server, body):
                time.sleep(1)
                found[f"beside_{priority}_page"] = median_seconds()
    return found


@contextmanager
def _left_waiting(server: Server, body: Mapping[str, str]) -> Iterator[None]:
    """Send a request, and hang up at the end without having read its reply."""
    connection = HTTPConnection(server.url.removeprefix("http://"))
    connection.request("POST", "/v1/simplify", json.dumps(body))
    try:
        yield
    finally:
        connection.close()
