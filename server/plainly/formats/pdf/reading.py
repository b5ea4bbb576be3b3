"""From a PDF's bytes to its parts. Run as a program, it reads a PDF from its input and writes them as JSON."""

import json
import logging
import resource
import subprocess
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from plainly.core import limits
from plainly.core.errors import InputError, TooLarge
from plainly.formats.outline import Part, rescued
from plainly.formats.pdf import paragraphs, running, strips
from plainly.formats.pdf.order import Column, Table, arranged
from plainly.formats.pdf.strips import Sheet

_SCAN = (
    "This PDF is a scan or a photo, with no text that Plainly can read. Ask the sender for a copy with real text, "
    "or use text recognition (OCR), such as your phone's “copy text from a photo”, and paste the text."
)
_FEWEST_CHARACTERS = 60
"""A scanner may stamp its name or the date on a picture."""
_MOST_MEMORY = 2_000_000_000


def read_pdf(data: bytes) -> list[Part[str]]:
    """A small PDF can ask for any amount of time and memory, and only a process can be held to a limit."""
    command = [sys.executable, "-P", "-m", __name__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=limits.MAX_PDF_SECONDS, check=True)
    except subprocess.SubprocessError:
        raise TooLarge(strips.TOO_COMPLEX) from None
    reply = json.loads(done.stdout)
    if "message" in reply:
        raise (TooLarge if reply["code"] == TooLarge.code else InputError)(reply["message"])
    return [Part(**part | {"cells": tuple(map(tuple, part["cells"]))}) for part in reply["parts"]]


def parts_of(sheets: Sequence[Sheet]) -> list[Part[str]]:
    unread = [_is_unreadable(sheet) for sheet in sheets]
    if all(bad or not (sheet.strips or sheet.slanted) for bad, sheet in zip(unread, sheets, strict=True)):
        raise InputError(_SCAN)
    bodies, margins = running.without_running(sheets)
    regions: list[Column | Table | Part[str]] = []
    for page, (body, bad) in enumerate(zip(bodies, unread, strict=True), 1):
        notice = f"[Plainly could not read page {page}: it is a picture. Look at that page in the original.]"
        regions += [Part.of("notice", notice)] if bad else arranged(body)
    found = paragraphs.parts(regions)
    slanted = dict.fromkeys(line for sheet in sheets for line in sheet.slanted)
    return found + rescued(margins, found) + [Part.of("paragraph", line) for line in slanted]


def _is_unreadable(sheet: Sheet) -> bool:
    """A picture of a page, or a font that does not say what its shapes mean."""
    text = "".join([*(strip.text for strip in sheet.strips), *sheet.slanted])
    return (sheet.pictured and len(text) < _FEWEST_CHARACTERS) or text.count(strips.UNKNOWN) > 0.2 * len(text)


def _main() -> None:
    logging.disable()  # the parser's warnings quote the file
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(ValueError):  # macOS has no such limit
        resource.setrlimit(resource.RLIMIT_DATA, (_MOST_MEMORY, _MOST_MEMORY))
    try:
        reply: dict[str, Any] = {"parts": parts_of(strips.sheets(sys.stdin.buffer.read()))}
    except InputError as error:
        reply = {"code": error.code, "message": str(error)}
    sys.stdout.write(json.dumps(reply, default=vars))


if __name__ == "__main__":
    _main()
