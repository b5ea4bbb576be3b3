"""Checks that a split keeps each condition and defining clause with what it limits."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import (
    SUBJECTS,
    children,
    is_clause,
    is_dash,
    main_verbs,
    modal_of,
    phrase,
    subject_of,
)
from plainly.parsing import Doc, Span, Token
from plainly.syntax.alignment import Split, quoted

_IF = cues.any_of(f"{cues.CONDITION.pattern}|after|before|while|as soon as|whether|in cases?|should you|any time")
_STRICT_IF = {"if", "unless", "until", "when", "whenever", "where", "once", "provided"}
_DETACHED_CONDITION = re.compile(
    r"(?:But |And )?(?:This|That|It|These|The same)(?: rule)? "
    r"(?:(?:is|are|does|do|will|would|can|may|must|not|only|also|"
    r"be|true|so|the case|done|appl(?:y|ies)|happens?|lasts?|holds?|allowed|possible) )+"
    r"(?:if|when|where|unless|until|once|as long as|so long as|provided|except|subject to|while)\b|"
    r"(?:But )?(?:Only if|The (?:only )?exception is|If so\b|If not\b)"
)
_CLOSING_CONDITION = re.compile(
    r"(?<!even )(?<!as )\b(?:if(?! (?:any|necessary|applicable|appropriate|possible)\b)|unless|until|when|"
    r"provided that|(?:as|so) long as|(?<!is )(?<!are )(?<!be )subject to|except)\b"
)
_SECOND_CONDITION = cues.any_of("or (?:if|when|where)")
_BEFORE_CONDITION = {",", ";", "(", "-", "–", "—", "and", "but", "or", "so", "only"}
LINKED = cues.any_of(
    "in (?:that|this|these|those|such|either) (?:a )?cases?|then|this|these|such|those|there|examples?"
)


def _conditions(source: Doc) -> Iterator[tuple[Span, list[Token]]]:
    """Each condition, with the verbs that hold only under it."""
    for word in source:
        verb = word.head
        if word.lower_ not in _STRICT_IF or verb.dep_ != "advcl" or word.i > verb.i:
            continue
        if word.i and source[word.i - 1].lower_ in {"even", "as", "example", "including"}:
            continue
        result = verb.head
        if verb.i < result.i:
            results = [result, *(other for other in result.conjuncts if other.i > result.i)]
        else:
            # A closing condition also covers an earlier verb whose modal its own verb borrows.
            borrows = result.dep_ == "conj" and not subject_of(result) and not children(result, "aux")
            results = [result.head, result] if borrows else [result]
        yield phrase(verb), results


def detached_conditions(split: Split) -> Iterator[str]:
    for sentence in split.sentences[1:]:
        found = _DETACHED_CONDITION.match(sentence.text)
        alternative = sentence.text.startswith("The same") and _SECOND_CONDITION.search(split.source.text)
        if found and not alternative and found[0].lower() not in split.source.text.lower():
            yield f"{quoted(sentence)} cuts a condition off, so the sentence before it is not true alone."
    for condition, results in _conditions(split.source):
        home = split.home(condition)
        if home is None:
            continue
        if not _IF.search(home.text) and not cues.any_of("who|that|with|without").search(home.text):
            yield f"The condition {quoted(condition)} became a statement."
            continue
        for sentence in filter(None, map(split.home_of_verb, results)):
            linked = LINKED.search(sentence.text) or sentence[0].lower_ in {"or", "but"}
            if sentence != home and not _IF.search(sentence.text) and not (sentence.start > home.start and linked):
                yield f"{quoted(sentence)} has lost the condition {quoted(condition)}."
        # "If A and B": both parts must stay in the condition.
        for part in condition.root.conjuncts:
            moved = split.home_of_verb(part)
            if moved is not None and moved != home and not _IF.search(moved.text):
                yield f"Part of the condition {quoted(condition)} became a statement."


def cut_conditions(split: Split) -> Iterator[str]:
    """Reads the words alone, because the parser often ends a closing condition too early."""
    source = split.source
    start = next((verb.i for verb in main_verbs(source)), 0)
    for gap, _, second in split.cuts():
        word = next((token for token in source[gap.start : gap.end + 1] if token.lower_ not in _BEFORE_CONDITION), None)
        if word is None or gap.start <= start:
            continue
        # "A, and if B, C" opens a new clause, and "A or if B" a second way to qualify.
        fresh = any(
            token.pos_ == "CCONJ" or token.text in {";", "("} or is_dash(token) for token in source[gap.start : word.i]
        )
        if _CLOSING_CONDITION.match(source[word.i :].text) and not fresh:
            yield f"The condition {quoted(source[word.i :])} was cut from its result."
        opened = list(_CLOSING_CONDITION.finditer(source[start : gap.start].text))
        continues = any(token.lower_ in {"and", "or"} for token in source[gap.start : gap.end + 1])
        if opened and continues and ";" not in gap.text and not _IF.search(second.text):
            yield f"{quoted(second)} was part of a condition, and became a statement."


def detached_definitions(split: Split) -> Iterator[str]:
    """A clause without commas says which ones are meant: "tenants who are in arrears"."""
    for verb in split.source:
        noun, clause = verb.head, phrase(verb)
        if verb.dep_ != "relcl" or not is_clause(verb) or split.source[clause.start - 1].is_punct or clause[0].is_punct:
            continue
        general = noun.dep_ in SUBJECTS or noun.tag_ == "NNS" or noun.left_edge.lower_ in {"any", "no", "those", "all"}
        if not general or noun.pos_ == "PROPN" or modal_of(verb) == "shall" or verb.lemma_ == "mean":
            continue
        governor = next((head for head in noun.ancestors if head.pos_ in {"VERB", "AUX"}), None)
        home, claim = split.home(clause), split.home_of_verb(governor) if governor is not None else None
        if home is None or claim is None or home == claim:
            continue
        # "Some tenants are in arrears. These tenants ..." keeps the limit.
        picks_up = claim.start > home.start and cues.any_of("these|those|such|that|this|they|their").search(claim.text)
        if not picks_up:
            yield f"{quoted(clause)} says which ones are meant, and was cut off."
