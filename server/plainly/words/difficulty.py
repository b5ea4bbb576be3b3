"""How hard a word or phrase is in its sentence, for readers in general, from 0 to 1."""

import numpy as np

from plainly.core.resources import MODELS
from plainly.parsing import Span
from plainly.runtime.cache import loaded_once
from plainly.words.lexicon import Lexicon, frequency, load_weights, shipped, spelling_features
from plainly.words.matching import words_of

_PARTS_OF_SPEECH = ("NOUN", "PROPN", "VERB", "ADJ", "ADV")
_CONTEXT = 15


def features(span: Span, lexicon: Lexicon) -> list[float]:
    """Those of the hardest word, the means over all the words, and those of the span in its sentence."""
    words = words_of(span.text) or [""]
    each = np.array([[*lexicon.level_and_rating(word), *spelling_features(word)] for word in words])
    around = span.doc[max(0, span.start - _CONTEXT) : span.end + _CONTEXT]
    others = [frequency(token.lower_) for token in around if token.is_alpha and token not in span]
    return [
        *each[each[:, :2].sum(axis=1).argmax()],
        *each.mean(axis=0),
        len(words) > 1,
        span.text.isupper(),
        span.text[:1].isupper() and span.start > 0,
        *(span.root.pos_ == pos for pos in _PARTS_OF_SPEECH),
        float(np.mean(others or [5.5])),
    ]


@loaded_once
def _network() -> dict[str, np.ndarray]:
    return load_weights(MODELS / "difficulty" / "context.npz")


def difficulty(span: Span) -> float:
    """On CompLex's scale: 0.25 is easy, 0.5 neutral, 0.75 difficult."""
    network = _network()
    inputs = (np.array(features(span, shipped())) - network["mean"]) / network["scale"]
    hidden = np.maximum(0, inputs @ network["hidden"] + network["hidden_bias"])
    return float(np.clip(hidden @ network["output"] + network["output_bias"], 0, 1))
