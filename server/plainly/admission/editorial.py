"""A site owner's own wording, which comes before anything that Plainly proposes."""

import re
from collections.abc import Iterator
from dataclasses import replace

from plainly.admission.guards import CROSSES_RUNS
from plainly.core.blocks import Block
from plainly.core.lines import Wording
from plainly.core.reading import Reading
from plainly.core.tasks import Task
from plainly.edits import Edit, Proposal
from plainly.english.anchors import AnchorError, anchors_in
from plainly.english.sentences import Sentence
from plainly.english.verbatim import verbatim
from plainly.parsing import sentence_spans
from plainly.words.forms import article_for

_APPROVED = "The site's editor approved this wording."
_GLOSSARY = "The site's own glossary asks for this wording."
_MAY_BE_REPLACED = (None, "not_prose", "too_long")

_LETTER = re.compile(r"[^\W\d_]")
# The "A" of "Part A" is no article.
_ARTICLE = re.compile(r"(?:(?<![\w'’-])(?P<inside>an?)|^\W*(?P<first>An?|AN))(?= [\"'‘“(]?$)")
_OWN_DETERMINER = re.compile(r"(?i:an?|the|your|our|some|every|each) ")
_SEVERAL = re.compile(r"(?:\d[\d,.]*|(?i:two|three|four|five|six|seven|eight|nine|ten|twelve)) (?:\w+ )?\w*[^\Ws]s")


def reviewed_spans(task: Task, text: str) -> list[tuple[int, int]]:
    """The pieces of a block's text that an editor decides on: the paragraph, if they did so, or else its sentences."""
    spans = sentence_spans(text)
    if len(spans) > 1:
        start, end = spans[0][0], spans[-1][1]
        whole = Sentence(task, Reading(task.block.text), start, text[start:end])
        if whole.text in task.editorial.rejected:
            return [(start, end)]
        if whole.text in task.editorial.approved:
            apply_rules(whole)
            return spans if whole.refused else [(start, end)]
    return spans


def apply_rules(sentence: Sentence) -> None:
    """Set the edits that the site requires, and skip the sentence if the site has the last word on it."""
    rules, marks_only = sentence.task.editorial, sentence.task.profile.mark_only
    if written := rules.approved.get(sentence.text):
        sentence.skipped = "approved"
        try:
            if not marks_only:
                give_wording(sentence, Wording.read(written))
        except AnchorError as error:
            edit = Edit(0, len(sentence.text), sentence.text, written, "sentence", "site")
            sentence.refuse(Proposal((edit,), "approved"), str(error))
    elif sentence.text in rules.rejected or rules.approved_only:
        sentence.skipped = "not_approved"
    elif sentence.skipped in _MAY_BE_REPLACED and not marks_only:
        for proposal in _replacements(sentence):
            if not sentence.fits_runs(proposal):
                sentence.refuse(proposal, CROSSES_RUNS)
            elif not any(map(proposal.overlaps, sentence.required)):
                sentence.required.append(proposal)
    sentence.chosen = list(sentence.required)


def give_wording(sentence: Sentence, wording: Wording) -> None:
    """Make the sentence read exactly so, or raise AnchorError."""
    try:
        proposal = sentence.reworded(wording, "site", "approved")
    except AnchorError:
        freed = _with_emphasis_freed(sentence.task.block, sentence.span_in_block(0, len(sentence.text)), wording.text)
        sentence.task = replace(sentence.task, block=freed)
        proposal = sentence.reworded(wording, "site", "approved")
    sentence.required = [proposal.because(_APPROVED)]
    sentence.chosen, sentence.breaks = list(sentence.required), wording.breaks


def _with_emphasis_freed(block: Block, span: tuple[int, int], wording: str) -> Block:
    """An editor may reword what is bold. A bare figure stays, since a page's script may be about to change it."""
    gone = [anchor for anchor in anchors_in(block, *span) if anchor.text not in wording and _LETTER.search(anchor.text)]
    runs = (
        replace(run, role="text")
        if run.role == "emphasis" and any(at < anchor.end and anchor.start < at + len(run.text) for anchor in gone)
        else run
        for at, run in zip(block.starts, block.runs, strict=True)
    )
    return replace(block, runs=tuple(runs))


def _replacements(sentence: Sentence) -> Iterator[Proposal]:
    rules, text = sentence.task.editorial, sentence.text
    kept = [match.span() for term in rules.protected for match in sentence.find(term, plural=True)]
    found = [(*match.span(), new) for old, new in rules.replacements.items() for match in sentence.find(old)]
    for words in verbatim(sentence) if found else ():
        kept += [match.span() for match in re.finditer(re.escape(words), text)]
    for start, end, new in sorted(found, key=lambda each: each[0] - each[1]):
        if not any(first < end and start < last for first, last in kept):
            yield Proposal(tuple(_replacing(text, start, end, new)), "replacement").because(_GLOSSARY)


def _replacing(text: str, start: int, end: int, new: str) -> Iterator[Edit]:
    """The replacement, and the article before it: "an estimate" gives "a guess", and "a fortnight" "2 weeks"."""
    opens = not re.search(r"\w", text[:start])
    if article := _ARTICLE.search(text[:start]):
        first, last = article.span("inside" if article["inside"] else "first")
        if _OWN_DETERMINER.match(new) or _SEVERAL.fullmatch(new):
            yield Edit(first, last + 1, text[first : last + 1], "", "word", "site")
            opens = bool(article["first"])
        elif text[first:last].lower() != (wanted := article_for(new)):
            wanted = wanted.capitalize() if article["first"] else wanted
            yield Edit(first, last, text[first:last], wanted, "word", "site")
    yield Edit(start, end, text[start:end], _cased(text, start, end, new, opens=opens), "phrase", "site")


def _cased(text: str, start: int, end: int, new: str, *, opens: bool) -> str:
    """The term's own capitals, as in "PCN", say nothing of its replacement's. Its place in the sentence does."""
    others = re.findall(r"[^\W\d_]{3,}", f"{text[:start]} {text[end:]}")
    if len(others) > 1 and text.isupper():
        return new.upper()
    if len(others) > 1 and text[start:end].istitle() and all(word[0].isupper() for word in others):
        return re.sub(r"^[a-z]+\b|(?<= )[a-z]{4,}\b", lambda word: word[0].capitalize(), new)
    letter = _LETTER.search(text)
    if opens and letter and letter[0].isupper():
        return re.sub(r"^[^\W\d_]+", lambda word: word[0].capitalize() if word[0].islower() else word[0], new)
    return new
