"""Abbreviations, learnt from the page that defines them: "Penalty Charge Notice (PCN)" or the other way round."""

import re
from collections.abc import Iterator
from functools import cache

from plainly.core.tasks import Page
from plainly.parsing import Doc, Span
from plainly.words.fitting import Fit, placed
from plainly.words.forms import cased_like, lemmas_by_pos, noun_place, spellings

MAX_ABBREVIATIONS = 200
MAX_LONG_FORM = 100

_SHORT = r"[A-Z][a-z&]?[A-Z][A-Za-z&]{0,6}"
_SHORT_IN_BRACKETS = re.compile(rf"\(\s*(?:or |the )?[\"“‘']?({_SHORT})[\"”’']?\s*\)")
_LONG_IN_BRACKETS = re.compile(rf"\b({_SHORT})\s\((?:the )?([^()]{{5,{MAX_LONG_FORM}}})\)")
_USE = re.compile(rf"(?<![\w./@#&-]){_SHORT}(?![\w/@&-]|\.\w)")
_WORDS_BEFORE = re.compile(r"[^\W\d_](?:[^\W\d_]|['’&, -])*$")
_MINOR = frozenset({"a", "an", "and", "at", "by", "for", "in", "of", "on", "or", "the", "to", "with", "&"})
_BODIES = frozenset(
    {"Administration", "Agency", "Authority", "Board", "Bureau", "Commission", "Committee", "Council", "Department",
     "Executive", "Institute", "Ministry", "Office", "Service", "Union", "Area", "Kingdom", "States", "Act"}
)  # fmt: skip


def stands_for(short: str, long: str) -> bool:
    """Every main word of `long` gives `short` its next letter, or its next few."""
    letters = short.replace("&", "").lower()
    words = re.findall(r"[^\s,-]+", long)
    if not 2 <= len(words) <= 14 or short in words or {words[0].lower(), words[-1].lower()} & _MINOR:
        return False

    @cache
    def rest_matches(done: int, place: int) -> bool:
        if place == len(words):
            return done == len(letters)
        word = words[place].lower()
        if word in _MINOR and rest_matches(done, place + 1):
            return True
        sizes = (size for size in (1, 2, 3) if len(word) >= size and letters.startswith(word[:size], done))
        return any(rest_matches(done + size, place + 1) for size in sizes)

    return rest_matches(0, 0)


def spells_out(original: str, replacement: str) -> bool:
    """Whether an edit only expands an abbreviation, and perhaps mends the article before it."""
    short, long = (re.sub(r"^(?:[Aa]n?|[Tt]he) ", "", text) for text in (original, replacement))
    return bool(re.fullmatch(_SHORT, short)) and stands_for(short.removesuffix("s"), long)


def _definitions(text: str) -> Iterator[tuple[str, str]]:
    for found in _SHORT_IN_BRACKETS.finditer(text):
        before = _WORDS_BEFORE.search(text[max(0, found.start() - MAX_LONG_FORM) : found.start()])
        words = before[0].split() if before else []
        endings = (" ".join(words[-count:]) for count in range(2, len(words) + 1))
        if long := next((long for long in endings if stands_for(found[1].removesuffix("s"), long)), None):
            yield found[1], long
    for found in _LONG_IN_BRACKETS.finditer(text):
        if stands_for(found[1].removesuffix("s"), found[2]):
            yield found[1], found[2]


def learn_abbreviations(text: str, page: Page) -> None:
    """Add the abbreviations that `text` defines to `page`. The latest definition holds."""
    for short, long in _definitions(" ".join(text.split())):
        if short in page.abbreviations or len(page.abbreviations) < MAX_ABBREVIATIONS:
            # "Adjusted gross income" has its capital only from opening a sentence.
            page.abbreviations[short] = long.lower() if long[1:].islower() else long


def long_form(short: str, page: Page) -> str | None:
    """A page that defines "HMOs" has also defined "HMO", and the other way round."""
    singular = short.removesuffix("s")
    defined = next((form for form in (short, singular, f"{singular}s") if form in page.abbreviations), None)
    # A client sends the page's state back, so it may hold anything.
    if defined is None or not stands_for(singular, page.abbreviations[defined]):
        return None
    words = page.abbreviations[defined].split()
    if defined != short:
        head = noun_place(words)
        lemma = lemmas_by_pos(words[head].lower()).get("NOUN", (words[head].lower(),))[0]
        words[head] = cased_like(words[head], spellings(lemma, "NN" if short == singular else "NNS")[0])
    return " ".join(words)


def abbreviations_in(sentence: Doc, page: Page) -> Iterator[tuple[Span, str]]:
    """Each use of an abbreviation that the page has defined in another sentence, with its long form."""
    if not page.abbreviations:
        return
    text = sentence.text
    here = {short.removesuffix("s") for short, _ in _definitions(text)}
    for found in _USE.finditer(text):
        long, span = long_form(found[0], page), sentence.char_span(*found.span())
        if long and span is not None and found[0].removesuffix("s") not in here and long.lower() not in text.lower():
            yield span, long


def expansion(span: Span, long: str) -> Fit | None:
    """The long form in the abbreviation's place, unless it is part of a longer name or a form's number."""
    doc, token = span.doc, span[0]
    before = doc[span.start - 1] if span.start else None
    after = doc[span.end] if span.end < len(doc) else None
    if after is not None and (after.text[0].isupper() or after.text[0].isdigit() or after.text == "("):
        return None
    if before is not None and (before.text == "(" or before.lower_ in ("form", "schedule", "part", "code", "class")):
        return None
    if before is not None and before.text[0].isupper() and (before.i > 0 or before.pos_ in ("PROPN", "NOUN", "ADJ")):
        return None
    words = long.split()
    bare = token.dep_ not in ("compound", "nmod", "amod") and not any(token.lefts)
    if bare and words[noun_place(words)] in _BODIES and not words[0].isupper():
        long = f"the {long}"
    return placed(span, long if before is not None else long[0].upper() + long[1:], "abbreviation")
