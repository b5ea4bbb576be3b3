"""A list item that completes its lead-in. The two are drafted and judged as one sentence."""

import re
from dataclasses import dataclass, replace

from plainly.core.reading import Reading
from plainly.english.quotes import STRAIGHT_QUOTES
from plainly.english.sentences import Sentence
from plainly.parsing import sentence_spans
from plainly.rewriter.generator import Draft

NEEDS_ITS_COLON = re.compile(r"\b(?:follow(?:s|ing)|these|below)\b[^.:]*:$")
_ENDING = re.compile(r"(?:[,;]? (?:and|or|and/or)|[,;.])?$")
_BREAK = re.compile(r"[•¶]|[.?!:](?: |$)")
_LONGEST_LEAD_IN = 30


@dataclass(frozen=True)
class Completion:
    opening: str
    """The lead-in's last sentence."""
    ending: str
    """What ties the item to the next, such as ", or"."""

    @classmethod
    def of(cls, sentence: Sentence) -> "Completion | None":
        block, text = sentence.task.block, sentence.text
        lead_in = Reading(block.lead_in).text.strip().translate(STRAIGHT_QUOTES)
        is_first = not sentence.reading.text[: sentence.start].strip()
        if not (block.kind == "item" and lead_in.endswith(":") and is_first and text[0].islower()):
            return None
        opening = lead_in[sentence_spans(lead_in)[-1][0] :]
        if sentence.has_own_lines or text.endswith((":", "?", "!")) or len(opening.split()) > _LONGEST_LEAD_IN:
            return None
        return cls(opening if NEEDS_ITS_COLON.search(opening) else opening.rstrip(" :"), _ending(text))

    def joined(self, item: str) -> str:
        return f"{self.opening} {item.removesuffix(self.ending)}."

    def item_in(self, draft: Draft) -> Draft | None:
        """The item's part of a draft of the joined sentence; None if the draft no longer has that shape."""
        item = draft.text.removeprefix(self.opening + " ").removesuffix(".")
        if not draft.text.startswith(self.opening + " ") or _BREAK.search(item):
            return None
        cut = len(self.opening) + 1
        tokens = tuple((end - cut, probability) for end, probability in draft.tokens if end > cut)
        return replace(draft, text=item + self.ending, tokens=tokens)


def _ending(item: str) -> str:
    return next(_ENDING.finditer(item))[0]
