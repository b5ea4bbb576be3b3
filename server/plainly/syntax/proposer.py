"""Runs the rules on one sentence."""

import importlib
import pkgutil
from collections.abc import Collection
from functools import cache

from plainly.edits import Edit, Proposal
from plainly.english.tree import is_statement
from plainly.parsing import Doc
from plainly.syntax import rules as patterns
from plainly.syntax.pattern import Pattern

# Longer sentences are run-together lists, whose parse cannot be trusted.
MAX_TOKENS = 120


@cache
def all_patterns() -> dict[str, Pattern]:
    """Each pattern, by the name of its file."""
    names = sorted(module.name for module in pkgutil.iter_modules(patterns.__path__))
    return {name: importlib.import_module(f"{patterns.__name__}.{name}").PATTERN for name in names}


def propose(sentence: Doc, rules: Collection[str]) -> list[Proposal]:
    """What the named rules would change, in reading order. Proposals that do not overlap can be applied together."""
    if not 0 < len(sentence) <= MAX_TOKENS:
        return []
    splittable = is_statement(sentence)
    proposals = []
    for pattern in all_patterns().values():
        if pattern.rule not in rules or (pattern.kind == "split" and not splittable):
            continue
        for changes in pattern.find(sentence):
            edits = (
                Edit(start, end, sentence.text[start:end], text, pattern.kind, "syntax", pattern.reason)
                for start, end, text in sorted(changes)
            )
            proposals.append(Proposal(tuple(edits), pattern.rule))
    return sorted(proposals, key=lambda proposal: proposal.edits[0].start)
