"""Turning the judge's verdicts and the other evidence into probabilities, on sentences that no model trained on."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from itertools import chain
from pathlib import Path

import numpy as np
from sklearn.linear_model import LogisticRegression

from plainly.admission.aids import list_signals, note_signals
from plainly.admission.evidence import Evidence, replacements_in, tally
from plainly.admission.judge import load_history
from plainly.admission.network import Network
from plainly.admission.signals import History, signals, with_network, word_signals
from plainly.lab.training.labels import CALIBRATING, Labelled, Row, for_calibrating
from plainly.parsing import parse_all

OUTCOMES = {"misleading": ("major",), "flawed": ("minor", "major")}
_FOLDS = 10
Counts = dict[str, dict[str, int]]
Weights = dict[str, dict[str, float]]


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


def _without_fold(history: History, trained: Sequence[Labelled], labelled: Sequence[Labelled], fold: int) -> History:
    """An edit's own label must not count as evidence about it."""
    others = [each for at, each in enumerate(labelled) if at % _FOLDS != fold]
    return replace(history, **{name: Evidence(counts) for name, counts in _strict([*trained, *others]).items()})


def edit_weights(trained: Sequence[Labelled], labelled: Sequence[Labelled], folder: Path) -> Weights:
    """Both have strict labels. The network was trained on the first."""
    history = load_history(folder)
    unseen = [_without_fold(history, trained, labelled, fold) for fold in range(_FOLDS)]
    verdicts = [edit.verdict for _, edits in labelled for edit in edits]
    unread = [
        signals(doc.text, replace(edit, words=word_signals(doc, edit.spans, edit.kind)), unseen[at % _FOLDS])
        for at, doc in enumerate(parse_all(text for text, _ in labelled))
        for edit in labelled[at][1]
    ]
    logits = Network(folder).logits([(text, [edit.spans for edit in edits]) for text, edits in labelled])
    read = list(map(with_network, unread, chain.from_iterable(logits)))
    return _fitted(read, verdicts) | _fitted(unread, verdicts, "_unread")


def record_of(noted: Iterable[Row]) -> dict[str, list[int]]:
    record: dict[str, list[int]] = {}
    for *_, meaning, verdict in (note for row in noted for note in row["notes"]):
        record.setdefault(meaning, [0, 0])[verdict != "ok"] += 1
    return dict(sorted(record.items()))


def aid_weights(noted: Sequence[Row], listed: Sequence[Row], folder: Path) -> Weights:
    """A meaning's record counts only its labels from other publishers, as on a page that Plainly has never seen."""
    network, notes, verdicts = Network(folder), list[Mapping[str, float]](), list[str]()
    for origin in sorted(CALIBRATING):
        own, record = (
            [row for row in noted if row["origin"] == origin],
            record_of(row for row in noted if row["origin"] != origin),
        )
        docs = parse_all(row["source"] for row in own)
        asked = [(doc, [tuple(note[:3]) for note in row["notes"]]) for doc, row in zip(docs, own, strict=True)]
        notes += chain.from_iterable(note_signals(asked, network, record))
        verdicts += [note[3] for row in own for note in row["notes"]]
    listed = for_calibrating(listed)
    lists = list_signals([(row["source"], row["rewrite"]) for row in listed], network)
    return _fitted(notes, verdicts, "_note") | _fitted(lists, [row["verdict"] for row in listed], "_list")


def _fitted(rows: Sequence[Mapping[str, float]], verdicts: Sequence[str], suffix: str = "") -> Weights:
    return {
        outcome + suffix: regression(rows, [verdict in counted for verdict in verdicts])
        for outcome, counted in OUTCOMES.items()
    }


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
