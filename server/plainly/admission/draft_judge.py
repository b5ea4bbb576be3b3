"""The draft judge: the chance that a whole rewrite misleads, from the evidence about it."""

import json
import math

from plainly.admission.draft_signals import Signals, probability_signals
from plainly.core.regression import chance, log_odds
from plainly.core.resources import MODELS
from plainly.rewriter.generator import Draft
from plainly.runtime.cache import loaded_once

WEIGHTS = MODELS / "draft-judge" / "weights.json"
_PASSED_THE_CHECK = math.log(3)
"""Such a draft has passed the whole meaning check, which a faithful one does six times as often as a broken one. That
counts for half, as the check and this judge share evidence."""


@loaded_once
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_text("utf-8"))


def chances(signals: Signals, draft: Draft) -> tuple[float, float]:
    """That it misleads, and that it is flawed. A draft with no token probabilities has a calibration of its own."""

    def of(outcome: str) -> float:
        if not draft.tokens:
            weights = _weights()[f"{outcome}_other"]
            return chance(weights | {"bias": weights["bias"] - _PASSED_THE_CHECK}, signals)
        read = {"text": log_odds(_weights()[f"{outcome}_text"], signals)}
        return chance(_weights()[f"{outcome}_bart"], read | probability_signals(draft))

    return of("misleading"), of("flawed")
