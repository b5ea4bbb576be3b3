"""Training the judge that weighs the meaning check's findings. Every finding in a faithful rewrite is harmless. Of
those that only its broken twin has, at least one is real."""

import json
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from plainly.core.errors import InputError
from plainly.lab.evaluation.meaning import PAIR_SETS, MeaningPair
from plainly.lab.evaluation.records import read_records
from plainly.lab.training.meaning.mistakes import planted
from plainly.meaning.accounting import Accounts
from plainly.meaning.checking import examined
from plainly.meaning.judge import ABOUT_WORDS, Judge, hearing
from plainly.meaning.leads import Features
from plainly.meaning.rules import RULES
from plainly.parsing import Doc

PENALTY = 1.0
UNSEEN = 0.03
"""The chance that a rewrite is broken in a way that no finding shows."""
EXAMPLE_WEIGHT = 2.0
PLANTED_WEIGHT = 0.25
FOLDS = 5
CAUGHT = 0.905
"""The limit is the highest at which this share of held-out broken rewrites is caught."""

Heard = list[tuple[tuple[str, ...], Features]]
"""A rewrite's findings, each with what tells it from others."""


@dataclass(frozen=True)
class Bag:
    findings: list[Features]
    broken: bool
    weight: float


def _heard(compared: Iterable[Accounts]) -> Heard:
    return [
        ((rule.kind, found.clue, *(term.key for term in found.terms)), features)
        for both in compared
        for rule, found, features in hearing(both)
    ]


def _read(pairs: Sequence[tuple[str, str]]) -> list[Heard]:
    return [_heard(both for _, _, both in pieces if both and both.inferences) for pieces in examined(pairs)]


def _unread(source: Doc, rewrite: Doc) -> Heard:
    """Planted mistakes teach the small words and the parse, which need no entailment model."""
    return [one for one in _heard([Accounts(source, rewrite)]) if one[0][0] not in ABOUT_WORDS]


def _contrast(faithful: Heard, broken: Heard, weight: float) -> list[Bag]:
    harmless = {name for name, _ in faithful if name[0] != "entailment"}
    return [
        Bag([features for _, features in faithful], False, weight),
        Bag([features for name, features in broken if name not in harmless], True, weight),
    ]


def _examples() -> Iterator[Bag]:
    """What a rule must catch has to be caught under its own kind."""
    for heard in _read([pair for rule in RULES for pair in rule.passes]):
        yield Bag([features for _, features in heard], False, EXAMPLE_WEIGHT)
    catches = [(rule.kind, pair) for rule in RULES if rule.kind != "standalone" for pair in rule.catches]
    for (kind, _), heard in zip(catches, _read([pair for _, pair in catches]), strict=True):
        yield Bag([features for name, features in heard if name[0] == kind], True, EXAMPLE_WEIGHT)


def _fit(bags: Sequence[Bag]) -> Features:
    from scipy.optimize import minimize
    from scipy.special import expit
    from sklearn.feature_extraction import DictVectorizer

    names = DictVectorizer()
    rows = names.fit_transform([{k: float(v) for k, v in one.items() if v} for bag in bags for one in bag.findings])
    owners = np.repeat(range(len(bags)), [len(bag.findings) for bag in bags])
    labels, counts = np.array([bag.broken for bag in bags]), np.array([bag.weight for bag in bags])

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = rows @ weights
        surprise = np.bincount(owners, np.logaddexp(0, odds), len(bags)) + UNSEEN
        total = counts @ np.where(labels, -np.log(-np.expm1(-surprise)), surprise)
        slope = (counts * np.where(labels, -1 / np.expm1(np.minimum(surprise, 50)), 1))[owners] * expit(odds)
        return total + PENALTY * weights @ weights / 2, rows.T @ slope + PENALTY * weights

    weights = minimize(loss, np.zeros(rows.shape[1]), jac=True, method="L-BFGS-B", options={"maxiter": 150}).x
    found = zip(names.feature_names_, weights, strict=True)
    return {name: round(float(weight), 3) for name, weight in found if abs(weight) >= 0.01}


def _held_out(pairs: list[tuple[Heard, Heard]], others: list[Bag]) -> np.ndarray:
    """For each pair's two rewrites, the highest chance from a judge that has not seen the pair."""
    chances = np.zeros((len(pairs), 2))
    for fold in range(FOLDS):
        seen = [bag for at, pair in enumerate(pairs) if at % FOLDS != fold for bag in _contrast(*pair, 1)]
        judge = Judge(_fit(seen + others), 0)
        for at in range(fold, len(pairs), FOLDS):
            chances[at] = [max((judge.chance(one) for _, one in heard), default=0) for heard in pairs[at]]
    return chances


def train_findings(data: Path, out: Path, plant: int, seed: int) -> dict[str, Any]:
    """From the dev splits of the sets of pairs, the rules' examples, and `plant` planted mistakes.
    Returns each set's held-out shares."""
    files = {name: path for name in PAIR_SETS if (path := data / name / "dev.jsonl").is_file()}
    if not files:
        raise InputError(f"{data} has no dev.jsonl in {' or '.join(PAIR_SETS)}.")
    rows = [(name, row) for name, path in files.items() for row in read_records(path, MeaningPair)]
    faithful = _read([(row.source, row.faithful) for _, row in rows])
    pairs = list(zip(faithful, _read([(row.source, row.broken) for _, row in rows]), strict=True))

    others = list(_examples())
    for source, right, wrong in planted(data, plant, seed) if plant else ():
        others += _contrast(_unread(source, right), _unread(source, wrong), PLANTED_WEIGHT)

    chances = _held_out(pairs, others)
    limit = round(float(np.quantile(chances[:, 1], 1 - CAUGHT)), 3)
    weights = _fit([bag for pair in pairs for bag in _contrast(*pair, 1)] + others)
    out.mkdir(parents=True, exist_ok=True)
    stored = json.dumps({"limit": limit, "weights": weights}, indent=0, ensure_ascii=False)
    (out / "findings.json").write_text(stored + "\n", "utf-8")
    failed = {name: chances[[name == own for own, _ in rows]] >= limit for name in files}
    return {name: {"passed": 1 - flags[:, 0].mean(), "caught": flags[:, 1].mean()} for name, flags in failed.items()}
