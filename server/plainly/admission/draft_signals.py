"""The evidence about a whole rewrite, as the numbers that its risk is calibrated on."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from plainly import meaning
from plainly.admission.admit import proposed
from plainly.admission.judge import Ruling, judge
from plainly.admission.signals import Proposed
from plainly.english.cues import CONDITION, HEDGE, NEGATION
from plainly.meaning.entailment import Claim, infer
from plainly.parsing import Doc, Token
from plainly.rewriter.drafting import proposals_in
from plainly.rewriter.generator import Draft

Signals = dict[str, float]

_POINTS_BACK = re.compile(r"(?<=[.?!] )(?:This|These|That|It|They)\b")
_ADDS_ON = re.compile(r"(?<=[.?!] )(?:This|These|That) (?:is|are|was|applies|means|can be|includes?)\b")
_CONTENT = ("NOUN", "PROPN", "VERB", "ADJ", "ADV", "NUM")


def draft_signals(pairs: Sequence[tuple[Doc, Doc]]) -> list[Signals]:
    """For each source and its rewrite, whoever wrote it."""
    claims = [Claim(one.text, other.text) for pair in pairs for one, other in (pair, pair[::-1])]
    answers = infer(claims)
    docket = [(source.text, _edits(source, rewrite)) for source, rewrite in pairs]
    found = []
    for at, ((source, rewrite), rulings) in enumerate(zip(pairs, judge().rule(docket), strict=True)):
        inferred = {
            f"{way}_{name}": _log_odds(getattr(answer, name) if answer else unread)
            for way, answer in zip(("forward", "backward"), answers[2 * at : 2 * at + 2], strict=True)
            for name, unread in (("follows", 0.0), ("contradicts", 1.0))
        }
        found.append(
            inferred | _of_edits(docket[at][1], rulings) | _of_words(source, rewrite) | _of_rules(source, rewrite)
        )
    return found


def probability_signals(draft: Draft) -> Signals:
    logs = [math.log(max(probability, 1e-9)) for _, probability in draft.tokens]
    return {
        "surprise": math.log1p(-sum(logs)),
        "most_surprise": -min(logs),
        "doubts": math.log1p(sum(x < -0.5 for x in logs)),
    }


def _log_odds(chance: float) -> float:
    return math.log((chance + 1e-3) / (1.001 - chance))


def _edits(source: Doc, rewrite: Doc) -> list[Proposed]:
    proposals = proposals_in(Draft(rewrite.text), source.text, "plain")
    return [proposed(source, [replace(each, confidence=0.5)]) for each in proposals]


def _of_edits(edits: Sequence[Proposed], rulings: Sequence[Ruling]) -> Signals:
    """What the edit judge makes of the rewrite's parts, each taken alone."""
    splits = [ruling for edit, ruling in zip(edits, rulings, strict=True) if edit.kind == "split"]
    swaps = [ruling for edit, ruling in zip(edits, rulings, strict=True) if edit.kind != "split"]
    return {
        "edits": math.log1p(len(edits)),
        "moves": sum(len(edit.spans) > 1 for edit in edits),
        "worst_split": max((ruling.misleading for ruling in splits), default=0.0),
        "worst_swap": max((ruling.misleading for ruling in swaps), default=0.0),
        "flawed_swaps": sum(ruling.flawed for ruling in swaps),
        "unseen_swaps": sum(not ruling.written for ruling in swaps),
    }


def _content(doc: Doc) -> list[Token]:
    return [word for word in doc if word.pos_ in _CONTENT]


def _ties(doc: Doc) -> set[frozenset[str]]:
    """Which content words depend on which."""
    heads = ((word, next((head for head in word.ancestors if head.pos_ in _CONTENT), None)) for word in _content(doc))
    return {frozenset((word.lemma_.lower(), head.lemma_.lower())) for word, head in heads if head is not None}


def _of_words(source: Doc, rewrite: Doc) -> Signals:
    old, new = ([word.lemma_.lower() for word in _content(doc)] for doc in (source, rewrite))
    lost, gained = Counter(old) - Counter(new), Counter(new) - Counter(old)
    kept = set(old) & set(new)
    old_ties, new_ties = ({tie for tie in _ties(doc) if tie <= kept} for doc in (source, rewrite))
    order = [old.index(word) for word in new if old.count(word) == 1]
    sentences = len(list(rewrite.sents)) - len(list(source.sents))
    conditions = len(CONDITION.findall(source.text))

    def change(pattern: re.Pattern[str]) -> int:
        return abs(len(pattern.findall(source.text)) - len(pattern.findall(rewrite.text)))

    return {
        "length": math.log(len(source)),
        "shrinking": max(0.0, 1 - len(rewrite) / len(source)),
        "growth": max(0.0, len(rewrite) / len(source) - 1),
        "lost": math.log1p(lost.total()),
        "lost_unanswered": math.log1p(max(0, len(set(old) - kept) - len(set(new) - kept))),
        "invented": math.log1p(len(set(new) - kept)),
        "repeated": math.log1p(sum(count for word, count in gained.items() if word in kept)),
        "ties_lost": math.log1p(len(old_ties - new_ties)),
        "ties_made": math.log1p(len(new_ties - old_ties)),
        "jumps_back": math.log1p(sum(later < earlier - 2 for earlier, later in pairwise(order))),
        "split": sentences > 0,
        "new_sentences": max(0, sentences),
        "split_conditions": min(2, conditions) * (sentences > 0),
        "split_alternatives": (" or " in source.text) * (sentences > 0),
        "split_negation": bool(NEGATION.search(source.text)) * (sentences > 0),
        "points_back": change(_POINTS_BACK),
        "adds_on": change(_ADDS_ON),
        "conditions": change(CONDITION),
        "negations": change(NEGATION),
        "hedges": change(HEDGE),
        "alternatives": change(re.compile(r"\bor\b", re.IGNORECASE)),
        "brackets": change(re.compile(r"\(")),
    }


def _of_rules(source: Doc, rewrite: Doc) -> Signals:
    kinds = {reason.kind for reason in meaning.check_rules(source, rewrite)}
    return {"reasons": len(kinds)} | {f"reason_{kind}": kind in kinds for kind in meaning.KINDS}
