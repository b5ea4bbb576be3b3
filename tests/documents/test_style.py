import re

import pytest

from plainly.document.style import faults, patterns
from plainly.parsing import parse


def found(text):
    return {text[start:end]: advice for start, end, advice in faults(parse(text))}


@pytest.mark.parametrize("pattern", patterns(), ids=lambda pattern: pattern.example)
def test_a_pattern_marks_its_example_and_not_its_counterexample(pattern):
    [marked] = re.findall(r"\[(.*)\]", pattern.example)
    assert found(re.sub(r"[\[\]]", "", pattern.example))[marked] == pattern.advice
    assert pattern.advice not in found(pattern.counterexample).values()


@pytest.mark.parametrize(
    ("text", "marked", "advice"),
    [
        ("We will make a decision within ten days.", "make a decision", "“decide”"),
        ("Pay prior to your visit.", "prior to", "“before”"),
        ("We changed the employee pension contribution rate.", "employee pension contribution rate", "nouns"),
    ],
)
def test_faults_that_need_the_parse(text, marked, advice):
    assert advice in found(text)[marked]


def test_plain_writing_has_none():
    assert found("You must tell us if you move home. We will write to you within 10 days.") == {}
