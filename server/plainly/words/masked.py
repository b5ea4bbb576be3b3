"""What a masked language model would write in a word's place."""

import re
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from safetensors import safe_open

from plainly.parsing import Span
from plainly.runtime.cache import cached_folder, loaded_once
from plainly.runtime.encoder import Encoder
from plainly.runtime.engine import converted
from plainly.runtime.sources import Source
from plainly.words.forms import lemmas_by_pos
from plainly.words.lexicon import frequency

SOURCE = Source.pinned("FacebookAI/roberta-base", "masked")
CONTEXT_WORDS = 16
_CONTEXT_TOKENS = 60
_WORD_TOKENS = 12
_RAREST = 2.3
_OFFENSIVE = re.compile(
    r"fuck|shit|bitch|cunt|nigg|fag|retard|whore|slut|piss|bastard|^(?:ass|arse|dick|crap)(?:e?s|hole|py)?$"
)


def _save_embeddings(folder: Path) -> None:
    """The output matrix, in a file that can be mapped: only the rows that are read take up memory."""
    with safe_open(hf_hub_download(SOURCE.base, "model.safetensors", revision=SOURCE.revision), "numpy") as weights:
        np.save(folder / "embeddings.npy", weights.get_tensor("roberta.embeddings.word_embeddings.weight").astype("f2"))


def prepare() -> Path:
    """Download and convert the model without loading it, so that no reader waits for that. Gives the embeddings."""
    converted(SOURCE)
    return cached_folder(f"roberta-base-{SOURCE.fingerprint()}-embeddings", _save_embeddings) / "embeddings.npy"


@loaded_once
def encoder() -> Encoder:
    return Encoder(SOURCE)


class MaskedModel:
    """RoBERTa, with its output restricted to whole dictionary words."""

    def __init__(self) -> None:
        self._encoder = encoder()
        self._embeddings = np.load(prepare(), mmap_mode="r")
        vocabulary = self._encoder.tokenizer.get_vocab()
        whole = (token[1:] for token in vocabulary if re.fullmatch("Ġ[a-z]{2,}", token))
        self.words = sorted(
            w for w in whole if frequency(w) >= _RAREST and lemmas_by_pos(w) and not _OFFENSIVE.search(w)
        )
        self.rows = {word: row for row, word in enumerate(self.words)}
        self.frequencies = np.array([frequency(word) for word in self.words])
        ids = [vocabulary[f"Ġ{word}"] for word in self.words]
        head = self._encoder.head()
        self._head = {name.removeprefix("lm_head."): w.astype("f4") for name, w in head.items()}
        self._bias = self._head["bias"][ids]
        # Centring shifts every word's logit alike, and makes the cosines between words meaningful.
        self._output = self._embeddings[ids].astype("f4")
        self._centre = self._output.mean(axis=0)
        self._output -= self._centre
        self._norms = np.linalg.norm(self._output, axis=1)
        self._start, self._end, self._mask = (vocabulary[token] for token in ("<s>", "</s>", "<mask>"))

    def likeness(self, words: Sequence[str]) -> np.ndarray:
        """For each word, the cosine between its embedding and each of `self.words`."""
        vectors = np.array([self._embeddings[self._ids(f" {word}")].astype("f4").mean(axis=0) for word in words])
        vectors -= self._centre
        return (vectors / np.linalg.norm(vectors, axis=1, keepdims=True)) @ self._output.T / self._norms

    def in_place(self, spans: Sequence[Span]) -> np.ndarray:
        """Log-probabilities at the mask, given the sentence and then a copy with the word masked."""
        prompts = []
        for before, word, after in map(self._pieces, spans):
            # "An" would rule out every word that starts with a consonant.
            neutral = before[:-1] + self._ids(" the") if before[-1:] in (self._ids(" a"), self._ids(" an")) else before
            prompts.append(([*before, *word, *after, self._end, self._end, *neutral], after))
        return self._predict(prompts)

    def as_gloss(self, spans: Sequence[Span]) -> np.ndarray:
        """Log-probabilities at the mask in "... word (or <mask>) ..."."""
        opening, closing = self._ids(" (or"), self._ids(")")
        return self._predict(
            [(before + word + opening, closing + after) for before, word, after in map(self._pieces, spans)]
        )

    def _ids(self, text: str) -> list[int]:
        return self._encoder.tokenizer.encode(text, add_special_tokens=False).ids

    def _pieces(self, span: Span) -> tuple[list[int], list[int], list[int]]:
        before, after = surroundings(span, CONTEXT_WORDS)
        word = self._ids(f" {span.text.lower()}")[:_WORD_TOKENS]
        return self._ids(before.rstrip())[-_CONTEXT_TOKENS:], word, self._ids(after)[:_CONTEXT_TOKENS]

    def _predict(self, prompts: Sequence[tuple[list[int], list[int]]]) -> np.ndarray:
        inputs = [[self._start, *before, self._mask, *after, self._end] for before, after in prompts]
        states = np.concatenate(self._encoder.states(inputs, [[1 + len(before)] for before, _ in prompts]))
        hidden = states @ self._head["dense.weight"].T + self._head["dense.bias"]
        hidden = hidden / 2 * (1 + np.tanh(0.79788456 * (hidden + 0.044715 * hidden**3)))  # GELU
        hidden = (hidden - hidden.mean(axis=1, keepdims=True)) / np.sqrt(hidden.var(axis=1, keepdims=True) + 1e-5)
        logits = (
            hidden * self._head["layer_norm.weight"] + self._head["layer_norm.bias"]
        ) @ self._output.T + self._bias
        return logits - np.logaddexp.reduce(logits, axis=1, keepdims=True)


def surroundings(span: Span, tokens: int) -> tuple[str, str]:
    """The text on either side of a span, with the spaces that part them from it."""
    doc = span.doc
    before, after = doc[max(0, span.start - tokens) : span.start], doc[span.end : span.end + tokens]
    return before.text_with_ws, span[-1].whitespace_ + after.text


@loaded_once
def masked_model() -> MaskedModel:
    return MaskedModel()
