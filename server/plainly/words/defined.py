"""Terms that a page defines for itself: “Household” means you and your partner."""

import re
from collections.abc import Iterator

from plainly.core.blocks import Block
from plainly.core.reading import Reading
from plainly.core.tasks import Page
from plainly.parsing import sentence_spans
from plainly.words import dictionary
from plainly.words.forms import inflections
from plainly.words.matching import PhraseIndex, key_of

MAX_TERMS = 200
MAX_DEFINITION = 200
"""A longer one is not kept, since a part of a definition can mislead."""

_TERM = r"[^\W\d_][\w'’-]{0,30}(?: [\w'’-]{1,30}){0,4}?"
_QUOTED = rf"(?<!\w)[“\"‘'](?P<term>{_TERM}),?[”\"’']"
_MEANS = r"(?:shall |will )?(?:means?|refers? to|(?:is|are) defined as)"
_SAYS = rf"(?:also |generally )?(?P<verb>{_MEANS}|includes?)\b"
_SCOPE = r"(?:In this \w+|For (?:the )?purposes? of [^,]{1,60})"
_WORDINGS = [
    re.compile(wording)
    for wording in (
        rf"{_QUOTED} (?:\([^()]{{1,40}}\) )?{_SAYS}",
        rf"\b(?:[Bb]y|[Ww]hen we say) {_QUOTED},? (?P<verb>we mean)\b",
        rf"\b[Tt]he (?:term|word|expression) (?!also |generally )(?P<term>{_TERM}) {_SAYS}",
        rf"^{_SCOPE}, (?:an? |the )?(?P<term>{_TERM}) (?P<verb>{_MEANS})\b",
        rf"^(?:An? |The )?(?P<term>{_TERM}) (?P<verb>(?:is|are) defined as)\b",
    )
]
# "Late payment means a fine" defines nothing, so without quotes the words must be a known term.
_UNQUOTED = re.compile(rf"^(?:An? |The )?(?P<term>{_TERM}) (?P<verb>means)\b")
_NAMING = re.compile(rf"\((?:the|an?|(?:together|called|known as),?(?: the)?) {_QUOTED}\)")
_AFTER_MARKED = re.compile(rf"[”\"’']?\s*(?P<verb>{_MEANS}\b|includes?\b|is\b|are\b|[:–—])")
_PRONOUNS = frozenset({"this", "that", "it", "which", "you", "your", "we", "us", "our", "they", "yes", "no"})


def _definition(found: re.Match[str]) -> str:
    """The rest of the sentence, or "" if that is not all of the definition."""
    rest = found.string[found.end() :].strip()
    whole = not rest.endswith((":", "–", "—", "-", ",")) and not re.search(rf"[”\"’'] {_MEANS}\b", rest)
    rest = re.sub(r"^that |;(?: and| or)?$|\.\)?$", "", rest.lstrip(":, "))
    rest = f"{found['verb']} {rest}" if found["verb"].startswith("include") else rest
    return rest if whole and 1 < len(rest) <= MAX_DEFINITION else ""


def definitions_in(sentence: str) -> Iterator[tuple[str, str]]:
    worded = [found for wording in _WORDINGS for found in wording.finditer(sentence)]
    if (found := _UNQUOTED.match(sentence)) and any(each.sense.is_term for each in dictionary.entries(found["term"])):
        worded.append(found)
    yield from ((key_of(found["term"]), _definition(found)) for found in worded)
    yield from ((key_of(found["term"]), "") for found in _NAMING.finditer(sentence))


def _marked_up(block: Block, reading: Reading) -> Iterator[tuple[str, str]]:
    for run, start in zip(block.runs, block.starts, strict=True):
        if run.role == "term" and re.fullmatch(_TERM, term := Reading(run.text).text.strip(' :“”"‘’')):
            end = reading.offset_of(start + len(run.text))
            rest = reading.text[end : end + 2 * MAX_DEFINITION]
            found = next((_AFTER_MARKED.match(rest[first:last]) for first, last in sentence_spans(rest)), None)
            yield key_of(term), _definition(found) if found else ""


def learn_definitions(block: Block, page: Page) -> None:
    """The first definition that can be read holds."""
    reading = Reading(block.text)
    sentences = (reading.text[start:end] for start, end in sentence_spans(reading.text))
    for term, definition in (*_marked_up(block, reading), *(pair for s in sentences for pair in definitions_in(s))):
        if term not in _PRONOUNS and not page.defined.get(term) and len(page.defined) < MAX_TERMS:
            page.defined[term] = definition


def defined_in(sentence: str, page: Page) -> Iterator[tuple[int, int, str]]:
    """Each use of a term that the page defines, and the term."""
    lower = key_of(sentence)
    terms = (term for term in page.defined if term.strip() and term[:-1] in lower)
    index = PhraseIndex((form, term) for term in terms for form in (term, *inflections(term, "NNS")))
    return ((start, end, found[0]) for start, end, found in index.find(sentence))
