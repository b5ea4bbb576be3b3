"""How well a text hangs together, from -1 to 1."""

import math
from collections.abc import Iterable, Sequence
from itertools import accumulate

from plainly.document.expectation import expectations
from plainly.document.faults import Unit, faults_in
from plainly.document.findings import Label
from plainly.document.flow import flow
from plainly.document.passages import passages, read_blocks
from plainly.formats.plaintext import TextDocument

MEDIUM_FROM, HIGH_FROM = -0.2, 0.2
CENTRE = -0.45
"""The log odds midway between held-out public-service paragraphs and their shuffles, which becomes a score of 0."""
FAULT_COST = 3.0
"""In log odds, for a passage with a fault in every sentence. The network alone would reward saying a thing twice."""
EXPECTATION_CENTRE, EXPECTATION_WEIGHT = 20.5, 0.2
"""The language model's own midpoint, and its weight beside the network, from the same paragraphs."""
MAX_EXPECTED_SENTENCES = 100
"""The language model is slow, so it reads only this far into a text."""


def coherence(text: str) -> float:
    """Paragraphs are parted by blank lines. A text of one sentence scores 0."""
    return overall([[each.unit for each in passage] for passage in passages(read_blocks(TextDocument(text).blocks))])


def overall(texts: Iterable[Sequence[Unit]]) -> float:
    """The mean over passages, each weighted by its number of steps from one sentence to the next."""
    long = [passage for passage in texts if len(passage) > 1]
    read = sum(sentences <= MAX_EXPECTED_SENTENCES for sentences in accumulate(map(len, long)))
    values, steps = [*scores(long[:read]), *map(quick_score, long[read:])], [len(passage) - 1 for passage in long]
    return (
        round(sum(value * count for value, count in zip(values, steps, strict=True)) / sum(steps), 5) if long else 0.0
    )


def scores(texts: Sequence[Sequence[Unit]]) -> list[float]:
    """For passages of two or more sentences."""
    expected = expectations([[unit.text for unit in passage] for passage in texts]) if texts else []
    return [_score(passage, nats) for passage, nats in zip(texts, expected, strict=True)]


def quick_score(passage: Sequence[Unit]) -> float:
    """Without the language model: fast enough to run on every paragraph that is rewritten."""
    return _score(passage, EXPECTATION_CENTRE) if len(passage) > 1 else 0.0


def _score(passage: Sequence[Unit], nats: float) -> float:
    faults = faults_in(passage, opens_text=False)
    if any(fault.kind == "repetition" for fault in faults):
        nats = min(nats, EXPECTATION_CENTRE)  # nothing is easier to predict than what was just said
    odds = flow().log_odds([unit.traits for unit in passage]) - CENTRE
    odds += EXPECTATION_WEIGHT * (nats - EXPECTATION_CENTRE)
    return math.tanh((odds - FAULT_COST * len({fault.sentence for fault in faults}) / len(passage)) / 2)


def label(value: float) -> Label:
    return "high" if value >= HIGH_FROM else "medium" if value >= MEDIUM_FROM else "low"
