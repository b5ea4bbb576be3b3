import re
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.core.profiles import Profile
from plainly.edits import apply_edits, apply_proposals
from plainly.parsing import parse
from plainly.syntax import propose, split_faults
from plainly.syntax.proposer import all_patterns

RULES = all_patterns()
NAMES = {rule.rule for rule in RULES.values()}


def rewritten(text, names=NAMES):
    chosen = []
    for proposal in propose(parse(text), names):
        if not any(proposal.overlaps(other) for other in chosen):
            chosen.append(proposal)
    return apply_proposals(text, chosen)


@pytest.mark.parametrize(
    ("pattern", "source", "expected"),
    [(pattern, *example) for pattern, rule in RULES.items() for example in rule.examples.items()],
)
def test_example(pattern, source, expected):
    rule, doc = RULES[pattern], parse(source)
    mine = [proposal for proposal in propose(doc, [rule.rule]) if proposal.edits[0].reason == rule.reason]
    assert [apply_edits(source, proposal.edits) for proposal in mine] == [expected]
    assert split_faults(doc, parse(expected)) == []


@pytest.mark.parametrize(
    ("pattern", "text"), [(name, text) for name, rule in RULES.items() for text in rule.leave_alone]
)
def test_left_alone(pattern, text):
    assert rewritten(text, [RULES[pattern].rule]) == text


def test_splits_of_one_sentence_compose():
    source = "The fee, which is paid in advance, covers two visits, but you must pay for any parts."
    assert rewritten(source) == (
        "The fee covers two visits. But you must pay for any parts. The fee is paid in advance."
    )


def test_a_split_touches_only_the_join():
    (proposal,) = propose(parse("The fee is £16,000.50, and the deadline is 6 April 2025."), NAMES)
    assert [(edit.original, edit.replacement) for edit in proposal.edits] == [(", and the", ". The")]
    assert (proposal.source, proposal.proposer, proposal.kind) == ("clauses", "syntax", "split")


def test_only_the_named_rules_run():
    source = "The form must be signed by your employer."
    assert rewritten(source, NAMES - {"passive"}) == source != rewritten(source, ["passive"])


def test_a_subject_with_such_is_named_again_without_it():
    assert rewritten("Any such request must be signed by a director and must state the reason for the delay.") == (
        "Any such request must be signed by a director. That request must state the reason for the delay."
    )


def test_every_rule_that_a_profile_can_name_has_a_pattern():
    assert set(Profile().rules) == NAMES


def test_a_lead_in_keeps_its_colon():
    assert rewritten("The visit is free of charge, but you must bring these things:") == (
        "The visit is free of charge. But you must bring these things:"
    )


@pytest.mark.parametrize(
    "text",
    [
        "",
        "N/A",
        "are 66 or over, or receive a pension.",
        "The flat is empty, and the rent has been paid; and",
        "Is the flat empty, and has the rent been paid?",
        "You are not ineligible unless you fail to notify us.",
        "Bring proof, e.g. Form No. 5, under s. 12.",
        "Submit it at www.example.org/terminate-tenancy or to assistance@example.org.",
    ],
)
def test_items_questions_and_fragments_keep_their_shape(text):
    assert rewritten(text) == text


@pytest.mark.parametrize("brackets", ["( )", "(  )", "(,)", "()"])
def test_brackets_with_no_words_are_left_alone(brackets):
    text = f"The green padlock {brackets} shows that the page is safe to use."
    assert rewritten(text) == text


PIECES = sorted({word for rule in RULES.values() for text in rule.examples for word in text.split()} | set("();:—,."))


@st.composite
def damaged_examples(draw):
    words = draw(st.sampled_from([text for rule in RULES.values() for text in rule.examples])).split()
    start = draw(st.integers(0, len(words)))
    words[start : start + draw(st.integers(0, 5))] = draw(st.lists(st.sampled_from(PIECES), max_size=3))
    return " ".join(words)


@given(damaged_examples())
def test_edits_are_well_formed_on_damaged_text(text):
    doc = parse(text)
    for proposal in propose(doc, NAMES):
        assert all(text[edit.start : edit.end] == edit.original != edit.replacement for edit in proposal.edits)
        assert not any(first.overlaps(second) for first, second in combinations(proposal.edits, 2))
        result = apply_edits(text, proposal.edits)
        assert set(re.findall(r"\d+", result)) == set(re.findall(r"\d+", text))
        assert all(fault.endswith(".") for fault in split_faults(doc, parse(result)))
