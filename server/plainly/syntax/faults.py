"""The structural test for a split, whoever made it. Each check is one function that yields what is wrong."""

import re
from collections.abc import Iterator

from plainly.english import cues
from plainly.english.tree import (
    children,
    finite_verbs,
    is_clause,
    is_finite,
    is_imperative,
    is_main,
    is_plural,
    main_verbs,
    modal_of,
    phrase,
    subject_of,
)
from plainly.parsing import Doc, Span, Token
from plainly.syntax import scope
from plainly.syntax.alignment import Split, quoted
from plainly.syntax.conditions import LINKED, cut_conditions, detached_conditions, detached_definitions

_FRAGMENT = re.compile(
    r"(?:(?:And|But|Or) )?(?:Which|Whom|Whose|Including|Such as|Whereas|So that|As well as to)\b", re.I
)
_SUBORDINATOR = cues.any_of("if|unless|until|when|where|because|although|though|while|whilst|provided|even|except")
_DUTY = cues.any_of("must|shall|will|ha(?:ve|s) to|needs?|required|cannot")
_FORCE = cues.any_of("must|shall|should|may|might|can|cannot|could|will|would|ha(?:ve|s) to|needs?|allowed|able|ll")


def _is_complete(sentence: Span, split: Split) -> bool:
    root, first = sentence.root, sentence[0]
    if _FRAGMENT.match(sentence.text):
        return False
    if _SUBORDINATOR.match(sentence.text):
        # A main clause must follow: after a comma, or as a verb that the opening word does not belong to.
        comma = next((token.i for token in sentence if token.text == ","), sentence.end)
        resumes = any(token.pos_ in {"VERB", "AUX"} and is_main(token) for token in sentence.doc[comma : sentence.end])
        return resumes or (first.head != root and first != root and (is_clause(root) or is_imperative(root)))
    if is_clause(root) or is_imperative(root) or (root.tag_ == "VBP" and root.i <= first.i + 1):
        return True
    # The parser may pick the wrong root. A tensed verb outside any relative clause, after some subject, is enough.
    verbs = [verb.head if verb.dep_ in {"aux", "auxpass"} else verb for verb in finite_verbs(sentence)]
    verbs = [verb for verb in verbs if verb.dep_ not in {"relcl", "acl", "advcl"}]
    verbs += [split.counterpart(verb) or first for verb in main_verbs(split.source) if is_finite(verb)]
    nouns = [token.i for token in sentence if token.pos_ in {"NOUN", "PROPN", "PRON", "DET"}]
    return bool(nouns) and any(nouns[0] < verb.i < sentence.end for verb in verbs)


def incomplete(split: Split) -> Iterator[str]:
    for sentence in split.sentences:
        last = sentence[-2] if len(sentence) > 1 and sentence[-1].is_punct else sentence[-1]
        cut_short = sentence[-1].text == "." and (
            last.pos_ == "CCONJ" or last.lower_ in {"the", "an", "including", "if"}
        )
        if cut_short or not _is_complete(sentence, split):
            yield f"{quoted(sentence)} is not a complete sentence."


def changed_shape(split: Split) -> Iterator[str]:
    before, after = split.source.text.rstrip(), split.rewrite.text.rstrip()
    if before.endswith("?") and not all(sentence.text.endswith("?") for sentence in split.sentences[-1:]):
        yield "A question became a statement."
    elif re.search(r"(?:[;,]|[;,] (?:and|or))$", before) or before[0].islower():
        yield "A list item was split, so part of it no longer completes the list's lead-in."
    elif before.endswith(":") != after.endswith(":"):
        yield "The sentence no longer leads into its list."
    if len({sentence.text for sentence in split.sentences}) < len(split.sentences):
        yield "A sentence is repeated."


def _sharing(verb: Token) -> list[Token]:
    """The verb and those joined to it that share its subject."""
    return [verb, *(other for other in verb.conjuncts if other.i > verb.i and not subject_of(other))]


def lost_scope(split: Split) -> Iterator[str]:
    for lead in main_verbs(split.source):
        home = split.home_of_verb(lead)
        if home is None or (lead.dep_ == "conj" and not subject_of(lead)):
            continue
        before = split.source[scope.clause_start(lead) : lead.i].text
        opening = scope.opening(lead) if lead.dep_ == "ROOT" else None
        for verb in _sharing(lead)[1:]:
            sentence = split.home_of_verb(verb)
            if sentence is None or sentence == home or sentence[0].lower_ in {"this", "one", "examples"}:
                continue
            force = _DUTY if modal_of(verb) in {"must", "shall"} else _FORCE
            if modal_of(verb) and not force.search(sentence.text) and not is_imperative(sentence.root):
                yield f"{quoted(sentence)} has lost “{modal_of(verb)}”."
            borrows = not children(verb, "aux") and not is_clause(verb) and verb.tag_ not in {"VBZ", "VBD"}
            for pattern in (cues.NEGATION, cues.HEDGE, cues.any_of("only")):
                found = pattern.search(before)
                if found and borrows and not pattern.search(sentence.text):
                    yield f"{quoted(sentence)} has lost “{found[0]}”."
            timed = opening and opening[0].pos_ == "ADP" and any(word.ent_type_ in {"DATE", "GPE"} for word in opening)
            if opening and timed and not split.mentions(sentence, opening) and not LINKED.search(sentence.text):
                yield f"{quoted(sentence)} has lost {quoted(opening)}."


def lost_reporting(split: Split) -> Iterator[str]:
    for verb in split.source:
        if verb.dep_ != "ccomp" or verb.head.lemma_ not in scope.REPORTING or verb.i < verb.head.i:
            continue
        home = split.home_of_verb(verb.head)
        for reported in (verb, *verb.conjuncts):
            sentence = split.home_of_verb(reported)
            if (
                home is not None
                and sentence is not None
                and sentence != home
                and sentence.root.lemma_ == reported.lemma_ != verb.head.lemma_
                and reported.i > verb.head.i
            ):
                yield f"{quoted(sentence)} is stated as a fact, without “{verb.head.text}”."


def lost_that(split: Split) -> Iterator[str]:
    for gap, _, second in split.cuts():
        joined = [token.lower_ for token in split.source[gap.start : gap.end + 1] if not token.is_punct][:2]
        if joined == ["and", "that"] and not re.search(r"\balso\b.* that\b", second.text):
            yield f"{quoted(second)} followed “and that”, and has lost the words that it depended on."


def broken_lists(split: Split) -> Iterator[str]:
    for gap, first, second in split.cuts():
        dropped = {token.lower_ for token in gap}
        if "or" in dropped and not cues.any_of("or|also|instead|other|another|second|same|nor|either").search(
            second.text
        ):
            yield "A choice (“or”) became two separate claims."
        elif second[0].lower_ == "or" and modal_of(first.root) in scope.DUTIES:
            yield f"{quoted(first)} is not true alone: it was one of two choices."
        following = split.source[gap.end]
        item = next((word for word in (following, *following.ancestors) if word.dep_ == "conj"), None)
        in_list = item is not None and not is_main(item) and item.pos_ != "VERB" and item.left_edge == following
        cut_list = in_list and item is not None and len(item.conjuncts) > 1 and not finite_verbs(phrase(item))
        if cut_list and not cues.any_of("also|or|another|other|second").search(second.text):
            yield "A list was cut in the middle."


def dangling_pronouns(split: Split) -> Iterator[str]:
    for sentence in split.sentences[1:]:
        word = sentence[1] if sentence[0].pos_ == "CCONJ" and len(sentence) > 1 else sentence[0]
        earlier = split.rewrite[: sentence.start]
        nouns = [token for token in earlier if token.pos_ in {"NOUN", "PROPN", "PRON"}]
        if word.lower_ in {"he", "she"}:
            lost = not cues.any_of("he|she|his|her|him").search(split.source.text) and not any(
                n.ent_type_ == "PERSON" for n in nouns
            )
        elif word.lower_ == "these":
            lost = not any(is_plural(noun) or noun.conjuncts for noun in nouns) or (
                word.dep_ == "det" and word.head.tag_ == "NN"
            )
        elif word.lower_ == "they":
            lost = all(noun.lower_ in {"you", "your", "we", "us", "our", "it"} for noun in nouns)
        else:
            lost = word.lower_ == "it" and all(is_plural(noun) for noun in nouns) and sentence.root.lemma_ != "be"
        if lost:
            yield f"It is not clear what “{word.text}” refers to in {quoted(sentence)}."


CHECKS = (
    incomplete,
    changed_shape,
    detached_conditions,
    cut_conditions,
    detached_definitions,
    lost_scope,
    lost_reporting,
    lost_that,
    broken_lists,
    dangling_pronouns,
)


def split_faults(source: Doc, rewrite: Doc) -> list[str]:
    """What is wrong with the way `rewrite` splits the sentence `source`. Empty if nothing is, or if it is not split."""
    if not source.text.strip() or len(list(rewrite.sents)) <= len(list(source.sents)):
        return []
    split = Split(source, rewrite)
    return list(dict.fromkeys(fault for check in CHECKS for fault in check(split)))
