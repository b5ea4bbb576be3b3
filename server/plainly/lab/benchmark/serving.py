"""A real server of our own, on loopback, with data of its own."""

import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
import numpy as np
import psutil

from plainly.core.errors import SetupError

_HANG_SECONDS = 60


@dataclass(frozen=True)
class Server:
    url: str
    process: psutil.Process
    start_seconds: float
    """From launch until /readyz says yes."""
    folder: Path

    @property
    def environment(self) -> dict[str, str]:
        return _environment(self.folder)

    def resident_megabytes(self) -> float:
        return sum(each.memory_info().rss for each in (self.process, *self.process.children())) / 1e6


def _environment(folder: Path) -> dict[str, str]:
    """Keeps a benchmark away from the user's own sites, cache and queue."""
    unset = dict.fromkeys(("PLAINLY_DATABASE_URL", "PLAINLY_REDIS_URL", "PLAINLY_BROKER_URL"), "")
    return {**os.environ, **unset, "PLAINLY_DATA_DIR": str(folder / "data")}


@contextmanager
def own_server() -> Iterator[Server]:
    """`plainly serve` on a free port, ready for requests."""
    command = [sys.executable, "-m", "plainly", "serve", "--host", "127.0.0.1", "--port", "0"]
    with tempfile.TemporaryDirectory() as folder, (log := Path(folder) / "log").open("wb") as output:
        started = time.monotonic()
        process = subprocess.Popen(command, env=_environment(Path(folder)), stderr=output)
        try:
            while "Ready:" not in (said := log.read_text()):
                if process.poll() is not None or "could not be loaded" in said:
                    raise SetupError(f"The server did not start:\n{said}")
                time.sleep(0.05)
            url = re.findall(r"Plainly is at (\S+)", said)[0]
            yield Server(url, psutil.Process(process.pid), time.monotonic() - started, Path(folder))
        finally:
            process.terminate()
            process.wait()
            sys.stderr.write(log.read_text().partition("Ready:")[2].partition("\n")[2])  # any faults that it logged


def http_client(server: Server, timeout: float | None = _HANG_SECONDS) -> httpx.Client:
    limits = httpx.Limits(max_connections=None, max_keepalive_connections=None)
    return httpx.Client(base_url=server.url, timeout=timeout, limits=limits, trust_env=False)


def spread(seconds: Sequence[float]) -> dict[str, float]:
    points = {"median": 50, "p95": 95, "max": 100}
    return {name: round(float(np.percentile(seconds, point)), 3) for name, point in points.items()} if seconds else {}
