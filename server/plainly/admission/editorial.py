"""A site owner's own wording, which comes before anything that Plainly proposes."""

from collections.abc import Iterator

from plainly.admission.guards import CROSSES_RUNS
from plainly.core.tasks import Task
from plainly.edits import Edit, Proposal, apply_edits, capital_like
from plainly.english.alignment import align, as_edits
from plainly.english.sentences import Sentence
from plainly.parsing import sentence_spans


def apply_rules(sentence: Sentence) -> None:
    """Set the edits that the site requires, and skip the sentence if the site has the last word on it."""
    rules = sentence.task.editorial
    wanted: list[Proposal] = []
    if sentence.text in rules.approved:
        sentence.skipped = "approved"
        wanted = _approved(sentence.text, rules.approved[sentence.text])
    elif sentence.text in rules.rejected or rules.approved_only:
        sentence.skipped = "not_approved"
    elif sentence.skipped != "not_english":
        wanted = list(_replacements(sentence))
    for proposal in [] if sentence.task.profile.mark_only else wanted:
        if not sentence.fits_runs(proposal):
            sentence.refuse(proposal, CROSSES_RUNS)
        elif not any(map(proposal.overlaps, sentence.required)):
            sentence.required.append(proposal)
    sentence.chosen = list(sentence.required)


def reviewed_spans(task: Task, text: str) -> list[tuple[int, int]]:
    """The pieces of a block's text that an editor decides on."""
    return sentence_spans(text)


def _approved(text: str, approved: str) -> list[Proposal]:
    """One proposal, since half of an editor's rewrite is not approved text."""
    if text == approved:
        return []
    changes = sorted((change for group in align(text, approved) for change in group), key=lambda change: change.start)
    edits = as_edits(text, approved, changes, "site") if changes else ()
    if apply_edits(text, edits) != approved:
        edits = (Edit(0, len(text), text, approved, "sentence", "site"),)
    return [Proposal(edits, "approved").because("The site's editor approved this wording.")]


def _replacements(sentence: Sentence) -> Iterator[Proposal]:
    rules = sentence.task.editorial
    kept = [match.span() for term in rules.protected for match in sentence.find(term, plural=True)]
    found = [(match, new) for old, new in rules.replacements.items() for match in sentence.find(old)]
    for match, new in sorted(found, key=lambda each: -len(each[0][0])):
        if not any(start < match.end() and match.start() < end for start, end in kept):
            edit = Edit(*match.span(), match[0], capital_like(match[0], new), "phrase", "site")
            yield Proposal((edit,), "replacement").because("The site's own glossary asks for this wording.")
