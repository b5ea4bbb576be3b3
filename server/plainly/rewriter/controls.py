"""The control tokens that steer BART, shared by training and serving."""

import re
from collections.abc import Sequence
from dataclasses import astuple, dataclass
from typing import Literal

from plainly.core.profiles import Profile

Style = Literal["light", "plain"]
Operation = Literal["copy", "rephrase", "ssplit", "dsplit", "paragraph"]

MAX_INPUT_TOKENS = 320

# Words of BART's own vocabulary, because an adapter trains no embeddings. They steer by their place before the
# separator, so the same words in a page's text steer nothing.
_TOKENS = {
    "light": "Ġlight",
    "plain": "Ġplain",
    "copy": "Ġcopy",
    "rephrase": "Ġrewrite",
    "ssplit": "Ġsplit",
    "dsplit": "Ġconnect",
    "paragraph": "Ġparagraph",
}
_WISH_TOKENS = ("Ġcommon", "Ġshort", "Ġbrief", "Ġactive", "Ġlist")
_NO_WISH = "Ġany"
_POINTS_BACK = re.compile(
    r"^(?:(?:This|These|That|Those) (?!\w+ (?:who|that)\b)|Such )"
    r"|\b(?:[Tt]he (?:said|latter|former|aforesaid)|such an?)\b"
)
_LONGEST_CONTEXT = 40


@dataclass(frozen=True)
class Wishes:
    """What a reader wants of a whole rewrite."""

    common_words: bool = False
    short_words: bool = False
    short_sentences: bool = False
    active: bool = False
    lists: bool = True

    @classmethod
    def of(cls, profile: Profile) -> "Wishes":
        return cls(
            common_words=profile.level <= "B1",
            short_words=profile.long_word is not None,
            short_sentences=profile.split_over <= 12,
            active="passive" in profile.barriers,
            lists=profile.layout != "none",
        )


Control = tuple[Style, Operation] | Wishes
"""A style and an operation ask for a draft to cut into edits. Wishes ask for a whole rewrite."""


def context_for(sentence: str, before: str) -> str:
    """The sentence before is worth its tokens only to one that points back to it."""
    return before if _POINTS_BACK.search(sentence) and len(before.split()) <= _LONGEST_CONTEXT else ""


def controlled(tokens: Sequence[str], control: Control, context: Sequence[str] = ()) -> list[str]:
    if isinstance(control, Wishes):
        prefix = [token if wished else _NO_WISH for token, wished in zip(_WISH_TOKENS, astuple(control), strict=True)]
    else:
        prefix = [_TOKENS[each] for each in control]
    return ["<s>", *prefix, *context, "</s>", *tokens, "</s>"]
