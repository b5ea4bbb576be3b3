import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plainly.core.blocks import Run
from plainly.core.reading import Reading
from plainly.core.tasks import BlockResult
from plainly.formats.plaintext import TextDocument
from support.rewriting import rendered
from support.shaping import set_out

PARAGRAPHS = [
    "You must notify the Department for Work and Pensions prior to 6 April 2025. If you fail to do so, your "
    "Attendance Allowance may be terminated. We will write to you.",
    "Claimants whose capital exceeds £16,000.50 are ineligible. Bring proof, e.g. Form No. 5, under s. 12.",
]


def read(text):
    return [Reading(block.text).text for block in TextDocument(text).blocks]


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
        ("quotation", "commence"),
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


SWAPS = {"obtain": "get", "prior to": "before", "additional": "extra", "assistance": "help"}


def swapped(text):
    for old, new in SWAPS.items():
        text = text.replace(old, new)
    return text


@pytest.mark.parametrize(
    "text",
    [
        "Take the tablets prior to meals as follows\nMorning dose: 2 tablets with water\n"
        "Evening dose: 1 tablet with water\nDo not obtain additional tablets",
        "You can obtain assistance if you are\nunemployed and looking for work\n"
        "over 66 and not receiving a pension\ncaring for a disabled person",
        "Apply the cream prior to going to bed each night\nWash your hands and obtain additional cream if needed",
        "You will need:\na passport that you obtain prior to the day you go\nproof of any additional address you had.",
        "We hope that this additional assistance is of use to you\nYours sincerely\nHousing Services",
        "Item\tAmount that you must pay prior to the visit\nadditional fee\tfive pounds for each of the rooms.",
        "You must obtain a form prior to your visit  \nCustomer Services, Example Town Hall  \nMarket Street",
        "You must obtain a form prior to your visit\vCustomer Services, Example Town Hall",
    ],
)
def test_separate_lines_are_blocks_of_their_own(text):
    assert read(text) == [" ".join(line.split()) for line in text.splitlines()]
    assert rendered(TextDocument(text), SWAPS) == swapped(text)


@pytest.mark.parametrize(
    "text",
    [
        "You can obtain assistance if you are\nunemployed and looking for work\n"
        "over 66 and not receiving a pension\ncaring for a disabled person.",
        "# Visits\n\nYou must obtain a form prior to the  \nvisit, and bring additional proof\\\nof your address.",
    ],
)
def test_line_ends_that_may_mean_something_are_locked(text):
    block = TextDocument(text).blocks[-1]
    assert block.narrow
    assert all(run.locked == ("\n" in run.text) for run in block.runs)
    assert rendered(TextDocument(text), SWAPS) == swapped(text)


@pytest.mark.parametrize("bullet", ["o\t", "o   ", "·\t", "§\t", "\uf0b7\t", "\uf0a7 ", "➢ ", "\t•\t", "1.2\t", "☐ "])
def test_bullets_from_word(bullet):
    items = ["Proof of your address and additional identification", "A letter from your employer or from the"] * 2
    text = "You must bring these prior to the visit\n\n" + "\n".join(bullet + item for item in items)
    assert [(block.kind, block.text) for block in TextDocument(text).blocks[1:]] == [("item", item) for item in items]
    assert rendered(TextDocument(text), SWAPS) == swapped(text)


def test_words_broken_at_a_line_end():
    text = "If the evidence that you have given us is in-\nsufficient, or you are a carer who is self-\n"
    text += "employed, you should go and get some assis-\ntance from an adviser."
    assert "is insufficient, or you are a carer who is self-employed, you" in read(text)[0]
    assert rendered(TextDocument(text), {"given": "sent"}) == text.replace("given", "sent")
    assert rendered(TextDocument(text), {"assis-\ntance": "help"}) == (
        "If the evidence that you have given us is\ninsufficient, or you are a carer who is\n"
        "self-employed, you should go and get some\nhelp from an adviser."
    )


@pytest.mark.parametrize(
    "kept",
    [
        "    obtain assistance",
        "~~~\nobtain it\n~~~",
        "<!-- obtain it -->",
        "[obtain]: https://example.org 'obtain'\n\nSee [obtain] or [it][obtain] or ![obtain](a.png).",
        "obtain | obtain\n---|---\nobtain | obtain",
        "See <code>obtain</code> or <https://example.org/obtain> or ``obtain ` it``.",
    ],
)
def test_what_markdown_does_not_hold_as_prose(kept):
    assert rendered(TextDocument(f"You obtain it.\n\n{kept}\n"), SWAPS) == f"You get it.\n\n{kept}\n"


def test_an_indented_letter_is_prose():
    text = "    Dear tenant,\n\n\tYou must obtain a permit prior to the move.\n"
    assert rendered(TextDocument(text), SWAPS) == swapped(text)
    assert not TextDocument(text, markdown=True).blocks


def test_markdown_gives_kinds_and_roles():
    text = "Fees\n====\n\n**Do not** pay [the *fee*](/fee)\n\n> The Act says\n\n☐ I agree to pay.\n\n_All of it._"
    blocks = TextDocument(text).blocks
    assert [block.kind for block in blocks] == ["heading", "paragraph", "quotation", "quotation", "paragraph"]
    assert blocks[1].runs == (Run(""), Run("Do not", role="emphasis"), Run(" pay "), Run("the fee", True), Run(""))
    assert blocks[4].runs == (Run("All of it."),)


@pytest.mark.parametrize("box", ["☐ ", "☒\t", "- [ ] "])
def test_what_the_reader_says_by_ticking_a_box_is_a_quotation(box):
    text = f"{box}I require additional assistance\n{box}Bring your passport"
    assert [block.kind for block in TextDocument(text).blocks] == ["quotation", "item"]


LIST = "Bring: a bill, a card, today. Then wait.", "Bring:{item}a bill{item}a card{line}today.{paragraph}Then wait."


@pytest.mark.parametrize(
    ("before", "markdown", "after"),
    [
        ("%s", False, "Bring:\n- a bill\n- a card\ntoday.\n\nThen wait."),
        ("%s\r\n", True, "Bring:\r\n- a bill\r\n- a card\r\n\r\ntoday.\r\n\r\nThen wait.\r\n"),
        ("10. %s\n11. Go", False, "10. Bring:\n    - a bill\n    - a card\n    today.\n\n    Then wait.\n11. Go"),
        ("o\t%s", False, "o\tBring:\n \t- a bill\n \t- a card\n \ttoday.\n\n \tThen wait."),
        ("> - %s", True, "> - Bring:\n>   - a bill\n>   - a card\n>\n>   today.\n>\n>   Then wait."),
        ("**%s**", True, "**Bring:**\n- **a bill**\n- **a card**\n\n**today.**\n\n**Then wait.**"),
    ],
)
def test_lists_nest(before, markdown, after):
    document = TextDocument(before % LIST[0], markdown=markdown)
    first, *others = document.blocks
    assert document.render([set_out(first, LIST[1]), *(BlockResult(each, each) for each in others)]) == after


def test_markdown_keeps_new_lines_and_what_follows_a_list_apart():
    document = TextDocument("If so, bring a bill or a card.\nThen wait.", markdown=True)
    first, second = document.blocks
    results = [set_out(first, "If so,{line}bring{list}a bill or{item}a card."), BlockResult(second, second)]
    assert document.render(results) == "If so,  \nbring:\n- a bill or\n- a card.\n\nThen wait."


def test_a_list_in_wrapped_text_hangs_within_the_margin():
    document = TextDocument("Bring a bill that shows your name and the\naddress where you live now or a card.")
    result = set_out(
        document.blocks[0], "Bring{list}a bill that shows your name and the\naddress where you live now or{item}a card."
    )
    assert document.render([result]) == (
        "Bring:\n- a bill that shows your name and the\n  address where you live now or\n- a card."
    )


SCRAPS = ["word", "the", "A", ".", " ", "\n", "\r\n", "- ", "1. ", "\t", "\0", "\u2028", "`", "*", "**", "_", "> "]
SCRAPS += ["[", "](a)", "<b>", "</b>", "\\", "&amp;", "a word that is long enough to be at the margin of"]


@settings(derandomize=True, max_examples=300)
@given(st.lists(st.sampled_from(SCRAPS), max_size=30))
def test_nothing_is_lost(pieces):
    text = "".join(pieces)
    document = TextDocument(text)
    assert document.render([BlockResult(block, block) for block in document.blocks]) == text
    assert rendered(document, {"word": "term"}).replace("term", "word") == text
