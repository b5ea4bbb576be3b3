"""The draft judge: the chance that a whole rewrite misleads, from the evidence about it."""

import json
import math
from collections.abc import Mapping

from plainly.admission.draft_signals import Signals, probability_signals
from plainly.core.resources import MODELS
from plainly.rewriter.generator import Draft
from plainly.runtime.cache import loaded_once

WEIGHTS = MODELS / "draft-judge" / "weights.json"


@loaded_once
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_text("utf-8"))


def log_odds(weights: Mapping[str, float], signals: Signals) -> float:
    return weights["bias"] + sum(weight * signals.get(name, 0.0) for name, weight in weights.items())


def chances(signals: Signals, draft: Draft) -> tuple[float, float]:
    """Of each outcome. A draft with no token probabilities has a calibration of its own."""

    def chance(outcome: str) -> float:
        if draft.tokens:
            read = {"text": log_odds(_weights()[f"{outcome}_text"], signals)} | probability_signals(draft)
            odds = log_odds(_weights()[f"{outcome}_bart"], read)
        else:
            odds = log_odds(_weights()[f"{outcome}_other"], signals)
        return 1 / (1 + math.exp(-odds))

    return chance("misleading"), chance("flawed")
