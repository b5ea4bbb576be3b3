"""The draft judge: the chance that a whole rewrite misleads, from the evidence about it."""

import json
import math
from collections.abc import Sequence

from plainly.admission.judge import judge
from plainly.admission.network import Signals
from plainly.core.regression import chance, log_odds
from plainly.core.resources import MODELS
from plainly.meaning.entailment import Claim, infer
from plainly.rewriter.generator import Draft
from plainly.runtime.cache import loaded_once

WEIGHTS = MODELS / "draft-judge" / "weights.json"
_PASSED_THE_CHECK = math.log(3)
"""Such a draft has passed the whole meaning check, which a faithful one does six times as often as a broken one. That
counts for half, as the check and this judge share evidence."""


@loaded_once
def _weights() -> dict[str, dict[str, float]]:
    return json.loads(WEIGHTS.read_text("utf-8"))


def draft_signals(pairs: Sequence[tuple[str, str]], shown: Sequence[str]) -> list[Signals]:
    """For each source and its rewrite, whoever wrote it. `shown` has each rewrite with its "•" and "¶"."""
    read = judge().network.of_rewrites([(source, text) for (source, _), text in zip(pairs, shown, strict=True)])
    answers = infer([Claim(one, other) for pair in pairs for one, other in (pair, pair[::-1])])
    return [
        signals
        | {
            f"{way}_{name}": _log_odds(getattr(answer, name) if answer else unread)
            for way, answer in zip(("forward", "backward"), answers[2 * at : 2 * at + 2], strict=True)
            for name, unread in (("follows", 0.0), ("contradicts", 1.0))
        }
        for at, signals in enumerate(read)
    ]


def probability_signals(draft: Draft) -> Signals:
    logs = [math.log(max(probability, 1e-9)) for _, probability in draft.tokens]
    return {
        "surprise": math.log1p(-sum(logs)),
        "most_surprise": -min(logs),
        "doubts": math.log1p(sum(x < -0.5 for x in logs)),
    }


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-3) / (1.001 - chance))


def chances(signals: Signals, draft: Draft) -> tuple[float, float]:
    """That it misleads, and that it is flawed. A draft with no token probabilities has a calibration of its own."""

    def of(outcome: str) -> float:
        if not draft.tokens:
            weights = _weights()[f"{outcome}_other"]
            return chance(weights | {"bias": weights["bias"] - _PASSED_THE_CHECK}, signals)
        read = {"text": log_odds(_weights()[f"{outcome}_text"], signals)}
        return chance(_weights()[f"{outcome}_bart"], read | probability_signals(draft))

    return of("misleading"), of("flawed")
