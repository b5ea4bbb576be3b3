"""Lines, lists, notes, editors' wording and key facts, inside a live page."""

import random

import pytest
from playwright.sync_api import expect

from support.browser import axe_violations
from support.extension import click_word, html, label, marked, until
from support.shapes import ITEM_EDGES, LISTED, LISTED_TEXT, copied

NOTED = "<p id=p>You must commence paying arrears. We will write to you.</p>"


def notes(page):
    return page.locator("plainly-notes").get_by_role("note")


@pytest.fixture
def on_a_site(visit, mock):
    """Opens a page that runs the page code itself, under a strict policy, as a site's script does."""
    mock.serve_page_code()
    mock.files["/site.js"] = """import * as plainly from "/code/index.js";
        window.revision = "1";
        const transport = plainly.httpTransport(location.origin);
        window.site = new plainly.Simplifier({transport, revision: async () => window.revision});"""

    def open_page(body):
        policy = {"Content-Security-Policy": "default-src 'self'"}
        page = visit(body, head='<script type="module" src="/site.js"></script>', headers=policy)
        start(page)
        return page

    return open_page


def start(page):
    page.evaluate("site.start()")
    until(page, lambda: page.evaluate("site.status.state") == "done")


def test_bullets_hang_through_links_copy_as_text_and_go_without_trace(visit, extension):
    places = ["<h2>Papers</h2>{}", "<ul><li>{}</ul>", "<table><tr><td>{}</table>"]
    page = visit("".join(place.format(LISTED) for place in places))
    before = html(page)
    page.evaluate("own = [...document.querySelectorAll('p')].flatMap(p => [...p.childNodes])")
    extension.simplify(page)
    assert page.evaluate("own.every(node => node.parentNode?.localName === 'p')")
    for width in ("22em", "14em", "40em"):
        page.evaluate("width => document.querySelectorAll('p').forEach(p => p.style.width = width)", width)
        for block in page.locator("body p").all()[:3]:
            until(page, lambda block=block: block.evaluate(ITEM_EDGES) == {"plain": [0], "items": [24]})
    assert copied(page.locator("body > p").evaluate) == LISTED_TEXT
    assert axe_violations(page) == []
    page.evaluate("document.querySelectorAll('p').forEach(p => p.style.width = '22em')")
    extension.act(page, "restore")
    assert html(page).replace("width: 22em;", "width:22em") == before
    assert page.evaluate("document.adoptedStyleSheets.length") == 0


def test_blocks_say_their_kind_roles_gaps_and_room(visit, extension, mock):
    page = visit("""<p><a href=#a>Apply</a><b>now</b> for a <dfn>permit</dfn></p><p><b>All of it is bold</b></p>
        <blockquote><ul><li>We said it so</ul></blockquote><label>Your full name here</label>
        <table width=100><tr><td>A cell with little room</table><p style="text-align:center">Set in the middle</p>
        <table width=900><tr><td>Loose part<br>Missing part<td>A major fault<br>A dangerous fault</table>
        <footer>At the foot of every page</footer>""")
    extension.simplify(page)
    first, bold, *rest = (block for request in mock.requests for block in request.body["blocks"])
    assert [(run["text"], run.get("role")) for run in first["runs"]] == [
        *[("", None), ("Apply", None), ("", None), ("now", "emphasis")],
        *[(" for a ", None), ("permit", "term"), ("", None)],
    ]
    assert bold["runs"] == [{"text": "All of it is bold", "locked": False}]
    found = [(block["kind"], block.get("narrow", False)) for block in rest]
    assert found == [
        ("quotation", False),
        ("label", True),
        ("cell", True),
        ("paragraph", True),
        *[("cell", True)] * 2,
        ("paragraph", True),
    ]


def test_putting_a_sentence_back_keeps_the_list_beside_it_closed(visit, extension):
    page = visit("<p id=p>We commence at 9. Bring a pen, and a form. You can obtain probate, but not now.</p>")
    extension.simplify(page)
    assert marked(page) + marked(page, "hard") + marked(page, "standout") == ["start", "get", "probate", "not"]
    for word in ("start", "get"):
        click_word(page.locator("#p"), word)
        page.get_by_role("button", name="Put the original back").click()
        page.keyboard.press("Escape")
    shown = "We commence at 9. Bring:\n• a pen\n• and a form.\n\nYou can obtain probate, but not now."
    assert (copied(page.locator("#p").evaluate), marked(page, "hard")) == (shown, ["probate"])


@pytest.mark.parametrize(
    ("change", "text"),
    [
        ("p.firstChild.data = 'If you come, you must bring nothing'", "If you come, you must bring nothing"),
        ("p.firstChild.data += ' Thanks.'", "{} Thanks."),
        ("p.firstChild.remove()", ""),
        ("p.lastChild.remove()", "{}"),
        ("p.firstChild.after(' Thanks.')", "{} Thanks."),
        ("box.innerHTML += ''", "{}"),
        ("p.textContent = p.textContent", "{}"),
    ],
)
def test_a_page_that_changes_a_list_loses_no_words_and_gains_none(visit, extension, mock, change, text):
    original = "If you come, you must bring a pen, and proof of arrears."
    page = visit(f"<div id=box><p id=p>{original}</p></div>")
    extension.simplify(page)
    page.evaluate(f"{change}; box.insertAdjacentHTML('afterend', '<p id=late>We commence soon.</p>')")
    expect(page.locator("#late")).to_have_text("We start soon.")
    extension.act(page, "restore")
    assert page.inner_html("#p") == text.format(original)
    assert not any("•" in sent or "late" in sent for sent in mock.sent())


def test_a_note_stands_under_its_sentence_once_and_goes_when_the_word_is_known(visit, extension, mock):
    extension.set(firstLanguage="ar")
    page = visit(NOTED * 2 + "<p>These arrears are old.</p>")
    extension.simplify(page)
    expect(notes(page)).to_have_text(["arrears: money that is late · متأخرات"])
    assert page.locator("plainly-notes bdi").evaluate("each => [each.lang, each.dir]") == ["ar", "rtl"]
    around = "note => [p[0].firstChild.data.trim(), note.parentNode.nextSibling.data]"
    assert page.locator("plainly-notes").evaluate(around) == ["You must start paying arrears.", "We will write to you."]
    assert axe_violations(page) == []
    mock.answering.clear()
    extension.set(known=["arrears"])
    expect(notes(page)).to_have_count(0)


def test_notes_stay_where_they_are_when_settings_change(visit, extension, mock):
    page = visit("<p>We ask for arrears, as <a href=#a>the law says.</a></p>")
    assert "This is the original text" in extension.simplify(page)["message"]
    extension.set(known=["probate"])
    until(page, lambda: len(mock.requests) == 2)
    extension.wait(page)
    assert page.locator("p > plainly-text plainly-notes").count() == 1


def test_an_editors_wording_shows_exactly_around_anchors(on_a_site, mock):
    mock.approved = {
        "Form A is due in twenty-one days.": "Send us Form A in 21 days:\n- by post\n- with your arrears\nThen wait.",
        "Late claims need approval": "Late claims need approval from us",
    }
    page = on_a_site("<p id=p><a href=#a>Form A</a> is due in twenty-one days. Late claims need <b>approval</b></p>")
    shown = "Send us Form A in 21 days:\n• by post\n• with your arrears\nThen wait. Late claims need approval from us"
    assert copied(page.locator("#p").evaluate) == shown
    assert (page.inner_text("a"), page.inner_text("#p > b"), marked(page, "hard")) == (
        "Form A",
        "approval",
        ["arrears"],
    )
    expect(label(page)).to_contain_text("come from this site’s editors")
    expect(label(page)).not_to_contain_text("automatically")
    page.evaluate("site.close()")
    assert (
        page.inner_html("#p") == '<a href="#a">Form A</a> is due in twenty-one days. Late claims need <b>approval</b>'
    )


def test_any_wording_around_any_anchors_shows_as_typed_and_restores(on_a_site, mock):
    chance, paragraphs, typed = random.Random(12), [], []
    words = ["we", "pay", "the", "rent", "📞", "café", "<", "soon", "after", "forms"]
    for number in range(40):
        anchors = [f"{name}{number}" for name in ("link", "bold", "code")[: chance.randint(0, 3)]]
        old, new = ([*chance.choices(words, k=chance.randint(3, 9))] for _ in range(2))
        old.append(f"case{number}x")
        for wording in (old, new):
            for at, anchor in enumerate(zip(sorted(chance.choices(range(4), k=3)), anchors, strict=False)):
                wording.insert(at + anchor[0], anchor[1])
        joints = chance.choices([" ", "\n", "\n- ", "\n\n"], [6, 1, 2, 1], k=len(new))
        typed.append("".join(word + joint for word, joint in zip(new, joints, strict=True)) + "end")
        mock.approved[" ".join(old)] = typed[-1]
        tags = dict(zip(anchors, ['<a href="#a">{}</a>', "<b>{}</b>", "<code>{}</code>"], strict=False))
        paragraphs.append(f"<p>{' '.join(tags.get(word, '{}').format(word.replace('<', '&lt;')) for word in old)}</p>")
    page = on_a_site(f"<main>{''.join(paragraphs)}</main>")
    page.evaluate("site.update({wholePage: true})")
    until(page, lambda: page.evaluate("site.status.changed") == len(typed))
    shown = [copied(block.evaluate) for block in page.locator("main > p").all()]
    assert shown == [each.replace("\n- ", "\n• ") for each in typed]
    page.evaluate("site.close()")
    assert page.inner_html("main") == "".join(paragraphs)


def test_easier_still_asks_for_one_paragraph_with_more_effort(visit, extension, mock):
    page = visit("<p id=p>We commence at noon.</p><p>We commence later.</p>")
    extension.simplify(page)
    mock.approved = {"We commence at noon.": "Come at noon."}
    page.locator("#p").select_text()
    extension.act(page, "easier")
    expect(page.locator("body > p")).to_have_text(["Come at noon.", "We start later."])
    assert [request.body["effort"] for request in mock.requests] == ["quick", "thorough"]


def test_a_sentence_that_gains_a_number_cancels_no_neighbour(on_a_site, mock):
    def as_automatic(reply):
        for edit in reply["edits"]:
            edit["proposer"] = "bart" if "3" in edit["replacement"] else edit["proposer"]
        return reply

    mock.approved, mock.tamper = {"Wait two weeks.": "Wait 2 weeks.", "Pay ten fees.": "Pay 3 fees."}, as_automatic
    page = on_a_site("<p id=p>Wait two weeks. Pay ten fees. We commence then.</p>")
    assert page.inner_text("#p") == "Wait 2 weeks. Pay ten fees. We start then."
    assert page.evaluate("site.status.wording") == "mixed"


def test_withdrawn_wording_leaves_an_open_tab_and_never_comes_back(on_a_site, mock):
    mock.approved = {"We commence today.": "It is today."}
    page = on_a_site("<p id=p>We commence today.</p>" + "<br>" * 400 + "<p id=far>We commence today.</p>")
    page.evaluate("site.showOriginal(); revision = '2'")
    mock.approved = {"We commence today.": "It is now."}
    start(page)
    expect(page.locator("body > p")).to_have_text(["It is now."] * 2)
    mock.approved = {}
    page.evaluate("revision = '3'; dispatchEvent(new Event('focus'))")
    expect(page.locator("body > p")).to_have_text(["We start today."] * 2)


def test_the_extension_does_not_remember_an_editors_wording(visit, extension, mock):
    mock.approved = {"We commence today.": "It is today."}
    page = visit("<p id=p>We commence today.</p>")
    assert extension.simplify(page)["wording"] == "editor"
    extension.act(page, "original")
    mock.approved = {}
    extension.simplify(page)
    assert page.inner_text("#p") == "We start today."


def test_key_facts_stand_under_the_title_and_lead_to_their_sentence(visit, extension, mock):
    page = visit(f"""<header><p>Give £1 to our appeal.</p></header><main><div style="display:flex"><h1>Fees</h1></div>
        {"<p>Nothing to see here.</p>" * 120}<p id=p>📞 Call us. To commence bring £40, and a pen.</p>
        <ul><li><a href=#a>Only a link</a></ul><p hidden>It was £9 once.</p></main>""")
    before = html(page)
    assert extension.act(page, "facts")["keyFacts"]
    box = page.locator("main > div + plainly-facts").get_by_role("region", name="What you need to know")
    expect(box.locator(".facts > li > :is(h3, p), li li")).to_have_text(
        ["Money", "To start bring:", "£40", "and a pen."]
    )
    expect(box).to_contain_text("This may not be everything.")
    expect(box).to_be_focused()
    assert axe_violations(page) == []
    box.get_by_role("button", name="Show in the page").click()
    expect(page.locator("#p")).to_be_in_viewport()
    expect(page.locator("#p")).to_contain_text("To start bring:")
    found = "[...CSS.highlights.get('plainly-found')].map(each => each.startContainer.data.slice(each.startOffset))"
    assert [text.strip() for text in page.evaluate(found)] == ["To start bring:"]
    assert "Only a link" in mock.sent() and not any("Money" in text for text in mock.sent())
    extension.act(page, "restore")
    assert html(page) == before


def test_key_facts_say_what_went_wrong_and_when_there_are_none(on_a_site, mock):
    page = on_a_site("<p>We commence today.</p>")
    mock.failures = [(500, "error", None)]
    page.evaluate("site.showKeyFacts()")
    page.locator("plainly-facts").get_by_role("button", name="Try again").click()
    expect(page.locator("plainly-facts section")).to_contain_text("found no amounts")
    page.evaluate("history.pushState(null, '', '/next')")
    until(page, lambda: not page.evaluate("site.status.keyFacts"))
