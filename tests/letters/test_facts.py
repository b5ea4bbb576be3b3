"""Key facts, with the trained classifier. The letter is not among those it was trained on."""

import json
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.core.tasks import BlockResult
from plainly.formats.opening import read_document
from plainly.formats.plaintext import TextDocument
from plainly.lab.evaluation.facts import score
from plainly.lab.training import facts as training
from plainly.letters import facts
from plainly.letters.parts import labelled_values
from plainly.letters.statements import statements

HERE = Path(__file__).parent
BACKGROUND = "\n\nThe allotments were laid out after the war, and the site has had a waiting list ever since." * 6
LETTER = """Dear Plot Holder

The allotment society was founded in 1921 and now looks after 140 plots on three sites around the town. Last year it
spent £8,200 on new fencing and on the water supply. Your tenancy started on 1 March 2019.

You owe £96 in unpaid rent. You must pay this by 30 June. If you do not pay, we will end your tenancy.

The summer show was a great success, and we thank everyone who came along and helped on the day. The shop sells seed
and compost on most weekends, and the committee is always glad to hear from volunteers.

If you disagree, you can appeal to the parish clerk within 14 days.
"""


def box(text):
    """Unsimplified."""
    document = TextDocument(text) if isinstance(text, str) else text
    return facts.of_document(document, [BlockResult(block, block) for block in document.blocks])


def test_the_five_questions_are_answered_and_background_stays_out():
    found = box(LETTER)
    assert [fact.original for fact in found] == [
        "You owe £96 in unpaid rent.",
        "You must pay this by 30 June.",
        "If you do not pay, we will end your tenancy.",
        "If you disagree, you can appeal to the parish clerk within 14 days.",
    ]
    assert {kind for fact in found for kind in fact.kinds} == set(facts.KINDS)
    assert [found[0].kind, found[2].kind, found[3].kind] == ["amount", "consequence", "challenge"]
    blocks = TextDocument(LETTER).blocks
    assert all(blocks[fact.block].text[fact.start : fact.end] == fact.original for fact in found)


@pytest.mark.parametrize(
    "passage",
    [
        "You must pay £40 by 3 May. This does not apply to people over 66.",
        "The form is on our website. It must reach us within 14 days.",
        "A surveyor is coming to the site. You must pay £40 to that surveyor by 3 May.",
        "You must pay £40 by 3 May if you:\n- own a shed, and\n- keep hens",
    ],
)
def test_a_fact_keeps_its_conditions(passage):
    assert " ".join(fact.text for fact in box(passage + BACKGROUND)) == passage


@pytest.mark.parametrize(
    ("heading", "count"), [("Example", 0), ("Example 2: late rent", 0), ("Examples of proof that we accept", 1)]
)
def test_a_worked_example_is_no_fact(heading, count):
    assert len(box(f"# {heading}\n\nThe tenant owes £295 and must pay it by 3 May." + BACKGROUND)) == count


@pytest.mark.parametrize(("opening", "count"), [("Dear Plot Holder", 1), ("About allotments", 0)])
def test_a_long_letter_is_about_its_reader_even_where_it_does_not_say_you(opening, count):
    assert len(box(f"{opening}\n\nThe total amount now due is £295." + BACKGROUND * 8)) == count


def test_a_guides_fact_comes_with_its_heading_and_the_start_of_its_paragraph():
    passage = "Some plots have a pond. You must pay £40 by 3 May."
    found = box(f"# Water\n\n{passage}\n\n# History" + BACKGROUND * 8)
    assert ([fact.label for fact in found], " ".join(fact.text for fact in found)) == (["Water", ""], passage)


def test_a_heading_that_sets_a_condition_heads_its_facts():
    (fact,) = box("# If you keep hens\n\nYou must pay £40 by 3 May." + BACKGROUND)
    assert fact.label == "If you keep hens"


def test_a_label_and_its_figure_are_one_fact():
    assert [fact.text for fact in box("Total amount due:\n£120.50" + BACKGROUND)] == ["Total amount due: £120.50"]
    document = read_document(HERE / "files" / "writer.docx")
    assert "Date of notice: 12 May 2026" in [
        each.text for each in statements(document.blocks, labelled_values(document))
    ]


@pytest.mark.parametrize(
    "text", ["", BACKGROUND, "Vous devez payer 300 € avant le 3 mai, sinon nous saisirons le tribunal."]
)
def test_nothing_is_made_up(text):
    assert box(text) == []
    assert facts.NONE_FOUND in facts.as_text([])


@given(st.lists(st.tuples(st.integers(3, 40), st.floats(0, 1)), min_size=1, max_size=40))
def test_the_box_is_short_and_in_order(drawn):
    text = "\n\n".join(f"You pay {index}{' the fee' * (length // 2)}." for index, (length, _) in enumerate(drawn))
    found = statements(TextDocument(text).blocks, {})
    chosen = [choice.statement for choice in facts.select(found, np.array([[chance] * 6 for _, chance in drawn]))]
    assert chosen == [each for each in found if each in chosen]
    assert sum(each.words for each in chosen) <= max(45, 0.45 * len(text.split()))
    assert len(chosen) <= 12


def test_training_learns_from_the_labelled_letters():
    letters = [
        text for text in training.read_labelled(HERE.parents[1] / "data" / "key-facts") if len(text.statements) > 1
    ]
    classifier = training.train(letters[::3])
    scores = training.scores([(text, classifier.chances(text.rows)) for text in letters[1::6]], facts.LEAST_CHANCE)
    assert scores["entries that are facts"] > 0.7
    assert scores["words kept"] < 0.45


def test_scoring_counts_whole_quotations(tmp_path):
    quoted = [("amount", "£96 in unpaid rent"), ("challenge", "by 30 June"), ("amount", "spent £8,200")]
    letter = {"text": LETTER, "facts": [{"kind": kind, "quote": quote} for kind, quote in quoted]}
    (tmp_path / "letters.jsonl").write_text(json.dumps(letter))
    scores = score(tmp_path / "letters.jsonl")
    assert (scores["facts found"], scores["found under their kind"]) == ((2, 3), (1, 3))
    assert scores["words kept"] == (36, len(LETTER.split()))
