"""Plainly for Python programs."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import get_args

from plainly import pipeline, words
from plainly.core import limits
from plainly.core.blocks import Block
from plainly.core.errors import InputError
from plainly.core.profiles import Profile, ProfileSpec, load_profile
from plainly.core.tasks import BlockResult, Editorial, Effort, Note, Page, Task
from plainly.edits import Edit
from plainly.formats.markup import HtmlDocument
from plainly.formats.opening import Document, open_document, read_document
from plainly.formats.plaintext import TextDocument
from plainly.letters import facts
from plainly.letters.facts import KeyFact
from plainly.letters.handout import HandoutFormat, handout
from plainly.letters.showing import Showing
from plainly.rewriter.effort import effort_for

BLOCKS_AT_ONCE = 64


@dataclass(frozen=True)
class Result:
    text: str
    """The input, rewritten: HTML for HTML, and text for the rest."""
    blocks: tuple[BlockResult, ...]
    key_facts: tuple[KeyFact, ...]
    """Empty unless they were asked for."""
    document: Document = field(repr=False, compare=False)
    profile: Profile = field(repr=False)
    page: Page = field(repr=False, compare=False)

    @property
    def edits(self) -> list[Edit]:
        """Every edit made. Offsets are into the source text of the edit's own block."""
        return [edit for block in self.blocks for edit in block.edits]

    @property
    def notes(self) -> list[Note]:
        """The meanings to show beside the text. They are not in `text`."""
        return [note for block in self.blocks for note in block.notes]

    def handout(self, format: HandoutFormat = "html") -> bytes:
        """A file to print or save: the key facts, the easier text beside the original, and the hard words."""
        return handout(Showing.of(self.document, self.blocks, self.profile, self.page), format)


def simplify_blocks(
    blocks: Iterable[Block],
    profile: ProfileSpec = "plain",
    *,
    key_points: bool = False,
    editorial: Editorial | None = None,
    page: Page | None = None,
    effort: Effort | None = None,
    progress: Callable[[float], None] = lambda share: None,
) -> list[BlockResult]:
    """Rewrite one page's blocks. Pass the same `page` again if more of its blocks come later."""
    if effort not in (None, *get_args(Effort)):
        raise InputError("effort is quick or thorough.")
    reader, page, listed = load_profile(profile), page or Page(), list(blocks)
    limits.check_blocks(listed)
    words.survey(listed, page)
    rules, effort = editorial or Editorial(), effort_for(effort)
    tasks = [Task(block, reader, page, rules, key_points, at / len(listed), effort) for at, block in enumerate(listed)]
    results: list[BlockResult] = []
    for start in range(0, len(tasks), BLOCKS_AT_ONCE):
        results += pipeline.run(tasks[start : start + BLOCKS_AT_ONCE])
        progress(len(results) / len(tasks))
    return words.with_notes(results, reader, page)


def simplify(
    text: str,
    profile: ProfileSpec = "plain",
    *,
    key_points: bool = False,
    key_facts: bool = False,
    effort: Effort | None = None,
) -> Result:
    """Rewrite plain text or Markdown, keeping its paragraphs and lists."""
    return simplify_document(TextDocument(text), profile, key_points, key_facts, effort)


def simplify_html(
    html: str,
    profile: ProfileSpec = "plain",
    *,
    key_points: bool = False,
    key_facts: bool = False,
    effort: Effort | None = None,
) -> Result:
    """Rewrite the prose of an HTML page or fragment, keeping its markup."""
    return simplify_document(HtmlDocument(html), profile, key_points, key_facts, effort)


def simplify_file(
    file: str | Path | bytes,
    profile: ProfileSpec = "plain",
    *,
    key_points: bool = False,
    key_facts: bool = False,
    effort: Effort | None = None,
) -> Result:
    """Rewrite a PDF, Word, text, Markdown or HTML file, given by its path or as its bytes."""
    document = open_document(file) if isinstance(file, bytes) else read_document(file)
    return simplify_document(document, profile, key_points, key_facts, effort)


def simplify_document(
    document: Document,
    profile: ProfileSpec,
    key_points: bool,
    key_facts: bool,
    effort: Effort | None,
    progress: Callable[[float], None] = lambda share: None,
) -> Result:
    reader, page = load_profile(profile), Page()
    results = simplify_blocks(
        document.blocks, reader, key_points=key_points, page=page, effort=effort, progress=progress
    )
    found = facts.of_document(document, results) if key_facts else []
    return Result(document.render(results), tuple(results), tuple(found), document, reader, page)
