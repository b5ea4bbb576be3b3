"""Where the parts of a sentence went when it was split."""

from collections.abc import Iterable, Iterator
from itertools import pairwise

from plainly.meaning.comparison import Comparison, Side
from plainly.parsing import Span, Token


def _content(tokens: Iterable[Token]) -> set[str]:
    return {token.lemma_.lower() for token in tokens if not token.is_stop and not token.is_punct}


def _is_in_step(side: Side, index: int) -> bool:
    """A lone small word that both texts have is no sign of where anything went."""
    term, neighbours = side.terms[index], side.terms[max(0, index - 1) : index + 2]
    alone = term.token.is_stop and term.length == 1 and sum(other.gap < 0 for other in neighbours) == 1
    return term.gap < 0 and not term.token.is_punct and not alone


class Split:
    def __init__(self, both: Comparison) -> None:
        self.both, self.source, self.rewrite = both, both.source.doc, both.rewrite.doc
        self.sentences = both.rewrite.sentences
        self._moved_to = {
            term.token.i + step: term.twin.token.i + step
            for term in both.source.terms
            if term.twin and _is_in_step(both.source, term.index)
            for step in range(min(term.length, term.twin.length))
        }

    def home(self, span: Span) -> Span | None:
        """The new sentence that holds the span's head or, failing that, most of its words."""
        verb = self.counterpart(span.root)
        if verb is not None:
            return verb.sent
        homes = [self.rewrite[self._moved_to[token.i]].sent.start for token in span if token.i in self._moved_to]
        if len(homes) * 3 >= len(span):
            return self.rewrite[max(homes, key=homes.count)].sent
        wanted = _content(span)
        best = max(self.sentences, key=lambda sentence: len(wanted & _content(sentence)))
        return best if wanted & _content(best) else None

    def counterpart(self, token: Token) -> Token | None:
        """The same word in the rewrite, if it is still there."""
        if token.i in self._moved_to:
            return self.rewrite[self._moved_to[token.i]]
        term = self.both.source.at.get(token.i)
        return term.twin.token if term and term.twin and term.sort == "word" else None

    def home_of_verb(self, verb: Token) -> Span | None:
        """The new sentence that holds the verb or, if it was reworded, the words just after it."""
        same = self.counterpart(verb)
        return same.sent if same is not None else self.home(self.source[verb.i : verb.i + 4])

    def mentions(self, sentence: Span, span: Span) -> bool:
        return bool(_content(span) & _content(sentence))

    def cuts(self) -> Iterator[tuple[Span, Span, Span]]:
        """The few source tokens that each new full stop replaced, with the sentences on either side."""
        for (old, new), (next_old, next_new) in pairwise(self._moved_to.items()):
            first, second = self.rewrite[new].sent, self.rewrite[next_new].sent
            if first.end == second.start and next_old - old <= 6:
                yield self.source[old + 1 : next_old], first, second
