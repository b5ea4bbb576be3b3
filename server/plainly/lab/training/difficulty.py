"""Training the word-level model and the difficulty model. models/difficulty/README.md describes both."""

import csv
from collections import defaultdict
from pathlib import Path

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict
from sklearn.neural_network import MLPRegressor
from sklearn.preprocessing import StandardScaler
from wordfreq import top_n_list

from plainly.lab.evaluation.words import cefr_levels, read_complex, read_rows, spans_of
from plainly.parsing import nlp
from plainly.words import difficulty
from plainly.words.forms import lemmas
from plainly.words.lexicon import FORMAT, Lexicon, spelling_features

VOCABULARY = 60_000
OWN_SHARE = 0.7
"""How far a labelled word's value moves from the prediction towards its own label."""
NETWORKS = 5
CHILDHOOD_ZIPF = 2.8
"""Rarer words are hard for a child on any measure."""


def train_difficulty(data: Path, out: Path, seed: int) -> None:
    levels, ratings = cefr_levels(data / "cefr-j"), _ratings(data / "word-complexity" / "lexicon.tsv")
    words = sorted({word for word in top_n_list("en", VOCABULARY) if word.isascii() and word.isalpha()} | set(levels))
    spelling = np.array([spelling_features(word) for word in words])
    vectors = np.array([nlp().vocab.get_vector(word) for word in words])
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-6

    rating = _predict(words, spelling, vectors, ratings, seed)
    level = _predict(words, np.column_stack([spelling, rating]), vectors, _inherited(words, levels), seed)
    rare = spelling[:, 0] < 3
    design = np.column_stack([spelling, np.ones(len(words))])
    unlisted = np.linalg.lstsq(design[rare], np.column_stack([level, rating])[rare], rcond=None)[0]

    out.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(
        out / "lexicon.npz",
        format=FORMAT,
        words=np.frombuffer("\n".join(words).encode(), dtype=np.uint8),
        twentieths=np.rint(20 * np.column_stack([level, rating]).clip(1, 6)).astype(np.uint8),
        unlisted=unlisted,
    )
    _train_childhood(data / "glasgow-norms", words, np.column_stack([spelling, rating]), vectors, out, seed)
    _train_in_context(data, Lexicon(out / "lexicon.npz"), out / "context.npz", seed)


def _train_childhood(
    folder: Path, words: list[str], features: np.ndarray, vectors: np.ndarray, out: Path, seed: int
) -> None:
    header, *rows = read_rows(folder / "glasgow_norms.csv", delimiter=",", quoting=csv.QUOTE_MINIMAL)
    norms = (
        {row[0].lower(): float(row[header.index(column)]) for row in rows if row[0].isalpha()}
        for column in ("AOA", "Concreteness")
    )
    predicted = [_predict(words, features, vectors, _inherited(words, norm), seed) for norm in norms]
    common = features[:, 1] >= CHILDHOOD_ZIPF
    np.savez_compressed(
        out / "childhood.npz",
        format=FORMAT,
        words=np.frombuffer("\n".join(np.array(words)[common]).encode(), dtype=np.uint8),
        twentieths=np.rint(20 * np.column_stack(predicted)[common].clip(1, 7)).astype(np.uint8),
    )


def _inherited(words: list[str], levels: dict[str, float]) -> dict[str, float]:
    """An inflected form is no harder than its dictionary form."""
    labelled = ((word, [levels[form] for form in lemmas(word) if form in levels]) for word in words)
    return {word: min(found) for word, found in labelled if found}


def _ratings(path: Path) -> dict[str, float]:
    ratings = defaultdict(list)
    for word, rating in read_rows(path):
        ratings[word.lower()].append(float(rating))
    return {word: float(np.mean(some)) for word, some in ratings.items()}


def _predict(
    words: list[str], features: np.ndarray, vectors: np.ndarray, labels: dict[str, float], seed: int
) -> np.ndarray:
    """Boosted trees over the features and over what a word's vector says of its label."""
    rows = [index for index, word in enumerate(words) if word in labels]
    target = np.array([labels[words[index]] for index in rows])
    inputs = np.column_stack([StandardScaler().fit_transform(features) / 4, vectors])
    ridge = Ridge(alpha=3)
    hint = ridge.fit(inputs[rows], target).predict(inputs)
    hint[rows] = cross_val_predict(ridge, inputs[rows], target, cv=5)
    stacked = np.column_stack([features, hint])
    trees = HistGradientBoostingRegressor(max_iter=150, max_depth=4, min_samples_leaf=40, random_state=seed)
    predicted = trees.fit(stacked[rows], target).predict(stacked)
    predicted[rows] += OWN_SHARE * (target - predicted[rows])
    return predicted


def _train_in_context(data: Path, lexicon: Lexicon, path: Path, seed: int) -> None:
    """Several small networks, saved side by side as one wider network."""
    targets = [target for size in ("single", "multi") for target in read_complex(data, size, "train")]
    features = np.array([difficulty.features(span, lexicon) for span in spans_of(targets)])
    scaler, scores = StandardScaler().fit(features), np.array([target.score for target in targets])
    networks = [
        MLPRegressor(
            hidden_layer_sizes=(16,),
            alpha=1.0,
            learning_rate_init=0.003,
            max_iter=200,
            tol=0.002,
            n_iter_no_change=5,
            random_state=seed + n,
        )
        for n in range(NETWORKS)
    ]
    for network in networks:
        network.fit(scaler.transform(features), 10 * scores)
    np.savez_compressed(
        path,
        format=FORMAT,
        mean=scaler.mean_,
        scale=scaler.scale_,
        hidden=np.hstack([network.coefs_[0] for network in networks]),
        hidden_bias=np.hstack([network.intercepts_[0] for network in networks]),
        output=np.vstack([network.coefs_[1] for network in networks])[:, 0] / (10 * NETWORKS),
        output_bias=np.mean([network.intercepts_[1] for network in networks]) / 10,
    )
