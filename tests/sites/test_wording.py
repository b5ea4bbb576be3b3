"""What readers get from an editor's wording and from the glossary. No model is run."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.core.errors import InputError
from plainly.core.lines import written
from plainly.core.tasks import Editorial
from plainly.english.anchors import AnchorError
from plainly.formats.markup import HtmlDocument
from plainly.sites import decisions, markup
from plainly.sites.text import one_line

LINK = "<p>You must <a href='/p'>apply for a permit</a> prior to parking.</p>"
BOLD = "<p>You must <b>commence</b> the work within twenty-one days.</p>"


def block(html):
    return HtmlDocument(html).blocks[0]


def read(result):
    return "\n".join(map(one_line, written(re.sub(r"\s", " ", result.block.text), result.breaks).split("\n")))


def under(html, **rules):
    return read(markup.under_rules(block(html), Editorial(**rules)))


@pytest.mark.parametrize(
    ("html", "wording"),
    [
        (LINK, "Before you park, you must apply for a permit."),
        (LINK, "You need a permit to park.\n\nYou can apply for a permit today."),
        (LINK, "Before you park:\n- apply for a permit\n- wait for it"),
        (BOLD, "You have 21 days to commence the work."),
        (BOLD, "You must start the work within 21 days."),
        ("<p><a href='/'>Form A</a> is required.</p>", "You need Form A."),
        ("<p>Contact <abbr>HMRC</abbr></p>", "Call HMRC today."),
        ("<p>Submit the\n <a href='/'>\n form\n </a>\n prior to May.</p>", "Before May, send the form to us."),
        ("<p>Write to us<br>prior to arrival.</p>", "Write to us before you come."),
        ("<p>Ask the <a href='/'>carer’s team</a> for assistance.</p>", "For help, ask the carer's team."),
    ],
)
def test_wording_is_shown_exactly(html, wording):
    if "’" in html:  # a link keeps its own quote marks
        assert read(markup.worded(block(html), wording)) == wording.replace("'", "’")
    else:
        assert read(markup.worded(block(html), wording)) == wording
        assert under(html, approved={one_line(block(html).text): wording}) == wording


@pytest.mark.parametrize(
    ("html", "wording", "keep"),
    [
        (LINK, "Get a permit before you park.", ("apply for a permit",)),
        ("<p>Use <a href='/'>A1</a> or <a href='/'>B2</a> today.</p>", "Use B2 or A1 today.", ("A1", "B2")),
        (BOLD, "You have 21 days.", ("commence",)),
        (LINK, "You must apply for\na permit first.", ("apply for a permit",)),
        ("<h2>Documents that we require</h2>", "You need:\n- proof\n- a photo", ()),
    ],
)
def test_what_cannot_be_shown_is_refused_with_what_to_keep(html, wording, keep):
    with pytest.raises(AnchorError) as refusal:
        markup.worded(block(html), wording)
    assert refusal.value.keep == keep


gaps = st.sampled_from([" ", ", ", ". ", ":\n- ", "\n- ", "\n", "\n\n"])
phrases = st.sampled_from(["pay", "You must", "21 days", "the form", "£5", "to park"])
pieces = st.lists(st.tuples(phrases, gaps).map("".join), max_size=3).map("".join)


@given(pieces, pieces, pieces, gaps, gaps)
def test_any_words_may_go_around_the_anchors(before, between, after, first_gap, second_gap):
    source = block("<p><b>Tenants</b> must\n submit <a href='/'>this notice</a></p>")
    wording = f"{before}Tenants{first_gap}{between}this notice{second_gap}{after}now."
    result = markup.worded(source, wording)
    assert read(result) == wording
    assert [run.text for run in result.block.runs if run.is_anchor] == ["Tenants", "this notice"]


def test_an_approval_leaves_its_neighbours_alone():
    html = "<p>Bring proof and a photo. Then <a href='/'>book a visit</a>. Pay in twenty-one days.</p>"
    approved = {
        "Bring proof and a photo.": "Bring:\n- proof\n- a photo",
        "Then book a visit.": "Then come in.",
        "Pay in twenty-one days.": "Pay in 21 days.",
    }
    assert under(html, approved=approved) == "Bring:\n- proof\n- a photo\n\nThen book a visit. Pay in 21 days."


def test_a_paragraph_comes_before_its_sentences_where_it_fits():
    approved = {"Call us. Fees apply.": "There is a fee, so ring first.", "Fees apply.": "There is a fee."}
    assert under("<p>Call us.\n Fees apply. </p>", approved=approved) == "There is a fee, so ring first."
    assert under("<p><a href='/'>Call us</a>. Fees apply.</p>", approved=approved) == "Call us. There is a fee."


@pytest.mark.parametrize(
    ("source", "result"),
    [
        ("This is an estimate.", "This is a guess."),
        ("An estimate is enough.", "A guess is enough."),
        ("Pay a levy now.", "Pay an extra charge now."),
        ("Part A levy is due.", "Part A extra charge is due."),
        ("Estimate the cost.", "Guess the cost."),
        ("You got a PCN today.", "You got a parking ticket today."),
        ("PCN rules apply to you.", "Parking ticket rules apply to you."),
        ("Pay Your Levy Online", "Pay Your Extra Charge Online"),
        ("PAY THE LEVY NOW", "PAY THE EXTRA CHARGE NOW"),
        ("Reply within a fortnight.", "Reply within 2 weeks."),
        ("Get a carer’s assessment today.", "Get a needs check today."),
        ("Choose “Pay the levy” next.", "Choose “Pay the levy” next."),
    ],
)
def test_a_replacement_fits_its_sentence(source, result):
    replacements = {"estimate": "guess", "levy": "extra charge", "pcn": "parking ticket", "fortnight": "2 weeks"}
    assert under(f"<p>{source}</p>", replacements=replacements | {"carer's assessment": "needs check"}) == result


def test_typed_lists_are_stored_in_one_form():
    assert decisions.tidied(" Bring:\r\n•\tproof \r\n*  a photo\r\n-\r\n\r\n\r\nThanks.") == (
        "Bring:\n- proof\n- a photo\n\nThanks."
    )
    with pytest.raises(InputError, match="leads into it"):
        decisions.tidied("- proof\n- a photo")
