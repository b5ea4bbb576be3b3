"""Fine-tuning the network that judges an edit in its sentence."""

import random
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

import transformers

from plainly.admission.marking import VERDICTS, mark
from plainly.lab.training.labels import Labelled
from plainly.lab.training.loop import IGNORED, Example, Recipe, fit_tagger


def examples_of(labelled: Sequence[Labelled], tokenizer: Any, views: int, seed: int) -> list[Example]:
    """Each edit `views` times, in different company, so that its verdict does not lean on its neighbours."""
    encode = partial(tokenizer.encode, add_special_tokens=False, split_special_tokens=True)
    rng, examples = random.Random(seed), []
    for text, listed in [*labelled] * views:
        edits = rng.sample(listed, len(listed))
        for marked in mark(text, [edit.spans for edit in edits], encode):
            labels = [IGNORED] * len(marked.ids)
            for index, positions in marked.markers.items():
                for position in positions:
                    labels[position] = VERDICTS.index(edits[index].verdict)
            examples.append((marked.ids, labels))
    return examples


def train_judge(labelled: Sequence[Labelled], recipe: Recipe, out: Path, views: int, save_every: int) -> Any:
    tokenizer = transformers.AutoTokenizer.from_pretrained(recipe.base, revision=recipe.revision)
    return fit_tagger(examples_of(labelled, tokenizer, views, recipe.seed), len(VERDICTS), recipe, out, save_every)
