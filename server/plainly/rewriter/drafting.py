"""BART as a proposer: its drafts of a sentence, cut into edits."""

from collections.abc import Sequence

from plainly.edits import Proposal
from plainly.english.alignment import align, as_edits
from plainly.english.sentences import Sentence
from plainly.rewriter.controls import Control, Style
from plainly.rewriter.generator import Draft, Prompt, generator

_LIGHT: Control = ("light", "rephrase")


def proposals_in(draft: Draft, source: str, style: Style) -> list[Proposal]:
    return [
        Proposal(
            as_edits(source, draft.text, group, "bart"),
            style,
            min(draft.confidence(change.new_start, change.new_end) for change in group),
        )
        for group in align(source, draft.text)
    ]


def propose(sentences: Sequence[Sentence]) -> None:
    """BART-base is asked for words alone: its splits are too seldom safe to be worth a second draft."""
    asked = [sentence for sentence in sentences if sentence.operation not in ("copy", "delete")]
    for sentence, draft in zip(asked, generator().generate([Prompt(each.text, _LIGHT) for each in asked]), strict=True):
        if draft:
            sentence.proposals += proposals_in(draft, sentence.text, "light")
