"""Lines and lists. Text stays in whole sentences, and its breaks say where a view sets it out."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import Literal

BreakKind = Literal["line", "item", "paragraph"]

_WRITTEN: dict[BreakKind, str] = {"line": "\n", "item": "\n- ", "paragraph": "\n\n"}
_NEW_LINE = re.compile(r"\s*\n\s*(?P<bullet>[-*•]\s+|•)?")
_ENDS_ITSELF = re.compile(r"(?:[,;:.?!][\"'”’)]*|\b(?:and|or))$")


@dataclass(frozen=True, order=True)
class Break:
    """`text[start:end]`, a space or joining punctuation, gives way to a new line, list item or paragraph.

    An item runs to the next break, or to the end of the text.
    """

    start: int
    end: int
    kind: BreakKind
    colon: bool = False
    """A colon ends the line before, which leads into a list."""

    def shifted(self, offset: int) -> "Break":
        return replace(self, start=self.start + offset, end=self.end + offset)

    def placed(self, span_of: Callable[[int, int], tuple[int, int]]) -> "Break":
        start, end = span_of(self.start, self.end)
        return replace(self, start=start, end=end)


@dataclass(frozen=True)
class Wording:
    """Text on one line, and its breaks."""

    text: str
    breaks: tuple[Break, ...] = ()

    @classmethod
    def read(cls, written: str) -> "Wording":
        """From text as people type it: a line for each line, and "- " before each item."""
        written = written.strip().replace("\r\n", "\n").replace("\r", "\n")
        text, done, breaks = "", 0, list[Break]()
        for gap in _NEW_LINE.finditer(written):
            text += " ".join(written[done : gap.start()].split())
            kind: BreakKind = "item" if gap["bullet"] else "paragraph" if gap[0].count("\n") > 1 else "line"
            after_item = bool(breaks) and breaks[-1].kind == "item"
            # Read without their breaks, items must not run together.
            joint = " " if not after_item or _ENDS_ITSELF.search(text) else "; " if kind == "item" else ". "
            breaks.append(Break(len(text), len(text) + len(joint), kind))
            text, done = text + joint, gap.end()
        return cls(text + " ".join(written[done:].split()), tuple(breaks))

    def __str__(self) -> str:
        return written(self.text, self.breaks)


def marked(text: str, breaks: Iterable[Break]) -> str:
    """On one line, as the models read and write it: "•" starts an item, and "¶" a line."""
    return re.sub("\n+", " ¶ ", written(text, breaks).replace("\n- ", " • "))


def written(text: str, breaks: Iterable[Break]) -> str:
    """A line for each line, and "- " before each item."""
    pieces, done = [], 0
    for each in sorted(breaks):
        pieces += [text[done : each.start], ":" * each.colon, _WRITTEN[each.kind]]
        done = each.end
    return "".join(pieces) + text[done:]
