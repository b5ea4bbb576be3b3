"""Choosing, from a sentence's admitted edits, the set that helps its reader most."""

from plainly import words
from plainly.edits import Proposal
from plainly.english.sentences import Sentence

RISK_BUDGET = {"gentle": 0.02, "normal": 0.04, "strong": 0.1}
"""One bad edit spoils a sentence, so the risks of all its edits together may come to no more than this."""
FLAW_BUDGET = {"gentle": 0.12, "normal": 0.2, "strong": 0.45}
"""The same, for their chances of being at least clumsy."""
_STRUCTURE_WORTH = {"split": 3.0, "voice": 1.0, "verb": 0.8, "abbreviation": 1.0}
_SPLIT_BESIDE_LINES = 0.2
"""A line break helps about as much as a split, and risks less."""


def worth(sentence: Sentence, proposal: Proposal) -> float:
    """What the edit is worth to this reader; 0 or less if it does not help."""
    profile = sentence.task.profile
    if proposal.kind == "split" and sentence.words <= profile.split_over:
        return 0.0
    if proposal.kind in ("split", "voice", "verb") and not profile.sentences:
        return 0.0
    if proposal.kind == "split" and sentence.has_room and profile.layout == "lines":
        return _SPLIT_BESIDE_LINES
    if proposal.kind == "voice" and "passive" in profile.barriers:
        return _STRUCTURE_WORTH["split"]
    if proposal.source == "frame":
        return _STRUCTURE_WORTH["voice"] + max(0.0, words.gain(proposal.original, proposal.replacement, profile))
    if proposal.kind in _STRUCTURE_WORTH:
        return _STRUCTURE_WORTH[proposal.kind]
    return words.gain(proposal.original, proposal.replacement, profile)


def choose(sentence: Sentence) -> None:
    """Take the edits that help most for their risk, while they fit together and within the budgets."""
    strength, sentence.chosen = sentence.task.profile.strength, list(sentence.required)
    risk_left, flaws_left = RISK_BUDGET[strength], FLAW_BUDGET[strength]
    for candidate in sorted(sentence.candidates, key=lambda each: -each.worth / (each.risk + each.flawed / 4 + 0.04)):
        proposal = candidate.proposal
        affordable = candidate.risk <= risk_left and candidate.flawed <= flaws_left
        if affordable and not any(map(proposal.overlaps, sentence.chosen)):
            sentence.chosen.append(proposal)
            risk_left, flaws_left = risk_left - candidate.risk, flaws_left - candidate.flawed


def refuse_unchosen(sentence: Sentence) -> None:
    for proposal in [each.proposal for each in sentence.candidates if each.proposal not in sentence.chosen]:
        if any(map(proposal.overlaps, sentence.chosen)):
            sentence.refuse(proposal, "A safer or more helpful edit changes the same words.")
        else:
            sentence.refuse(proposal, "With the sentence's other edits, the chance of a mistake would be too high.")
