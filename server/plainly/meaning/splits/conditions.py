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
from plainly.meaning.comparison import Comparison, Finding, Side
from plainly.meaning.splits.parts import Split
from plainly.parsing import Span, Token

_IF = cues.any_of(f"{cues.CONDITION.pattern}|after|before|while|as soon as|whether|in cases?|should you|any time")
_DETACHED_CONDITION = re.compile(
    r"(?:But |And )?(?:This|That|It|These|The same)(?: rule)? "
    r"(?:(?:is|are|does|do|will|would|can|may|must|not|only|also|"
    r"be|true|so|the case|done|appl(?:y|ies)|happens?|lasts?|holds?|allowed|possible) )+"
    rf"(?:{cues.CONDITION.pattern}|while\b)|"
    r"(?:But )?(?:Only if|The (?:only )?exception is|If so\b|If not\b)"
)
# Less those that seldom limit the whole sentence: "even if", "if any", "is subject to", "the place where".
_CLOSING_CONDITION = re.compile(
    r"(?<!even )(?<!as )(?!if (?:any|necessary|applicable|appropriate|possible)\b|where|once|other than|in case)"
    r"(?!excluding)"
    rf"(?!(?:(?<=is )|(?<=are )|(?<=be ))subject to){cues.CONDITION.pattern}"
)
_LINK_BACK = re.compile(
    r"\b(?:if (?:so|not|that|this|it|they|you do|you are|you have)|in (?:that|this|these|those|such) (?:case|event)"
    r"|(?:this|that|these|it) (?:\w+ ){0,3}(?:appl|is |are |happen|count)"
    r"|then|but|otherwise|exception|first|second|one is)",
    re.IGNORECASE,
)
_IN_THAT_CASE = cues.any_of("|".join(sorted(cues.LINKS_BACK)))
_SECOND_CONDITION = cues.any_of("or (?:if|when|where)")
_BEFORE_CONDITION = {",", ";", "(", "-", "–", "—", "and", "but", "or", "so", "only"}
LINKED = cues.any_of(
    "in (?:that|this|these|those|such|either) (?:a )?cases?|then|this|these|such|those|there|examples?"
)


def _conditions(source: Side) -> Iterator[tuple[Span, list[Token]]]:
    """Each condition, with the verbs that hold only under it. The first is the one that it hangs from."""
    for term in source.terms:
        word = term.token
        clause = word.head if word.dep_ in ("mark", "advmod") else word
        if term.says not in ("if", "except") and (word.lower_ not in cues.IF_WORDS or clause.dep_ != "advcl"):
            continue
        before = source.doc[max(0, word.i - 1)].lower_
        if clause.dep_ not in ("advcl", "prep") or before in {"even", "as", "example", "including"}:
            continue
        result = clause.head
        if clause.i < result.i:
            results = [result, *(other for other in result.conjuncts if other.i > result.i)]
        else:
            # A closing condition also covers an earlier verb whose modal its own verb borrows.
            borrows = result.dep_ == "conj" and not subject_of(result) and not children(result, "aux")
            results = [result, result.head] if borrows else [result]
        yield phrase(clause), results


def _detached(both: Comparison) -> Iterator[tuple[Span, Span, bool]]:
    """Each condition whose result now stands in a sentence with no condition; that sentence; and whether words such
    as "this applies" still tie the two."""
    if not both.is_split:
        return
    split = Split(both)
    for condition, results in _conditions(both.source):
        home = split.home(condition)
        for verb in results:
            sentence = split.home_of_verb(verb)
            if home is None or sentence is None or sentence == home:
                continue
            follows = sentence.start > home.start
            linked = bool(_LINK_BACK.search((sentence if follows else home).text))
            if verb == results[0]:
                if not cues.CONDITION.search(_IN_THAT_CASE.sub("", sentence.text)):
                    yield condition, sentence, linked
            # "In that case" may carry a condition on to a second result.
            elif not _IF.search(sentence.text) and not (follows and (LINKED.search(sentence.text) or linked)):
                yield condition, sentence, False


def untied(both: Comparison) -> Iterator[Finding]:
    for condition, sentence, linked in _detached(both):
        if not linked:
            yield Finding("untied", condition, sentence, "{new} has lost the condition {old}.")


def only_linked(both: Comparison) -> Iterator[Finding]:
    """A reader who reads on finds the condition. One who stops does not."""
    source = both.source.text
    for sentence in both.rewrite.sentences[1:]:
        opening = _DETACHED_CONDITION.match(sentence.text)
        alternative = sentence.text.startswith("The same") and _SECOND_CONDITION.search(source)
        if opening and not alternative and opening[0].lower() not in source.lower():
            yield Finding("apart", None, sentence, "{new} cuts a condition off from the sentence before it.")
            return
    for condition, sentence, linked in _detached(both):
        if linked:
            yield Finding("apart", condition, sentence, "the condition {old} is in another sentence than its result.")


def asserted_conditions(split: Split) -> Iterator[Finding]:
    for condition, _ in _conditions(split.both.source):
        home = split.home(condition)
        if home is None or condition.root.dep_ != "advcl":
            continue
        if not _IF.search(home.text) and not cues.any_of("who|that|with|without").search(home.text):
            yield Finding("asserted", condition, home, "the condition {old} became a statement.")
        # "If A and B": both parts must stay in the condition.
        for part in condition.root.conjuncts:
            moved = split.home_of_verb(part)
            if moved is not None and moved != home and not _IF.search(moved.text):
                yield Finding("part asserted", condition, moved, "part of the condition {old} became a statement.")


def cut_conditions(split: Split) -> Iterator[Finding]:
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
        if _CLOSING_CONDITION.match(source[word.i :].text) and not (fresh or _DETACHED_CONDITION.match(second.text)):
            yield Finding("cut", source[word.i :], second, "the condition {old} was cut from its result.")
        opened = list(_CLOSING_CONDITION.finditer(source[start : gap.start].text))
        continues = any(token.lower_ in {"and", "or"} for token in source[gap.start : gap.end + 1])
        if opened and continues and ";" not in gap.text and not _IF.search(second.text):
            yield Finding("part asserted", None, second, "{new} was part of a condition, and became a statement.")


def detached_definitions(split: Split) -> Iterator[Finding]:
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
            yield Finding("definition", clause, home, "{old} says which ones are meant, and was cut off.")
