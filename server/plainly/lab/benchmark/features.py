"""Each feature through each way in, on a small input and on one ten times as large."""

import json
import subprocess
import sys
import time
from base64 import b64encode
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import httpx

from plainly import api, meaning, pipeline
from plainly.core.errors import SetupError
from plainly.lab.benchmark.inputs import FILES, LETTER_WORDS, as_html, as_text, page_of, upload, words_in
from plainly.lab.benchmark.serving import Server, http_client, spread
from plainly.words import find_words

Call = Callable[[], object]
Feature = Callable[[list[str]], Call]
"""Makes its input from a page's paragraphs. Only the call that it gives is timed."""

_CARDS = 30


@dataclass(frozen=True)
class Timing:
    words: int
    seconds: float


@dataclass(frozen=True)
class Features:
    quick: dict[str, list[Timing]]
    word_seconds: dict[str, float]
    """/v1/words for one hard word in its paragraph, as a card asks."""
    megabytes_when_quick: int
    thorough: dict[str, list[Timing]] | None = None
    """None without BART-large."""
    megabytes_when_thorough: int | None = None


def features(server: Server, paragraphs: Sequence[str], profile: str, words: int, letter: Path | None) -> Features:
    """Every input is new to the server, and its models are loaded before each is timed."""

    def timed(table: dict[str, Feature], sizes: Sequence[int] = (words, 10 * words)) -> dict[str, list[Timing]]:
        pages = {name: [page_of(paragraphs, size, f"{name} {size}") for size in sizes] for name in table}
        return {name: [Timing(words_in(page), _seconds(table[name](page))) for page in pages[name]] for name in table}

    with http_client(server, timeout=None) as http:
        post = partial(_post, http)
        quick = timed(_over_http(post, profile)) | timed(_on_the_command_line(server, profile))
        cards, megabytes = _cards(post, paragraphs, profile), round(server.resident_megabytes())
        pipeline.warm_up()
        quick |= timed(_in_python(profile))
        if not _load_large(post, paragraphs):
            return Features(quick, cards, megabytes)
        form = {"profile": profile, "effort": "thorough", "key_facts": "true"}
        send = partial(post, "/v1/simplify/file", data=form)
        thorough = timed({"HTTP: PDF": lambda page: send(files=upload("pdf", page))}, [LETTER_WORDS])
        thorough |= timed({"site job": _job(server, http, profile)})
        if letter:
            reply = send(files={"file": (letter.name, letter.read_bytes())})()
            thorough[letter.name] = [Timing(reply.json()["before"]["words"], round(reply.elapsed.total_seconds(), 3))]
        return Features(quick, cards, megabytes, thorough, round(server.resident_megabytes()))


def _seconds(call: Call) -> float:
    started = time.perf_counter()
    call()
    return round(time.perf_counter() - started, 3)


def _post(http: httpx.Client, route: str, **request: Any) -> Callable[[], httpx.Response]:
    return lambda: http.post(route, **request).raise_for_status()


def _reworded(page: list[str]) -> str:
    """A small change to every paragraph, since the check passes over text that is the same."""
    return as_text(page).replace(" the ", " this ").replace("See note", "Read note")


def _over_http(post: Callable[..., Call], profile: str) -> dict[str, Feature]:
    reader = {"profile": profile}
    quick = reader | {"effort": "quick"}
    return {
        "HTTP: text": lambda page: post("/v1/simplify", json=quick | {"text": as_text(page)}),
        "HTTP: PDF": lambda page: post("/v1/simplify/file", data=quick, files=upload("pdf", page)),
        "HTTP: Word, as a handout": lambda page: post(
            "/v1/handout", data=quick | {"format": "docx"}, files=upload("docx", page)
        ),
        "HTTP: read a PDF": lambda page: post("/v1/read", files=upload("pdf", page)),
        "HTTP: read Word": lambda page: post("/v1/read", files=upload("docx", page)),
        "HTTP: key facts": lambda page: post("/v1/key-facts", json=quick | {"html": as_html(page)}),
        "HTTP: check": lambda page: post("/v1/check", json={"source": as_text(page), "rewrite": _reworded(page)}),
        "HTTP: words": lambda page: post("/v1/words", json=reader | {"text": as_text(page)}),
        "HTTP: desk": lambda page: post("/v1/draft/review", json=reader | {"text": as_text(page)}),
    }


def _in_python(profile: str) -> dict[str, Feature]:
    return {
        "Python: HTML": lambda page: partial(api.simplify_html, as_html(page), profile, effort="quick"),
        "Python: check": lambda page: partial(meaning.check, as_text(page), _reworded(page)),
        "Python: words": lambda page: partial(find_words, as_text(page), profile),
    }


def _on_the_command_line(server: Server, profile: str) -> dict[str, Feature]:
    """Each time includes loading the models."""

    def command(kind: str, name: str, *options: str) -> Feature:
        def prepare(page: list[str]) -> Call:
            (file := server.folder / f"input.{kind}").write_bytes(FILES[kind](page))
            return partial(_plainly, server, name, str(file), *options, stdin=_reworded(page))

        return prepare

    return {
        "command: Word": command("docx", "simplify", "--profile", profile, "--effort", "quick"),
        "command: check": command("txt", "check", "-"),
        "command: words": command("txt", "words", "--profile", profile),
    }


def _plainly(server: Server, *arguments: str, stdin: str = "") -> str:
    command = [sys.executable, "-m", "plainly", *arguments]
    done = subprocess.run(command, input=stdin, env=server.environment, capture_output=True, encoding="utf-8")
    if done.returncode and not done.stdout:  # a check that finds a change ends with 1 too
        raise SetupError(f"`plainly {arguments[0]}` failed:\n{done.stderr}")
    return done.stdout


def _cards(post: Callable[..., Any], paragraphs: Sequence[str], profile: str) -> dict[str, float]:
    seconds = []
    for text in page_of(paragraphs, 40 * _CARDS, "cards"):
        body = {"text": text, "profile": profile}
        for word in post("/v1/words", json=body)().json()["words"][:1]:
            seconds.append(_seconds(post("/v1/words", json=body | {"word": word["text"]})))
    return spread(seconds)


def _load_large(post: Callable[..., Any], paragraphs: Sequence[str]) -> bool:
    """Whether the server has BART-large, once any download has ended."""
    ask = post("/v1/simplify", json={"text": as_text(page_of(paragraphs, 50, "large")), "effort": "thorough"})
    while (reply := ask().json())["preparing"] is not None:
        time.sleep(5)
    return reply["effort"] == "thorough"


def _job(server: Server, http: httpx.Client, profile: str) -> Feature:
    site = json.loads(_plainly(server, "sites", "create", "Benchmark", "--origin", server.url, "--json"))
    jobs, key = f"/v1/sites/{site['id']}/jobs", {"Authorization": f"Bearer {site['key']}"}

    def run(page: list[str]) -> None:
        body = {"pages": [{"name": "page", "file": b64encode(FILES["html"](page)).decode()}], "profiles": [profile]}
        job = http.post(jobs, json=body, headers=key).raise_for_status().json()
        while job["state"] == "running":
            time.sleep(0.2)
            job = http.get(f"{jobs}/{job['id']}", headers=key).raise_for_status().json()
        if not job["counts"]["done"]:
            raise SetupError(f"The job did not do its page: {job['counts']}")

    return lambda page: partial(run, page)
