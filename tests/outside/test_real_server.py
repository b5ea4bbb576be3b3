"""A real OpenAI-compatible server, with a model too small for the work."""

import pytest

import plainly
from plainly.rewriter.outside import Question, outside_model
from support.services import chat_server
from support.sites import configured


@pytest.fixture(scope="module")
def small_model():
    with chat_server("HuggingFaceTB/SmolLM2-135M-Instruct", "12fd25f77366fa6b3b4b768ec3050bf629380bac") as env:
        yield env | {"PLAINLY_OUTSIDE_SECONDS": 600, "PLAINLY_OUTSIDE_KEY": "any"}


def test_it_answers_and_says_when_it_was_cut_short(small_model):
    questions = [Question("Answer briefly.", "What is the capital of France?", most) for most in (40, 2)]
    with configured(small_model):
        whole, cut_short = outside_model().ask(questions)()
    assert "Paris" in whole and cut_short == ""


def test_its_bad_drafts_are_refused(small_model):
    text = (
        "You must notify the council prior to commencing the work, unless it costs less than £500.\n\n"
        "If your circumstances alter, you must inform us within 14 days or your payments may cease.\n\n"
        "Applications received subsequent to the deadline will not ordinarily be considered."
    )
    expected = plainly.simplify(text, "l2-b1", effort="quick").text
    with configured(small_model):
        result = plainly.simplify(text, "l2-b1", effort="quick")
    assert not any(block.provisional for block in result.blocks)
    assert [edit for block in result.blocks for edit in block.refused if edit.proposer == "outside"]
    assert result.text == expected
