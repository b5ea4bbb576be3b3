"""Learning the lexicon from faithful rewrites."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from plainly.meaning.comparison import Comparison, Side
from plainly.meaning.lexicon import same_family
from plainly.meaning.terms import Term

ROUNDS = 6
SAME_PLACE = 6.0
"""How much likelier a word is to stand for one in its own gap than for one elsewhere."""
NOTHING = ""

Choices = list[tuple[str, list[tuple[str, float]]]]


def _choices(side: Side, other: Side) -> Choices:
    """Each word that only `side` has, with the terms of `other` that it may stand for."""

    def candidates(term: Term) -> list[tuple[str, float]]:
        usable = (one for one in other.changed if one.sort in ("word", "cue") or one.gap == term.gap)
        return [(one.key, SAME_PLACE if one.gap == term.gap else 1.0) for one in usable if one.key[0].isalpha()]

    words = (term for term in side.changed if term.sort == "word" and term.key not in other.keys)
    return [
        (term.key, [(NOTHING, 1.0), *candidates(term)])
        for term in words
        if not any(same_family(term, one) for one in other.changed if one.sort == "word")
    ]


def _align(choices: Choices) -> Counter[tuple[str, str]]:
    """IBM model 1: the expected number of times that each word stands for each other."""
    chance: defaultdict[tuple[str, str], float] = defaultdict(lambda: 1.0)
    for _ in range(ROUNDS):
        counts: defaultdict[tuple[str, str], float] = defaultdict(float)
        totals: defaultdict[str, float] = defaultdict(float)
        for word, candidates in choices:
            weights = [chance[word, other] * place for other, place in candidates]
            whole = sum(weights)
            for (other, _), weight in zip(candidates, weights, strict=True):
                counts[word, other] += weight / whole
                totals[other] += weight / whole
        # The added half keeps a word seen once from explaining everything beside it.
        chance = defaultdict(float, {pair: count / (totals[pair[1]] + 0.5) for pair, count in counts.items()})
    return Counter(counts)


def _habits(counts: Counter[tuple[str, str]], choices: Choices, seen: Counter[str]) -> dict[str, list[float]]:
    alone = Counter(word for word, _ in choices)
    known = sorted(word for word, times in seen.items() if word.isalpha() and (times >= 3 or alone[word]))
    return {word: [seen[word], alone[word], round(counts[word, NOTHING], 1)] for word in known}


def learn_lexicon(comparisons: Iterable[Comparison]) -> dict[str, Any]:
    """What words.json holds, from comparisons of sources with faithful rewrites."""
    dropped: Choices = []
    added: Choices = []
    in_sources: Counter[str] = Counter()
    in_rewrites: Counter[str] = Counter()
    for both in comparisons:
        dropped += _choices(both.source, both.rewrite)
        added += _choices(both.rewrite, both.source)
        in_sources.update(both.source.keys)
        in_rewrites.update(both.rewrite.keys)
    forward, backward = _align(dropped), _align(added)
    swaps = forward + Counter({(old, new): count for (new, old), count in backward.items()})
    equivalents: defaultdict[str, dict[str, float]] = defaultdict(dict)
    for (old, new), count in sorted(swaps.items()):
        if old and new and count >= 0.6:
            equivalents[old][new] = round(count / 2, 1)
    return {
        "version": 1,
        "equivalents": equivalents,
        "in_sources": _habits(forward, dropped, in_sources),
        "in_rewrites": _habits(backward, added, in_rewrites),
    }
