"""The whole check, on anyone's texts."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.core.errors import InputError, TooLarge
from plainly.meaning import check
from plainly.meaning.checking import MAX_CHARACTERS
from plainly.meaning.entailment import entailment
from plainly.meaning.pieces import aligned_pieces
from plainly.meaning.traced import Traced

CAPITAL = "Claimants whose capital exceeds £16,000.50 on 6 April 2025 are ineligible."
PLAIN_CAPITAL = "Claimants whose capital is more than £16,000.50 on 6 April 2025 are not eligible."
LIST = "You qualify if you:\n- reside here; and\n- are 66 or over, or receive a pension."
PLAIN_LIST = "You qualify if you:\n- live here; and\n- are 66 or over, or get a pension."
DENIALS = "You are not ineligible unless you fail to notify us."
PLAIN_DENIALS = "You are not ineligible unless you do not tell us."


def kinds(source, rewrite):
    return {reason.kind for reason in check(source, rewrite).reasons}


@pytest.mark.parametrize(
    ("source", "faithful", "right", "wrong", "kind"),
    [
        (CAPITAL, PLAIN_CAPITAL, ".50", "", "number"),
        (CAPITAL, PLAIN_CAPITAL, "April", "May", "number"),
        (CAPITAL, PLAIN_CAPITAL, "2025", "2026", "number"),
        (CAPITAL, PLAIN_CAPITAL, "more than", "at least", "bound"),
        (CAPITAL, PLAIN_CAPITAL, " on ", " before ", "bound"),
        (CAPITAL, PLAIN_CAPITAL, "not ", "", "negation"),
        (DENIALS, PLAIN_DENIALS, "unless", "if", "condition"),
        (DENIALS, PLAIN_DENIALS, "are not", "are", "negation"),
        (LIST, PLAIN_LIST, "; and", "; or", "logic"),
        (LIST, PLAIN_LIST, "; and", "", "logic"),
        (LIST, PLAIN_LIST, ", or get", ", and get", "logic"),
        (LIST, PLAIN_LIST, " or over", "", "bound"),
    ],
)
def test_one_mistake_fails_a_faithful_rewrite(source, faithful, right, wrong, kind):
    assert check(source, faithful).reasons == []
    assert kind in kinds(source, faithful.replace(right, wrong))


def test_a_reason_quotes_both_texts():
    verdict = check("Apply within 28 days.", "Apply after 28 days.")
    assert not verdict.ok
    assert verdict.reasons[0].message == "A limit or deadline changed: “within 28 days” became “after 28 days”."


def test_a_mistake_at_the_end_of_a_long_text_is_found():
    source = " ".join(f"Residents of zone {zone} must obtain a permit prior to parking." for zone in range(100, 170))
    rewrite = source.replace("obtain", "get", 3)
    assert check(source, rewrite).ok
    assert kinds(source, rewrite.replace("169 must", "169 can")) >= {"force"}


def test_sentences_may_be_moved_and_merged_but_not_lost():
    source = "The library opens on Monday. Parking costs £2. Dogs must stay outside."
    assert check(source, "Parking costs £2, and the library opens on Monday. Dogs must stay outside.").ok
    assert "omission" in kinds(source, "The library opens on Monday. Parking costs £2.")
    assert "addition" in kinds(source, f"{source} Coffee is served upstairs.")


@pytest.mark.parametrize("repeats", [60, 400])
def test_a_sentence_too_long_for_the_model_is_reported_not_cut(repeats):
    source = "Bring " + "your passport, your bill, " * repeats + "and commence."
    assert "length" in kinds(source, source.replace("commence", "start"))
    assert entailment([(source, source)]) == [0.0]


def test_entailment_is_the_lower_of_both_directions():
    detailed, vague = "A woman bought a red car.", "A woman bought a car."
    same, fewer, more = entailment([(vague, "A woman purchased a car."), (detailed, vague), (vague, detailed)])
    assert same > 0.8
    assert max(fewer, more) < 0.2
    assert entailment([]) == []


def test_blank_and_oversized_texts_are_refused():
    with pytest.raises(InputError, match="The rewrite is empty"):
        check("Pay now.", " \n")
    with pytest.raises(TooLarge, match="The source has more than 30,000 characters"):
        check("x" * (MAX_CHARACTERS + 1), "Pay now.")


SENTENCES = st.lists(st.sampled_from(["Pay the fee.", "Dogs bark.", "Pay now.", "Go.", "The fee is due."]), min_size=1)


@given(SENTENCES.map(" ".join), SENTENCES.map(" ".join))
def test_pieces_hold_all_of_both_texts_in_order(source, rewrite):
    pieces = aligned_pieces(Traced.of(source), Traced.of(rewrite))
    old, new = ([piece.text for piece in side] for side in zip(*pieces, strict=True))
    assert (" ".join(old), " ".join(new)) == (source, rewrite)
    assert all(old + new)
