"""Every rule, in the order that its reasons are given. To add one, write it with its examples and list it here."""

from plainly.meaning.rules import (
    bounds,
    conditions,
    content,
    force,
    grammar,
    logic,
    names,
    negation,
    numbers,
    roles,
    splitting,
)

RULES = (
    numbers.numbers,
    bounds.bounds,
    negation.negation,
    force.force,
    logic.logic,
    conditions.conditions,
    conditions.standalone,
    splitting.splits,
    roles.roles,
    names.names,
    content.omissions,
    content.additions,
    content.swaps,
    grammar.grammar,
    content.entailed,
)
