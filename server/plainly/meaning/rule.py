"""One kind of mistake: the function that finds it, and its examples."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from plainly.meaning.accounting import Accounts
from plainly.meaning.comparison import Finding

Finder = Callable[[Accounts], Iterable[Finding]]
Examples = list[tuple[str, str]]


@dataclass(frozen=True)
class Rule:
    kind: str
    headline: str
    """Opens every message of this rule. "Probably" or "possibly" goes at its {}."""
    find: Finder
    catches: Examples
    passes: Examples
    """Pairs of source and rewrite. The tests run both lists."""


def rule(kind: str, headline: str, *, catches: Examples, passes: Examples) -> Callable[[Finder], Rule]:
    return lambda find: Rule(kind, headline, find, catches, passes)
