"""Fine-tuning the tagger that says where lines and list items start."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

import transformers

from plainly.lab.training.loop import IGNORED, Example, Recipe, fit_tagger
from plainly.layout.encoding import MARKERS, encode_words


def labelled_words(marked: str) -> tuple[list[str], list[int]]:
    """The words of a sentence with markers, and the label of each."""
    words, labels, label = [], [], 0
    for piece in marked.split():
        if piece in MARKERS:
            label = MARKERS.index(piece)
        else:
            words.append(piece)
            labels.append(label)
            label = 0
    return words, labels


def train_layout(sentences: Iterable[str], recipe: Recipe, out: Path, save_every: int) -> None:
    tokenizer = transformers.AutoTokenizer.from_pretrained(recipe.base, revision=recipe.revision)
    encode = partial(tokenizer.encode, add_special_tokens=False, split_special_tokens=True)
    examples: list[Example] = []
    for words, labels in map(labelled_words, sentences):
        ids, firsts = encode_words(words, encode)
        by_position = dict(zip(firsts, labels, strict=True))
        examples.append((ids, [by_position.get(position, IGNORED) for position in range(len(ids))]))
    fit_tagger(examples, len(MARKERS), recipe, out, save_every)
