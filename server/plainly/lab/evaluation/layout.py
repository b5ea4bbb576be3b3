"""The layout tagger against model-labelled markers."""

from pathlib import Path

import numpy as np

from plainly.lab.training.layout import labelled_words
from plainly.lab.training.pairs import records
from plainly.layout.tagger import ITEM, LINE, tagger


def figures(data: Path, split: str) -> dict[str, float]:
    """The labels have a dev split only."""
    labelled = [labelled_words(row["marked"]) for row in records(data / "layout" / "dev.jsonl")]
    chances = tagger().chances([words for words, _ in labelled])
    read = [
        (labels, some.argmax(axis=1)) for (_, labels), some in zip(labelled, chances, strict=True) if some is not None
    ]
    wanted, found = (np.concatenate(side) for side in zip(*read, strict=True))
    return {
        f"{name} {measure}": round(float(((wanted == label) & (found == label)).sum() / (among == label).sum()), 3)
        for name, label in (("line", LINE), ("item", ITEM))
        for measure, among in (("precision", found), ("recall", wanted))
    }
