"""Many clients against a real server of our own, on loopback."""

import json
import os
import random
import re
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from http.client import HTTPConnection
from pathlib import Path

import httpx
import numpy as np
import psutil

from plainly.core.errors import SetupError

_HANG_SECONDS = 60
_PROFILES = ("plain", "l2-b1", "dyslexia")


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process
    start_seconds: float
    """From launch until /readyz says yes."""
    log: Path

    def resident_megabytes(self) -> float:
        return sum(each.memory_info().rss for each in (self.process, *self.process.children())) / 1e6


@contextmanager
def own_server(env: Mapping[str, str] | None = None) -> Iterator[Server]:
    """`plainly serve` on a free port, ready for requests."""
    command = [sys.executable, "-m", "plainly", "serve", "--host", "127.0.0.1", "--port", "0"]
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder) / "log").open("wb") as output:
        started = time.monotonic()
        process = subprocess.Popen(command, env={**os.environ, **(env or {})}, stderr=output)
        try:
            while "Ready:" not in (said := log.read_text()):
                if process.poll() is not None or "could not be loaded" in said:
                    raise SetupError(f"The server did not start:\n{said}")
                time.sleep(0.05)
            url = re.findall(r"Plainly is at (\S+)", said)[0]
            yield Server(url, psutil.Process(process.pid), time.monotonic() - started, log)
        finally:
            process.terminate()
            process.wait()


@dataclass(frozen=True)
class Soak:
    clients: int
    seconds: float
    statuses: dict[str, int]
    """Replies by HTTP status; "hang" is no reply in 60 s, and "broken" a failed connection."""
    refusals_without_retry_after: int
    reply_seconds: dict[str, float]
    refusal_seconds: dict[str, float]
    resident_megabytes: list[int]
    """At the start, and after each tenth of the run."""


def soak(server: Server, paragraphs: Sequence[str], *, clients: int = 50, seconds: float = 300) -> Soak:
    """Each client sends one to three random paragraphs at a time, and obeys Retry-After.

    A made-up reference number in half of the requests keeps them out of the cache.
    """
    stop = threading.Event()

    def client(seed: int) -> list[tuple[str, float, bool]]:
        chance, seen = random.Random(seed), []
        while not stop.is_set():
            tail = f" Quote reference {chance.randrange(10**8)}." if chance.random() < 0.5 else ""
            body = {
                "profile": chance.choice(_PROFILES),
                "priority": chance.choice(("visible", "visible", "background")),
                "blocks": [
                    {"runs": [{"text": text + tail}]} for text in chance.choices(paragraphs, k=chance.randint(1, 3))
                ],
            }
            started, pause = time.monotonic(), None
            try:
                reply = http.post("/v1/simplify", json=body)
                status, pause = str(reply.status_code), reply.headers.get("Retry-After")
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
    refusals = [(took, told) for status, took, told in replies if status in ("429", "503")]
    return Soak(
        clients=clients,
        seconds=seconds,
        statuses=dict(Counter(status for status, _, _ in replies)),
        refusals_without_retry_after=sum(not told for _, told in refusals),
        reply_seconds=_spread([took for status, took, _ in replies if status == "200"]),
        refusal_seconds=_spread([took for took, _ in refusals]),
        resident_megabytes=memory,
    )


def fairness(server: Server, paragraphs: Sequence[str], *, samples: int = 5) -> dict[str, float]:
    """The median seconds for one uncached paragraph: alone, and beside a 25,000-word page of either priority."""
    chance = random.Random(0)
    small = chance.choices(paragraphs, k=samples)

    def median_seconds() -> float:
        texts = [f"{text} Quote reference {chance.randrange(10**8)}." for text in small]
        replies = [http.post("/v1/simplify", json={"text": text}).raise_for_status() for text in texts]
        return _spread([reply.elapsed.total_seconds() for reply in replies])["median"]

    with http_client(server) as http:
        found = {"alone": median_seconds()}
        for priority in ("background", "visible"):
            body = {"text": "\n\n".join(page_of(paragraphs, 25_000, seed=chance.random())), "priority": priority}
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


def page_of(paragraphs: Sequence[str], words: int, seed: float = 0) -> list[str]:
    """Random paragraphs that come to `words`, numbered so that no two are the same."""
    chance, page = random.Random(seed), []
    while words > 0:
        page.append(f"{chance.choice(paragraphs)} See note {chance.randrange(10**8)}.")
        words -= len(page[-1].split())
    return page


def http_client(server: Server, timeout: float | None = _HANG_SECONDS) -> httpx.Client:
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
    return httpx.Client(base_url=server.url, timeout=timeout, limits=limits, trust_env=False)


def _spread(seconds: Sequence[float]) -> dict[str, float]:
    points = {"median": 50, "p95": 95, "max": 100}
    return {name: round(float(np.percentile(seconds, point)), 3) for name, point in points.items()} if seconds else {}
