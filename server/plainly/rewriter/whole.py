"""Drafts of a whole sentence, written for one reader."""

import re
from collections.abc import Sequence
from dataclasses import replace

from plainly.core.lines import Break, Wording
from plainly.english.sentences import Sentence
from plainly.parsing import sentence_spans
from plainly.rewriter.controls import Wishes, context_for
from plainly.rewriter.generator import Draft, Prompt, large_generator

_FEWEST_WORDS, _MOST_WORDS = 8, 60
_LOOK_BACK = 600
_MARKER = re.compile(" *([•¶]) *")
_NEEDS_ITS_COLON = re.compile(r"\b(?:follow(?:s|ing)|these|below)\b[^.:]*:$")


def may_be_drafted(sentence: Sentence) -> bool:
    task = sentence.task
    free = task.profile.sentences and sentence.stands_alone and not sentence.required
    return free and task.effort == "thorough" and _FEWEST_WORDS <= sentence.words <= _MOST_WORDS


def drafts(sentences: Sequence[Sentence]) -> list[list[Draft]]:
    """For each sentence, its distinct drafts."""
    asked = [(at, prompt) for at, sentence in enumerate(sentences) for prompt in _prompts(sentence)]
    found: list[dict[str, Draft]] = [{} for _ in sentences]
    written = large_generator().generate([prompt for _, prompt in asked]) if asked else []
    for (at, _), draft in zip(asked, written, strict=True):
        if draft:
            found[at].setdefault(draft.text, draft)
    return [list(some.values()) for some in found]


def _prompts(sentence: Sentence) -> list[Prompt]:
    """What the reader wishes for and, as a long sentence's new shape is often refused, a milder draft too."""
    profile, earlier = sentence.task.profile, sentence.reading.text[: sentence.start][-_LOOK_BACK:]
    before = "".join(earlier[start:end] for start, end in sentence_spans(earlier)[-1:])
    wishes = Wishes.of(profile)
    milder = replace(wishes, short_sentences=False, lists=False)
    asked = dict.fromkeys([wishes, milder] if sentence.words > profile.long_over else [wishes])
    return [Prompt(sentence.text, each, profile.hard, context_for(sentence.text, before)) for each in asked]


def wording_of(draft: str, source: str) -> Wording:
    """A draft's "•" and "¶" as breaks, in a text that also reads well without them, with the source's quote marks."""
    marked = Wording.read(_MARKER.sub(lambda marker: "\n- " if marker[1] == "•" else "\n", draft))
    text, breaks = _quoted_like(source, marked.text), list[Break]()
    for each in marked.breaks:
        each = each.shifted(len(text) - len(marked.text))
        if each.kind == "item" and text[: each.start].endswith(":") and not _NEEDS_ITS_COLON.search(text[: each.start]):
            text, each = text[: each.start - 1] + text[each.start :], replace(each.shifted(-1), colon=True)
        breaks.append(each)
    return Wording(text, tuple(breaks))


def _quoted_like(source: str, text: str) -> str:
    for straight, opening, closing in ("'‘’", '"“”'):
        if straight not in source and closing in source:
            text = re.sub(rf"(?<![^\s(\[]){straight}", opening, text).replace(straight, closing)
    return text
