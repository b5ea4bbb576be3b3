"""The prose of a folder of saved pages."""

from pathlib import Path

from plainly.core.errors import InputError
from plainly.core.reading import Reading
from plainly.english.screening import skip_reason
from plainly.formats.opening import read_document


def paragraphs_in(pages: Path) -> list[str]:
    """Each distinct block that ends as a sentence and that the pipeline would read."""
    blocks = (block for path in sorted(pages.glob("*.html")) for block in read_document(path).blocks)
    texts = (Reading(block.text).text.strip() for block in blocks if not skip_reason(block))
    paragraphs = [text for text in dict.fromkeys(texts) if text.endswith((".", "?", ":"))]
    if not paragraphs:
        raise InputError(f"{pages} has no .html files with English prose in them.")
    return paragraphs
