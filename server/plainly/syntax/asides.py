"""Finds phrases that interrupt a sentence, and the noun that each is about."""

from collections.abc import Iterator

from plainly.english.tree import brackets, is_enclosed, main_verbs, subject_of, tensed
from plainly.parsing import Doc, Span
from plainly.syntax.nouns import noun_before


def _between_commas(doc: Doc) -> Iterator[Span]:
    """Only between a main subject and its verb is it certain which comma closes the aside."""
    for verb in main_verbs(doc):
        subject, closing = subject_of(verb), tensed(verb).i - 1
        if subject is None or closing <= subject.i or doc[closing].text != ",":
            continue
        comma = next(token for token in doc[subject.i : closing + 1] if token.text == ",")
        if comma.i < closing and not is_enclosed(comma):
            yield doc[comma.i : closing + 1]


def asides(doc: Doc) -> Iterator[tuple[Span, Span]]:
    """Each noun phrase with the aside after it, including the aside's commas or brackets."""
    if doc[-1].text != ".":
        return
    for aside in (*_between_commas(doc), *brackets(doc)):
        noun = noun_before(aside[0])
        if noun is not None and aside.end < len(doc) - 1:
            yield noun, aside
