"""A real OpenAI-compatible server, with a model too small for the work."""

import pytest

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
