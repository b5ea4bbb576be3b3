"""BART as a proposer: its drafts of a sentence, cut into edits."""

from collections.abc import Sequence

from plainly.edits import Proposal
from plainly.english.alignment import align, as_edits
from plainly.english.sentences import Sentence
from plainly.rewriter.generator import Draft, Prompt, generator


def prompts_for(sentence: Sentence) -> list[Prompt]:
    """The light draft has the safest words. A second draft is worth its time only for a long sentence that no
    rule splits."""
    if sentence.operation in ("copy", "delete"):
        return []
    prompts = [Prompt(sentence.text, ("light", "rephrase"))]
    unsplit = not any(proposal.kind == "split" for proposal in sentence.proposals)
    if sentence.operation in ("ssplit", "dsplit") and unsplit and sentence.words > sentence.task.profile.long_over:
        prompts.append(Prompt(sentence.text, ("plain", "ssplit" if sentence.operation == "ssplit" else "dsplit")))
    return prompts


def proposals_in(draft: Draft, prompt: Prompt) -> list[Proposal]:
    return [
        Proposal(
            as_edits(prompt.text, draft.text, group, "bart"),
            "light" if prompt.control == ("light", "rephrase") else "plain",
            min(draft.confidence(change.new_start, change.new_end) for change in group),
        )
        for group in align(prompt.text, draft.text)
    ]


def propose(sentences: Sequence[Sentence]) -> None:
    asked = [(sentence, prompt) for sentence in sentences for prompt in prompts_for(sentence)]
    drafts = generator().generate([prompt for _, prompt in asked])
    for (sentence, prompt), draft in zip(asked, drafts, strict=True):
        if draft:
            sentence.proposals += proposals_in(draft, prompt)
