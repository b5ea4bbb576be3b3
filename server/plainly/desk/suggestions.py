"""Plainly's wording for one sentence of a draft."""

import re
from collections.abc import Callable, Sequence

from plainly import words
from plainly.core.blocks import Block
from plainly.core.errors import InputError
from plainly.core.tasks import BlockResult, Page
from plainly.desk.drafts import Draft
from plainly.desk.results import Replacement
from plainly.formats.plaintext import TextDocument

Simplify = Callable[[Sequence[Block], Page], list[BlockResult]]

_HAS_LIST = re.compile(r"\n[\s>]*- ")


def suggestion_at(draft: Draft, offset: int, simplify: Simplify) -> tuple[Replacement | None, list[str]]:
    """The new words for the sentence that holds this code point, with its links and emphasis; and the reasons."""
    sentence = next((each for each in draft.sentences if each.start <= offset <= each.end), None)
    if sentence is None:
        raise InputError("at: there is no sentence at that place in the draft.")
    if sentence.block is None or draft.blocks[sentence.block].kind == "quotation":
        return None, []
    # The prefix makes it the same kind of block, and gives new lines their indent.
    prefix, old = draft.prefix(sentence.block), draft.source[sentence.start : sentence.end]
    old = re.sub(r"\s*\n\s*", " ", old)
    alone, page = TextDocument(prefix.lstrip() + old), Page()
    words.survey(draft.blocks, page)
    results = simplify(alone.blocks, page)
    indent = prefix[: len(prefix) - len(prefix.lstrip())]
    new = alone.render(results).removeprefix(prefix.lstrip()).replace("\n", f"\n{indent}")
    if new == old:
        return None, []
    reasons = [edit.reason for result in results for edit in result.edits]
    reasons += ["Lines and lists show how the sentence is built."] * any(result.breaks for result in results)
    end, rest = sentence.end, draft.source[sentence.end : draft.spans[sentence.block][1]]
    if rest.strip() and _HAS_LIST.search(new):  # or the next sentence would join the last item
        new, end = f"{new}\n\n{' ' * len(prefix.expandtabs(4))}", end + len(rest) - len(rest.lstrip())
    return Replacement(sentence.start, end, new), list(dict.fromkeys(filter(None, reasons)))
