"""One small server taken through overload, a client that leaves, and shutdown."""

import json
import os
import re
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPConnection

import httpx
import psutil
import pytest

from plainly.lab.benchmark.inputs import page_of
from plainly.lab.benchmark.load import soak
from plainly.lab.benchmark.serving import Server
from support.server import server_process

PARAGRAPHS = ["You must notify us prior to commencing confidential work.", "We will endeavour to provide assistance."]


@pytest.fixture(scope="module")
def small():
    with server_process({"PLAINLY_MAX_REQUESTS": 4, "PLAINLY_BATCH_WORDS": 60}) as started:
        yield started


def post(url, words, seed):
    text = "\n\n".join(page_of(PARAGRAPHS, words, seed))
    return httpx.post(f"{url}/v1/simplify", json={"text": text}, timeout=120, trust_env=False)


def metric(url, name):
    return float(re.findall(rf"^{name} (\S+)$", httpx.get(f"{url}/metrics", trust_env=False).text, re.MULTILINE)[0])


def until(url, name, value):
    deadline = time.monotonic() + 60
    while metric(url, name) != value:
        assert time.monotonic() < deadline, f"{name} never became {value}"
        time.sleep(0.01)


def test_a_huge_page_takes_turns_and_is_dropped_with_its_client(small):
    huge = HTTPConnection(small.url.removeprefix("http://"))
    huge.request("POST", "/v1/simplify", json.dumps({"text": "\n\n".join(page_of(PARAGRAPHS, 50_000))}))
    until(small.url, "plainly_requests_in_flight", 1)
    assert post(small.url, 1, seed=1).json()["edits"]
    assert metric(small.url, "plainly_requests_in_flight") == 1
    huge.close()
    until(small.url, "plainly_dropped_requests_total", 1)


def test_overload_is_refused_with_retry_after(small):
    server = Server(small.url, psutil.Process(small.process.pid), 0, small.log.parent)
    found = soak(server, PARAGRAPHS, clients=20, seconds=2)
    assert set(found.statuses) == {"200", "429"}
    assert found.refusals_without_retry_after == 0


def test_shutdown_finishes_the_request_in_flight(small):
    with ThreadPoolExecutor(1) as pool:
        sent = pool.submit(post, small.url, 120, seed=2)
        until(small.url, "plainly_requests_in_flight", 1)
        os.killpg(small.process.pid, signal.SIGINT)  # as Ctrl+C does; gunicorn then sends its worker SIGTERM
        assert sent.result().json()["edits"]
    assert small.process.wait(60) == 0
    assert "confidential" not in small.log.read_text()
