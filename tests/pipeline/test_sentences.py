import pytest

from plainly.parsing import sentence_spans


@pytest.mark.parametrize(
    "marked",
    [
        "It affects few people.5|In other places it is common.",
        "Most get better.2,11|Some do not.",
        "See para.3 Schedule 2 and reg.12 Part 1.",
        "It costs £2.50 A week.",
    ],
)
def test_a_footnote_number_ends_a_sentence_and_a_reference_does_not(marked):
    text = marked.replace("|", " ")
    assert [text[start:end] for start, end in sentence_spans(text)] == marked.split("|")
