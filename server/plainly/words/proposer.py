"""Proposals from the phrase table and from the page's own abbreviations."""

from collections.abc import Iterator
from functools import partial

from plainly.core.profiles import Profile
from plainly.core.tasks import Page
from plainly.edits import Proposal
from plainly.parsing import Doc, Token
from plainly.words import table
from plainly.words.abbreviations import abbreviations_in, expansion
from plainly.words.benefit import gain
from plainly.words.context import is_name, quotations
from plainly.words.fitting import Fit, fit
from plainly.words.frames import frames
from plainly.words.matching import overlaps
from plainly.words.senses import kept_terms
from plainly.words.strings import strings_in, unpacked

AUTOMATIC, OFFERED = 0.9, 0.4
PER_SPAN = 2
_CALLED = {
    "formal": "formal wording",
    "wordy": "a wordy phrase",
    "phrasal": "a phrasal verb",
    "idiom": "an idiom",
    "figurative": "a figure of speech",
    "connective": "an unclear linking word",
}


def untouchable(sentence: Doc) -> list[tuple[int, int]]:
    return [*kept_terms(sentence), *quotations(sentence)]


def table_fits(use: table.Use) -> list[tuple[Fit, float]]:
    """The row's substitutes that fit the sentence, each with its confidence. Only the first can be automatic."""
    span, row = use
    fits = ((fit(span, row.pos, row.phrase, plain), place) for place, plain in enumerate(row.plain))
    return [(fitted, AUTOMATIC if row.automatic and not place else OFFERED) for fitted, place in fits if fitted]


def propose(sentence: Doc, profile: Profile, page: Page) -> list[Proposal]:
    """Edits that would help this reader. They may overlap: the pipeline admits and chooses."""
    kept = untouchable(sentence)
    proposals = [
        *_from_table(sentence, profile, page),
        *_from_page(sentence, profile, page),
        *_from_strings(sentence, profile),
        *frames(sentence, partial(_easier, profile)),
    ]
    return [each for each in proposals if not any(overlaps(edit.start, edit.end, kept) for edit in each.edits)]


def _from_table(sentence: Doc, profile: Profile, page: Page) -> Iterator[Proposal]:
    done = set()
    for use in table.uses(sentence):
        span = use.span
        if (span.start, span.end) in done or is_name(span):
            continue
        helpful = [pair for pair in table_fits(use) if gain(span.text, pair[0].text, profile) > 0]
        settled = page.terms.get(span.text.lower(), "").lower()
        helpful.sort(key=lambda pair: pair[0].text.lower() != settled)
        for fitted, confidence in helpful[:PER_SPAN]:
            done.add((span.start, span.end))
            reason = f"The phrase table lists “{use.row.phrase}” as {_CALLED[use.row.kind]}."
            yield Proposal(fitted.edits, "table", confidence).because(reason)


def _easier(profile: Profile, verb: Token) -> list[str]:
    rows = (row for span, row in table.uses(verb.doc) if row.pos == "VERB" and list(span) == [verb])
    return [row.plain[0] for row in rows if row.automatic and gain(verb.text, row.plain[0], profile) > 0]


def _from_page(sentence: Doc, profile: Profile, page: Page) -> Iterator[Proposal]:
    done = set()
    for span, long in abbreviations_in(sentence, page):
        fitted = expansion(span, long)
        if fitted and span.text not in done and gain(span.text, long, profile) > 0:
            done.add(span.text)
            yield Proposal(fitted.edits, "page").because(f"This page says what “{span.text}” stands for.")


def _from_strings(sentence: Doc, profile: Profile) -> Iterator[Proposal]:
    for span in strings_in(sentence) if "string" in profile.barriers else ():
        if fitted := unpacked(span):
            yield Proposal(fitted.edits, "nominal").because("A string of nouns, with its main noun put first.")
