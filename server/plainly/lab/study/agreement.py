"""How far raters, and runs of a study, agree. Each measure is None where it is undefined."""

import math
from collections.abc import Sequence

import numpy as np
from scipy.stats import spearmanr


def quadratic_kappa(first: Sequence[int], second: Sequence[int]) -> float | None:
    """Cohen's kappa with quadratic weights, on the scale's own steps whether or not each was used."""
    if len(first) < 2:
        return None
    one, other = np.array(first), np.array(second)
    by_chance = one.var() + other.var() + (one.mean() - other.mean()) ** 2
    return float(1 - np.mean((one - other) ** 2) / by_chance) if by_chance else None


def small_sample_cv(values: Sequence[float], lowest: float) -> float | None:
    """CV* (Belz 2022), in per cent. A scale's zero is arbitrary, so it is first moved to start at 0."""
    shifted, size = np.array(values) - lowest, len(values)
    if size < 2 or not shifted.mean():
        return None
    c4 = math.sqrt(2 / (size - 1)) * math.gamma(size / 2) / math.gamma((size - 1) / 2)
    return float((1 + 1 / (4 * size)) * shifted.std(ddof=1) / c4 / shifted.mean() * 100)


def rank_correlation(first: Sequence[float], second: Sequence[float]) -> float | None:
    """Spearman's rho."""
    if len(set(first)) < 2 or len(set(second)) < 2:
        return None
    return float(spearmanr(first, second).statistic)
