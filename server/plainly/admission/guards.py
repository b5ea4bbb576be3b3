"""What no edit may do, whatever the evidence for it."""

import re
from collections import Counter
from collections.abc import Iterable

from plainly.admission.distinctions import fixed_terms
from plainly.admission.wording import slip
from plainly.edits import Proposal, apply_edits
from plainly.english.names import new_names, vocabulary
from plainly.english.sentences import Sentence
from plainly.english.verbatim import verbatim
from plainly.parsing import Doc, Token

CROSSES_RUNS = "It would change a link or other locked text, or cross from one element into another."

_FIGURE = re.compile(r"\d+(?:[.,:/]\d+)*|[£$€%§]")
_NOT_A_WORD = re.compile(r"\S*(?:[^\w\s.,;:!?'\"‘’“”()\[\]/–—-]|_|\w\.\w{2})\S*?(?=[.,;:!?)]*(?:\s|$))")
_UNUSUAL = re.compile(r"[^A-Za-z0-9 .,;:!?'\"‘’“”()–—-]")
_ITEM_ENDING = re.compile(r"(?:[,;]? (?:and|or|and/or)|\w+:|[^\w\s]+)$")
_NAME_JOINERS = frozenset(["of", "for", "and", "the", "&", "-", "'s", "’s"])
_UNITS = frozenset(["second", "minute", "hour", "day", "week", "month", "year", "working", "business", "calendar"])


def protected_texts(sentence: Sentence, terms: Iterable[tuple[int, int]]) -> set[str]:
    """Numbers with their units, dates, names, addresses, quotations, terms of art and the site's own terms."""
    text, doc = sentence.text, sentence.doc
    found = {text[start:end] for start, end in terms} | fixed_terms(text) | verbatim(sentence)
    found |= {*_NOT_A_WORD.findall(text), *_names(doc), *_quantities(doc)}
    for term in sentence.task.editorial.protected:
        found.update(match[0] for match in sentence.find(term, plural=True))
    return found


def objection(sentence: Sentence, proposal: Proposal, protected: set[str]) -> str | None:
    text, rewrite = sentence.text, apply_edits(sentence.text, proposal.edits)
    if proposal.kind != "sentence" and not sentence.fits_runs(proposal):
        return CROSSES_RUNS
    if Counter(_FIGURE.findall(text)) != Counter(_FIGURE.findall(rewrite)):
        return "It would change a number or an amount."
    for kept in sorted(protected):
        if _count(kept, rewrite) < _count(kept, text):
            return f"“{kept}” must stay as it is."
    if proposal.kind != "abbreviation" and new_names(rewrite, vocabulary(text)):
        return "It would bring in a name that the sentence does not have."
    return _shape_objection(sentence, proposal, rewrite) or (
        None if proposal.kind == "sentence" else slip(sentence.doc, proposal)
    )


def brings_in_more_than_words(text: str, rewrite: str) -> bool:
    """Such as an address, markup, or a character that is invisible or only looks like a letter."""
    signs = set(_UNUSUAL.findall(rewrite)) - set(text)
    return bool(signs) or any(each not in text for each in _NOT_A_WORD.findall(rewrite))


def _shape_objection(sentence: Sentence, proposal: Proposal, rewrite: str) -> str | None:
    text = sentence.text
    if not rewrite or text[0].islower() != rewrite[0].islower() or _ending(text) != _ending(rewrite):
        return "It would change how the text starts or ends, which its list or page depends on."
    if any(
        text.count(left) - text.count(right) != rewrite.count(left) - rewrite.count(right)
        for left, right in ("()", "[]")
    ):
        return "It would leave a bracket open."
    if proposal.kind in ("split", "voice") and not sentence.stands_alone:
        return "This is not a whole sentence, so only its words may change."
    return None


def _ending(text: str) -> str:
    ending = _ITEM_ENDING.search(text)
    if not ending:
        return ""
    return ending[0][-1] if ending[0].endswith((".", "?", "!")) else ending[0]


def _count(phrase: str, text: str) -> int:
    edges = (r"(?<!\w)" * phrase[0].isalnum(), r"(?!\w)" * phrase[-1].isalnum())
    return len(re.findall(re.escape(phrase).join(edges), text))


def _in_name(token: Token) -> bool:
    if token.i > 0:
        return token.text[0].isupper() and token.text != "I" and token.nbor(-1).text not in ":–—"
    capital_next = len(token.doc) > 1 and token.nbor().text[0].isupper() and token.pos_ in ("PROPN", "NOUN", "ADJ")
    return token.text[0].isupper() and (token.pos_ == "PROPN" or capital_next or token.text[1:2].isupper())


def _names(doc: Doc) -> Iterable[str]:
    """Runs of capitalised words, with the small words inside them: Department for Work and Pensions."""
    first: int | None = None
    last = 0
    for token in doc:
        if _in_name(token):
            first, last = token.i if first is None else first, token.i
        elif first is not None and token.lower_ not in _NAME_JOINERS:
            yield doc[first : last + 1].text
            first = None
    if first is not None:
        yield doc[first : last + 1].text


def _quantities(doc: Doc) -> Iterable[str]:
    for token in doc:
        counted = token.like_num and (token.lower_ != "one" or token.dep_ == "nummod")
        if counted or any(character.isdigit() for character in token.text):
            end = token.i + 1
            while end < len(doc) and (doc[end].lemma_.lower() in _UNITS or doc[end].like_num):
                end += 1
            yield doc[token.i : end].text
