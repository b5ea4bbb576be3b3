"""Names and defined terms, which capitals mark."""

import re
from collections.abc import Collection, Iterator

_WORD = re.compile(r"[^\W\d_]\w*")
_OPENS = re.compile(r"(?:^|[.?!:;•(\[\"“‘–—\n]|(?<!\w)['-])\W*$")
_NO_NAMES = frozenset({"I", "ID"})


def vocabulary(text: str) -> set[str]:
    """The words of a text, as `new_names` wants them."""
    return {_singular(word) for word in _WORD.findall(text)}


def _singular(word: str) -> str:
    return re.sub(r"(?<=\w\w)(?:ies|y|(?<=[hsx])es|e?s|e)$", "", word.lower())


def names_in(text: str, proper: Collection[int] = ()) -> Iterator[tuple[int, int]]:
    """Where each run of capitalised words starts and ends. A capital that opens a sentence, or follows a colon or
    bracket, counts only in an abbreviation, or at one of the `proper` offsets, where a parse has found a name."""
    shouted, start, end = text.isupper(), None, 0
    for word in _WORD.finditer(text):
        if len(word[0]) > 1 and word[0].isupper():
            named = not shouted
        else:
            opens = _OPENS.search(text[max(0, word.start() - 6) : word.start()])
            named = word[0][0].isupper() and (not opens or word.start() in proper)
        if named and word[0] not in _NO_NAMES:
            if start is not None and text[end : word.start()] != " ":
                yield start, end
                start = None
            start, end = word.start() if start is None else start, word.end()
    if start is not None:
        yield start, end


def new_names(text: str, known: Collection[str], proper: Collection[int] = ()) -> list[tuple[int, int]]:
    """The names in `text` with a word that is not in the `known` vocabulary."""
    return [
        (start, end)
        for start, end in names_in(text, proper)
        if not all(word in known for word in vocabulary(text[start:end]))
    ]
