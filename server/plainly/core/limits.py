"""How much one document may hold, whichever way it comes in. docs/operations.md lists these."""

from collections.abc import Sequence

from plainly.core.blocks import Block
from plainly.core.errors import TooLarge

MAX_BYTES = 4_000_000
MAX_CHARACTERS = 600_000
"""Of text to read, markup aside: about 100,000 words."""
MAX_BLOCKS = 10_000
MAX_RUNS = 50_000
MAX_LINES = 50_000
MAX_TAGS = 60_000
MAX_DEPTH = 512
MAX_LEAD_IN = 400
"""In characters."""

MAX_FILE_BYTES = 16_000_000
"""Of a PDF or Word file, which may hold pictures."""
MAX_UNPACKED_BYTES = 50_000_000
"""Of such a file once it is decompressed, pictures aside."""
MAX_PAGES = 100
MAX_PDF_SECONDS = 60


def at_most(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise TooLarge(f"The input has more than {limit:,} {things}, which is the limit. Divide it into parts.")


def check_blocks(blocks: Sequence[Block]) -> None:
    at_most(len(blocks), MAX_BLOCKS, "blocks (paragraphs, list items and cells)")
    at_most(sum(len(block.runs) for block in blocks), MAX_RUNS, "runs of text")
    at_most(sum(len(block.text) for block in blocks), MAX_CHARACTERS, "characters of text")
