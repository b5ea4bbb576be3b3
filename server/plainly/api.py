"""Plainly for Python programs."""

from collections.abc import Iterable
from dataclasses import dataclass

from plainly import pipeline, words
from plainly.core import limits
from plainly.core.blocks import Block
from plainly.core.profiles import ProfileSpec, load_profile
from plainly.core.tasks import BlockResult, Editorial, Page, Task
from plainly.edits import Edit
from plainly.formats.markup import HtmlDocument
from plainly.formats.plaintext import TextDocument

BLOCKS_AT_ONCE = 64


@dataclass(frozen=True)
class Result:
    text: str
    """The input, rewritten: text for text, HTML for HTML."""
    blocks: tuple[BlockResult, ...]

    @property
    def edits(self) -> list[Edit]:
        """Every edit made. Offsets are into the source text of the edit's own block."""
        return [edit for block in self.blocks for edit in block.edits]


def simplify_blocks(
    blocks: Iterable[Block],
    profile: ProfileSpec = "plain",
    *,
    key_points: bool = False,
    editorial: Editorial | None = None,
    page: Page | None = None,
) -> list[BlockResult]:
    """Rewrite one page's blocks. Pass the same `page` again if more of its blocks come later."""
    reader, page, listed = load_profile(profile), page or Page(), list(blocks)
    limits.check_blocks(listed)
    words.survey(listed, page)
    tasks = [
        Task(block, reader, page, editorial or Editorial(), key_points, index / len(listed))
        for index, block in enumerate(listed)
    ]
    slices = (tasks[start : start + BLOCKS_AT_ONCE] for start in range(0, len(tasks), BLOCKS_AT_ONCE))
    return words.with_notes([result for some in slices for result in pipeline.run(some)], reader, page)


def simplify(text: str, profile: ProfileSpec = "plain", *, key_points: bool = False) -> Result:
    """Rewrite plain text, keeping its paragraphs and lists."""
    return _rewrite(TextDocument(text), profile, key_points)


def simplify_html(html: str, profile: ProfileSpec = "plain", *, key_points: bool = False) -> Result:
    """Rewrite the prose of an HTML page or fragment, keeping its markup."""
    return _rewrite(HtmlDocument(html), profile, key_points)


def _rewrite(document: TextDocument | HtmlDocument, profile: ProfileSpec, key_points: bool) -> Result:
    results = simplify_blocks(document.blocks, profile, key_points=key_points)
    return Result(document.render(results), tuple(results))
