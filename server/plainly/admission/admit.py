"""Admitting each proposal on its own evidence."""

from collections.abc import Sequence

from plainly import words
from plainly.admission.choice import worth
from plainly.admission.guards import objection, protected_texts
from plainly.admission.judge import Ruling, judge
from plainly.admission.marking import Replacement
from plainly.admission.signals import Proposed
from plainly.edits import Proposal
from plainly.english.sentences import Candidate, Sentence

MAX_RISK = {"gentle": 0.012, "normal": 0.06, "strong": 0.07}
"""The highest chance of misleading that an edit may have, by the reader's strength setting."""
DOUBTFUL_ALLOWANCE = 1 / 3
"""For near meanings that only the phrase table proposes, and for splits that only BART does: on real pages, both
mislead more often than the judge expects."""
MAX_FLAWED = 0.3
MAX_PROPOSALS = 40

Alike = list[Proposal]
"""The same edits, from one or more proposers."""


def admit(sentences: Sequence[Sentence]) -> None:
    """Turn each sentence's proposals into candidates or refusals."""
    heard = [_worth_judging(sentence) for sentence in sentences]
    docket = [(sentence.text, list(map(_proposed, groups))) for sentence, groups in zip(sentences, heard, strict=True)]
    for sentence, groups, rulings in zip(sentences, heard, judge().rule(docket), strict=True):
        for alike, ruling in zip(groups, rulings, strict=True):
            _decide(sentence, alike, ruling)


def _worth_judging(sentence: Sentence) -> list[Alike]:
    """The distinct proposals that pass the guards and would help the reader."""
    groups: dict[tuple[Replacement, ...], Alike] = {}
    for proposal in sentence.proposals:
        groups.setdefault(proposal.spans, []).append(proposal)
    for candidate in sentence.candidates:
        groups.pop(candidate.proposal.spans, None)
    protected = protected_texts(sentence, words.kept_terms(sentence.doc)) if groups else set()
    kept = []
    for alike in groups.values():
        if reason := objection(sentence, alike[0], protected):
            sentence.refuse(alike[0], reason)
        elif worth(sentence, alike[0]) <= 0:
            sentence.refuse(alike[0], "It would not make the sentence easier for this reader.")
        else:
            kept.append(alike)
    return kept[:MAX_PROPOSALS]


def _proposed(alike: Alike) -> Proposed:
    return Proposed(alike[0].spans, alike[0].kind, {proposal.source: proposal.confidence for proposal in alike})


def _allowance(alike: Alike) -> float:
    near_meaning = all(each.source == "table" and each.confidence < 0.5 for each in alike)
    drafted_split = all(each.kind == "split" and each.proposer == "bart" for each in alike)
    return DOUBTFUL_ALLOWANCE if near_meaning or drafted_split else 1.0


def _decide(sentence: Sentence, alike: Alike, ruling: Ruling) -> None:
    proposal = alike[0]
    limit = MAX_RISK[sentence.task.profile.strength] * _allowance(alike)
    if ruling.misleading > limit:
        sentence.refuse(proposal, f"It might change the meaning here (about {ruling.misleading:.0%} likely).")
    elif ruling.flawed > MAX_FLAWED:
        sentence.refuse(proposal, f"It might read badly here (about {ruling.flawed:.0%} likely).")
    else:
        admitted = proposal.because(_evidence(alike, ruling))
        sentence.candidates.append(Candidate(admitted, ruling.misleading, worth(sentence, proposal)))


def _evidence(alike: Alike, ruling: Ruling) -> str:
    """Readers see this."""
    said = [proposal.edits[0].reason for proposal in alike if proposal.edits[0].reason] or ["This is easier to read."]
    if ruling.written > 1:
        said.append("It is a common change in plain English.")
    return " ".join([*dict.fromkeys(said), checked(ruling.misleading)])


def checked(risk: float) -> str:
    return f"A computer checked it. About 1 in {min(1000, round(1 / risk, -1)):,.0f} changes like this may be wrong."
