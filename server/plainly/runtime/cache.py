"""The user's model cache. A folder in it is either complete or absent."""

import logging
import shutil
import threading
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import TypeVar

from filelock import FileLock

from plainly.core.errors import SetupError
from plainly.core.settings import settings

log = logging.getLogger(__name__)
T = TypeVar("T")


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, filled by `build` the first time. Other processes wait for that."""
    folder = settings().cache_dir / name
    if folder.is_dir():
        return folder
    partial = folder.with_name(f"{name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            if not folder.is_dir():
                log.info("Preparing %s (first start only)", name)
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                build(partial)
                partial.rename(folder)
    except OSError as error:
        raise SetupError(f"Could not prepare {folder}: {error}. PLAINLY_CACHE_DIR chooses another folder.") from error
    return folder


def loaded_once(load: Callable[[], T]) -> Callable[[], T]:
    """Like `functools.cache`, but threads that ask at the same time share one load."""
    cached, lock = cache(load), threading.Lock()

    @wraps(load)
    def get() -> T:
        with lock:
            return cached()

    return get
