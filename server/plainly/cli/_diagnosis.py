"""What `plainly doctor` looks at. Each check imports what it needs, so that a broken library is a finding."""

import json
import os
import platform
import shutil
import sqlite3
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from importlib.metadata import version
from pathlib import Path
from typing import Literal

import psutil

from plainly import __version__
from plainly.core.errors import PlainlyError
from plainly.core.resources import EXTENSION, MODELS
from plainly.core.settings import Settings, settings

Status = Literal["ok", "note", "problem"]
Check = Iterator[tuple[Status, str]]

_LIBRARIES = ("ctranslate2", "spacy", "tokenizers", "torch", "transformers", "peft", "flask", "gunicorn")
_GB = 1e9
_NEEDED_MEMORY = 2 * _GB
_NEEDED_DISK = 3 * _GB
_SAMPLE = "You must notify the council prior to commencing the work."


@dataclass(frozen=True)
class Finding:
    status: Status
    topic: str
    detail: str


def examine(*, load_models: bool = True) -> Iterator[Finding]:
    checks: list[Callable[[], Check]] = [_versions, _settings, _device, _memory, _cache, _checksums]
    checks += [_models, _effort, _outside, _extension, _server]
    said = set()
    for check in [*checks, _trial] if load_models else checks:
        topic = check.__name__.lstrip("_")
        try:
            for status, detail in check():
                yield Finding(status, topic, detail)
        except Exception as error:
            detail = str(error) if isinstance(error, PlainlyError) else f"{type(error).__name__}: {error}"
            if detail not in said:  # one wrong setting fails every later check in the same way
                said.add(detail)
                yield Finding("problem", topic, detail)


def _versions() -> Check:
    yield "ok", f"Plainly {__version__}, Python {platform.python_version()}, {platform.system()} {platform.machine()}"
    yield "ok", ", ".join(f"{name} {version(name)}" for name in _LIBRARIES) + f", SQLite {sqlite3.sqlite_version}"


def _settings() -> Check:
    settings()
    known = [*map(str.upper, Settings.model_fields), "BASE_MODEL"]  # the last is an option of `plainly train`
    # Names only: a value may hold a password.
    given = sorted(name.removeprefix("PLAINLY_") for name in os.environ if name.startswith("PLAINLY_"))
    yield "ok", ", ".join(f"PLAINLY_{name}" for name in given if name in known) or "all at their defaults"
    for name in given:
        if name not in known:
            hint = "".join(f" Did you mean PLAINLY_{close}?" for close in get_close_matches(name, known, n=1))
            yield "note", f"PLAINLY_{name} is not a setting.{hint}"


def _device() -> Check:
    from plainly.runtime.device import device, gpu

    chosen = device()
    if chosen.name == "cuda":
        yield "ok", f"cuda, {chosen.compute_type}"
        return
    yield "ok", f"cpu, {chosen.compute_type}, {chosen.replicas} threads a model; no GPU in use, as {gpu()}"


def _memory() -> Check:
    free = psutil.virtual_memory().available
    yield "ok" if free >= _NEEDED_MEMORY else "note", f"{free / _GB:.1f} GB free; Plainly needs up to 2 GB"


def _cache() -> Check:
    folder = settings().cache_dir.absolute()
    existing = next(path for path in (folder, *folder.parents) if path.exists())
    prepared = [path.name for path in _prepared()]
    free = shutil.disk_usage(existing).free
    yield "ok", f"{folder}, with {free / _GB:.0f} GB free"
    if prepared:
        yield "ok", f"holds {', '.join(prepared)}"
    elif not (existing.is_dir() and os.access(existing, os.W_OK)):
        yield "problem", f"Cannot write in {existing}. PLAINLY_CACHE_DIR chooses another folder."
    else:
        yield "note" if free >= _NEEDED_DISK else "problem", "is empty; the first start needs the network and 3 GB"


def _prepared() -> list[Path]:
    return sorted(path for path in settings().cache_dir.glob("*/") if path.is_dir() and path.suffix != ".partial")


def _checksums() -> Check:
    from plainly.runtime.integrity import is_whole

    damaged = [folder for folder in _prepared() if not is_whole(folder, reread=True)]
    for folder in damaged:
        yield "problem", f"{folder.name} is damaged. It is made again when it is next loaded: restart the server."
    if not damaged:
        yield "ok", "no file in the cache has changed since it was made"


def _models() -> Check:
    from plainly.parsing import PIPELINE, VERSION
    from plainly.runtime.sources import REVISIONS, Source

    yield "ok", f"spaCy {PIPELINE} {VERSION}"
    yield "ok", ", ".join(f"{base}@{revision[:7]}" for base, revision in REVISIONS.items())
    others = (config.parent for config in MODELS.glob("*/adapter_config.json") if not config.parent.match("rewriter*"))
    for adapter in (settings().adapter, settings().large_adapter, *others):
        source = Source.adapted(adapter, "generation")
        yield "ok", f"adapter {adapter}, on {source.base}"


def _effort() -> Check:
    from plainly.rewriter.effort import effort_for
    from plainly.rewriter.generator import large_source
    from plainly.runtime.conversion import is_converted
    from plainly.runtime.device import device

    chosen = settings()
    if chosen.effort != "auto":
        yield "ok", f"always {chosen.effort}, as PLAINLY_EFFORT says so"
    else:
        yield "ok", f"{effort_for(None)} unless a request asks otherwise, as the device is {device().name}"
    if is_converted(large_source()):
        yield "ok", f"{large_source().base} is fetched"
    elif chosen.effort == "quick":
        yield "ok", f"{large_source().base} is not fetched, and not needed"
    else:
        yield "note", f"{large_source().base} is not fetched. Thorough work fetches it; a server is quick meanwhile."


def _outside() -> Check:
    from plainly.rewriter.outside import Failure, Question, outside_model

    chosen = settings()
    if not (model := outside_model()):
        yield "ok", "no outside model is used, as PLAINLY_OUTSIDE_URL is not set"
        return
    told = f"readers are told that their text is sent to {chosen.sent_to}" if chosen.sent_to else "on this machine"
    yield "ok", f"{chosen.outside_model} at {chosen.outside_url}; {told}"
    if str(chosen.outside_url).startswith("http:") and not chosen.outside_is_local:
        yield "note", "The text, and any key, cross the network unencrypted. Use an https address."
    started = time.monotonic()
    [answer] = model.ask([Question("Rewrite this in plain English. Reply with the rewrite alone.", _SAMPLE, 60)])()
    if isinstance(answer, Failure):
        yield "problem", f"The model gives no drafts: {answer.cause}."
    elif not answer:
        yield "note", "The model's answer was empty or cut short. If it thinks before it answers, turn that off."
    else:
        yield "ok", f"it answered in {time.monotonic() - started:.1f} s"


def _extension() -> Check:
    manifest = json.loads((EXTENSION / "manifest.json").read_text("utf-8"))
    yield "ok", f"version {manifest['version']}; load it from {EXTENSION.resolve()}"


def _server() -> Check:
    import httpx

    from plainly.web.server import address, listen

    try:
        listener = listen()
    except PlainlyError as taken:
        try:
            url = address(settings().port)
            reply = httpx.get(f"{url}/readyz", trust_env=False, timeout=3).json()
            state = reply["error"]["code"] if "error" in reply else reply["status"]
            status: Status = {"ready": "ok", "loading": "note", "setup": "problem"}[state]  # type: ignore[assignment]
        except (httpx.HTTPError, ValueError, KeyError, TypeError):
            raise taken from None
        yield status, f"running at {url}. {reply['error']['message'] if 'error' in reply else 'It is ready.'}"
        for each in reply.get("fetching", ()):
            yield "problem" if each["stage"] == "failed" else "note", f"{each['model']}: {each['stage']}"
    else:
        listener.close()
        yield "note", f"not running; `plainly serve` starts it at {address(settings().port)}"


def _trial() -> Check:
    from plainly import api, pipeline

    started = time.monotonic()
    pipeline.warm_up()
    loaded = time.monotonic()
    result = api.simplify(_SAMPLE)
    yield "ok", f"pipeline {pipeline.version()} loaded in {loaded - started:.1f} s"
    yield (
        "ok" if result.edits else "problem",
        f"“{_SAMPLE}” became “{result.text}” in {time.monotonic() - loaded:.1f} s",
    )
