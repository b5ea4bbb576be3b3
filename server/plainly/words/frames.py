"""Formal frames, which no single swap can mend: "Should you move", "It is the duty of the owner to"."""

import re
from collections.abc import Callable, Iterator

from plainly.edits import Edit, Proposal, capital_like
from plainly.english.tree import finite_verbs, is_enclosed
from plainly.parsing import Doc, Span, Token
from plainly.words.forms import inflections, lemmas_by_pos

Easier = Callable[[Token], list[str]]
"""A verb's easier equivalents, in their dictionary form."""

_DUTY = re.compile(
    r"(?:^It|(?<=, )it) (?:is|remains|will be|shall be) (?:"
    r"(?:the (?:responsibility|duty|obligation) of|(?:mandatory|compulsory|a requirement) for|incumbent (?:up)?on)"
    r" (?P<who>[^,;:]{2,60}?)"
    r"|(?P<owner>your|our|their|[^,;:]{2,40}?)(?:['’]s|(?<=s)['’]|(?<=our)|(?<=their))"
    r" (?:responsibility|duty|obligation)"
    r") to (?=\w)"
)
_ALSO_INVERTS = re.compile(r"\b(?:only|never|nor|neither|so|how|what|when|why|(?:in|on|at|under) no)\b", re.IGNORECASE)
_PLURAL = ("you", "we", "they")
_LONGEST_SUBJECT = 6
_AS_SUBJECT = {"your": "you", "our": "we", "us": "we", "their": "they", "them": "they"}


def frames(doc: Doc, easier: Easier) -> Iterator[Proposal]:
    for edits in _duties(doc):
        yield Proposal(edits, "frame").because("This says straight out who must act.")
    for word in doc:
        for edits in _conditions(word, easier) if word.lower_ == "should" and not is_enclosed(word) else ():
            yield Proposal(edits, "frame").because("Here, “should” means “if”.")


def _edit(text: str, start: int, end: int, new: str) -> Edit:
    return Edit(start, end, text[start:end], new, "verb", "lexical")


def _duties(doc: Doc) -> Iterator[tuple[Edit, ...]]:
    for match in _DUTY.finditer(doc.text):
        start, end = match.span("who" if match["who"] else "owner")
        who, whole = doc.char_span(start, end), doc.char_span(match.start(), match.end() - 1)
        if who is None or whole is None or finite_verbs(who) or doc[whole.end].tag_ not in ("VB", "RB"):
            continue
        # "It is your duty to pay and to report" would leave a stray "to".
        stray = any(word.lower_ == "to" and word.nbor(-1).pos_ in ("CCONJ", "PUNCT") for word in doc[whole.end :])
        if not stray and not any(word.lower_ in ("not", "no") for word in who) and doc[whole.end].lower_ != "not":
            first = capital_like(match[0], _AS_SUBJECT.get(who[0].text, who[0].text) if len(who) == 1 else who[0].text)
            opening = _edit(doc.text, match.start(), start + len(who[0]), first)
            yield opening, _edit(doc.text, end, match.end() - 1, " must")


def _conditions(should: Token, easier: Easier) -> Iterator[tuple[Edit, ...]]:
    doc = should.doc
    verb = next(filter(_ends_subject, doc[should.i + 2 : should.i + _LONGEST_SUBJECT + 2]), None)
    if verb is None or doc.text.rstrip().endswith("?") or _ALSO_INVERTS.search(doc.text, 0, should.idx):
        return
    subject = doc[should.i + 1 : verb.i]
    said = {word.lower_ for word in subject}
    opens = should.i == 0 or (should.nbor(-1).text == "," and subject[0].tag_ in ("DT", "PRP$"))
    if not (opens or subject.text in _PLURAL) or said & {",", "or", "there", "i", "who", "which", "that"}:
        return
    head = next((word.nbor(-1) for word in subject if word.pos_ == "ADP"), subject[-1])
    many = head.lower_ in _PLURAL or head.tag_ in ("NNS", "NNPS") or "and" in said
    if not many and any(other.i > verb.i and other.tag_ in ("VB", "VBP") for other in verb.conjuncts):
        return
    opening = _edit(doc.text, should.idx, should.idx + len(should), capital_like(should.text, "if"))
    for old, new in _present(verb, many, easier):
        yield (opening,) if old.text == new else (opening, _edit(doc.text, old.start_char, old.end_char, new))


def _ends_subject(word: Token) -> bool:
    """The parser often takes the verb of an inverted clause for a noun, so its neighbours decide."""
    if word.nbor(-1).pos_ not in ("NOUN", "PROPN", "PRON") or word.nbor(-1).tag_ == "PRP$" or word == word.doc[-1]:
        return False
    closes = word.nbor().tag_ in (",", "TO", "DT", "PRP$")
    may_be_verb = word.lower_ in lemmas_by_pos(word.lower_).get("VERB", ())
    certain = word.lower_ in ("not", "be") or word.nbor(-1).text in _PLURAL
    return certain or (may_be_verb and (closes or word.pos_ == "VERB"))


def _present(first: Token, many: bool, easier: Easier) -> Iterator[tuple[Span, str]]:
    """The words after the subject, as they stand after "if"."""
    doc, be = first.doc, "are" if many else "is"
    one = doc[first.i : first.i + 1]
    if first.lower_ == "not" and first.nbor().lower_ == "be":
        yield doc[first.i : first.i + 2], f"{be} not"
    elif first.lower_ == "not" and first.nbor().lower_ != "have":
        yield one, "do not" if many else "does not"
    elif first.lower_ == "be":
        yield one, be
    elif many and first.lower_ != "not" and (first.pos_ != "ADV" or first.nbor().lower_ != "be"):
        yield one, first.text
    elif not many and first.lower_ != "not":
        yield from ((one, inflections(verb, "VBZ")[0]) for verb in (first.lower_, *easier(first)))
