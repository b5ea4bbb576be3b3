"""BART with no check on what it writes, driven in the ways that Plainly is compared with."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import cast

from plainly.english.quotes import STRAIGHT_QUOTES
from plainly.parsing import sentence_spans
from plainly.rewriter.controls import MAX_INPUT_TOKENS, Operation, Style, Wishes, controlled
from plainly.rewriter.generator import Prompt, generator, large_generator
from plainly.rewriter.whole import wording_of

SPLIT_OVER = 18

Paragraphs = list[list[str]]
Steps = list[list[Prompt | str]]
"""For each paragraph, what to generate, and text to copy, in order."""


def _sentence_by_sentence(paragraphs: Paragraphs, _key_points: bool, *, style: Style) -> Steps:
    def operation(sentence: str) -> Operation:
        # The light style changes words only, and was never trained to split.
        return "ssplit" if style == "plain" and len(sentence.split()) > SPLIT_OVER else "rephrase"

    return [[Prompt(sentence, (style, operation(sentence))) for sentence in sentences] for sentences in paragraphs]


def _plan_guided(paragraphs: Paragraphs, key_points: bool) -> Steps:
    from plainly.document.planner import plan

    planned = iter(plan([sentence for sentences in paragraphs for sentence in sentences], key_points=key_points))
    return [
        [
            sentence if operation == "copy" else Prompt(sentence, ("plain", cast(Operation, operation)))
            for sentence, operation in zip(sentences, islice(planned, len(sentences)), strict=True)
            if operation != "delete"
        ]
        for sentences in paragraphs
    ]


def pack(sentences: Sequence[str], fits: Callable[[str], bool]) -> Iterator[str]:
    """Runs of whole sentences, each as long as fits. A sentence that is too long alone stays alone."""
    piece = ""
    for sentence in sentences:
        if piece and not fits(f"{piece} {sentence}"):
            yield piece
            piece = ""
        piece = f"{piece} {sentence}".lstrip()
    if piece:
        yield piece


def _fits(text: str) -> bool:
    tokens = generator().tokenizer.encode(" " + text.translate(STRAIGHT_QUOTES), add_special_tokens=False).tokens
    return len(controlled(tokens, ("plain", "paragraph"))) <= MAX_INPUT_TOKENS


def _whole_paragraph(paragraphs: Paragraphs, _key_points: bool) -> Steps:
    return [[Prompt(piece, ("plain", "paragraph")) for piece in pack(sentences, _fits)] for sentences in paragraphs]


def _whole_sentences(paragraphs: Paragraphs, _key_points: bool) -> Steps:
    return [[Prompt(sentence, Wishes()) for sentence in sentences] for sentences in paragraphs]


_WAYS: dict[str, Callable[[Paragraphs, bool], Steps]] = {
    "bart-sentence": partial(_sentence_by_sentence, style="plain"),
    "bart-light": partial(_sentence_by_sentence, style="light"),
    "bart-plan": _plan_guided,
    "bart-paragraph": _whole_paragraph,
    "bart-large": _whole_sentences,
}


def _paragraphs(text: str) -> Paragraphs:
    return [[part[start:end] for start, end in sentence_spans(part)] for part in text.split("\n\n")]


def rewrite(way: str, texts: Sequence[str], *, key_points: bool = False) -> list[tuple[str, int]]:
    """Each text's rewrite, and how many of its pieces were copied because BART gave no draft."""
    plans = [_WAYS[way](_paragraphs(text), key_points) for text in texts]
    prompts = list(
        dict.fromkeys(step for plan in plans for steps in plan for step in steps if isinstance(step, Prompt))
    )
    writer = large_generator if way == "bart-large" else generator
    drafts = dict(zip(prompts, writer().generate(prompts), strict=True)) if prompts else {}

    def written(step: Prompt | str) -> str:
        if isinstance(step, str):
            return step
        text = (drafts[step] or step).text
        return wording_of(text, step.text).text if isinstance(step.control, Wishes) else text

    return [
        (
            "\n\n".join(" ".join(map(written, steps)) for steps in plan),
            sum(isinstance(step, Prompt) and drafts[step] is None for steps in plan for step in steps),
        )
        for plan in plans
    ]
