"""Percentile bootstrap intervals. Items are reduced to counts once, so a resample is a weighted sum."""

from collections.abc import Callable
from typing import TypedDict

import numpy as np

CONFIDENCE = 0.95


class Figure(TypedDict):
    value: float
    low: float | None
    high: float | None


def resampled(counts: np.ndarray, score: Callable[[np.ndarray], list[float]], resamples: int, seed: int) -> np.ndarray:
    """The scores of the items' summed counts, in row 0, then of each resample.

    One seed draws the same resamples for every system, so subtracting two results gives a paired difference.
    """
    draw, size = np.random.default_rng(seed), len(counts)
    totals = [counts.sum(axis=0)]
    # One item says nothing of the spread.
    for _ in range(resamples if size > 1 else 0):
        totals.append(np.bincount(draw.integers(size, size=size), minlength=size) @ counts)
    return np.array([score(total) for total in totals])


def figure(scores: np.ndarray) -> Figure | None:
    """One column of `resampled` as a value with its interval; None where the score is undefined."""
    if np.isnan(scores[0]):
        return None
    value, defined = round(float(scores[0]), 4), scores[1:][~np.isnan(scores[1:])]
    if not len(defined):
        return Figure(value=value, low=None, high=None)
    low, high = np.quantile(defined, [(1 - CONFIDENCE) / 2, (1 + CONFIDENCE) / 2]).round(4).tolist()
    return Figure(value=value, low=low, high=high)
