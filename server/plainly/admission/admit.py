"""Admitting each proposal on its own evidence."""

from collections.abc import Sequence

from plainly import words
from plainly.admission.choice import worth
from plainly.admission.guards import objection, protected_texts
from plainly.admission.judge import Ruling, judge
from plainly.admission.marking import Replacement
from plainly.admission.signals import Proposed, word_signals
from plainly.edits import Proposal
from plainly.english.sentences import Candidate, Sentence
from plainly.parsing import Doc

MAX_RISK = {"gentle": 0.012, "normal": 0.03, "strong": 0.05}
MAX_FLAWED = {"gentle": 0.07, "normal": 0.1, "strong": 0.25}
"""The highest chances that an edit misleads, and that it is at least clumsy, by the reader's strength setting."""
LEAST_ALLOWANCE, MOST_ALLOWANCE = 0.3, 1.25
"""An edit must pay for its risk: its share of those chances grows with its worth, between these."""
MAX_PROPOSALS = 40

Alike = list[Proposal]
"""The same edits, from one or more proposers."""


def admit(sentences: Sequence[Sentence]) -> None:
    """Turn each sentence's proposals into candidates or refusals."""
    heard = [_worth_judging(sentence) for sentence in sentences]
    docket = [
        (sentence.text, [proposed(sentence.doc, alike) for alike in groups])
        for sentence, groups in zip(sentences, heard, strict=True)
    ]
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


def proposed(source: Doc, alike: Alike) -> Proposed:
    spans, kind, by = alike[0].spans, alike[0].kind, {proposal.source: proposal.confidence for proposal in alike}
    return Proposed(spans, kind, by, words=word_signals(source, spans, kind))


def _decide(sentence: Sentence, alike: Alike, ruling: Ruling) -> None:
    proposal, strength, help_ = alike[0], sentence.task.profile.strength, worth(sentence, alike[0])
    allowance = min(MOST_ALLOWANCE, LEAST_ALLOWANCE + (1 - LEAST_ALLOWANCE) * help_)
    if ruling.misleading > MAX_RISK[strength] * allowance:
        sentence.refuse(proposal, f"It might change the meaning here (about {ruling.misleading:.0%} likely).")
    elif ruling.flawed > MAX_FLAWED[strength] * allowance:
        sentence.refuse(proposal, f"It might read badly here (about {ruling.flawed:.0%} likely).")
    else:
        explained = proposal.because(_evidence(alike, ruling))
        sentence.candidates.append(Candidate(explained, ruling.misleading, help_, ruling.flawed))


def _evidence(alike: Alike, ruling: Ruling) -> str:
    """Readers see this."""
    said = [proposal.edits[0].reason for proposal in alike if proposal.edits[0].reason] or ["This is easier to read."]
    if ruling.written > 1:
        said.append("It is a common change in plain English.")
    return " ".join([*dict.fromkeys(said), checked(ruling.misleading)])


def checked(risk: float) -> str:
    return f"A computer checked it. About 1 in {round(1 / max(risk, 0.001), -1):,.0f} changes like this may be wrong."
