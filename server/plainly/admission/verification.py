"""Checking each sentence as its chosen edits leave it, and taking back only the edits at fault."""

from collections.abc import Sequence

from plainly import meaning
from plainly.admission.choice import choose
from plainly.edits import Proposal, apply_proposals
from plainly.english.sentences import Sentence
from plainly.meaning.entailment import entailment
from plainly.parsing import Doc, parse_all

ROUNDS = 4
MIN_ENTAILMENT = 0.5
ENTAILMENT_ABOVE_RISK = 0.03
"""Entailment is the dearest check, so it runs only where the edit judge has some doubt."""

Trial = tuple[Sentence, list[Proposal]]


def verify(sentences: Sequence[Sentence]) -> None:
    pending = list(sentences)
    for _ in range(ROUNDS):
        trials = [(sentence, sentence.ours) for sentence in pending if sentence.ours]
        rewrites = _parsed(trials)
        failed = []
        for trial, rewrite, fault in zip(trials, rewrites, _faults(trials, rewrites), strict=True):
            if fault:
                failed.append((trial, fault))
            else:
                trial[0].parsed_rewrite = rewrite
        alone = [(sentence, [proposal]) for (sentence, ours), _ in failed if len(ours) > 1 for proposal in ours]
        for (sentence, [proposal]), fault in zip(alone, _faults(alone, _parsed(alone)), strict=True):
            if fault:
                sentence.refuse(proposal, fault)
        for (sentence, ours), fault in failed:
            if sentence.ours == ours:  # none is at fault alone
                sentence.refuse(max(ours, key=sentence.risk), fault)
            choose(sentence)
        pending = [sentence for (sentence, _), _ in failed]
    for sentence in pending:
        for proposal in sentence.ours:
            sentence.refuse(proposal, "No set of edits to this sentence passed the meaning check.")


def _parsed(trials: list[Trial]) -> list[Doc]:
    return parse_all(apply_proposals(sentence.text, proposals) for sentence, proposals in trials)


def _broken_rule(sentence: Sentence, rewrite: Doc) -> str | None:
    return next((reason.message for reason in meaning.check_rules(sentence.doc, rewrite)), None)


def _faults(trials: list[Trial], rewrites: list[Doc]) -> list[str | None]:
    faults: list[str | None] = []
    for (sentence, _), rewrite in zip(trials, rewrites, strict=True):
        faults.append("The meaning check could not read this sentence.")
        with sentence.contained():
            faults[-1] = _broken_rule(sentence, rewrite)
    doubted = [
        index
        for index, (sentence, proposals) in enumerate(trials)
        if not faults[index] and sum(map(sentence.risk, proposals)) > ENTAILMENT_ABOVE_RISK
    ]
    scores = entailment([(trials[index][0].text, rewrites[index].text) for index in doubted])
    for index, score in zip(doubted, scores, strict=True):
        if score < MIN_ENTAILMENT:
            faults[index] = "The sentence and its rewrite do not each follow from the other."
    return faults
