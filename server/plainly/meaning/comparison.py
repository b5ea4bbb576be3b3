"""A source and its rewrite, term by term: what was kept, moved, lost and added."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from plainly.english.alignment import stretches
from plainly.meaning.terms import Term, read_terms
from plainly.parsing import Doc, Span


def quoted(span: Span) -> str:
    words = span.text.removesuffix("." * (len(span) > 1 and span[-1].text == ".")).split()
    return f"“{' '.join(words if len(words) <= 12 else [*words[:8], '…', *words[-3:]])}”"


@dataclass(frozen=True)
class Finding:
    """What a rule has found, and the words of each text that show it."""

    clue: str
    """Names the test that found it. The judge has a weight for each."""
    old: Span | None = None
    new: Span | None = None
    wording: str = ""
    """For a writer, with {old} and {new} for the words. By default, that one became the other, or is missing."""
    terms: tuple[Term, ...] = ()

    @property
    def detail(self) -> str:
        plain = "{old} became {new}."
        if self.old is None or self.new is None:
            plain = "{old} is not in the rewrite." if self.new is None else "{new} is not in the source."
        old, new = (quoted(span) if span is not None else "" for span in (self.old, self.new))
        return (self.wording or plain).format(old=old, new=new)


class Side:
    """One of the two texts."""

    def __init__(self, doc: Doc) -> None:
        self.doc, self.text = doc, doc.text
        self.terms = read_terms(doc)
        self.keys = {term.key for term in self.terms}
        self.senses = {sense for term in self.terms for sense in term.allows}
        self.said = {term.says for term in self.terms}
        self.at = {term.token.i: term for term in self.terms}
        self.sentences = list(doc.sents)
        self.changed: list[Term] = []
        """The terms that have no twin in the other text."""

    def phrases(self, pattern: re.Pattern[str]) -> list[Span]:
        found = (self.doc.char_span(*match.span(), alignment_mode="expand") for match in pattern.finditer(self.text))
        return [span for span in found if span]

    def near(self, term: Term, step: int, count: int = 2) -> list[Term]:
        """The closest words and numbers after `term` (step 1) or before it (step -1), within its sentence."""
        found: list[Term] = []
        for at in range(term.index + step, term.index + 9 * step, step):
            if not 0 <= at < len(self.terms) or self.terms[at].key == "." or len(found) == count:
                break
            if self.terms[at].sort in ("word", "number"):
                found.append(self.terms[at])
        return found

    def context(self, term: Term) -> set[str]:
        return {other.key for step in (-1, 1) for other in self.near(term, step)}

    def neighbour(self, term: Term, step: int) -> str:
        at = term.index + step
        return self.terms[at].key if 0 <= at < len(self.terms) else ""

    def words(self, term: Term, after: int = 2, *, across_stops: bool = False) -> Span:
        """The term with a few of the words after it, so that a writer can find it."""
        start, last = term.token.i, term
        for other in self.terms[term.index + 1 : term.index + 1 + after]:
            if other.token.is_punct and other.sort == "glue" and not across_stops:
                break
            last = other
        if start and self.text[term.token.idx - 1].isalpha():  # "n't" is half a word
            start -= 1
        return self.doc[start : last.token.i + last.length]


class Comparison:
    def __init__(self, source: Doc, rewrite: Doc) -> None:
        self.source, self.rewrite = Side(source), Side(rewrite)
        self.gaps: list[tuple[list[Term], list[Term]]] = []
        """Each stretch of the source that changed, and what stands in its place."""
        self._pair_in_order()
        self._pair_moved()
        for side in (self.source, self.rewrite):
            side.changed = [term for term in side.terms if term.twin is None]
        self.is_split = len(self.rewrite.sentences) > len(self.source.sentences)

    def _pair_in_order(self) -> None:
        old, new = self.source.terms, self.rewrite.terms
        for same, here, there in stretches([*map(_identity, old)], [*map(_identity, new)]):
            lost, added = old[here], new[there]
            if same:
                for one, other in zip(lost, added, strict=True):
                    one.twin, other.twin = other, one
            else:
                for term in lost + added:
                    term.gap = len(self.gaps)
                self.gaps.append((lost, added))

    def _pair_moved(self) -> None:
        waiting = defaultdict(list)
        for term in self.rewrite.terms:
            if term.twin is None and term.sort != "glue":
                waiting[_identity(term)].append((term, self.rewrite.context(term)))
        for term in self.source.terms:
            if term.twin is None and (candidates := waiting.get(_identity(term))):
                context = self.source.context(term)
                best = max(candidates, key=lambda candidate: len(candidate[1] & context))
                # Whether a moved "not" still denies the same thing is for the negation rule to say.
                if term.sort != "cue" or (best[1] & context and term.says != "not"):
                    candidates.remove(best)
                    term.twin, best[0].twin = best[0], term

    def lost(self, senses: Collection[str]) -> list[Term]:
        """Terms of the source that say one of `senses`, where nothing new in the rewrite can stand for them."""
        return _unmatched(self.source, self.rewrite, senses)

    def added(self, senses: Collection[str]) -> list[Term]:
        """Terms of the rewrite that say one of `senses`, where nothing that left the source said so."""
        return _unmatched(self.rewrite, self.source, senses)

    def traded(self, old: re.Pattern[str], new: re.Pattern[str], clue: str) -> Iterator[Finding]:
        """The rewrite has fewer of the `old` wording than the source, and more of the `new`."""
        olds, news = ([side.phrases(one) for side in (self.source, self.rewrite)] for one in (old, new))
        if len(olds[0]) > len(olds[1]) and len(news[1]) > len(news[0]):
            yield Finding(clue, olds[0][-1], news[1][-1])

    def finding(self, clue: str, old: Term | None, new: Term | None, wording: str = "", after: int = 2) -> Finding:
        here = self.source.words(old, after) if old else None
        there = self.rewrite.words(new, after) if new else None
        return Finding(clue, here, there, wording, tuple(filter(None, (old, new))))

    def describe(self, lost: list[Term], added: list[Term], after: int = 2) -> Iterator[Finding]:
        """One finding for each change, pairing a lost term with one added in its place."""
        spare = list(added)
        for term in lost:
            other = next((new for new in spare if new.gap == term.gap or len(lost) == len(added) == 1), None)
            if other:
                spare.remove(other)
            yield self.finding("replaced" if other else "lost", term, other, after=after)
        for term in spare:
            yield self.finding("added", None, term, after=after)


def _identity(term: Term) -> str:
    # "Need to" and "not need to" differ in more than the "not".
    return f"{term.key} {term.says}" if term.says in ("need-not", "must-not", "might") else term.key


def _unmatched(side: Side, other: Side, senses: Collection[str]) -> list[Term]:
    offered = {sense for term in other.changed for sense in term.allows}
    return [term for term in side.changed if term.says in senses and term.says not in offered]
