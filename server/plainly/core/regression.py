"""Serving a logistic regression that is stored as weights by name."""

import math
from collections.abc import Mapping


def log_odds(weights: Mapping[str, float], values: Mapping[str, float]) -> float:
    return weights["bias"] + sum(weight * values.get(name, 0.0) for name, weight in weights.items())


def chance(weights: Mapping[str, float], values: Mapping[str, float]) -> float:
    return 1 / (1 + math.exp(-max(log_odds(weights, values), -30)))
