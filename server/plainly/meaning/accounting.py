"""The content words of each text that nothing in the other accounts for."""

from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from plainly.meaning.comparison import Comparison
from plainly.meaning.entailment import Inference
from plainly.meaning.evidence import Suspect, suspects, with_inference
from plainly.meaning.lexicon import FOLDER, lexicon
from plainly.meaning.terms import Term
from plainly.runtime.cache import loaded_once

LIMITS = {"quick": 0.8, "full": 0.35}
"""The doubt above which a word is reported, by the judge without and the judge with the entailment model's reading."""


@dataclass(frozen=True)
class Account:
    dropped: list[Term] = field(default_factory=list)
    invented: list[Term] = field(default_factory=list)
    swapped: list[Term] = field(default_factory=list)
    """Words, of either text, in whose place stand others that do not seem to mean the same."""


@loaded_once
def _weights() -> dict[str, np.ndarray]:
    with np.load(FOLDER / "judges.npz") as stored:
        return {name: stored[name].astype("float32") for name in stored.files}


def doubts(rows: np.ndarray, judge: str) -> np.ndarray:
    """For each suspect's features, from 0 to 1, how likely it is that the word is a real difference."""
    mean, scale, w1, b1, w2, b2 = (_weights()[f"{judge}_{name}"] for name in ("mean", "scale", "w1", "b1", "w2", "b2"))
    hidden = np.maximum((rows - mean) / scale @ w1 + b1, 0)
    return 0.5 + 0.5 * np.tanh((hidden @ w2 + b2) / 2)


class Accounts(Comparison):
    """A comparison, with what the models make of it."""

    inferences: tuple[Inference, Inference] | None = None
    """The answers to `evidence.claims`, if the entailment model was asked."""

    @cached_property
    def suspects(self) -> list[Suspect]:
        return suspects(self, lexicon())

    @cached_property
    def account(self) -> Account:
        account = Account()
        if not self.suspects:
            return account
        if self.inferences:
            judge, rows = "full", with_inference(self.suspects, *self.inferences)
        else:
            judge, rows = "quick", np.array([one.features for one in self.suspects], "float32")
        for one, doubt in zip(self.suspects, doubts(rows, judge), strict=True):
            if doubt > LIMITS[judge] and one.rivals:
                account.swapped.append(one.term)
            elif doubt > LIMITS[judge]:
                (account.dropped if one.in_source else account.invented).append(one.term)
        return account
