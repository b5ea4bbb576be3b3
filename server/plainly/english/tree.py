"""Questions about a parse. The parser errs, so most answers are checked against the words themselves."""

import re
from collections.abc import Iterable, Iterator

from plainly.english.cues import IF_WORDS
from plainly.parsing import Doc, Span, Token

SUBJECTS = {"nsubj", "nsubjpass", "csubj", "csubjpass", "expl"}
FINITE_TAGS = {"VBZ", "VBP", "VBD", "MD"}
DASHES = {"-", "--", "–", "—"}
_QUOTED = re.compile(r"“[^”]*”?|\"[^\"]*\"?|(?<!\w)‘.*?’(?!\w)|(?<!\w)'.*?'(?!\w)")
_CONNECTIVES = re.compile(
    r"(?:(?:however|also|in addition|additionally|but|and|so|therefore|thus|furthermore|further|moreover|finally|"
    r"similarly|likewise|consequently|as a result|accordingly|nevertheless|please)\b[, ]*)*",
    re.IGNORECASE,
)


def children(token: Token, *deps: str) -> list[Token]:
    return [child for child in token.children if child.dep_ in deps]


def phrase(token: Token) -> Span:
    return token.doc[token.left_edge.i : token.right_edge.i + 1]


def words(tokens: Iterable[Token]) -> int:
    return sum(not token.is_punct for token in tokens)


def root_of(doc: Doc) -> Token:
    return doc[:].root


def subject_of(verb: Token) -> Token | None:
    return next(iter(children(verb, *SUBJECTS)), None)


def auxiliaries(verb: Token) -> list[Token]:
    return [child for child in children(verb, "aux", "auxpass") if child.i < verb.i]


def tensed(verb: Token) -> Token:
    """The word that carries the tense: "must" in "must be paid"."""
    return next(iter(auxiliaries(verb)), verb)


def modal_of(verb: Token) -> str:
    """The verb's modal, or the one it shares with the verb that it is joined to."""
    while verb.dep_ == "conj" and not subject_of(verb) and tensed(verb).tag_ not in {"MD", "VBZ", "VBD"}:
        verb = verb.head
    return tensed(verb).norm_ if tensed(verb).tag_ == "MD" else ""


def is_finite(verb: Token) -> bool:
    return tensed(verb).tag_ in FINITE_TAGS


def is_imperative(verb: Token) -> bool:
    bare = all(helper.lower_ == "do" for helper in auxiliaries(verb))
    return verb.tag_ == "VB" and bare and not subject_of(verb)


def is_passive(verb: Token) -> bool:
    return bool(children(verb, "auxpass"))


def is_clause(verb: Token) -> bool:
    subject = subject_of(verb)
    return subject is not None and subject.i < verb.i and is_finite(verb)


def is_plural(noun: Token) -> bool:
    joined = any(word.lower_ == "and" for word in children(noun, "cc"))
    return noun.tag_ in {"NNS", "NNPS"} or noun.lower_ in {"we", "they", "you", "these", "those"} or joined


def finite_verbs(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.tag_ in FINITE_TAGS]


def is_dash(token: Token) -> bool:
    """A dash between clauses, not a hyphen or a range."""
    if token.text not in DASHES or not 0 < token.i < len(token.doc) - 1:
        return False
    spaced = token.whitespace_ and token.nbor(-1).whitespace_
    return bool(spaced or token.text == "—") and not (token.nbor(-1).like_num and token.nbor().like_num)


def is_enclosed(token: Token) -> bool:
    """Inside brackets, quotation marks or a pair of dashes."""
    text = token.doc.text
    before = text[: token.idx]
    if before.count("(") + before.count("[") > before.count(")") + before.count("]"):
        return True
    dashes = [other.i for other in token.doc if is_dash(other)] if sum(map(text.count, DASHES)) > 1 else []
    if len(dashes) > 1 and dashes[0] <= token.i <= dashes[-1]:
        return True
    return any(quote.start() < token.idx < quote.end() for quote in _QUOTED.finditer(text))


def is_main(verb: Token) -> bool:
    """The sentence's main verb, or one of equal rank."""
    while verb.dep_ == "conj":
        verb = verb.head
    if verb.dep_ == "ccomp" and verb.head.dep_ == "ROOT":
        return any(token.text == ";" or is_dash(token) for token in verb.doc[verb.i : verb.head.i])
    return verb.dep_ == "ROOT"


def main_verbs(tokens: Iterable[Token]) -> list[Token]:
    return [token for token in tokens if token.pos_ in {"VERB", "AUX"} and is_main(token)]


def clause_in(span: Span) -> Token | None:
    """The verb of the statement or command that `span` would be if it stood alone."""
    heads = [token for token in span if not token.is_punct and (token.dep_ == "ROOT" or token.head not in span)]
    verbs = [head for head in heads if head.pos_ in {"VERB", "AUX"}]
    if len(verbs) != 1 or any(head.dep_ not in {"advmod", "cc", "intj"} for head in heads if head != verbs[0]):
        return None
    verb = verbs[0]
    if is_imperative(verb):
        return verb if span[0] == verb or span[0].lower_ == "please" else None
    subject = subject_of(verb)
    if subject is None or subject not in span or not is_clause(verb):
        return None
    # A past form with nothing after it may be an adjective: "local authority maintained".
    if (
        tensed(verb) == verb
        and verb.tag_ == "VBD"
        and all(word.dep_ in {"punct", "conj", "cc"} for word in verb.rights)
    ):
        return None
    marked = any(word in span and (word.dep_ == "mark" or word.tag_ == "WRB") for word in verb.lefts)
    return None if marked or any(word.tag_[0] == "W" for word in (subject, subject.left_edge)) else verb


def clause_start(verb: Token) -> int:
    """Where the verb's own or shared subject starts, or the verb itself if it has none."""
    while verb.dep_ == "conj" and not subject_of(verb):
        verb = verb.head
    subject = subject_of(verb)
    return min(subject.left_edge.i, tensed(verb).i) if subject else tensed(verb).i


def opening(verb: Token) -> Span:
    """What comes before the verb's subject, less words such as "However" and the comma."""
    doc, end = verb.doc, clause_start(verb)
    skipped = _CONNECTIVES.match(doc.text)
    start = sum(token.idx < skipped.end() for token in doc[:end]) if skipped else 0
    while end > start and doc[end - 1].lower_ in {",", "please", "then"}:
        end -= 1
    return doc[start:end]


def is_statement(doc: Doc) -> bool:
    """A whole statement, command or lead-in. A list item, question or fragment has to keep its shape."""
    root, first = root_of(doc), doc[0]
    if doc[-1].text not in {".", ":"} or first.text[0].islower() or first.is_punct or len(list(doc.sents)) > 1:
        return False
    if doc.text.count("(") != doc.text.count(")") or first.lower_ in {"that", "whether", "who", "which"}:
        return False
    stranded = any(mark.lower_ != "so" for mark in children(root, "mark")) or (
        first.tag_ == "WRB" and first.head == root
    )
    if first.lower_ in IF_WORDS and first.head.dep_ in {"ROOT", "conj", "ccomp"}:
        stranded = stranded or is_main(first.head)
    if first.lower_ in {"if", "where", "when"} and "," not in doc[: root.i].text:
        # The real main clause may still be to come: "If it says it is late, and you disagree, call us."
        stranded = stranded or any(mark.text == "," and mark.nbor().tag_ in {"VB", "PRP", "EX"} for mark in doc[:-1])
    return not stranded and (is_clause(root) or is_imperative(root))


def matches(doc: Doc, pattern: re.Pattern[str]) -> Iterator[Span]:
    """The pattern's matches that are whole tokens, with words on both sides, outside brackets and quotations."""
    for match in pattern.finditer(doc.text):
        span = doc.char_span(*match.span())
        if span and span.start > 0 and span.end < len(doc) - 1 and not is_enclosed(span[0]):
            yield span


def brackets(doc: Doc) -> Iterator[Span]:
    """Each outermost pair of round brackets that follows a space and holds a word, with what is inside."""
    for match in re.finditer(r"(?<= )\([^()]+\)(?=[ .,])", doc.text):
        span = doc.char_span(*match.span())
        if span and words(span) and not is_enclosed(span[0]):
            yield span
