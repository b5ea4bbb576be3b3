import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.core.tasks import BlockResult
from plainly.formats.plaintext import TextDocument
from support.rewriting import rendered

PARAGRAPHS = [
    "You must notify the Department for Work and Pensions prior to 6 April 2025. If you fail to do so, your "
    "Attendance Allowance may be terminated. We will write to you.",
    "Claimants whose capital exceeds £16,000.50 are ineligible. Bring proof, e.g. Form No. 5, under s. 12.",
]


def read(text):
    return [block.text for block in TextDocument(text).blocks]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
def test_hard_wrapped_lines_read_as_the_clean_text(ending):
    for width in range(40, 121):
        wrapped = "\n\n".join(textwrap.fill(paragraph, width) for paragraph in PARAGRAPHS)
        assert read(wrapped.replace("\n", ending)) == PARAGRAPHS, width


@pytest.mark.parametrize(
    "lines",
    [
        PARAGRAPHS,
        ["How to apply", PARAGRAPHS[0]],
        ["Benefits Office", "1 High Street", "Leeds"],
        ["You will need:", "a passport", "proof of address"],
        ["You must notify us of any change in your income.", "We will reply."],
    ],
)
def test_lines_that_stand_alone_are_not_joined(lines):
    assert read("\n".join(lines)) == lines


def test_markers_and_layout_are_kept():
    text = "# Who may commence\r\n\r\nYou may:\r\n  - commence here; and\r\n  2. commence there  \r\n> (a) commence\r\n"
    document = TextDocument(text)
    assert [(block.kind, block.text) for block in document.blocks] == [
        ("heading", "Who may commence"),
        ("paragraph", "You may:"),
        ("item", "commence here; and"),
        ("item", "commence there"),
        ("item", "commence"),
    ]
    assert rendered(document, {"commence": "start"}) == text.replace("commence", "start")


def test_a_changed_paragraph_is_wrapped_as_it_was():
    text = "- You must inform us prior to the day on\r\n  which you commence the work.\r\n"
    assert rendered(TextDocument(text), {"inform": "tell", "prior to": "before", "commence": "start"}) == (
        "- You must tell us before the day on\r\n  which you start the work.\r\n"
    )


def test_markdown_code_and_links_are_left_alone():
    text = "---\ntitle: commence\n---\n"
    text += "Run `commence` or [commence](/commence) to commence.\n\n```\ncommence\n```\n| commence |\n"
    assert rendered(TextDocument(text), {"commence": "start"}) == text.replace("to commence", "to start")


@given(st.lists(st.sampled_from(["word", "the", "A", ".", " ", "\n", "\r\n", "- ", "1. ", "\t", "\0", "\u2028", "`"])))
def test_nothing_is_lost(pieces):
    text = "".join(pieces)
    document = TextDocument(text)
    assert document.render([BlockResult(block, block) for block in document.blocks]) == text
    assert rendered(document, {"word": "term"}).replace("term", "word").split() == text.split()
