"""Drafts of a whole sentence, written for one reader."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from plainly.core.lines import Break, Wording
from plainly.english.sentences import Sentence
from plainly.parsing import sentence_spans
from plainly.rewriter.briefing import question_for
from plainly.rewriter.completing import NEEDS_ITS_COLON, Completion
from plainly.rewriter.controls import Wishes, context_for
from plainly.rewriter.generator import Draft, Prompt, large_generator
from plainly.rewriter.outside import Answer, Failure, outside_model

_FEWEST_WORDS, _MOST_WORDS = 8, 60
_LOOK_BACK = 600
_MARKER = re.compile(" *([•¶]) *")


def may_be_drafted(sentence: Sentence) -> bool:
    task = sentence.task
    if not task.profile.sentences or sentence.required or not _FEWEST_WORDS <= sentence.words <= _MOST_WORDS:
        return False
    if sentence.stands_alone:
        return task.effort == "thorough" or outside_model() is not None
    return task.effort == "thorough" and Completion.of(sentence) is not None


def drafts(sentences: Sequence[Sentence], for_bart: Callable[[Sentence], bool]) -> list[list[Draft]]:
    """For each sentence, its distinct drafts: BART-large's, and an outside model's, which is written meanwhile."""
    answers = _ask_outside(sentences)
    asked = [(at, prompt) for at, each in enumerate(sentences) if for_bart(each) for prompt in _prompts(each)]
    found: list[dict[str, Draft]] = [{} for _ in sentences]
    written = large_generator().generate([prompt for _, prompt in asked]) if asked else []
    for (at, _), draft in zip(asked, written, strict=True):
        if draft and (completion := Completion.of(sentences[at])):
            draft = completion.item_in(draft)
        if draft:
            found[at].setdefault(draft.text, draft)
    for at, answer in answers():
        if isinstance(answer, Failure):
            sentences[at].provisional = True
        elif answer:
            found[at].setdefault(answer, Draft(answer, proposer="outside"))
    return [list(some.values()) for some in found]


def _ask_outside(sentences: Sequence[Sentence]) -> Callable[[], Iterable[tuple[int, Answer]]]:
    """The longest sentences go first, in case its time runs out."""
    if not (model := outside_model()):
        return tuple
    questions = {}
    for at, sentence in sorted(enumerate(sentences), key=lambda each: -each[1].words):
        if sentence.stands_alone:
            with sentence.contained():
                questions[at] = question_for(sentence)
    answers = model.ask(list(questions.values()))
    return lambda: zip(questions, answers(), strict=True)


def _prompts(sentence: Sentence) -> list[Prompt]:
    """What the reader wishes for and, as a long sentence's new shape is often refused, a milder draft too."""
    profile, earlier = sentence.task.profile, sentence.reading.text[: sentence.start][-_LOOK_BACK:]
    before = "".join(earlier[start:end] for start, end in sentence_spans(earlier)[-1:])
    wishes = Wishes.of(profile)
    milder = replace(wishes, short_sentences=False, lists=False)
    if completion := Completion.of(sentence):
        return [Prompt(completion.joined(sentence.text), milder, profile.hard, opening=completion.opening)]
    asked = dict.fromkeys([wishes, milder] if sentence.words > profile.long_over else [wishes])
    return [Prompt(sentence.text, each, profile.hard, context_for(sentence.text, before)) for each in asked]


def wording_of(draft: str, source: str) -> Wording:
    """A draft's "•" and "¶" as breaks, in a text that also reads well without them, with the source's quote marks."""
    marked = Wording.read(_MARKER.sub(lambda marker: "\n- " if marker[1] == "•" else "\n", draft))
    text, breaks = _quoted_like(source, marked.text), list[Break]()
    for each in marked.breaks:
        each = each.shifted(len(text) - len(marked.text))
        if each.kind == "item" and text[: each.start].endswith(":") and not NEEDS_ITS_COLON.search(text[: each.start]):
            text, each = text[: each.start - 1] + text[each.start :], replace(each.shifted(-1), colon=True)
        breaks.append(each)
    if breaks and breaks[-1].kind == "item" and source.endswith(".") and text[-1].isalnum():
        text += "."
    return Wording(text, tuple(breaks))


def _quoted_like(source: str, text: str) -> str:
    for straight, opening, closing in ("'‘’", '"“”'):
        if straight not in source and closing in source:
            text = re.sub(rf"(?<![^\s(\[]){straight}", opening, text).replace(straight, closing)
    return text
