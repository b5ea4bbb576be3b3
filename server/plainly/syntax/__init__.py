"""Rewrites that follow from a sentence's parse, and the structural test that any split must pass."""

from plainly.meaning import split_faults
from plainly.syntax.proposer import propose

__all__ = ["propose", "split_faults"]
