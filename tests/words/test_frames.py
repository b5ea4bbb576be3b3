import pytest

from plainly.edits import apply_edits
from plainly.parsing import parse
from plainly.words.frames import frames


def mended(text):
    return [apply_edits(text, proposal.edits) for proposal in frames(parse(text), lambda verb: [])]


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("Should you move house, tell us.", "If you move house, tell us."),
        ("Call us should you need more time.", "Call us if you need more time."),
        ("Should your award lapse, claim again.", "If your award lapses, claim again."),
        (
            "Should the owner of the cars fail to pay, we act.",
            "If the owner of the cars fails to pay, we act.",
        ),
        ("Should the goods not be claimed, we sell them.", "If the goods are not claimed, we sell them."),
        ("Should the tenant not reply, we will visit.", "If the tenant does not reply, we will visit."),
        ("It is the duty of the owner to clear the path.", "The owner must clear the path."),
        ("It is your responsibility to check the dates.", "You must check the dates."),
        ("In winter, it is the landlord's duty to heat the hall.", "In winter, the landlord must heat the hall."),
    ],
)
def test_a_frame_is_mended_whole(source, expected):
    assert mended(source) == [expected]


@pytest.mark.parametrize(
    "text",
    [
        "Should you pay now?",
        "Only when the light is green should you cross.",
        "Under no circumstances should you open it.",
        "You should tell the council.",
        "The form, if signed, should reach us by May.",
        "Should the tenant move and leave the keys, we will store them.",
        "It is not the duty of the owner to clear the path.",
        "It is your duty to pay the rent and to report repairs.",
        "It is your responsibility to not block the road.",
    ],
)
def test_what_only_looks_like_one_stays(text):
    assert mended(text) == []
