"""Turning the judge's verdicts and the other evidence into probabilities, on sentences that no model trained on."""

import json
from collections.abc import Iterable, Sequence
from itertools import chain
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from plainly.admission.evidence import replacements_in, tally
from plainly.admission.judge import Network, load_history
from plainly.admission.signals import signals, with_network
from plainly.lab.training.labels import Labelled

OUTCOMES = {"misleading": ("major",), "flawed": ("minor", "major")}


def write_history(rows: Iterable[dict[str, str]], labelled: Sequence[Labelled], out: Path) -> None:
    def judged(verdict: str) -> Iterable[Iterable[tuple[str, str]]]:
        for text, edits in labelled:
            spans = (span for edit in edits if edit.verdict == verdict for span in edit.spans)
            yield [(text[start:end], new) for start, end, new in spans]

    written = (
        [pair for style in ("light", "plain") for pair in replacements_in(row["source"], row[style])] for row in rows
    )
    history = {"written": tally(written), "accepted": tally(judged("ok")), "rejected": tally(judged("major"))}
    (out / "history.json").write_text(json.dumps(history, ensure_ascii=False, separators=(",", ":")) + "\n", "utf-8")


def calibrate(labelled: Sequence[Labelled], folder: Path) -> None:
    history = load_history(folder)
    verdicts = [edit.verdict for _, edits in labelled for edit in edits]
    unread = [signals(text, edit, history) for text, edits in labelled for edit in edits]
    read = list(map(with_network, unread, chain.from_iterable(Network(folder).logits(labelled))))
    weights = {
        outcome + suffix: _fitted(rows, [verdict in counted for verdict in verdicts])
        for outcome, counted in OUTCOMES.items()
        for suffix, rows in (("", read), ("_unread", unread))
    }
    (folder / "calibration.json").write_text(json.dumps(weights, indent=1) + "\n", "utf-8")


def _fitted(rows: list[dict[str, float]], happened: list[bool]) -> dict[str, float]:
    model = LogisticRegression(C=0.5, max_iter=2000).fit(np.array([list(row.values()) for row in rows]), happened)
    values = [*model.coef_[0], model.intercept_[0]]
    return {name: round(value, 4) for name, value in zip([*rows[0], "bias"], values, strict=True)}
