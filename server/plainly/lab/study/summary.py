"""The results of one study, and the comparison of two."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

import numpy as np

from plainly.core.errors import InputError
from plainly.lab.evaluation.bootstrap import Figure, figure, resampled
from plainly.lab.study.agreement import quadratic_kappa, rank_correlation, small_sample_cv
from plainly.lab.study.questions import BACKGROUND, SCALES, Scale
from plainly.lab.study.store import Rating, Study

FORMAT = 1
RESAMPLES = 1000

Texts = tuple[str, str]


def _ratings(study: Study) -> list[Rating]:
    if not (ratings := study.ratings()):
        raise InputError(f"{study.path} has no ratings yet.")
    return ratings


def _by_system(ratings: Sequence[Rating]) -> dict[str, list[Rating]]:
    systems = sorted({system for rating in ratings for system in rating.item.systems})
    return {system: [rating for rating in ratings if system in rating.item.systems] for system in systems}


def _item_means(ratings: Sequence[Rating], scale: Scale) -> dict[Texts, float]:
    """Keyed by the texts, which are the same in two runs where the items' numbers need not be."""
    scores = defaultdict(list)
    for rating in ratings:
        scores[rating.item.source, rating.item.output].append(rating.scores[scale.key])
    return {texts: fmean(values) for texts, values in scores.items()}


def _mean(ratings: Sequence[Rating], scale: Scale) -> Figure | None:
    """Each item counts once, however many people rated it."""
    counts = np.array([(mean, 1) for mean in _item_means(ratings, scale).values()])
    return figure(resampled(counts, lambda total: [total[0] / total[1]], RESAMPLES, seed=0)[:, 0])


def _agreement(ratings: Sequence[Rating], scale: Scale) -> dict[str, Any]:
    """The mean kappa of every two raters, weighted by how many items both rated."""
    scores: dict[int, dict[int, int]] = defaultdict(dict)
    for rating in ratings:
        scores[rating.rater.id][rating.item.id] = rating.scores[scale.key]
    kappas, weights = [], []
    for one, other in combinations(scores.values(), 2):
        both = sorted(one.keys() & other.keys())
        kappa = quadratic_kappa([one[item] for item in both], [other[item] for item in both])
        if kappa is not None:
            kappas.append(kappa)
            weights.append(len(both))
    return {"kappa": fmean(kappas, weights) if kappas else None, "rater_pairs": len(kappas)}


def summarise(study: Study) -> dict[str, Any]:
    ratings = _ratings(study)
    raters = {rating.rater.id: rating.rater for rating in ratings}.values()
    return {
        "format": FORMAT,
        "items": len(study.items),
        "raters": len(raters),
        "ratings": len(ratings),
        "systems": {
            system: {"ratings": len(own)} | {scale.key: _mean(own, scale) for scale in SCALES}
            for system, own in _by_system(ratings).items()
        },
        "agreement": {scale.key: _agreement(ratings, scale) for scale in SCALES},
        "background": {
            question.key: dict(Counter(rater.background.get(question.key) or "not given" for rater in raters))
            for question in BACKGROUND
        },
    }


def _compare_on(scale: Scale, runs: Sequence[list[Rating]], systems: Sequence[str]) -> dict[str, Any]:
    groups = [_by_system(run) for run in runs]
    means = {name: [fmean(_item_means(run[name], scale).values()) for run in groups] for name in systems}
    first, second = (_item_means(run, scale) for run in runs)
    shared = sorted(first.keys() & second.keys())
    return {
        "systems": {
            name: {"first": both[0], "second": both[1], "cv_star": small_sample_cv(both, min(scale.answers))}
            for name, both in means.items()
        },
        "system_rank_correlation": rank_correlation(*zip(*means.values(), strict=True)),
        "item_rank_correlation": rank_correlation([first[key] for key in shared], [second[key] for key in shared]),
        "shared_items": len(shared),
    }


def compare(first: Study, second: Study) -> dict[str, Any]:
    runs = [_ratings(first), _ratings(second)]
    systems = sorted(_by_system(runs[0]).keys() & _by_system(runs[1]).keys())
    if not systems:
        raise InputError(f"{first.path} and {second.path} have no rated system in common.")
    return {"format": FORMAT, "scales": {scale.key: _compare_on(scale, runs, systems) for scale in SCALES}}
