"""The content words of each text that nothing in the other accounts for."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType

import numpy as np

from plainly.meaning.comparison import Comparison
from plainly.meaning.entailment import Inference
from plainly.meaning.evidence import Suspect, suspects, with_inference
from plainly.meaning.lexicon import FOLDER, lexicon
from plainly.meaning.places import Place, places
from plainly.meaning.terms import Term
from plainly.runtime.cache import loaded_once

LIMIT = 0.8
"""The doubt above which a word is reported without the entailment model's reading."""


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
    probes: Mapping[Place, Sequence[Inference]] = MappingProxyType({})
    """Its answers, both ways, on the places that have a probe."""
    excused: Set[Term] = frozenset()
    """Words that house style accounts for."""

    @cached_property
    def suspects(self) -> list[Suspect]:
        return suspects(self, lexicon())

    @cached_property
    def places(self) -> list[Place]:
        return places(self)

    @cached_property
    def quick_doubts(self) -> dict[Term, float]:
        return self._doubts(np.array([one.features for one in self.suspects], "float32"), "quick")

    @cached_property
    def doubts(self) -> dict[Term, float]:
        """With the entailment model's reading."""
        assert self.inferences
        return self._doubts(with_inference(self.suspects, *self.inferences), "full") if self.suspects else {}

    def _doubts(self, rows: np.ndarray, judge: str) -> dict[Term, float]:
        found = doubts(rows, judge).tolist() if self.suspects else []
        return {one.term: doubt for one, doubt in zip(self.suspects, found, strict=True)}

    @cached_property
    def states(self) -> dict[Term, np.ndarray]:
        """The entailment model's vector for each suspect, of length 1."""
        assert self.inferences
        rows = np.vstack([answer.states for answer in self.inferences])
        return {one.term: row / np.linalg.norm(row) for one, row in zip(self.suspects, rows, strict=True)}

    @cached_property
    def account(self) -> Account:
        account = Account()
        for one in self.suspects:
            if self.quick_doubts[one.term] > LIMIT:
                unmatched = account.dropped if one.in_source else account.invented
                (account.swapped if one.rivals else unmatched).append(one.term)
        return account
