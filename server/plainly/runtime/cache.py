"""The user's model cache. A folder in it is used only while it is as it was made."""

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
from plainly.runtime.integrity import is_whole, record

log = logging.getLogger(__name__)
T = TypeVar("T")


def is_cached(name: str) -> bool:
    return is_whole(settings().cache_dir / name)


def cached_folder(name: str, build: Callable[[Path], None]) -> Path:
    """The cache's folder `name`, filled by `build` if it is absent or damaged. Other processes wait for that."""
    folder = settings().cache_dir / name
    if is_whole(folder):
        return folder
    partial = folder.with_name(f"{name}.partial")
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f"{name}.lock")):
            if not is_whole(folder):
                log.info("%s is damaged: making it again" if folder.exists() else "Preparing %s (once only)", name)
                shutil.rmtree(partial, ignore_errors=True)
                partial.mkdir()
                build(partial)
                record(partial)
                shutil.rmtree(folder, ignore_errors=True)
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
