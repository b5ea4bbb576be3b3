"""What is read, what is changed and what is left alone."""

import json

import pytest
from playwright.sync_api import expect

from support.browser import ROOT
from support.extension import card, click_word, html, label, marked, until

PROSE = "<p id=prose>You can obtain assistance here.</p>"


def test_inline_markup_is_one_block_and_keeps_its_elements(visit, extension, mock):
    page = visit('<p>You must <strong>not</strong> commence until you <a href="#a">obtain consent</a>.</p>')
    before = html(page)
    extension.simplify(page)
    assert mock.sent() == ["You must not commence until you obtain consent."]
    assert page.inner_html("p") == 'You must <strong>not</strong> start until you <a href="#a">obtain consent</a>.'
    extension.act(page, "restore")
    assert html(page) == before
    assert page.evaluate("[CSS.highlights.size, document.adoptedStyleSheets.length]") == [0, 0]


def test_breaks_and_blocks_never_join_words(visit, extension, mock):
    page = visit("""<p>Pay prior <b><a href="#a">to</a></b> arrival,<br>in&nbsp;full.</p>
        <span style="display:block">We will commence work</span><span style="display:block">You can obtain it</span>
        <div>First we commence here.<br><br>Then we commence there.</div>
        <p>Read <a href="#b">the guide<span style="position:absolute"> (new tab)</span></a> prior to this.</p>""")
    extension.simplify(page)
    assert {text.strip() for text in mock.sent()} == {
        "Pay prior to arrival,\nin\xa0full.",
        "We will commence work",
        "You can obtain it",
        "First we commence here.",
        "Then we commence there.",
        "Read the guide prior to this.",
    }
    assert page.inner_html("p") == 'Pay prior <b><a href="#a">to</a></b> arrival,<br>in&nbsp;full.'


def test_a_button_in_a_paragraph_keeps_its_listener(visit, extension):
    page = visit("""<p>To commence your claim, <button>obtain a form</button> today.</p>
        <script>clicks = 0; document.querySelector("button").addEventListener("click", () => clicks++)</script>""")
    extension.simplify(page)
    assert page.inner_text("p") == "To start your claim, obtain a form today."
    page.click("p button")
    extension.act(page, "restore")
    page.click("p button")
    assert page.evaluate("clicks") == 2


def test_what_the_reader_types_is_never_sent(visit, extension, mock):
    page = visit(f"""{PROSE}<div contenteditable><p>I will commence my secret plan.</p></div>
        <div role=textbox>I will commence my secret diary.</div>
        <form><textarea name=a>I will commence my secret job.</textarea><input name=b>
        <select name=c><option>I will commence a secret course</option></select>
        <input type=submit name=d value="commence the secret claim">
        <button name=e>commence the secret appeal</button></form>""")
    page.fill("[name=b]", "I will commence a secret")
    data = "[...new FormData(document.forms[0], document.forms[0].d)]"
    before = page.evaluate(data)
    extension.simplify(page)
    page.locator("[contenteditable]").press_sequentially("my secret ")
    assert mock.sent() == ["You can obtain assistance here."]
    assert page.evaluate(data) == before


def test_text_that_becomes_editable_gets_its_original_back(visit, extension):
    page = visit(PROSE)
    extension.simplify(page)
    page.evaluate("prose.contentEditable = true")
    assert page.inner_text("#prose") == "You can obtain assistance here."


def test_icons_maths_and_code_are_unchanged_also_with_reading_aids(visit, extension):
    extension.set(size=True, spacing=True)
    page = visit("""<p><i style="font-family:'Material Icons'">assistance</i> We commence with <code>commence</code>,
        <math><mtext>commence</mtext></math>, <span translate=no>commence</span> and <span lang=fr>commence</span>.</p>
        <pre>We commence with code.</pre>""")
    extension.simplify(page)
    assert marked(page) == ["start"]
    assert page.text_content("body").count("commence") == 5
    assert page.text_content("i") == "assistance"
    expect(page.locator("body > p")).not_to_have_css("letter-spacing", "normal")
    expect(page.locator("i")).to_have_css("letter-spacing", "normal")
    expect(page.locator("i")).to_have_css("font-family", '"Material Icons"')


def test_shadow_roots_and_frames(visit, extension, mock):
    mock.files["/frame"] = "<p>You can commence in a frame.</p>"
    page = visit("""<x-box>obtain a form</x-box><x-late></x-late><iframe src="/frame"></iframe>
        <script>shadow = (name, html) => document.querySelector(name).attachShadow({mode: "open"}).innerHTML = html;
        shadow("x-box", "<p>You can commence or <slot></slot>.</p>")</script>""")
    extension.simplify(page)
    assert "You can commence or obtain a form." in mock.sent()
    assert sorted(marked(page)) == ["get", "start"]
    framed = page.frame_locator("iframe").locator("p")
    click_word(framed, "start")
    expect(card(page)).to_contain_text("You can commence in a frame.")
    page.evaluate("shadow('x-late', '<p>We commence much later.</p>')")
    expect(page.locator("x-late p")).to_have_text("We start much later.")
    extension.act(page, "restore")
    expect(framed).to_have_text("You can commence in a frame.")
    expect(page.locator("x-late p")).to_have_text("We commence much later.")


def test_a_frame_of_another_origin_follows_the_page(visit, extension, mock):
    mock.files["/frame"] = "<p>You can commence in a frame.</p>"
    page = visit(f'{PROSE}<iframe src="http://localhost:{mock.server_port}/frame"></iframe>')
    framed = page.frame_locator("iframe").locator("body > p")
    extension.simplify(page)
    expect(framed).to_have_text("You can start in a frame.")
    label(page).get_by_role("button", name="Show original").click()
    expect(framed).to_have_text("You can commence in a frame.")


def test_the_popup_offers_a_frame_that_needs_permission(visit, extension, mock):
    mock.files["/frame"] = "<p>You can commence in a frame.</p>"
    page = visit(f'{PROSE}<iframe src="http://forms.test:{mock.server_port}/frame"></iframe>')
    extension.simplify(page)
    expect(extension.popup(page).locator("#frames")).to_contain_text("Also simplify the part from forms.test")
    assert mock.sent() == ["You can obtain assistance here."]


def test_marks_cover_whole_words_after_emoji(visit, extension):
    page = visit("<p>📞📞 Telephone us to obtain assistance 📞 with probate.</p>")
    extension.simplify(page)
    assert (marked(page), marked(page, "hard")) == (["get", "help"], ["probate"])
    assert page.locator("body > p").evaluate("p => p.childNodes.length") == 1


def test_the_card_stays_with_its_word_in_a_scrolled_dialog(visit, extension):
    page = visit("""<dialog style="position:fixed;height:200px;top:0;margin-top:20px;overflow:auto">
        <div style="height:300px"></div><p id=prose>You can commence here.</p><div style="height:300px"></div></dialog>
        <script>box = document.querySelector("dialog"); box.showModal(); box.scrollTop = 220</script>""")
    extension.simplify(page)
    click_word(page.locator("#prose"), "start")

    def gap():
        return card(page).bounding_box()["y"] - page.locator("#prose").bounding_box()["y"]

    first = gap()
    page.evaluate("box.scrollTop += 50")
    until(page, lambda: gap() == first)
    assert 0 < first < 40
    card(page).get_by_role("button", name="Put the original back").click()
    page.keyboard.press("Escape")
    assert page.evaluate("[box.open, box.childElementCount, prose.innerText]") == [True, 3, "You can commence here."]


def test_navigation_is_left_alone(visit, extension, mock):
    extension.set(size=True, spacing=True, lineLength=True)
    page = visit(f"""<nav><ul style="display:flex"><li>How to obtain assistance</li></ul></nav>
        <div style="white-space:nowrap"><span>Where to obtain assistance</span></div>{PROSE}""")
    before = page.locator("nav li").bounding_box()
    extension.simplify(page)
    assert mock.sent() == ["You can obtain assistance here."]
    assert page.locator("nav li").bounding_box() == before


def test_a_site_can_opt_out(visit, extension, mock):
    page = visit(PROSE, head='<meta name="plainly" content="off">')
    before = html(page)
    assert "asked Plainly not to" in extension.act(page, "simplify")["message"]
    assert (html(page), mock.sent()) == (before, [])


@pytest.mark.parametrize(
    "body",
    [
        f'{PROSE}<div data-plainly="off"><p>We commence elsewhere.</p></div>',
        f'<main data-plainly="on">{PROSE}<p data-plainly="off">We commence here.</p></main><p>We commence there.</p>',
        f"{PROSE}<p hidden>We commence unseen.</p><details><p>We commence when opened.</p></details>",
    ],
)
def test_excluded_and_hidden_text_is_not_sent(visit, extension, mock, body):
    extension.set(wholePage=True)
    extension.simplify(visit(body))
    assert mock.sent() == ["You can obtain assistance here."]


def test_items_are_sent_with_their_lead_in_unless_it_is_hidden(visit, extension, mock):
    page = visit("""<p>To commence, you <b>must</b>:</p>
        <ul><li>obtain a form<li>send us these:<ul><li>a recent photo</ul><li>wait a week</ul>
        <p hidden>Our secret reasons are these:</p><ul><li>we obtain nothing</ul>""")
    extension.simplify(page)
    blocks = [block for request in mock.requests for block in request.body.get("blocks", ())]
    led = {block["runs"][0]["text"]: block["lead_in"] for block in blocks if "lead_in" in block}
    assert led == dict.fromkeys(["obtain a form", "send us these:"], "To commence, you must:")
    assert "we obtain nothing" in mock.sent()


def test_only_the_selected_sentence_changes(visit, extension, mock):
    page = visit(f"<p id=two>We commence today. They commence tomorrow.</p>{PROSE}")
    assert "Select some text" in extension.act(page, "selection")["message"]
    page.evaluate("getSelection().setBaseAndExtent(two.firstChild, 22, two.firstChild, 30)")
    extension.act(page, "selection")
    extension.wait(page)
    assert page.inner_text("#two") == "We commence today. They start tomorrow."
    assert len(mock.sent()) == 1
    extension.simplify(page)
    assert marked(page) == ["start", "start", "get", "help"]


@pytest.mark.parametrize("replacement", ["start in 5 days", "<img src=x>"])
def test_a_reply_can_add_neither_numbers_nor_markup(visit, extension, mock, replacement):
    def tamper(reply):
        reply["edits"][0]["replacement"] = replacement
        reply["blocks"][0]["runs"][0]["text"] = f"We {replacement} here."
        return reply

    mock.tamper = tamper
    page = visit("<p>We commence here.</p>")
    extension.simplify(page)
    assert page.text_content("p") == ("We commence here." if "5" in replacement else "We <img src=x> here.")


SURVEY = """async html => {
    const {Survey} = await import("/code/collect.js");
    document.body.innerHTML = html;
    const survey = new Survey();
    for (const _ of survey.walk(document));
    const noted = ({text, role, locked}) => {
        const marked = {text, emphasis: `*${text}*`, term: `{${text}}`}[role];
        return locked ? `[${marked}]` : marked;
    };
    return survey.blocks.filter(({runs}) => runs.some(run => !run.locked && /\\p{L}/u.test(run.text)))
        .map(({kind, runs}) => `${kind}: ${runs.map(noted).join("|")}`);
}"""


def test_the_page_reads_what_the_server_reads(visit, mock):
    mock.serve_page_code()
    page = visit("")
    cases = json.loads((ROOT / "tests/support/elements.json").read_text("utf-8"))["cases"]
    found = {case["name"]: page.evaluate(SURVEY, case["html"]) for case in cases}
    assert found == {case["name"]: case["blocks"] for case in cases}


def test_the_readers_answers_are_not_sent_when_a_form_reaches_its_last_step(visit, extension, mock):
    page = visit("<main id=main><h1>Why do you appeal?</h1><textarea></textarea></main>")
    extension.simplify(page)
    page.evaluate("""main.innerHTML = `<h1>Check your answers</h1><p id=p>You can commence after this.</p>
        <dl><dt>Reason</dt><dd>I could not obtain my secret papers.</dd></dl><div>A secret that I kept from all</div>
        <iframe srcdoc="<p>You lost my secret letter.</p>"></iframe>`""")
    expect(page.locator("#p")).to_have_text("You can start after this.")
    extension.act(page, "facts")
    until(page, lambda: mock.requests[-1].path == "/v1/key-facts")
    assert not any("secret" in text for text in mock.sent())
