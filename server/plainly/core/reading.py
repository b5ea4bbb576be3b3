"""Text as a reader sees it, whatever a word processor or a PDF left in it."""

import re
import unicodedata
from bisect import bisect_left
from dataclasses import replace

from plainly.edits import Edit

# Soft hyphens, zero-width spaces and joiners, and marks of direction.
_UNSEEN = "\u00ad\u200b\u200c\u200e\u200f\u2060\ufeff"
_ODD = re.compile(
    rf"""(?P<hyphen>(?<=[^\W\d_])[-\u2010](?P<gap>\s++)(?=[^\W_]))
    | (?P<unseen>(?<=[^\W\d_])(?:\u00ad[ \t]*+\r?\n\s*+|\u200d)(?=[^\W\d_]) | [{_UNSEEN}]++(?!\s))
    | (?P<space>[\s{_UNSEEN}]{{2,}}+ | [^\S ])
    | (?P<ligature>[\ufb00-\ufb06])
    | [\ud800-\udfff]""",
    re.VERBOSE,
)
_LONGEST_HALF = 30
_HALF = re.compile(rf"\w{{1,{_LONGEST_HALF}}}")
_AFTER_SUSPENDED_HYPHEN = frozenset({"and", "or", "to", "nor"})
# With a hyphen these are other words, so it stays.
_TWO_WORDS = re.compile(r"co-op|re-(?:sign|cover|form|sent|leas|creat|count|serv|sort|press|lay|mark|dress|fund|pair)")
_RARE_ZIPF, _FAMILIAR_ZIPF, _EVERYDAY_ZIPF = 2.0, 3.3, 4.5


class Reading:
    """White space is collapsed, and words are whole: without ligatures, unseen characters or line-end hyphens.

    Its methods give the way back to the raw offsets.
    """

    def __init__(self, raw: str) -> None:
        self.raw = raw
        self._starts: list[int] = []
        self._ends: list[int] = []
        pieces, done = [], 0
        for odd in _ODD.finditer(raw):
            seen = _seen(odd)
            pieces += [raw[done : odd.start()], seen]
            starts = [odd.start(), odd.start() + 1] if seen == "- " else [odd.start()] * len(seen)
            ends = [odd.start() + 1, odd.end()] if seen == "- " else [odd.end()] * len(seen)
            self._starts += [*range(done, odd.start()), *starts]
            self._ends += [*range(done + 1, odd.start() + 1), *ends]
            done = odd.end()
        self._starts += range(done, len(raw) + 1)
        self._ends += range(done + 1, len(raw) + 1)
        self.text = "".join(pieces) + raw[done:]

    def raw_span(self, start: int, end: int) -> tuple[int, int]:
        return self._starts[start], self._ends[end - 1] if end > start else self._starts[start]

    def offset_of(self, raw_offset: int) -> int:
        return bisect_left(self._starts, raw_offset)

    def raw_edit(self, edit: Edit) -> Edit:
        start, end = self.raw_span(edit.start, edit.end)
        return replace(edit, start=start, end=end, original=self.raw[start:end])


def _seen(odd: re.Match[str]) -> str:
    if odd["hyphen"]:
        before = _HALF.match(odd.string[max(0, odd.start() - _LONGEST_HALF) : odd.start()][::-1])
        after = _HALF.match(odd.string, odd.end())
        assert before and after
        return _joint(before[0][::-1], after[0], at_line_end="\n" in odd["gap"] or "\r" in odd["gap"])
    if odd["ligature"]:
        return unicodedata.normalize("NFKC", odd[0])
    # Lone surrogates are legal in JSON and in the DOM, but no tokeniser takes them.
    return "" if odd["unseen"] else " " if odd["space"] else "\ufffd"


def _joint(first: str, second: str, *, at_line_end: bool) -> str:
    """What a hyphen and a gap stand for: nothing in "assis- tance", a hyphen in "self- employed", both in "pre- or"."""
    from wordfreq import zipf_frequency

    if second in _AFTER_SUSPENDED_HYPHEN:
        return "- "
    if (second[0].islower() or (first + second).isupper()) and not _TWO_WORDS.match(f"{first}-{second}".lower()):
        whole, *halves = (
            zipf_frequency(unicodedata.normalize("NFKC", w), "en") for w in (first + second, first, second)
        )
        compound = min(halves) >= _EVERYDAY_ZIPF and min(len(first), len(second)) > 3
        if whole >= (_FAMILIAR_ZIPF if compound else _RARE_ZIPF) or whole > min(halves):
            return ""
    return "-" if at_line_end else "- "
