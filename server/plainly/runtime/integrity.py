"""Whether a folder of the cache still holds what was put in it.

Each folder has a record of its files' checksums. A file is read again only when its stamp has changed.
"""

import hashlib
import json
import os
import threading
from contextlib import suppress
from pathlib import Path

_RECORD = ".checksums"


def stamp(path: Path) -> str:
    """Changes whenever the file is written. Unlike the time of modification, no program can set the third part."""
    found = path.stat()
    return f"{found.st_size} {found.st_mtime_ns} {found.st_ctime_ns}"


def record(folder: Path) -> None:
    files = (path for path in folder.rglob("*") if path.is_file() and not path.name.startswith(_RECORD))
    _save(folder, {path.relative_to(folder).as_posix(): [stamp(path), _checksum(path)] for path in files})


def is_whole(folder: Path, *, reread: bool = False) -> bool:
    """`reread` also finds damage that left no trace in the stamps, as a failing disk's does."""
    try:
        if not (folder / _RECORD).exists():
            return _adopt(folder)
        recorded = json.loads((folder / _RECORD).read_bytes())
        found = {name: [stamp(folder / name), checksum] for name, (_, checksum) in recorded.items()}
        suspect = (name for name in recorded if reread or found[name] != recorded[name])
        damaged = next((name for name in suspect if _checksum(folder / name) != recorded[name][1]), None)
    except (OSError, ValueError):
        return False
    if damaged:
        found = recorded | {damaged: ["damaged", recorded[damaged][1]]}  # so that a quick look finds it too
    if found != recorded:
        with suppress(OSError):  # the cache may be read-only
            _save(folder, found)
    return not damaged


def _adopt(folder: Path) -> bool:
    """A folder with no record is trusted if nothing in it was written after it was moved into place."""
    written = [path.stat().st_mtime_ns for path in folder.rglob("*") if not path.name.startswith(_RECORD)]
    if not written or max(written) > folder.stat().st_ctime_ns:
        return False
    if os.access(folder, os.W_OK):
        with suppress(OSError):
            record(folder)
    return True


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _save(folder: Path, files: dict[str, list[str]]) -> None:
    draft = folder / f"{_RECORD}.{os.getpid()}.{threading.get_ident()}"
    draft.write_text(json.dumps(files), "utf-8")
    draft.replace(folder / _RECORD)
