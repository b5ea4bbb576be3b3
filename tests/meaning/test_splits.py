import pytest

from plainly.meaning import check_all, split_faults
from plainly.parsing import parse

BAD = [
    ("We will call you because the form is late.", "We will call you. Because the form is late.", "not a complete"),
    ("Bring proof, such as a bill.", "Bring proof. Such as a bill.", "not a complete"),
    ("We sent a letter, which explains the fee.", "We sent a letter. Which explains the fee.", "not a complete"),
    ("You can appeal if you were not told.", "You can appeal. This applies if you were not told.", "cuts a condition"),
    (
        "If you show an invalid permit, you will be fined.",
        "You may show an invalid permit. If so, you will be fined.",
        "condition",
    ),
    (
        "If you move, you must tell us and return the badge.",
        "If you move, you must tell us. You must return the badge.",
        "lost the condition",
    ),
    (
        "You qualify if you live here and your income is low.",
        "You qualify if you live here. Your income is low.",
        "became a statement",
    ),
    (
        "We will supply copies, subject to the copyright rules.",
        "We will supply copies. They are subject to the copyright rules.",
        "cut from its result",
    ),
    (
        "We will remove vehicles that block the road.",
        "We will remove vehicles. They block the road.",
        "which ones are meant",
    ),
    (
        "The owner must clean the yard and repair the fence.",
        "The owner must clean the yard. The owner can repair the fence.",
        "lost “must”",
    ),
    (
        "You must not feed the birds and leave food on the grass.",
        "You must not feed the birds. You must leave food on the grass.",
        "lost “not”",
    ),
    (
        "We will usually visit the site and take some photographs.",
        "We will usually visit the site. We will take some photographs.",
        "lost “usually”",
    ),
    (
        "In Wales you must register the flat and pay a fee.",
        "In Wales you must register the flat. You must pay a fee.",
        "lost “In Wales”",
    ),
    (
        "The landlord claims that the rent is late and that the flat is damaged.",
        "The landlord claims that the rent is late. The flat is damaged.",
        "and that",
    ),
    (
        "You must pay the fine or attend a course.",
        "You must pay the fine. You must attend a course.",
        "two separate claims",
    ),
    ("You must pay the fine or attend a course.", "You must pay the fine. Or you must attend a course.", "two choices"),
    (
        "We collect paper, glass, tins and garden waste.",
        "We collect paper, glass. Tins and garden waste are collected.",
        "list was cut",
    ),
    ("The council sent a letter and closed the case.", "The council sent a letter. She closed the case.", "refers to"),
    ("the flat is empty and the rent is paid; and", "the flat is empty. The rent is paid; and", "list item"),
    ("Is the form signed and is the fee paid?", "The form is signed. The fee is paid.", "question"),
    (
        "We are required by law to make sure that these deductions are made.",
        "We are required by law. This is to make sure that these deductions are made.",
        "as an aim",
    ),
    (
        "These grants are exempt from tax and so do not need to be included in the return.",
        "These grants are exempt from tax. So do not need to be included in the return.",
        "lost its subject",
    ),
    (
        "We will not charge you, however long the review may take.",
        "We will not charge you. However, long the review may take.",
        "no matter how",
    ),
]
GOOD = [
    ("You can appeal.", "You may appeal."),
    ("", ""),
    ("Bring proof, e.g. Form No. 5, under s. 12.", "Bring proof, e.g. Form No. 5, under s. 12."),
    ("Sign the form and send it to us.", "Sign the form. Send it to us."),
    ("The hall is free, but if you cancel you must pay.", "The hall is free. But if you cancel you must pay."),
    (
        "The owner shall clean the yard and repair the fence.",
        "The owner must clean the yard. They must also fix the fence.",
    ),
    ("You must pay even if you are away.", "You must pay. This is true even if you are away."),
]


@pytest.mark.parametrize(("source", "rewrite", "fault"), BAD)
def test_bad_split_is_named(source, rewrite, fault):
    assert fault in " ".join(split_faults(parse(source), parse(rewrite)))


@pytest.mark.parametrize(("source", "rewrite"), GOOD)
def test_good_split_passes(source, rewrite):
    assert split_faults(parse(source), parse(rewrite)) == []


def test_the_whole_check_refuses_every_bad_split():
    verdicts = check_all([(source, rewrite) for source, rewrite, _ in BAD], standalone=True)
    assert [rewrite for (_, rewrite, _), verdict in zip(BAD, verdicts, strict=True) if verdict.ok] == []
