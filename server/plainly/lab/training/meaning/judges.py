"""Training the two small networks that tell a harmless change of word from a real difference."""

import json
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

import numpy as np

from plainly.core.errors import InputError
from plainly.lab.training.meaning.breaking import Breaker
from plainly.lab.training.meaning.lexicon import learn_lexicon
from plainly.meaning.comparison import Comparison
from plainly.meaning.entailment import infer
from plainly.meaning.evidence import INFERENCE_SCORES, claims, suspects, with_inference
from plainly.meaning.lexicon import Lexicon
from plainly.parsing import parse_all

AT_ONCE = 200
NETWORKS = 3
STATE_WIDTH = 768
STATE_DAMPING = 4
"""The many numbers of a word's vector are scaled down, or they would drown the few features."""


def _compare(pairs: Sequence[tuple[str, str]]) -> list[Comparison]:
    texts = list({text: None for pair in pairs for text in pair})
    docs = dict(zip(texts, parse_all(texts), strict=True))
    return [Comparison(docs[source], docs[rewrite]) for source, rewrite in pairs]


def _rows(cases: list[tuple[Comparison, set[tuple[str, bool]]]], words: Lexicon) -> Iterator[np.ndarray]:
    """The evidence on each suspect, but for those listed with its comparison."""
    for start in range(0, len(cases), AT_ONCE):
        some = [
            (both, skip, found) for both, skip in cases[start : start + AT_ONCE] if (found := suspects(both, words))
        ]
        answers = infer([claim for both, _, found in some for claim in claims(both, found)])
        for (_, skip, found), backward, forward in zip(some, answers[::2], answers[1::2], strict=True):
            if backward and forward:
                wanted = [(one.term.key, one.in_source) not in skip for one in found]
                yield from with_inference(found, backward, forward)[wanted]


def fit_judges(rows: np.ndarray, labels: np.ndarray, seed: int) -> dict[str, np.ndarray]:
    """Each judge is the mean of a few networks, stored as one wider network."""
    from sklearn.neural_network import MLPClassifier

    mean, scale = rows.mean(axis=0), rows.std(axis=0) + 1e-3
    scale[-STATE_WIDTH:] *= STATE_DAMPING
    scaled = (rows - mean) / scale
    weights: dict[str, np.ndarray] = {}
    for judge, width, epochs in (("quick", -STATE_WIDTH - INFERENCE_SCORES, 30), ("full", None, 12)):
        networks = [MLPClassifier((24,), alpha=0.2, random_state=seed + index) for index in range(NETWORKS)]
        for network in networks * epochs:
            network.partial_fit(scaled[:, :width], labels, classes=[0, 1])
        parts = {
            "mean": mean[:width],
            "scale": scale[:width],
            "w1": np.hstack([network.coefs_[0] for network in networks]),
            "b1": np.hstack([network.intercepts_[0] for network in networks]),
            "w2": np.hstack([network.coefs_[1][:, 0] for network in networks]) / NETWORKS,
            "b2": np.mean([network.intercepts_[1] for network in networks]),
        }
        weights |= {f"{judge}_{name}": part.astype("float32") for name, part in parts.items()}
    return weights


def train_meaning(pairs: Sequence[tuple[str, str]], out: Path, seed: int) -> None:
    """`pairs` are sources with faithful rewrites. A tenth of the sources is left out, to measure false alarms on."""

    def share(source: str) -> int:
        return zlib.crc32(source.encode()) % 30

    comparisons = _compare([(source, rewrite) for source, rewrite in pairs if source != rewrite and share(source) % 10])
    # The judges learn from pairs that their lexicon has not seen, as the pairs they will be asked about are.
    faithful = [both for both in comparisons if share(both.source.text) < 10]
    words = Lexicon.with_tables(learn_lexicon(both for both in comparisons if share(both.source.text) >= 10))
    breaker = Breaker(faithful, words, Random(seed))
    made = [(both, pair) for both in faithful if (pair := breaker.broken(both))]
    innocent = [{(one.term.key, one.in_source) for one in suspects(both, words)} for both, _ in made]

    harmless = list(_rows([(both, set()) for both in faithful], words))
    harmful = list(_rows(list(zip(_compare([pair for _, pair in made]), innocent, strict=True)), words))
    if not (harmless and harmful):
        raise InputError("There are too few pairs to learn from.")
    weights = fit_judges(np.array(harmless + harmful), np.array([0] * len(harmless) + [1] * len(harmful)), seed)
    out.mkdir(parents=True, exist_ok=True)
    (out / "words.json").write_text(json.dumps(learn_lexicon(comparisons), separators=(",", ":")) + "\n", "utf-8")
    np.savez_compressed(out / "judges.npz", allow_pickle=False, **weights)
