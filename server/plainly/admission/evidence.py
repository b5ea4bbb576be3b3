"""How often each replacement has been seen."""

from collections import Counter
from collections.abc import Iterable

from plainly.english.alignment import align
from plainly.english.quotes import STRAIGHT_QUOTES

_LONGEST = 5


def _key(text: str) -> str:
    return text.translate(STRAIGHT_QUOTES).strip().lower()


def replacements_in(source: str, rewrite: str) -> list[tuple[str, str]]:
    changes = (change for group in align(source, rewrite) for change in group)
    return [(source[each.start : each.end], rewrite[each.new_start : each.new_end]) for each in changes]


def tally(sentences: Iterable[Iterable[tuple[str, str]]]) -> dict[str, dict[str, int]]:
    """Count each short replacement once a sentence."""
    seen = Counter(pair for pairs in sentences for pair in {(_key(old), _key(new)) for old, new in pairs})
    counts: dict[str, dict[str, int]] = {}
    for (old, new), count in sorted(seen.items()):
        if max(len(old.split()), len(new.split())) <= _LONGEST:
            counts.setdefault(old, {})[new] = count
    return counts


class Evidence:
    """For each phrase, the number of sentences in which each replacement was made."""

    def __init__(self, counts: dict[str, dict[str, int]]) -> None:
        self._counts = counts

    def count(self, original: str, replacement: str) -> int:
        return self._counts.get(_key(original), {}).get(_key(replacement), 0)

    def total(self, original: str) -> int:
        return sum(self._counts.get(_key(original), {}).values())
