"""Reading users' text, HTML and profile files."""

import json
import sys
import tomllib
from pathlib import Path

import webencodings
from bs4.dammit import EncodingDetector

from plainly.core import limits
from plainly.core.errors import InputError
from plainly.core.profiles import Profile, load_profile

_OTHER_FORMATS = {
    b"%PDF-": "a PDF",
    b"PK\x03\x04": "a Word document or another zip file",
    b"\xd0\xcf\x11\xe0": "a Word document",
    b"{\\rtf": "rich text (RTF)",
}


def read_bytes(path: str | Path, limit: int = limits.MAX_BYTES) -> bytes:
    """A file, or standard input for "-". No more than the limit is ever read."""
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) if path == "-" else Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"Could not read {path}: {error.strerror}.") from None
    limits.at_most(len(data), limit, "bytes")
    return data


def _declared_encoding(html: bytes | str) -> str:
    declared = EncodingDetector.find_declared_encoding(html, is_html=True) or "utf-8"
    # The HTML standard: a page whose declaration could be read as ASCII is not in UTF-16.
    return "utf-8" if declared.startswith(("utf-16", "unicode")) else declared


def encode(text: str, *, html: bool = False) -> bytes:
    """UTF-8, but for HTML that declares something else."""
    label = _declared_encoding(text) if html else "utf-8"
    return webencodings.encode(text, label if webencodings.lookup(label) else "utf-8", errors="xmlcharrefreplace")


def decode(data: bytes, encoding: str | None = None, *, html: bool = False, name: str = "The input") -> str:
    """As a browser would: by the byte-order mark, else `encoding`, else what HTML declares, else UTF-8."""
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}. Save it as plain text or HTML.")
    label = encoding or (_declared_encoding(data) if html else "utf-8")
    try:
        text: str = webencodings.decode(data, label, errors="strict")[0]
    except LookupError:
        raise InputError(f"{name} has an unknown encoding, {label[:40]!r}. Save it as UTF-8.") from None
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{name} is not valid {label} text (line {line}). Save it as UTF-8.") from None
    if "\0" in text:
        raise InputError(
            f"{name} holds NUL bytes: it is not text, or is UTF-16 with no byte-order mark. Save it as UTF-8."
        )
    return text


def read_text(path: str | Path, encoding: str | None = None, *, html: bool = False) -> str:
    return decode(read_bytes(path), encoding, html=html, name="Standard input" if path == "-" else str(path))


def read_profile(name_or_path: str) -> Profile:
    """A profile by name, or from a .toml or .json file of `base` and settings. Never pass a remote caller's string."""
    loads = {".toml": tomllib.loads, ".json": json.loads}.get(Path(name_or_path).suffix.lower())
    if loads is None:
        return load_profile(name_or_path)
    text = read_text(name_or_path)
    try:
        return load_profile(loads(text))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{name_or_path}: {error}") from None
