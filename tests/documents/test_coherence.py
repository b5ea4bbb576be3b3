from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plainly.document.coherence import coherence, label
from plainly.document.comparison import faults_against
from plainly.document.corpora import split_sentences, written_paragraphs
from plainly.document.faults import Unit, faults_in
from plainly.lab.evaluation.documents import order_test
from plainly.parsing import parse_all

PARAGRAPHS = Path(__file__).parents[2] / "data" / "paragraphs"
GOOD = "You need a permit to park here. The permit lasts for a year. However, it ends early if you move house."


def units(text):
    return [Unit(doc) for doc in parse_all(split_sentences(text))]


def located(faults, passage):
    return [(fault.kind, passage[fault.sentence].text[fault.start : fault.end]) for fault in faults]


def test_the_true_order_beats_shuffles_of_held_out_paragraphs():
    assert order_test(written_paragraphs(PARAGRAPHS, "dev"))["true_order_wins"] >= 0.85


def test_a_passage_longer_than_the_language_model_can_read_at_once_is_scored():
    long = "You must keep " + "forms, letters and " * 100 + "photographs."
    assert -1 <= coherence(f"{long} {GOOD} " * 3) <= 1


def test_a_connected_paragraph_is_high_and_a_jumble_is_low():
    jumble = "However, they melt quickly. Bananas grow in warm countries. The tribunal sits in London."
    assert (label(coherence(GOOD)), label(coherence(jumble))) == ("high", "low")


def test_saying_a_thing_again_is_not_coherence():
    assert coherence("You need a permit to park here. " * 3) < coherence(GOOD)


def test_paragraphs_of_one_sentence_are_read_together():
    assert coherence(GOOD.replace(". ", ".\n\n")) == coherence(GOOD)


@pytest.mark.parametrize("text", ["", "  ", "One sentence stands alone.", "14\n\nN/A"])
def test_without_two_sentences_the_score_is_zero(text):
    assert coherence(text) == 0


@settings(max_examples=25)
@given(st.lists(st.text(max_size=20) | st.sampled_from(split_sentences(GOOD)), max_size=6).map(" ".join))
def test_the_score_stays_in_range(text):
    assert -1 <= coherence(text) <= 1


@pytest.mark.parametrize(
    ("text", "kind", "where"),
    [
        ("Send the the form to us.", "repetition", "the the"),
        ("We offer help and help.", "repetition", "help and help"),
        ("Pay the fee today. Pay the fee today.", "repetition", "Pay the fee today."),
        ("Pay your tax online. Penguins swim in icy seas.", "unconnected", "Penguins swim in icy seas."),
        ("You can park here on Sundays. You cannot park here.", "missing_connective", "You cannot park here."),
        ("Return the said vehicle to us.", "new_entity", "the said vehicle"),
        ("However, you must pay.", "order", "However"),
        ("We send a form. Finally, sign the form. First, read the form.", "order", "First"),
        ("Bring your passport. They must be signed.", "lost_referent", "They"),
        ("This means that you must pay.", "lost_referent", "This"),
    ],
)
def test_a_fault_is_named_and_located(text, kind, where):
    passage = units(text)
    assert located(faults_in(passage), passage) == [(kind, where)]


@pytest.mark.parametrize(
    "text",
    [
        GOOD,
        "It is an offence to drive without insurance.",
        "Ask your landlord. They must reply.",
        "We handle income tax and tax credits. More and more people claim them.",
        "When they arrive, visitors must sign in.",
    ],
)
def test_sound_text_has_no_faults(text):
    assert faults_in(units(text)) == []


@pytest.mark.parametrize(
    ("rewrite", "kind"),
    [
        (GOOD.replace("However, it", "It"), "missing_connective"),
        (GOOD.replace("a permit", "a badge"), "new_entity"),
        (GOOD.replace("The permit", "This badge"), "lost_referent"),
        (GOOD.replace("here", "in Leeds"), "new_entity"),
        ("You need a permit to park here. But it ends early if you move house. The permit lasts for a year.", "order"),
    ],
)
def test_a_rewrite_is_compared_with_its_source(rewrite, kind):
    assert [fault.kind for fault in faults_against(units(GOOD), units(rewrite))] == [kind]


def test_a_faithful_rewrite_has_no_faults():
    assert faults_against(units(GOOD), units(GOOD.replace("However,", "But").replace("permit", "badge"))) == []
