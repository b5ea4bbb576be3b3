"""Reading a rewritten paragraph as a whole, and taking back the edits that made it worse."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from plainly.admission.verification import verify
from plainly.document.coherence import quick_score
from plainly.document.comparison import faults_against, words_of
from plainly.document.faults import LOOK_BACK, Unit, faults_in
from plainly.edits import Proposal, apply_proposals
from plainly.english.sentences import Sentence
from plainly.parsing import parse

CLEAR_FALL = 0.5
_STRETCH = 6
"""A long paragraph is read this many sentences at a time, which keeps the work linear."""
# Edits stay inside their sentence, so they move nothing; and a loose tie shows in the score.
_NOT_BLAMED = ("order", "unconnected")


def take_back(paragraph: list[Sentence]) -> None:
    """Refuse the edits that bring a new fault into the paragraph, or clearly lower its coherence."""
    shown = [sentence for sentence in paragraph if sentence.parsed is not None and sentence.operation != "delete"]
    for start in range(0, len(shown), _STRETCH):
        stretch = shown[max(0, start - LOOK_BACK) : start + _STRETCH]
        if any(sentence.ours for sentence in stretch):
            _Review(stretch).mend()


@dataclass(frozen=True)
class _Trial:
    """The paragraph without some edits of one sentence."""

    sentence: Sentence
    dropped: list[Proposal]


class _Review:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        self.sentences = sentences
        spelt_out = sentences[0].task.page.abbreviations.items()
        text = " ".join(sentence.text for sentence in sentences)
        self.known = {word for short, long in spelt_out if short in text for word in words_of(long)}
        self.units: dict[str, Unit] = {}
        # The site's own wording is not ours to judge, so it is part of the source here.
        self.source = [self._unit(sentence, sentence.required) for sentence in sentences]
        self.old_faults = Counter((fault.kind, fault.sentence) for fault in faults_in(self.source))
        self.old_score = quick_score(self.source)

    def mend(self) -> None:
        while harms := self._harms():
            changed = [_Trial(sentence, sentence.ours) for sentence in self.sentences if sentence.ours]
            whole = min(changed, key=self._damage)
            trial = next(self._smaller(whole), whole)
            for proposal in trial.dropped:
                trial.sentence.refuse(proposal, f"The paragraph would read worse. {harms[0]}")
            # What is left was checked only together with what is gone.
            verify([trial.sentence])

    def _smaller(self, whole: _Trial) -> Iterator[_Trial]:
        """Single edits whose removal does as much good as removing all of that sentence's edits."""
        if len(whole.dropped) > 1:
            left = len(self._harms(whole))
            trials = (_Trial(whole.sentence, [proposal]) for proposal in whole.dropped)
            yield from (trial for trial in trials if len(self._harms(trial)) <= left)

    def _damage(self, trial: _Trial) -> tuple[int, float]:
        return len(self._harms(trial)), -quick_score(self._rewrite(trial))

    def _harms(self, trial: _Trial | None = None) -> list[str]:
        rewrite = self._rewrite(trial)
        if rewrite == self.source:
            return []
        faults = faults_in(rewrite)
        new = Counter((fault.kind, fault.sentence) for fault in faults) - self.old_faults
        faults = [fault for fault in faults if (fault.kind, fault.sentence) in new]
        faults += faults_against(self.source, rewrite, self.known, aligned=True)
        harms = [fault.message for fault in faults if fault.kind not in _NOT_BLAMED]
        if self.old_score - quick_score(rewrite) > CLEAR_FALL:
            harms.append("Its sentences would no longer follow from each other.")
        return harms

    def _rewrite(self, trial: _Trial | None) -> list[Unit]:
        def kept(sentence: Sentence) -> list[Proposal]:
            dropped = trial.dropped if trial and trial.sentence is sentence else []
            return [proposal for proposal in sentence.chosen if proposal not in dropped]

        return [self._unit(sentence, kept(sentence)) for sentence in self.sentences]

    def _unit(self, sentence: Sentence, proposals: list[Proposal]) -> Unit:
        text = apply_proposals(sentence.text, proposals) or sentence.text
        if text not in self.units:
            ready = (doc for doc in (sentence.doc, sentence.parsed_rewrite) if doc is not None and doc.text == text)
            self.units[text] = Unit(next(ready, None) or parse(text))
        return self.units[text]
