from hypothesis import given
from hypothesis import strategies as st

from plainly.admission.marking import mark
from plainly.core.reading import Reading
from plainly.edits import apply_edits
from plainly.english.alignment import align, as_edits

WORDS = st.sampled_from(["you", "must", "pay", "the", "fee", "£10.50", "before", "don't", "arrival", "📞", "e.g."])
SENTENCES = st.lists(WORDS, min_size=1, max_size=12).map(" ".join)


def groups(source, rewrite):
    return [as_edits(source, rewrite, group, "bart") for group in align(source, rewrite)]


@given(SENTENCES, SENTENCES)
def test_all_the_edits_together_give_the_rewrite(source, rewrite):
    edits = [edit for group in groups(source, rewrite) for edit in group]
    assert apply_edits(source, edits) == rewrite
    assert all(source[edit.start : edit.end] == edit.original for edit in edits)


def test_separate_changes_are_separate_and_a_split_is_named():
    found = groups("We notify you by post, and you must remit it.", "We tell you by post. You must pay it.")
    assert [(e.original, e.replacement, e.kind) for [e] in found[:1]] == [("notify", "tell", "word")]
    assert found[1][0].kind == "split"


def test_moved_words_stand_or_fall_together():
    [group] = groups("Bring the form to our office if you can.", "If you can, bring the form to our office.")
    assert len(group) == 2


@given(st.text(" \n\u00a0ab\ud800", max_size=20))
def test_a_reading_maps_back_to_the_raw_text(raw):
    reading = Reading(raw)
    pieces = [raw[slice(*reading.raw_span(index, index + 1))] for index in range(len(reading.text))]
    assert "".join(pieces) == raw
    assert [piece.isspace() for piece in pieces] == [character == " " for character in reading.text]


def test_the_judge_sees_each_edit_once_and_rivals_apart():
    edits = [[(0, 6, "Start")], [(0, 6, "Begin")], [(11, 14, "work")]]
    marked = mark("Launch the job.", edits, lambda text: [ord(character) for character in text])
    assert [sorted(each.markers) for each in marked] == [[0, 2], [1]]
    assert "".join(map(chr, marked[0].ids[1:-1])) == " { launch | start } the { job | work }."
