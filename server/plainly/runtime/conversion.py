"""Getting a model ready to run, at once or in the background, and saying how far that has come."""

import json
import logging
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Literal

import psutil

from plainly.core.errors import PlainlyError, SetupError
from plainly.runtime.cache import cached_folder, is_cached
from plainly.runtime.device import device
from plainly.runtime.sources import Source

log = logging.getLogger(__name__)

RETRY_SECONDS = 60
_BACKGROUND_NICENESS = 5


@dataclass(frozen=True)
class Progress:
    model: str
    stage: Literal["absent", "starting", "downloading", "converting", "ready", "failed"]
    fraction: float = 0
    """Of the download."""

    @property
    def under_way(self) -> bool:
        return self.stage in ("starting", "downloading", "converting")

    def __str__(self) -> str:
        return f"{self.model}: {self.stage}" + (f", {self.fraction:.0%}" if self.stage == "downloading" else "")


class NotConverted(PlainlyError):
    code = "loading"
    status = 503

    def __init__(self, source: Source, progress: Progress) -> None:
        super().__init__(f"This needs a model that is fetched on first use ({progress}). Try again shortly.")
        self.source = source


_unfinished: dict[Source, Progress] = {}
_failed_at: dict[Source, float] = {}
_starting = threading.Lock()
_may_wait = ContextVar("may_wait", default=True)


def is_converted(source: Source) -> bool:
    """Cheap enough to ask for every request."""
    return progress(source).stage == "ready"


def progress(source: Source) -> Progress:
    known = _unfinished.get(source)
    if known and known.stage != "failed":
        return known
    return Progress(source.base, "ready") if is_cached(_name(source)) else known or Progress(source.base, "absent")


def unfinished() -> list[Progress]:
    """What this process is fetching, or has failed to fetch."""
    return [found for source in list(_unfinished) if (found := progress(source)).stage != "ready"]


def convert_in_background(source: Source) -> Progress:
    """Start, unless it is done, under way or has only just failed. Never waits."""

    def work() -> None:
        try:
            _prepare(source, background=True)
        except SetupError as error:
            log.error("%s", error)

    with _starting:
        now = progress(source)
        if now.stage == "absent" or (now.stage == "failed" and time.monotonic() >= _failed_at[source] + RETRY_SECONDS):
            now = _unfinished[source] = Progress(source.base, "starting")
            threading.Thread(target=work, name="plainly-convert", daemon=True).start()
        return now


def converted(source: Source) -> Path:
    """The model's folder, which is made first if need be."""
    if not _may_wait.get() and (now := convert_in_background(source)).stage != "ready":
        raise _failure(source) if now.stage == "failed" else NotConverted(source, now)
    return _prepare(source, background=False)


@contextmanager
def without_waiting() -> Iterator[None]:
    """For work that others queue behind: a missing model is fetched in the background, and NotConverted is raised."""
    token = _may_wait.set(False)
    try:
        yield
    finally:
        _may_wait.reset(token)


def _quantization() -> str:
    return "int8" if device().compute_type.startswith("int8") else device().compute_type


def _name(source: Source) -> str:
    return f"{(source.adapter or Path(source.base)).name}-{source.fingerprint()}-{_quantization()}"


def _failure(source: Source) -> SetupError:
    return SetupError(
        f"Could not download or convert {source.base}. Its first use needs huggingface.co, and free disk and memory."
    )


def _prepare(source: Source, *, background: bool) -> Path:
    try:
        folder = cached_folder(_name(source), lambda folder: _convert(source, folder, background))
    except BaseException:
        _failed_at[source] = time.monotonic()
        _unfinished[source] = Progress(source.base, "failed")
        raise
    _unfinished.pop(source, None)
    return folder


def _convert(source: Source, folder: Path, background: bool) -> None:
    job = json.dumps(asdict(source) | {"folder": folder, "quantization": _quantization()}, default=str)
    command = [sys.executable, "-m", "plainly.runtime.convert", job]
    before = _unfinished[source] = Progress(source.base, "starting")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        if background:
            with suppress(psutil.Error):
                psutil.Process(child.pid).nice(_BACKGROUND_NICENESS)
        for line in child.stdout or ():
            now = _unfinished[source] = Progress(source.base, **json.loads(line))
            if (now.stage, int(now.fraction * 10)) != (before.stage, int(before.fraction * 10)):
                log.info("%s", now)
            before = now
        if child.wait():
            raise _failure(source)
