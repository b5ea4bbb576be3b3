"""The control tokens that steer BART, shared by training and serving."""

from collections.abc import Sequence
from typing import Literal

Style = Literal["light", "plain"]
Operation = Literal["copy", "rephrase", "ssplit", "dsplit", "paragraph"]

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

MAX_INPUT_TOKENS = 320


def controlled(tokens: Sequence[str], style: Style, operation: Operation) -> list[str]:
    return ["<s>", _TOKENS[style], _TOKENS[operation], "</s>", *tokens, "</s>"]
