"""Turning the judge's verdicts and the other evidence into probabilities, on sentences that no model trained on."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from plainly.admission.evidence import Evidence, replacements_in, tally
from plainly.admission.judge import Network, load_history
from plainly.admission.signals import History, signals, with_network, word_signals
from plainly.lab.training.labels import Labelled
from plainly.parsing import parse_all

OUTCOMES = {"misleading": ("major",), "flawed": ("minor", "major")}
_FOLDS = 10
Counts = dict[str, dict[str, int]]


def _judged(labelled: Sequence[Labelled], *verdicts: str) -> Counts:
    return tally(
        [(text[start:end], new) for edit in edits if edit.verdict in verdicts for start, end, new in edit.spans]
        for text, edits in labelled
    )


def _strict(labelled: Sequence[Labelled]) -> dict[str, Counts]:
    return {"passed": _judged(labelled, "ok"), "faulted": _judged(labelled, "minor", "major")}


def write_history(
    rows: Iterable[dict[str, str]], labelled: Sequence[Labelled], strict: Sequence[Labelled], out: Path
) -> None:
    written = (
        [pair for style in ("light", "plain") for pair in replacements_in(row["source"], row[style])] for row in rows
    )
    history = {"written": tally(written), "accepted": _judged(labelled, "ok"), "rejected": _judged(labelled, "major")}
    text = json.dumps(history | _strict(strict), ensure_ascii=False, separators=(",", ":"))
    (out / "history.json").write_text(text + "\n", "utf-8")


def _without_fold(history: History, labelled: Sequence[Labelled], fold: int) -> History:
    """An edit's own label must not count as evidence about it."""
    others = [each for at, each in enumerate(labelled) if at % _FOLDS != fold]
    return replace(history, **{name: Evidence(counts) for name, counts in _strict(others).items()})


def calibrate(labelled: Sequence[Labelled], folder: Path) -> None:
    history = load_history(folder)
    unseen = [_without_fold(history, labelled, fold) for fold in range(_FOLDS)]
    verdicts = [edit.verdict for _, edits in labelled for edit in edits]
    unread = [
        signals(doc.text, replace(edit, words=word_signals(doc, edit.spans, edit.kind)), unseen[at % _FOLDS])
        for at, doc in enumerate(parse_all(text for text, _ in labelled))
        for edit in labelled[at][1]
    ]
    read = list(map(with_network, unread, chain.from_iterable(Network(folder).logits(labelled))))
    weights = {
        outcome + suffix: regression(rows, [verdict in counted for verdict in verdicts])
        for outcome, counted in OUTCOMES.items()
        for suffix, rows in (("", read), ("_unread", unread))
    }
    (folder / "calibration.json").write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


def regression(
    rows: Sequence[Mapping[str, float]],
    happened: Sequence[bool],
    trust: float = 0.5,
    counts: Sequence[float] | None = None,
) -> dict[str, float]:
    """A logistic regression's weights by name. Less `trust` keeps them nearer 0."""
    table = np.array([list(row.values()) for row in rows], float)
    model = LogisticRegression(C=trust, max_iter=2000).fit(table, happened, counts)
    values = [*model.coef_[0], model.intercept_[0]]
    return {name: round(value, 4) for name, value in zip([*rows[0], "bias"], values, strict=True)}
