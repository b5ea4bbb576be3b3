"""Editing blocks without the models, for tests of what surrounds the pipeline."""

import re

from plainly.core.tasks import BlockResult, SentenceResult
from plainly.edits import Edit


def replaced(block, replacements):
    """The result of making these replacements wherever they lie inside an unlocked run."""
    found = re.finditer("|".join(map(re.escape, replacements)), block.text)
    edits = tuple(
        Edit(*each.span(), each[0], replacements[each[0]], "word", "lexical", "plainer")
        for each in found
        if block.run_of(*each.span()) is not None
    )
    new = block.edited(edits)
    return BlockResult(
        block, new, edits, sentences=(SentenceResult(0, len(block.text), block.text, new.text, new_end=len(new.text)),)
    )


def rendered(document, replacements):
    return document.render([replaced(block, replacements) for block in document.blocks])
