"""How many of a page's hard words a reader gets help with, and a sheet of the meanings for judges."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from plainly.core.profiles import LEVELS
from plainly.core.tasks import BlockResult
from plainly.parsing import sentence_spans
from plainly.words.forms import lemmas

_LOWER_CASE = re.compile(r"(?<![\w'’./@-])[a-z]{3,}(?![\w'’/@]|\.\w)")
_A2 = LEVELS.index("A2") + 1


@dataclass
class Tally:
    levels: Mapping[str, float]
    """CEFR-J's. A word that it lacks counts as above A2."""
    counts: Counter[str] = field(default_factory=Counter)
    unexplained: Counter[str] = field(default_factory=Counter)
    rows: list[dict[str, Any]] = field(default_factory=list)

    def add(self, name: str, results: Sequence[BlockResult]) -> None:
        for result in (each for each in results if each.skipped != "not_english"):
            explained = [word for word in result.hard_words if word.meaning]
            left = [
                use[0]
                for use in self._above_a2(result.block.text)
                if not any(word.start <= use.start() < word.end for word in explained)
            ]
            self.unexplained.update(left)
            self.counts.update(
                words=len(result.block.text.split()),
                uses=sum(1 for _ in self._above_a2(result.source.text)),
                marked=len(result.hard_words),
                explained=len(explained),
                notes=len(result.notes),
            )
            self.rows += [{"page": name} | row for row in _in_sentences(result)]

    def _above_a2(self, text: str) -> Iterator[re.Match[str]]:
        for use in _LOWER_CASE.finditer(text):
            if min(self.levels.get(form, 6) for form in lemmas(use[0])) > _A2:
                yield use

    def figures(self) -> dict[str, Any]:
        """A hard word that a rewrite brings in, and leaves unexplained, counts against coverage too."""
        counts = self.counts
        return {
            "uses_above_a2": counts["uses"],
            "replaced_or_explained": 1 - self.unexplained.total() / max(1, counts["uses"]),
            "marked": counts["marked"],
            "marked_with_meaning": counts["explained"] / max(1, counts["marked"]),
            "marks_per_100_words": 100 * counts["marked"] / max(1, counts["words"]),
            "notes_per_100_words": 100 * counts["notes"] / max(1, counts["words"]),
            "commonest_unexplained": dict(self.unexplained.most_common(40)),
        }

    def sheet(self, size: int, seed: int) -> list[dict[str, Any]]:
        """A random sample of the meanings shown. A sentence that pages repeat counts once."""
        distinct = list({row["sentence"]: row for row in self.rows}.values())
        return random.Random(seed).sample(distinct, min(size, len(distinct)))


def _in_sentences(result: BlockResult) -> Iterator[dict[str, Any]]:
    text, noted = result.block.text, {note.start for note in result.notes}
    for start, end in sentence_spans(text):
        for word in result.hard_words:
            if word.meaning and start <= word.start < end:
                sentence = f"{text[start : word.start]}[[{text[word.start : word.end]}]]{text[word.end : end]}"
                yield {"sentence": " ".join(sentence.split()), "meaning": word.meaning, "note": word.start in noted}
