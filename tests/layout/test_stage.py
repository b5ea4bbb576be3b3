import re
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import plainly
from plainly import Block, Run
from plainly.core.lines import written
from plainly.layout.lines import LEAST_CHANCE, heed_the_parse, line_starts
from plainly.parsing import parse

LISTED = "You must tell us within 14 days if you move to a new home, start a new job, or go abroad for a month."
LONG = "If the rent on your home goes up after you move in, you can ask us to look at it again so that you pay less."


def shown(block, profile):
    [result] = plainly.simplify_blocks([Block.of(block) if isinstance(block, str) else block], profile)
    return written(result.block.text, result.breaks)


def test_a_list_has_a_lead_in_and_keeps_its_joining_word():
    assert shown(f"{LISTED} We will then write to you.", "plain") == (
        "You must tell us within 14 days if you:\n- move to a new home,\n- start a new job, or\n"
        "- go abroad for a month.\n\nWe will then write to you."
    )


def test_only_some_readers_get_lines_and_no_word_changes():
    assert shown(LONG, "plain") == LONG
    lines = shown(LONG, "l2-a2").splitlines()
    assert " ".join(lines) == LONG
    assert lines[0] == "If the rent on your home goes up after you move in,"
    assert len(shown(LONG, "aphasia").splitlines()) >= len(lines) > 1


def test_the_end_of_an_opening_condition_never_shares_a_line_with_its_result():
    text = (
        "If other kinds of help such as advice, short loans, and grants have not worked, bankruptcy may be open to you."
    )
    assert shown(text, "l2-a2").splitlines()[-1].startswith("bankruptcy")


def test_a_doubtful_place_breaks_only_a_stretch_that_is_much_too_long():
    def starts(words, chance):
        return line_starts([chance * (word == 8) for word in range(words)], 12)

    assert (starts(16, 0.95), starts(16, 0.6), starts(22, 0.6)) == ([8], [], [8])


def test_no_line_ends_on_a_preposition_or_an_article():
    text = "Send the form to the office by post."
    chances = np.ones(8)
    heed_the_parse(chances, parse(text), [word.start() for word in re.finditer(r"\S+", text)])
    assert [word for word, chance in zip(text.split(), chances, strict=True) if chance] == ["Send", "the", "to", "by"]


@pytest.mark.parametrize("options", [{"kind": "heading"}, {"kind": "label"}, {"kind": "cell", "narrow": True}])
def test_headings_labels_and_narrow_cells_get_no_layout(options):
    assert shown(Block((Run(LISTED),), **options), "l2-a2") == LISTED


def test_layout_can_be_switched_off_and_runs_hold_whole_sentences():
    assert shown(LISTED, {"base": "l2-a2", "layout": "none"}) == LISTED
    [result] = plainly.simplify_blocks([Block.of(LISTED)], "l2-a2")
    assert result.breaks and result.block.text == LISTED


def test_nothing_breaks_inside_a_link():
    before, link, after = LISTED.partition("a new home, start a new job")
    text = shown(Block((Run(before), Run(link, locked=True), Run(after))), "l2-a2")
    assert link in text and "\n- " not in text


def test_a_long_paragraph_is_broken_between_sentences():
    sentence = "We look at each form on the day that it comes in."
    paragraphs = shown(" ".join([sentence] * 12), "plain").split("\n\n")
    assert len(paragraphs) > 1
    assert all(each.startswith("We") and len(each.split()) <= 72 for each in paragraphs)


def test_amounts_deadlines_and_turning_words_stand_out_on_request():
    text = "Do not pay the £1,200.50 by 6 April 2027 unless we write within 14 days."
    [result] = plainly.simplify_blocks([Block.of(text)], {"stand_out": True})
    stressed = [result.block.text[start:end] for start, end in result.standouts]
    assert stressed == ["not", "£1,200.50", "by 6 April 2027", "unless", "within 14 days"]
    assert not plainly.simplify_blocks([Block.of(text)])[0].standouts


@given(st.lists(st.sampled_from([0.0, 0.01, 0.3, 0.9]), min_size=1, max_size=60), st.integers(4, 25))
def test_lines_start_only_at_possible_places_and_only_in_long_stretches(chances, line_words):
    starts = line_starts(chances, line_words)
    assert all(0 < one < other <= len(chances) for one, other in pairwise([*starts, len(chances)]))
    assert all(chances[start] >= LEAST_CHANCE for start in starts)
    assert len(chances) > line_words or not starts
