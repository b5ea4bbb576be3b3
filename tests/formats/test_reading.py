import random

import pytest

from plainly.core.blocks import Block
from plainly.core.reading import Reading
from plainly.core.tasks import BlockResult, SentenceResult
from plainly.english.screening import sentence_skip_reason, skip_cause, skip_reason


@pytest.mark.parametrize(
    ("raw", "text"),
    [
        ("in\u200bsufficient prior\u200b to", "insufficient prior to"),
        ("ob\xadtain as\xad\nsistance", "obtain assistance"),
        ("suﬃcient beneﬁts", "sufficient benefits"),
        ("in-\nsufficient assis- tance", "insufficient assistance"),
        ("self-\r\n  employed full-\ntime COVID-\n19", "self-employed full-time COVID-19"),
        ("pre-\nand post-war, the fee- which", "pre- and post-war, the fee- which"),
        ("re-\nsign the form", "re-sign the form"),
        ("👩\u200d⚕️ \ud800", "👩\u200d⚕️ \ufffd"),
    ],
)
def test_words_are_read_whole(raw, text):
    assert Reading(raw).text == text


def test_each_word_leads_back_to_its_own_raw_text():
    chance = random.Random(0)
    words = ["ﬁnal", "ob\xadtain", "in-\nsufficient", "self-\nemployed", "in\u200bside", "staﬀ", "fee"]
    for _ in range(100):
        chosen = chance.choices(words, k=6)
        reading = Reading("".join(word + chance.choice([" ", "\u200b ", " \u200b", "\r\n\t"]) for word in chosen))
        at = 0
        for raw, word in zip(chosen, reading.text.split(), strict=True):
            start, end = reading.raw_span(at, at + len(word))
            assert (reading.raw[start:end], reading.offset_of(start)) == (raw, at)
            at += len(word) + 1


@pytest.mark.parametrize(
    "heading", ["Overview", "Renewal grants", "Ex gratia payments", "Café licences", "Decree nisi"]
)
def test_short_english_is_english(heading):
    assert skip_reason(Block.of(heading)) != "not_english"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Vous devez payer la taxe.", "not in English"),
        ("Sut i wneud cais", "not in English"),
        ("如何申请", "not in English"),
        ("You must pay the fee. " * 1000, "too long for one paragraph"),
        ("You must pay the fee and " * 30 + "wait.", "too long for one sentence"),
        ("Ref 123 ABC 456", "mostly numbers"),
        ("72(t)(2)(A)(vii)", "mostly numbers"),
        ("if (a) { b = c; }", "code or symbols"),
        ("Refunds", "not a sentence"),
        ("You must pay the fee.", None),
    ],
    ids=lambda value: str(value)[:20],
)
def test_the_true_cause_of_a_skip_is_named(text, cause):
    block = Block.of(text)
    sentence = SentenceResult(0, len(text), text, text, skipped=sentence_skip_reason(text))
    assert skip_cause(BlockResult(block, block, sentences=(sentence,), skipped=skip_reason(block))) == cause
