"""Making a faithful pair unfaithful: by cutting a phrase from one text, or by putting a wrong word in the rewrite."""

from collections import defaultdict
from collections.abc import Iterable
from random import Random

from plainly.meaning.comparison import Comparison, Side
from plainly.meaning.lexicon import Lexicon, same_family
from plainly.meaning.terms import Term

_DETACHABLE = {"conj": 4, "amod": 2, "compound": 1, "prep": 2, "relcl": 3, "acl": 2, "advcl": 2, "appos": 1}


def _cut(side: Side, random: Random) -> str | None:
    heads = [token for token in side.doc if token.dep_ in _DETACHABLE and token.i]
    if not heads:
        return None
    (head,) = random.choices(heads, [_DETACHABLE[token.dep_] for token in heads])
    start, end = head.left_edge.i, head.right_edge.i + 1
    while start and head.dep_ != "amod" and side.doc[start - 1].lower_ in (",", "and", "or"):
        start -= 1
    if not start or end - start > 14:
        return None
    return side.doc[:start].text + side.doc[end - 1].whitespace_ + side.doc[end:].text


class Breaker:
    def __init__(self, comparisons: Iterable[Comparison], words: Lexicon, random: Random) -> None:
        self.words, self.random = words, random
        self.by_tag: defaultdict[str, list[Term]] = defaultdict(list)
        for both in comparisons:
            for term in both.rewrite.terms:
                if term.sort == "word" and term.token.is_lower and term.token.has_vector:
                    self.by_tag[term.token.tag_].append(term)

    def _wrong_word(self, both: Comparison) -> str | None:
        """The wrong word is on the same topic, as real mistakes are, but is no known synonym."""
        terms = [t for t in both.rewrite.terms if t.sort == "word" and t.token.is_lower and not t.token.is_stop]
        terms = [term for term in terms if term.token.has_vector and self.by_tag[term.token.tag_]]
        if not terms:
            return None
        (term,) = self.random.choices(terms, [1 if term.twin else 3 for term in terms])
        right = [term, *(both.gaps[term.gap][0] if term.gap >= 0 else [])]
        drawn = self.random.choices(self.by_tag[term.token.tag_], k=25)
        wrong = [one for one in drawn if not any(self.words.swaps(one, t) or same_family(one, t) for t in right)]
        if not wrong:
            return None
        chosen = max(wrong, key=lambda one: one.token.similarity(term.token))
        text, start = both.rewrite.text, term.token.idx
        return text[:start] + chosen.token.text + text[start + len(term.token) :]

    def broken(self, both: Comparison) -> tuple[str, str] | None:
        source, rewrite = both.source.text, both.rewrite.text
        way = self.random.choice(["add", "drop", "swap"])
        old = _cut(both.source, self.random) if way == "add" else source
        new = _cut(both.rewrite, self.random) if way == "drop" else self._wrong_word(both) if way == "swap" else rewrite
        return (old, new) if old and new else None
