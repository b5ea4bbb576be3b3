"""Picking an operation for each sentence: copy, rephrase, split on syntax, split on discourse, or delete."""

from collections.abc import Sequence
from itertools import groupby

from plainly import words
from plainly.core.blocks import Block
from plainly.core.profiles import load_profile
from plainly.core.reading import Reading
from plainly.core.tasks import Task
from plainly.document.omission import can_go, omission
from plainly.document.operations import Place, Seen, model, surroundings
from plainly.english.sentences import Sentence
from plainly.parsing import parse_all

COPY_FROM = 0.5
SPLIT_FROM = 0.5
DELETE_FROM = 0.1
ALWAYS_SPLIT_OVER = 25
_TRAINED_SPLIT_OVER = 16
"""The default reader's limit. A reader with a lower one wants splits that the training pairs would not make."""


def assign(sentences: Sequence[Sentence]) -> None:
    """Set each sentence's operation. One that is deleted gets its omission as a required edit."""
    pages: dict[int, list[Sentence]] = {}
    for sentence in sentences:
        pages.setdefault(id(sentence.task.page), []).append(sentence)
    for page in pages.values():
        _assign_page(page)


def plan(sentences: Sequence[str], *, key_points: bool = False) -> list[str]:
    """The operations for one passage's sentences, under the default profile."""
    texts = [" ".join(text.split()) for text in sentences]
    whole = " ".join(filter(None, texts))
    task, reading = Task(Block.of(whole), load_profile(), key_points=key_points), Reading(whole)
    planned, start = [], 0
    for text, doc in zip(texts, parse_all(texts), strict=True):
        planned.append(Sentence(task, reading, start, text, parsed=doc))
        start += len(text) + bool(text)
    assign([sentence for sentence in planned if sentence.text])
    return [sentence.operation for sentence in planned]


def _assign_page(page: list[Sentence]) -> None:
    seen = [Seen.of(sentence.doc) for sentence in page]
    places = [Place(each.task.position, at, len(some)) for some in _passages(page) for at, each in enumerate(some)]
    for at, (sentence, place) in enumerate(zip(page, places, strict=True)):
        around = surroundings(seen, at, place, sentence.task.page.terms) if len(page) > 1 else None
        if _may_delete(page, at) and model().chances(seen[at], around, "wiki")["delete"] >= DELETE_FROM:
            sentence.operation = "delete"
            sentence.required = [omission(sentence.text)]
            sentence.chosen = list(sentence.required)
        else:
            sentence.operation = _operation(sentence, model().chances(seen[at], around, "service"))


def _passages(page: list[Sentence]) -> list[list[Sentence]]:
    """Each block's sentences, but paragraphs of one sentence carry on from the paragraph before."""
    passages: list[list[Sentence]] = []
    for _, some in groupby(page, lambda sentence: id(sentence.reading)):
        block = list(some)
        if passages and len(block) == 1 and _in_paragraph(block[0]) and _in_paragraph(passages[-1][-1]):
            passages[-1] += block
        else:
            passages.append(block)
    return passages


def _in_paragraph(sentence: Sentence) -> bool:
    return sentence.task.block.kind == "paragraph" and sentence.stands_alone


def _operation(sentence: Sentence, chances: dict[str, float]) -> str:
    profile = sentence.task.profile
    if profile.sentences and sentence.stands_alone and sentence.words > profile.split_over:
        needed = SPLIT_FROM * min(1, profile.split_over / _TRAINED_SPLIT_OVER) ** 2
        if sentence.words > ALWAYS_SPLIT_OVER or chances["ssplit"] + chances["dsplit"] >= needed:
            return "dsplit" if chances["dsplit"] > chances["ssplit"] else "ssplit"
    easy = chances["copy"] >= COPY_FROM and not words.hard_words(sentence.doc, profile)
    return "copy" if easy else "rephrase"


def _may_delete(page: list[Sentence], at: int) -> bool:
    sentence, following = page[at], page[at + 1 : at + 3]
    task = sentence.task
    if not task.key_points or task.block.kind != "paragraph" or sentence.required or len(page) == 1:
        return False
    # In more than one run, it holds a link or something stressed.
    if not sentence.fits_runs(omission(sentence.text)):
        return False
    if any(sentence.find(term, plural=True) for term in task.editorial.protected):
        return False
    rest = sentence.reading.text[sentence.start + len(sentence.text) :].lstrip()
    if rest and not (following and rest.startswith(following[0].text)):
        return False  # the next sentence was skipped, so nothing is known of what it needs
    leads_in = not rest and following and following[0].task.block.kind == "item"
    answers = at > 0 and page[at - 1].text.endswith(("?", ":"))
    preceding = [each.doc for each in page[max(0, at - 3) : at] if each.operation != "delete"]
    return not leads_in and not answers and can_go(sentence.doc, [each.doc for each in following], preceding)
