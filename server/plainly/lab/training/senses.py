"""Storing a vector for each dictionary sense that may have a rival. models/senses/README.md describes them."""

from pathlib import Path

import numpy as np

from plainly.words import dictionary, likeness
from plainly.words.lexicon import FORMAT
from plainly.words.likeness import Space
from plainly.words.senses import may_mean_more

DIMENSIONS = 256
FITTED_ON = 1500


def store_senses(out: Path) -> int:
    """Where `out` holds vectors already, only new and edited senses are read. Gives the number stored."""
    path = out / "vectors.npz"
    senses = [sense for sense in dictionary.senses() if dictionary.has_rival(sense) or may_mean_more(sense)]
    space, vectors = likeness.load(path) if path.exists() else (_fitted(senses[:: len(senses) // FITTED_ON]), {})
    likeness.add_missing(senses, space, vectors)
    keys = sorted(set(map(likeness.key, senses)))
    out.mkdir(parents=True, exist_ok=True)
    halves = {name: array.astype("f2") for name, array in space._asdict().items()}
    np.savez_compressed(path, format=FORMAT, keys=np.array(keys, "u8"), vectors=[vectors[k] for k in keys], **halves)
    return len(keys)


def _fitted(senses: list[dictionary.Sense]) -> Space:
    raw = likeness.sense_states(senses)
    whole = Space(raw.mean(axis=0), raw.std(axis=0), np.eye(raw.shape[-1], dtype="f4"))
    return whole._replace(basis=np.linalg.svd(whole.of_senses(raw), full_matrices=False)[2][:DIMENSIONS].T)
