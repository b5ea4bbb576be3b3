"""Fitting the draft judge, on publishers that the judge's network was not trained on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import compress
from pathlib import Path

import numpy as np
from sklearn.model_selection import GroupKFold
from tqdm import tqdm

from plainly.admission.draft_judge import draft_signals
from plainly.admission.network import Signals
from plainly.core.lines import marked
from plainly.core.regression import log_odds
from plainly.lab.training.calibration import OUTCOMES, Weights, regression
from plainly.lab.training.hashed import with_sentences
from plainly.lab.training.labels import for_calibrating, read_drafts
from plainly.lab.training.pairs import records
from plainly.rewriter.whole import wording_of

_AT_ONCE, _FOLDS, _TRUST = 64, 4, 0.1
_BROKEN_COUNTS = 0.2
"""Half of the free pairs are broken by design. Counted so, they mislead about as often as BART-large's drafts do."""


@dataclass
class Judged:
    source: str
    rewrite: str
    verdict: str
    publisher: str
    by_bart: bool = True
    probabilities: Signals | None = None
    """Known only for drafts of the model that is served."""
    signals: Signals | None = None


def read_judged(data: Path, own: Path) -> list[Judged]:
    judged = list(_judged(data, own))
    for start in tqdm(range(0, len(judged), _AT_ONCE), unit="batch", mininterval=5):
        some = judged[start : start + _AT_ONCE]
        worded = [wording_of(each.rewrite, each.source) for each in some]
        pairs = [(each.source, wording.text) for each, wording in zip(some, worded, strict=True)]
        shown = [marked(wording.text, wording.breaks) for wording in worded]
        for each, signals in zip(some, draft_signals(pairs, shown), strict=True):
            each.signals = signals
    return judged


def _judged(data: Path, own: Path) -> Iterator[Judged]:
    for row in for_calibrating(read_drafts(data, own)):
        yield Judged(row["source"], row["rewrite"], row["verdict"], row["origin"], True, row.get("probabilities"))
    for row in with_sentences(own / "mended.jsonl", data, own):
        yield Judged(row["source"], row["rewrite"], "ok", "mended", by_bart=False)
    for name in ("free-pairs", "meaning-pairs"):
        for row in records(data / name / "dev.jsonl"):
            yield Judged(row["source"], row["faithful"], "ok", name, by_bart=False)
            yield Judged(row["source"], row["broken"], "major", name, by_bart=False)


def _fit(judged: Sequence[Judged], counted: Sequence[str]) -> dict[str, float]:
    counts = [_BROKEN_COUNTS if each.verdict == "major" and not each.by_bart else 1.0 for each in judged]
    rows = [each.signals or {} for each in judged]
    return regression(rows, [each.verdict in counted for each in judged], _TRUST, counts)


def unseen_odds(drafts: Sequence[Judged], counted: Sequence[str]) -> np.ndarray:
    """Each draft's log odds from its text, by a regression that saw nothing of its publisher."""
    odds = np.zeros(len(drafts))
    for seen, unseen in GroupKFold(_FOLDS).split(odds, groups=[each.publisher for each in drafts]):
        weights = _fit([drafts[at] for at in seen], counted)
        odds[unseen] = [log_odds(weights, drafts[at].signals or {}) for at in unseen]
    return odds


def fit_draft_judge(judged: Sequence[Judged]) -> Weights:
    drafts = [each for each in judged if each.by_bart]
    served = [each.probabilities is not None for each in drafts]
    weights = {}
    for outcome, counted in OUTCOMES.items():
        ours = list(compress(zip(drafts, unseen_odds(drafts, counted), strict=True), served))
        rows = [{"text": odds} | (each.probabilities or {}) for each, odds in ours]
        weights[f"{outcome}_text"] = _fit(drafts, counted)
        weights[f"{outcome}_bart"] = regression(rows, [each.verdict in counted for each, _ in ours])
        weights[f"{outcome}_other"] = _fit(judged, counted)
    return weights
