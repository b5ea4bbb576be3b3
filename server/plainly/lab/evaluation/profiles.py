"""Whether profiles differ as they should: what each leaves of gov-plain's rare words, long words and sentences."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from plainly import pipeline
from plainly.api import BLOCKS_AT_ONCE
from plainly.core.blocks import Block
from plainly.core.profiles import Profile, load_profile
from plainly.core.tasks import Task
from plainly.english import readability
from plainly.lab.evaluation.records import Text, read_records
from plainly.rewriter.effort import effort_for
from plainly.words.lexicon import frequency

PROFILES = ("plain", "l2-b2", "l2-b1", "l2-a2", "dyslexia", "aphasia")
RARE_BELOW = 4.0
"""On the Zipf scale: fewer than ten uses in a million words."""
LONG_FROM = 9


class _Row(BaseModel):
    source: Text


def measure(texts: Sequence[str]) -> dict[str, float]:
    words = re.findall(r"[^\W\d_]+", " ".join(texts).lower())
    counted = readability.figures(texts)
    return {
        "rare_words": sum(frequency(word) < RARE_BELOW for word in words) / len(words),
        "long_words": sum(len(word) >= LONG_FROM for word in words) / len(words),
        "sentence_length": counted.words / counted.sentences,
    }


def figures(data: Path, split: str = "test", profiles: Sequence[str] = PROFILES) -> dict[str, Any]:
    """The source's measures, and each profile's as a share of them. Every sentence is a page of its own."""
    sources = [row.source for row in read_records(data / "gov-plain" / f"{split}.jsonl", _Row)]
    before = measure(sources)
    found: dict[str, Any] = {"source": before}
    written = {name: _rewritten(sources, load_profile(name)) for name in profiles}
    for name, outputs in written.items():
        found[name] = {f"{key}_ratio": value / before[key] for key, value in measure(outputs).items()}
        found[name]["changed"] = 1 - _same(sources, outputs)
        if "l2-a2" in written:
            found[name]["same_as_l2-a2"] = _same(written["l2-a2"], outputs)
    return found


def _same(ones: Sequence[str], others: Sequence[str]) -> float:
    return sum(one == other for one, other in zip(ones, others, strict=True)) / len(ones)


def _rewritten(sources: Sequence[str], profile: Profile) -> list[str]:
    tasks = [Task(Block.of(source), profile, effort=effort_for(None)) for source in sources]
    batches = (tasks[start : start + BLOCKS_AT_ONCE] for start in range(0, len(tasks), BLOCKS_AT_ONCE))
    return [result.block.text for batch in batches for result in pipeline.run(batch)]
