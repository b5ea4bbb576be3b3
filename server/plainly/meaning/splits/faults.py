"""The ways in which a split goes wrong. Each check is one function that yields what it finds."""

import re
from collections.abc import Iterator
from itertools import pairwise

from plainly.english import cues
from plainly.english.tree import (
    children,
    clause_start,
    finite_verbs,
    is_clause,
    is_finite,
    is_imperative,
    is_main,
    is_plural,
    main_verbs,
    modal_of,
    opening,
    phrase,
    subject_of,
)
from plainly.meaning.comparison import Finding
from plainly.meaning.splits.conditions import LINKED, asserted_conditions, cut_conditions, detached_definitions
from plainly.meaning.splits.parts import Split
from plainly.parsing import Span, Token

_FRAGMENT = re.compile(
    r"(?:(?:And|But|Or) )?(?:Which|Whom|Whose|Including|Such as|Whereas|So that|As well as to)\b", re.I
)
_ANOTHER = cues.any_of("or|also|instead|other|another|second|same|nor|either")
_NEEDS_TO = re.compile(
    r"\b(?:required|obliged|expected|allowed|permitted|entitled|authori[sz]ed|asked|ordered|able|duty|power|right|steps)"
    r"(?: (?:by|under|in)(?: [\w-]+){1,4})?\.$"
)
_DUTY = cues.any_of("must|shall|will|ha(?:ve|s) to|needs?|required|cannot")
_FORCE = cues.any_of("must|shall|should|may|might|can|cannot|could|will|would|ha(?:ve|s) to|needs?|allowed|able|ll")


def _is_complete(sentence: Span, split: Split) -> bool:
    root, first = sentence.root, sentence[0]
    if _FRAGMENT.match(sentence.text):
        return False
    if first.lower_ in cues.SUBORDINATORS | {"even", "except"}:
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


def incomplete(split: Split) -> Iterator[Finding]:
    for sentence in split.sentences:
        last = sentence[-2] if len(sentence) > 1 and sentence[-1].is_punct else sentence[-1]
        cut_short = sentence[-1].text == "." and (
            last.pos_ == "CCONJ" or last.lower_ in {"the", "an", "including", "if"}
        )
        if cut_short or not _is_complete(sentence, split):
            yield Finding("incomplete", None, sentence, "{new} is not a complete sentence.")


def changed_shape(split: Split) -> Iterator[Finding]:
    before, after = split.source.text.rstrip(), split.rewrite.text.rstrip()
    last = split.sentences[-1]
    if before.endswith("?") and not after.endswith("?"):
        yield Finding("question", None, last, "a question became the statement {new}.")
    elif re.search(r"(?:[;,]|[;,] (?:and|or))$", before) or before[0].islower():
        yield Finding("item", None, last, "a list item was split, so {new} no longer completes the list's lead-in.")
    elif before.endswith(":") != after.endswith(":"):
        yield Finding("lead-in", None, last, "{new} does not lead into a list as its source does.")
    said = [sentence.text for sentence in split.sentences]
    for at, sentence in enumerate(split.sentences):
        if sentence.text in said[:at]:
            yield Finding("repeated", None, sentence, "{new} is repeated.")


def _sharing(verb: Token) -> list[Token]:
    """The verb and those joined to it that share its subject."""
    return [verb, *(other for other in verb.conjuncts if other.i > verb.i and not subject_of(other))]


def lost_scope(split: Split) -> Iterator[Finding]:
    for lead in main_verbs(split.source):
        home = split.home_of_verb(lead)
        if home is None or (lead.dep_ == "conj" and not subject_of(lead)):
            continue
        before = split.source[clause_start(lead) : lead.i].text
        start = opening(lead) if lead.dep_ == "ROOT" else None
        for verb in _sharing(lead)[1:]:
            sentence = split.home_of_verb(verb)
            if sentence is None or sentence == home or sentence[0].lower_ in {"this", "one", "examples"}:
                continue
            force = _DUTY if modal_of(verb) in {"must", "shall"} else _FORCE
            if modal_of(verb) and not force.search(sentence.text) and not is_imperative(sentence.root):
                yield Finding("modal", None, sentence, f"{{new}} has lost “{modal_of(verb)}”.")
            borrows = not children(verb, "aux") and not is_clause(verb) and verb.tag_ not in {"VBZ", "VBD"}
            for pattern in (cues.NEGATION, cues.HEDGE, cues.any_of("only")):
                found = pattern.search(before)
                if found and borrows and not pattern.search(sentence.text):
                    yield Finding("scope", None, sentence, f"{{new}} has lost “{found[0]}”.")
            timed = start and start[0].pos_ == "ADP" and any(word.ent_type_ in {"DATE", "GPE"} for word in start)
            if start and timed and not split.mentions(sentence, start) and not LINKED.search(sentence.text):
                yield Finding("opening", start, sentence, "{new} has lost {old}.")


def lost_reporting(split: Split) -> Iterator[Finding]:
    for verb in split.source:
        if verb.dep_ != "ccomp" or verb.head.lemma_ not in cues.REPORTING or verb.i < verb.head.i:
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
                reporter = split.source[verb.head.i : verb.head.i + 1]
                yield Finding("reported", reporter, sentence, "{new} is stated as a fact, without {old}.")


def lost_subject(split: Split) -> Iterator[Finding]:
    """ "Grants are exempt and so do not count" must not end as the command "So do not count"."""
    for verb in main_verbs(split.source):
        subject = subject_of(verb.head) if verb.dep_ == "conj" and not subject_of(verb) else None
        same = split.counterpart(verb)
        if subject is None or subject.lower_ == "you" or same is None or same.sent == split.home_of_verb(verb.head):
            continue
        before = split.rewrite[same.sent.start : same.i]
        if not modal_of(verb) and all(word.pos_ in {"CCONJ", "ADV", "AUX", "PART", "PUNCT"} for word in before):
            yield Finding("subject", phrase(subject), same.sent, "{new} has lost its subject, {old}.")


def false_aims(split: Split) -> Iterator[Finding]:
    """In "is required by law to check", "to check" is the duty itself."""
    for first, second in pairwise(split.sentences):
        if re.match(r"(?:This|That|It) (?:is|was) to\b", second.text) and _NEEDS_TO.search(first.text):
            yield Finding("aim", None, second, "{new} gives as an aim what the sentence before needs to be complete.")


def false_contrasts(split: Split) -> Iterator[Finding]:
    """In "however long it takes", "however" means "no matter how"."""
    for word in split.source[:-1]:
        degree = word.lower_ == "however" and (word.nbor().pos_ in {"ADJ", "ADV"} and word.head == word.nbor())
        same = split.counterpart(word.nbor()) if degree else None
        if same is not None and split.rewrite[same.sent.start : same.i].text == "However,":
            yield Finding("however", None, same.sent, "{new} takes “however” for “but”. It meant “no matter how”.")


def lost_that(split: Split) -> Iterator[Finding]:
    for gap, _, second in split.cuts():
        joined = [token.lower_ for token in split.source[gap.start : gap.end + 1] if not token.is_punct][:2]
        if joined == ["and", "that"] and not re.search(r"\balso\b.* that\b", second.text):
            yield Finding(
                "that", None, second, "{new} followed “and that”, and has lost the words that it depended on."
            )


def broken_lists(split: Split) -> Iterator[Finding]:
    for gap, first, second in split.cuts():
        dropped = {term.says for token in gap if (term := split.both.source.at.get(token.i))}
        denied = all(cues.NEGATION.search(sentence.text) for sentence in (first, second))
        if "or" in dropped and not denied and not _ANOTHER.search(second.text):
            yield Finding("choice", gap, second, "a choice (“or”) became two separate claims, the second being {new}.")
        following = split.source[gap.end]
        item = next((word for word in (following, *following.ancestors) if word.dep_ == "conj"), None)
        in_list = item is not None and not is_main(item) and item.pos_ != "VERB" and item.left_edge == following
        cut_list = in_list and item is not None and len(item.conjuncts) > 1 and not finite_verbs(phrase(item))
        if cut_list and not cues.any_of("also|or|another|other|second").search(second.text):
            yield Finding("list", None, second, "a list was cut in the middle, before {new}.")


def lone_choices(split: Split) -> Iterator[Finding]:
    for _, first, second in split.cuts():
        if second[0].lower_ == "or" and modal_of(first.root) in cues.DUTIES:
            yield Finding("choice", None, first, "{new} was one of two choices.")


def dangling_pronouns(split: Split) -> Iterator[Finding]:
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
            yield Finding("pronoun", None, sentence, f"it is not clear what “{word.text}” refers to in {{new}}.")


CHECKS = (
    incomplete,
    changed_shape,
    asserted_conditions,
    cut_conditions,
    detached_definitions,
    lost_scope,
    lost_reporting,
    lost_subject,
    false_aims,
    false_contrasts,
    lost_that,
    broken_lists,
    dangling_pronouns,
)
