"""Admitting a whole rewrite on evidence. A refused draft of BART's still offers its edits."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from plainly import meaning, words
from plainly.admission.admit import checked
from plainly.admission.burden import burden
from plainly.admission.draft_judge import chances, draft_signals
from plainly.admission.guards import CROSSES_RUNS, brings_in_more_than_words, objection, protected_texts
from plainly.admission.mending import mended
from plainly.admission.wording import slip
from plainly.core.lines import Break, Wording, marked
from plainly.document.worth import worth_a_large_draft
from plainly.edits import Edit, Proposal
from plainly.english.anchors import AnchorError
from plainly.english.sentences import Candidate, Sentence
from plainly.layout.lists import admitted_breaks
from plainly.parsing import Doc, parse, parse_all
from plainly.rewriter.completing import Completion
from plainly.rewriter.drafting import proposals_in
from plainly.rewriter.generator import Draft
from plainly.rewriter.whole import drafts, may_be_drafted, wording_of
from plainly.words.matching import words_of
from plainly.words.reader import reader_of

MAX_RISK = {"gentle": 0.03, "normal": 0.06, "strong": 0.1}
MAX_FLAWED = 0.3
LEAST_GAIN = 0.3
_LIST_GAIN = 0.5


@dataclass
class Offer:
    """One draft of one sentence."""

    sentence: Sentence
    draft: Draft
    wording: Wording
    doc: Doc

    @property
    def proposal(self) -> Proposal:
        text = self.sentence.text
        return Proposal((Edit(0, len(text), text, self.wording.text, "sentence", self.draft.proposer),), "whole")

    @cached_property
    def compared(self) -> tuple[Doc, Doc]:
        """The source and the draft as the checks read them: a list item after its lead-in."""
        if completion := Completion.of(self.sentence):
            return parse(completion.joined(self.sentence.text)), parse(completion.joined(self.wording.text))
        return self.sentence.doc, self.doc

    @property
    def shown(self) -> str:
        return marked(self.wording.text, self.breaks) if self.breaks else self.compared[1].text

    @cached_property
    def parts(self) -> list[Proposal]:
        source = self.sentence.text
        draft = Draft(self.wording.text) if self.wording.breaks else self.draft
        return proposals_in(draft, source, "plain")

    @cached_property
    def breaks(self) -> tuple[Break, ...]:
        return admitted_breaks(self.doc, self.wording.breaks) if self.sentence.has_room else ()

    @cached_property
    def gain(self) -> float:
        profile, listed = self.sentence.task.profile, any(each.kind == "item" for each in self.breaks)
        return burden(self.sentence.doc, profile) - burden(self.doc, profile) + _LIST_GAIN * listed


def rewrite_whole(sentences: Sequence[Sentence]) -> set[Sentence]:
    """Choose a whole rewrite for each sentence that has a safe one, and give those sentences."""
    asked = [sentence for sentence in sentences if may_be_drafted(sentence) and sentence.operation != "copy"]
    offers = offers_for(asked, _with_mended(asked, drafts(asked, worth_a_large_draft)))
    heard = []
    for offer in offers:
        with offer.sentence.contained():
            if reason := barred(offer):
                _refuse(offer, reason)
            else:
                heard.append(offer)
    heard.sort(key=lambda offer: -offer.gain)
    pairs = [(source.text, draft.text) for source, draft in (each.compared for each in heard)]
    evidence = draft_signals(pairs, [each.shown for each in heard]) if heard else []
    for offer, signals in zip(heard, evidence, strict=True):
        misleading, flawed = chances(signals, offer.draft)
        if offer.sentence.chosen:
            _refuse(offer, "Another rewrite is easier for this reader.")
        elif misleading > MAX_RISK[offer.sentence.task.profile.strength]:
            _refuse(offer, f"It might change the meaning (about {misleading:.0%} likely).")
        elif flawed > MAX_FLAWED:
            _refuse(offer, f"It might read badly (about {flawed:.0%} likely).")
        else:
            _admit(offer, misleading)
    return {sentence for sentence in asked if sentence.chosen}


def _with_mended(sentences: Sequence[Sentence], written: Sequence[Sequence[Draft]]) -> list[list[Draft]]:
    found = {sentence: {draft.text: draft for draft in some} for sentence, some in zip(sentences, written, strict=True)}
    ours = [(sentence, draft) for sentence, some in found.items() for draft in some.values() if draft.tokens]
    for (sentence, _), draft in zip(ours, mended(ours) if ours else [], strict=True):
        found[sentence].setdefault(draft.text, draft)
    return [list(some.values()) for some in found.values()]


def offers_for(sentences: Sequence[Sentence], written: Sequence[Sequence[Draft]]) -> list[Offer]:
    pairs = [(sentence, draft) for sentence, some in zip(sentences, written, strict=True) for draft in some]
    worded = [(sentence, draft, wording_of(draft.text, sentence.text)) for sentence, draft in pairs]
    changed = [each for each in worded if each[2].text not in ("", each[0].text)]
    docs = parse_all(wording.text for _, _, wording in changed)
    return [Offer(*each, doc) for each, doc in zip(changed, docs, strict=True)]


def barred(offer: Offer) -> str | None:
    """Why the draft needs no judge."""
    sentence, reader = offer.sentence, reader_of(offer.sentence.task.profile)
    if brings_in_more_than_words(sentence.text, offer.wording.text):
        return "It would bring in an address, a sign or markup that the sentence does not have."
    if offer.gain < LEAST_GAIN:
        return "It would not make the sentence easier for this reader."
    if any(map(reader.avoids, set(words_of(offer.wording.text)) - set(words_of(sentence.text)))):
        return "It would bring in a word that this reader finds hard."
    try:
        sentence.placed(offer.proposal.edits[0])
    except AnchorError:
        return CROSSES_RUNS
    protected = protected_texts(sentence, words.kept_terms(sentence.doc))
    slips = (slip(sentence.doc, part) for part in offer.parts if part.kind == "word")
    return (
        objection(sentence, offer.proposal, protected)
        or next(filter(None, slips), None)
        or next((reason.message for reason in meaning.check_rules(*offer.compared)), None)
        or next(iter(meaning.split_faults(*offer.compared)), None)
        or (None if offer.draft.tokens else _fails_the_whole_check(offer))
    )


def _fails_the_whole_check(offer: Offer) -> str | None:
    """It stands in for the token probabilities that an outside model does not give."""
    return next((reason.message for reason in meaning.check(offer.sentence.text, offer.wording.text).reasons), None)


def _refuse(offer: Offer, reason: str) -> None:
    offer.sentence.refuse(offer.proposal, reason)
    if offer.draft.proposer == "bart":  # the edit judge knows no other model's edits
        offer.sentence.proposals += offer.parts


def _admit(offer: Offer, risk: float) -> None:
    sentence = offer.sentence
    proposal = offer.proposal.because(f"The sentence was written again in plainer words. {checked(risk)}")
    sentence.candidates, sentence.chosen = [Candidate(proposal, risk, offer.gain)], [proposal]
    sentence.parsed_rewrite, sentence.breaks = offer.doc, offer.breaks
