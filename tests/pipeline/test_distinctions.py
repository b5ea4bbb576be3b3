import re

import plainly
from plainly.admission.distinctions import distinctions, fixed_terms, lost_distinction
from plainly.edits import Edit
from plainly.parsing import parse, parse_all

MARKED = re.compile(r"\[([^>\]]*)>([^\]]*)\]")


def edit_in(example):
    marked = MARKED.search(example)
    return Edit(marked.start(), marked.start() + len(marked[1]), marked[1], marked[2], "word", "bart")


def test_every_rows_example_is_refused_for_its_own_reason():
    rows = [row for some in distinctions().values() for row in some]
    docs = parse_all(MARKED.sub(r"\1", row.example) for row in rows)
    said = [" ".join(lost_distinction(doc, edit_in(row.example))) for row, doc in zip(rows, docs, strict=True)]
    assert [row.example for row, reasons in zip(rows, said, strict=True) if row.because not in reasons] == []


def test_the_same_swap_is_allowed_in_its_everyday_sense():
    example = "We will [complete>finish] the repairs in May."
    assert list(lost_distinction(parse(MARKED.sub(r"\1", example)), edit_in(example))) == []


def test_fixed_terms_are_found_in_any_case_and_in_the_plural():
    text = "Social assistance and eligible individuals are not additional information."
    assert fixed_terms(text) == {"Social assistance", "eligible individuals"}


def test_a_row_about_the_object_does_not_hold_back_a_verb_with_another_object():
    assert plainly.simplify("You must notify us of any changes.", "l2-a2").text.startswith("You must tell us ")
    assert "notify" in plainly.simplify("You must notify any changes to us.", "l2-a2").text
