import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.core.blocks import Block, Run
from plainly.core.lines import Wording
from plainly.core.reading import Reading
from plainly.english.anchors import AnchorError, reword

LINK, BOLD, BREAK = Run("form 5", locked=True), Run("not", role="emphasis"), Run("\n", locked=True)


def reworded(runs, wording):
    block = Block(tuple(runs))
    return [run.text for run in block.edited(reword(block, 0, len(block.text), wording, "site")).runs]


def test_words_flow_around_anchors():
    runs = [Run("Payment must "), BOLD, Run(" be made until "), LINK, Run(" has been submitted.")]
    assert reworded(runs, "Do not pay until you send form 5.") == ["Do ", "not", " pay until you send ", "form 5", "."]


def test_an_empty_run_takes_the_words_before_an_opening_link():
    assert reworded([Run(""), LINK, Run(" must be sent.")], "You must send form 5.") == [
        "You must send ",
        "form 5",
        ".",
    ]


def test_emphasis_stays_with_its_neighbours():
    runs = [Run("If it is not due, you must "), BOLD, Run(" pay.")]
    assert reworded(runs, "It may not be due. Then you must not pay.")[0] == "It may not be due. Then you must "


def test_a_line_break_stands_for_a_space():
    new = reworded([Run("Payment is required"), BREAK, Run("prior to arrival.")], "Before you come, you must pay.")
    assert "".join(new).replace("\n", " ") == "Before you come, you must pay."


@pytest.mark.parametrize(
    ("runs", "wording", "keep"),
    [
        ([Run("Send "), LINK, Run(" now.")], "Send the form now.", ("form 5",)),
        ([Run("Send "), LINK, Run(" now.")], "Send form 55 now.", ("form 5",)),
        ([Run("Do "), BOLD, Run(" send "), LINK, Run(".")], "Keep form 5; do not send it.", ("not", "form 5")),
        ([LINK, Run(" must be sent.")], "You must send form 5.", ("form 5",)),
        ([BOLD, Run(" yet due")], "it is not yet due", ("not",)),
    ],
)
def test_what_cannot_be_shown_says_what_to_keep(runs, wording, keep):
    with pytest.raises(AnchorError) as refusal:
        reworded(runs, wording)
    assert refusal.value.keep == keep


WORDS = st.lists(st.sampled_from(["pay", "the", "fee,", "Now", "it’s", "it's", "(£5)"]), max_size=4)


@given(st.lists(WORDS, min_size=3, max_size=3), st.lists(WORDS, min_size=3, max_size=3))
def test_any_wording_that_keeps_the_anchors_is_shown_exactly(old, new):
    first, middle, last = (" ".join(words) for words in old)
    runs = [Run(f"{first}  ".lstrip()), BOLD, Run(f" {middle}\n"), LINK, Run(f" {last}".rstrip())]
    wording = " ".join([*new[0], "not", *new[1], "form 5", *new[2]])
    shown = reworded(runs, wording)
    assert Reading("".join(shown)).text == wording
    assert shown[1] == "not"


@pytest.mark.parametrize(
    ("typed", "flat"),
    [
        ("Bring:\n- your visa\n- a photo\nThen wait.", "Bring: your visa; a photo. Then wait."),
        ("You must:\n- pay, and\n- sign.", "You must: pay, and sign."),
        ("Pay now.\n\nThen wait.", "Pay now. Then wait."),
    ],
)
def test_typed_lines_and_lists_come_back_as_typed(typed, flat):
    assert Wording.read(typed).text == flat
    assert str(Wording.read(typed)) == typed
