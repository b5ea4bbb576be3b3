"""The prose to measure on: a folder of saved pages, or a set of sentences."""

import json
from pathlib import Path

from plainly.core.errors import InputError
from plainly.core.reading import Reading
from plainly.english.screening import skip_reason
from plainly.formats.opening import read_document


def paragraphs_in(pages: Path) -> list[str]:
    """Each distinct block that ends as a sentence and that the pipeline would read; or each `source` of a file."""
    if pages.is_file():
        return _sources(pages)
    blocks = (block for path in sorted(pages.glob("*.html")) for block in read_document(path).blocks)
    texts = (Reading(block.text).text.strip() for block in blocks if not skip_reason(block))
    paragraphs = [text for text in dict.fromkeys(texts) if text.endswith((".", "?", ":"))]
    if not paragraphs:
        raise InputError(f"{pages} has no .html files with English prose in them.")
    return paragraphs


def _sources(file: Path) -> list[str]:
    try:
        sources = [json.loads(line)["source"] for line in file.read_text("utf-8").splitlines() if line.strip()]
    except (ValueError, KeyError, TypeError):
        sources = []
    if not sources or not all(isinstance(text, str) and text.strip() for text in sources):
        raise InputError(f'Each line of {file} must be a JSON object with a sentence in "source".')
    return sources
