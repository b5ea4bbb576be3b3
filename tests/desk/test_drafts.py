"""Drafts as text: their sentences, their changes, and their ways in and out. No model is run."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.core.errors import TooLarge
from plainly.core.tasks import Editorial
from plainly.desk.changes import changes_between
from plainly.desk.drafts import MAX_CHARACTERS, Draft
from plainly.formats.importing import markdown_of
from plainly.formats.markup import HtmlDocument

PAGE = (
    "# Permits\n\nYou must obtain a permit. Fees are payable [online](/pay) within 21 days. Keep the receipt.\n\n"
    "Vans need a Blue Badge. Call us.\n\n| Van | £70 |\n|---|---|\n"
)


def sentences(text):
    return [text[each.start : each.end] for each in Draft(text).sentences]


@pytest.mark.parametrize(
    "parts",
    [
        ["**Pay now.**", "📞 Call [us. Today](/a.B) or write.", "*We* answer."],
        ["**Pay now. Call us** today.", "We answer."],
    ],
)
def test_a_sentence_holds_its_marks_whole(parts):
    parts = [part.removeprefix("📞 ") if index else f"📞 {part}" for index, part in enumerate(parts)]
    assert sentences(f"- {' '.join(parts)}\n") == parts


def test_a_span_is_found_behind_marks_and_wraps():
    text = "> You **must** send the [claim form](/form) to the\n> office before you start."
    draft = Draft(text)
    for word in ("must", "claim form", "office"):
        start = draft.blocks[0].text.index(word)
        assert text[slice(*draft.span_of(0, start, start + len(word)))] == word


@given(st.lists(st.sampled_from([*"*_`[]()<>\\\n\r\t.-#|•&", "\n\n", "  ", " ", "Pay", " the fee. ", "1. ", "📞"])))
def test_any_draft_has_sentences_in_order_and_exports(pieces):
    draft = Draft("".join(pieces))
    edges = [edge for each in draft.sentences for edge in (each.start, each.end)]
    assert edges == sorted(edges)
    assert draft.as_html().count("Pay") <= draft.source.count("Pay") == draft.as_markdown().count("Pay")


def changes(text, rules=None):
    return changes_between(Draft(PAGE), Draft(text), rules or Editorial())


@pytest.mark.parametrize(
    ("old", "new", "source", "rewrite"),
    [
        ("obtain", "get", "You must obtain a permit.", "You must get a permit."),
        ("Vans need a Blue Badge. ", "", "Vans need a Blue Badge.", ""),
        (" Keep the receipt.", "", "Keep the receipt.", ""),
        ("Call us.", "Call us. We are open.", "", "We are open."),
        ("£70", "£17", "| Van | £70 |", "| Van | £17 |"),
        (
            "You must obtain a permit. ",
            "You must:\n- get a permit\n- show it\n\n",
            "You must obtain a permit.",
            "You must:\n- get a permit\n- show it",
        ),
    ],
)
def test_a_change_is_found_and_can_be_put_back(old, new, source, rewrite):
    text = PAGE.replace(old, new)
    [change] = changes(text)
    assert (change.source, change.rewrite, change.lost) == (source, rewrite, [])
    assert text[: change.put_back.start] + change.put_back.text + text[change.put_back.end :] == PAGE


def test_neighbours_are_separate_changes_and_what_they_lose_is_named():
    text = PAGE.replace("obtain", "get").replace("Fees are payable [online](/pay)", "Pay the fees online")
    found = changes(text.replace("Blue Badge", "badge"), Editorial(protected=("Blue Badge",)))
    assert [change.lost for change in found] == [
        [],
        ["The link to /pay is gone."],
        ["The glossary protects “Blue Badge”, which is not here."],
    ]


def test_a_sentence_in_quite_other_words_is_its_own_change():
    old, new = "You must obtain a permit. Remuneration is withheld.", "You must get a permit. You get no pay. Sorry."
    found = changes_between(Draft(old), Draft(new), Editorial())
    assert [change.rewrite for change in found] == ["You must get a permit.", "You get no pay. Sorry."]


def test_a_lead_in_stays_with_its_list():
    old = "Provide evidence that shows it. The evidence should show that you moved here and plan to settle for good."
    listed = "The evidence should show that:\n- you moved here and\n- plan to settle for good."
    found = changes_between(Draft(old), Draft(f"Give evidence that shows it. {listed}"), Editorial())
    assert [change.rewrite for change in found] == ["Give evidence that shows it.", listed]


def test_a_sentence_that_only_moved_is_no_change():
    assert changes(PAGE.replace(" Keep the receipt.", "").replace("Call us.", "Call us. Keep the receipt.")) == []


@pytest.mark.parametrize(
    ("text", "html"),
    [
        (
            "Bring:\n•\ta bill\n•\tan ID\nThen wait.",
            "<p>Bring:</p><ul><li>a bill</li><li>an ID</li></ul><p>Then wait.</p>",
        ),
        ("    Pay the fee.\nCall us.", "<p>Pay the fee.</p><p>Call us.</p>"),
        ("Town Hall\nHigh Street\n90210", "<p>Town Hall<br>High Street<br>90210</p>"),
        (
            "You must send the completed form to the\noffice today.",
            "<p>You must send the completed form to the office today.</p>",
        ),
        ("## Pay\n[Pay](/pay) **now**.", '<h2>Pay</h2><p><a href="/pay">Pay</a> <strong>now</strong>.</p>'),
        ("- Bring:\n  - a bill\n- Wait", "<ul><li>Bring:<ul><li>a bill</li></ul></li><li>Wait</li></ul>"),
        ("Dear <name>, [go](javascript:x)", "<p>Dear &lt;name&gt;, [go](javascript:x)</p>"),
    ],
)
def test_html_shows_what_the_draft_shows(text, html):
    assert Draft(text).as_html().replace("\n", "") == html


def test_a_web_page_opens_as_its_main_part_with_its_links():
    html = """<title>T</title><header>Menu</header><main><h1>Pay</h1><script>x()</script>
    <p>Pay <a href="/pay">the
    fee</a> <b style="font-weight:normal"><span style="font-weight:700">now</span></b>.</p>
    <ul><li>Cash</li></ul></main>"""
    assert markdown_of(HtmlDocument(html)) == "# Pay\n\nPay [the fee](/pay) **now**.\n\n- Cash"


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ('<ol><li value="4">Pay</li><li value="5">Wait</li></ol>', "4. Pay\n5. Wait"),
        ('<ol><li>Pay</li><li value="5">Wait</li></ol>', "- (1) Pay\n- (5) Wait"),
        ('<ol type="a" start="2"><li>Pay</li></ol>', "- (b) Pay"),
        ('<ol><li type="none">(iv) Pay</li></ol>', "- (iv) Pay"),
    ],
)
def test_an_item_keeps_its_number_or_letter(html, markdown):
    assert markdown_of(HtmlDocument(html)) == markdown


def test_a_draft_that_is_too_long_is_refused():
    with pytest.raises(TooLarge, match="50,000 characters in a draft"):
        Draft("a" * (MAX_CHARACTERS + 1))
