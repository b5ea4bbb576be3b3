"""Reading users' text, HTML and profile files."""

import json
import sys
import tomllib
from pathlib import Path

import html5lib
import webencodings
from bs4 import UnicodeDammit

from plainly.core import limits
from plainly.core.errors import InputError
from plainly.core.profiles import Profile, load_profile

_HEAD_BYTES = 4096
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


def _page_encoding(page: bytes, sent_as: str | None, likely: str | None) -> str:
    parser = html5lib.HTMLParser()
    parser.parse(page[:_HEAD_BYTES], transport_encoding=sent_as, likely_encoding=likely)
    return str(parser.documentEncoding)


def encode(text: str, *, html: bool = False) -> bytes:
    """UTF-8, but for HTML that declares something else."""
    label = _page_encoding(text.encode(errors="replace"), None, "utf-8") if html else "utf-8"
    return webencodings.encode(text, label, errors="xmlcharrefreplace")


def decode(data: bytes, encoding: str | None = None, *, html: bool = False, name: str = "The input") -> str:
    """Text and CSV as Excel reads them, and HTML as a browser does. Only a byte-order mark overrules `encoding`."""
    for signature, kind in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"{name} is {kind}. Save it as plain text or HTML.")
    if encoding and not webencodings.lookup(encoding):
        raise InputError(f"{name} has an unknown encoding, {encoding[:40]!r}. Save it as UTF-8.")
    # Latin-1 takes any byte, so nothing stranger is guessed, and to webencodings it means Windows-1252.
    likely = UnicodeDammit(data, user_encodings=["utf-8", "latin1"]).original_encoding or "utf-8"
    label = _page_encoding(data, encoding, likely) if html else encoding or webencodings.lookup(likely) or "utf-8"
    try:
        text: str = webencodings.decode(data, label, "strict" if encoding and not html else "replace")[0]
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
