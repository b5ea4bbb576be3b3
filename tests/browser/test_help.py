"""The label, the card, key points, reading aids and speech."""

import pytest
from playwright.sync_api import expect

from support.browser import axe_violations
from support.extension import EXTENSION, card, click_word, html, label, marked, press, until

ORIGINAL = "You can commence today. You can obtain probate later."
PROSE = f"<main><p id=prose>{ORIGINAL}</p></main>"
ZOOMED = {"width": 640, "height": 400}
"""1280 by 800 at 200% zoom."""
STRICT = "default-src 'none'; script-src 'self'; connect-src 'self'; require-trusted-types-for 'script'"
# A headless browser has no voices.
VOICES = """
    spoken = [];
    SpeechSynthesisUtterance = class extends EventTarget { constructor(text) { super(); this.text = text; } };
    speechSynthesis.getVoices = () => [{lang: "en-GB", localService: false, default: true},
                                       {lang: "en-GB", localService: true}];
    speechSynthesis.speak = utterance => spoken.push(utterance);
    finish = () => spoken.at(-1).dispatchEvent(new Event("end"));"""


def facts(page):
    return dict(
        zip(card(page).locator("dt").all_inner_texts(), card(page).locator("dd").all_inner_texts(), strict=True)
    )


def looking_up(mock, *entries):
    mock.tamper = lambda reply: {"words": entries} if "words" in reply else reply


def share_of_window(page, part):
    box, window = part.bounding_box(), page.viewport_size
    assert 0 <= box["x"] <= window["width"] - box["width"] and 0 <= box["y"] <= window["height"] - box["height"]
    return box["width"] * box["height"] / (window["width"] * window["height"])


@pytest.fixture
def on_a_site(visit, mock):
    """A page under a strict policy that runs the page code itself, as a site's script does."""
    mock.files |= {f"/code/{path.name}": path.read_text("utf-8") for path in (EXTENSION / "page").iterdir()}
    mock.files["/site.js"] = """import * as plainly from "/code/index.js";
        window.plainly = plainly;
        window.violations = [];
        addEventListener("securitypolicyviolation", event => violations.push(event.violatedDirective));
        const preferences = {readAloud: true, display: {font_size: 1.5, background: "#fdf6e3"}};
        window.site = new plainly.Simplifier({transport: plainly.httpTransport(location.origin), preferences});"""
    page = visit(
        PROSE, head='<script type="module" src="/site.js"></script>', headers={"Content-Security-Policy": STRICT}
    )
    page.evaluate("site.start()")
    expect(page.locator("#prose")).to_contain_text("start")
    return page


def test_the_label_shows_the_original_and_the_way_back(visit, extension):
    page = visit(PROSE)
    before = html(page)
    extension.simplify(page)
    expect(label(page)).to_contain_text("Simplified automatically. The original is the official text.")
    press(label(page), "Show original")
    assert (page.inner_text("#prose"), marked(page)) == (ORIGINAL, [])
    press(label(page), "Simplify")
    expect(page.locator("#prose")).to_contain_text("start")
    press(label(page), "Show original")
    press(label(page), "Close")
    assert html(page) == before


def test_the_label_does_not_cover_the_focus(visit, extension):
    page = visit(f'{PROSE}<a href="#a" style="position:fixed;right:30px;bottom:30px">Top</a>')
    extension.simplify(page)
    page.focus("a")
    until(page, lambda: label(page).bounding_box()["y"] < 50)


def test_the_label_does_not_cover_the_end_of_the_page(visit, extension):
    page = visit(f'{PROSE}<div style="height:2000px"></div>')
    extension.simplify(page)
    page.keyboard.press("End")
    until(page, lambda: label(page).bounding_box()["y"] < 50)


def test_the_label_is_small_when_zoomed_and_remembers_hide(visit, extension):
    page = visit(PROSE)
    extension.simplify(page)
    page.set_viewport_size(ZOOMED)
    expect(label(page).get_by_role("button")).to_have_text(["Simplified by Plainly"])
    assert share_of_window(page, label(page)) < 0.04
    page.set_viewport_size({"width": 1280, "height": 800})
    press(label(page), "Hide")
    until(page, lambda: extension.settings()["folded"])
    page.reload()
    extension.simplify(page)
    press(label(page), "Simplified by Plainly")
    expect(label(page).get_by_role("button", name="Show original")).to_be_visible()
    until(page, lambda: not extension.settings()["folded"])


def test_the_label_says_whose_wording_it_is_and_where_the_text_went(visit, extension, mock):
    mock.approved = {"You can commence today.": "Start now, if you like."}
    mock.tamper = lambda reply: reply | {"sent_to": "models.example"}
    page = visit("<p id=prose>You can commence today.</p>")
    extension.simplify(page)
    expect(label(page)).to_contain_text("The text is sent to models.example.")
    expect(label(page)).not_to_contain_text("automatically")
    press(label(page), "Hide")
    expect(label(page).get_by_role("button")).to_have_text(["Editors’ easier wording (text sent to models.example)"])
    extension.act(page, "help")
    expect(card(page)).to_contain_text("You can commence today.")
    expect(card(page)).not_to_contain_text("easier still")


def test_the_card_explains_a_change_and_puts_back_one_sentence(visit, extension, mock):
    looking_up(mock)
    page = visit(PROSE)
    extension.simplify(page)
    click_word(page.locator("#prose"), "start")
    assert facts(page) == {"Original words": "commence", "Original sentence": "You can commence today."}
    press(card(page), "Put the original back")
    assert page.inner_text("#prose") == "You can commence today. You can get probate later."
    assert (marked(page), marked(page, "hard"), marked(page, "current")) == (["get"], ["probate"], ["commence"])
    expect(card(page).get_by_role("button", name="Simplify it again")).to_be_focused()


def test_the_card_shows_the_meaning_at_once_and_adds_only_that_senses_example(visit, extension, mock):
    other = {"definition": "Work not yet done.", "example": "I have arrears of work.", "substitutes": ["backlog"]}
    looking_up(
        mock, other, {"definition": "money that is late", "example": "He is in arrears.", "substitutes": ["debt"]}
    )
    page = visit("<p id=prose>You have rent arrears now.</p>")
    extension.simplify(page)
    mock.answering.clear()
    click_word(page.locator("#prose"), "arrears")
    assert facts(page) == {"Meaning": "money that is late"}
    mock.answering.set()
    expect(card(page).locator("dd")).to_have_text(["money that is late", "debt", "He is in arrears."])
    assert "unchecked" not in mock.requests[-1].body


@pytest.mark.parametrize(
    ("code", "word", "way"), [("uk", "борг", "ltr"), ("ar", "متأخرات", "rtl"), ("zh", "欠款", "ltr")]
)
def test_the_card_gives_the_word_in_the_first_language(visit, extension, mock, code, word, way):
    extension.set(firstLanguage=code)
    looking_up(mock, {"definition": "money that is late", "translation": word})
    page = visit("<p id=prose>You have rent arrears now.</p>")
    extension.simplify(page)
    extension.act(page, "help")
    expect(card(page).locator(f"[lang={code}]")).to_have_text(word)
    expect(card(page).locator(f"[lang={code}]")).to_have_css("direction", way)


def test_the_buttons_save_the_word_that_they_name(visit, extension, mock):
    page = visit(PROSE)
    extension.simplify(page)
    click_word(page.locator("#prose"), "start")
    press(card(page), "I know “start”")
    until(page, lambda: mock.requests[-1].body["profile"]["known"] == ["start"])
    extension.wait(page)
    assert "You can start today." in page.inner_text("#prose")
    press(card(page), "Put the original back")
    press(card(page), "I know “commence”")
    until(page, lambda: extension.settings()["known"] == ["start", "commence"])
    page.keyboard.press("Escape")
    click_word(page.locator("#prose"), "probate")
    press(card(page), "“probate” is hard for me")
    until(page, lambda: mock.requests[-1].body["profile"]["hard"] == ["probate"])


def test_knowing_a_word_removes_its_note_for_good(visit, extension):
    extension.set(marks=False)
    page = visit("<p>You have rent arrears now.</p>")
    extension.simplify(page)
    page.locator("plainly-notes").get_by_text("money that is late").click()
    press(card(page), "I know “arrears”")
    expect(page.locator("plainly-notes")).to_have_count(0)
    page.reload()
    extension.simplify(page)
    expect(page.locator("plainly-notes")).to_have_count(0)


def test_a_click_for_help_changes_no_answer(visit, extension):
    page = visit("""<form><p><label id=box><input type=checkbox> I need assistance with my rent</label>
        <p><input type=radio name=a id=no checked> <input type=radio name=a id=yes>
        <label for=yes>Yes, I will obtain it myself</label></form>
        <p id=row onclick="this.dataset.picked = 1">You can commence the course today.</p>""")
    extension.simplify(page)
    for selector, word in [("#box", "help"), ("[for=yes]", "get"), ("#row", "start")]:
        click_word(page.locator(selector), word)
        expect(card(page)).to_have_accessible_name(word)
        page.keyboard.press("Escape")
    assert [each.get_attribute("id") for each in page.locator(":checked, [data-picked]").all()] == ["no"]
    click_word(page.locator("#box"), "rent")
    assert page.is_checked("[type=checkbox]")


def test_every_card_is_reachable_by_keyboard_and_escape_keeps_the_place(visit, extension):
    extension.set(marks=False)
    page = visit(f'<p><a href="#a">Top</a></p>{PROSE}<p><a href="#b" id=next>Next</a></p>')
    before = html(page)
    extension.simplify(page)
    assert marked(page) == []
    label(page).get_by_role("button", name="Word help").press("Enter")
    expect(card(page)).to_be_focused()
    expect(card(page)).to_have_accessible_name("start")
    for _ in range(card(page).get_by_role("button").count()):
        page.keyboard.press("Tab")
    for word in ("get", "probate"):
        page.keyboard.press("Enter")
        expect(card(page)).to_have_accessible_name(word)
    page.keyboard.press("Escape")
    expect(page.locator("#prose")).to_be_focused()
    extension.act(page, "help")
    expect(card(page)).to_have_accessible_name("probate")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(page.locator("#next")).to_be_focused()
    extension.act(page, "help")
    extension.act(page, "restore")
    assert html(page) == before


def test_the_help_shortcut_simplifies_first_and_escape_returns_to_the_field(visit, extension):
    page = visit(f"{PROSE}<input aria-label=Name>")
    page.focus("input")
    extension.act(page, "help")
    expect(card(page)).to_have_accessible_name("start")
    page.keyboard.press("Escape")
    expect(page.locator("input")).to_be_focused()


def test_one_paragraph_can_be_made_easier_still(visit, extension, mock):
    page = visit(f"{PROSE}<p id=other>It is the duty of the holder to pay.</p>")
    extension.simplify(page)
    assert {request.body["effort"] for request in mock.requests} == {"quick"}
    click_word(page.locator("#prose"), "start")
    press(card(page), "Make this easier still")
    expect(label(page)).to_contain_text("could not make that paragraph easier")

    mock.tamper = lambda reply: reply | {"preparing": 0.42}
    page.click("#other")
    extension.act(page, "easier")
    expect(label(page)).to_contain_text("still downloading what it needs for this (42% done)")

    mock.reset()
    mock.approved = {"It is the duty of the holder to pay.": "The holder must pay."}
    extension.act(page, "easier")
    expect(page.locator("#other")).to_have_text("The holder must pay.")
    expect(label(page)).to_contain_text("That paragraph has new wording.")
    assert ([request.body["effort"] for request in mock.requests], len(mock.sent())) == (["thorough"], 1)


def test_mark_only_changes_no_text(visit, extension):
    extension.set(markOnly=True)
    page = visit(PROSE)
    assert "original text" in extension.simplify(page)["message"]
    assert (page.inner_text("#prose"), marked(page, "hard")) == (ORIGINAL, ["commence", "obtain", "probate"])


def test_key_points_is_opt_in_shows_the_gap_and_brings_it_back(visit, extension):
    page = visit("<p id=prose>We commence today. By the way, we opened in 1990.</p><p>Yes. By the way, hello.</p>")
    extension.simplify(page)
    assert "[…]" not in page.inner_text("body")
    extension.set(keyPoints=True, marks=False)
    expect(label(page)).to_contain_text("2 sentences are left out")
    assert marked(page, "omitted") == ["[…]", "[…]"]
    click_word(page.locator("#prose"), "[…]")
    press(card(page), "Bring it back")
    assert page.inner_text("#prose") == "We start today. By the way, we opened in 1990."
    press(label(page), "Bring all back")
    assert "[…]" not in page.inner_text("body")
    expect(label(page)).not_to_contain_text("Nothing was left out")
    page = visit(PROSE)
    extension.simplify(page)
    expect(label(page)).to_contain_text("Nothing was left out")


def test_each_reading_aid_is_its_own_switch(visit, extension):
    page = visit(PROSE)
    before, prose = page.inner_html("body"), page.locator("#prose")
    extension.simplify(page)
    extension.set(size=True)
    expect(prose).to_have_css("font-size", "18.4px")
    expect(prose).to_have_css("letter-spacing", "normal")
    extension.set(size=False, spacing=True)
    expect(prose).to_have_css("line-height", "24px")
    expect(prose).to_have_css("font-size", "16px")
    extension.set(lineLength=True, background=True, ruler=True)
    expect(page.locator(".tint")).to_have_css("background-color", "rgb(253, 246, 227)")
    until(page, lambda: prose.bounding_box()["width"] < 650)
    page.mouse.move(100, 500)
    expect(page.locator(".ruler")).to_have_css("top", "500px")
    extension.act(page, "restore")
    assert (page.inner_html("body"), page.evaluate("document.getAnimations().length")) == (before, 0)


def test_the_rulers_edges_fall_between_lines(visit, extension):
    extension.set(ruler=True)
    page = visit(f'<p style="margin:0;font:20px/30px serif;width:300px">{"We go to the shop. " * 200}</p>')
    extension.simplify(page)
    ruler = page.locator(".ruler")

    def edges():
        top = ruler.bounding_box()["y"] - page.locator("body > p").bounding_box()["y"]
        return round(top) % 30, ruler.bounding_box()["height"]

    for y in (100, 111, 127):
        page.mouse.move(100, y)
        until(page, lambda y=y: 0 <= y - ruler.bounding_box()["y"] <= 30)
        assert edges() in [(0, 30), (1, 30), (29, 30)]
    page.evaluate("scrollBy(0, 13)")
    until(page, lambda: edges() in [(0, 30), (1, 30), (29, 30)])


@pytest.mark.parametrize("media", [{}, {"color_scheme": "dark"}, {"forced_colors": "active"}], ids=str)
def test_no_accessibility_violation_is_added(visit, extension, media):
    extension.set(size=True, spacing=True, background=True, ruler=True, readAloud=True)
    page = visit(PROSE)
    page.emulate_media(**media)
    page.set_viewport_size(ZOOMED)
    extension.simplify(page)
    assert axe_violations(page) == []
    extension.act(page, "help")
    expect(card(page)).to_contain_text("Syllables")
    assert axe_violations(page) == []
    assert share_of_window(page, card(page)) < 1
    assert card(page).evaluate("card => card.scrollHeight <= card.clientHeight")
    expect(card(page).locator("dd").first).to_have_css("letter-spacing", "0.88px")


def test_the_page_code_runs_under_a_strict_policy(on_a_site):
    click_word(on_a_site.locator("#prose"), "start")
    expect(card(on_a_site)).to_have_css("position", "fixed")
    expect(on_a_site.locator("#prose")).to_have_css("font-size", "24px")
    assert on_a_site.evaluate("violations") == []


def test_the_extension_and_a_site_see_each_other(on_a_site, extension, mock):
    assert on_a_site.evaluate("plainly.activeSimplifier()") == "site"
    extension.simplify(on_a_site)
    assert on_a_site.evaluate("[plainly.activeSimplifier(), site.status.state]") == ["extension", "off"]
    assert on_a_site.evaluate("site.start().then(() => site.status.state)") == "refused"
    assert mock.sent() == [ORIGINAL, ORIGINAL]


def test_reading_aloud_marks_each_sentence_and_uses_a_local_voice(on_a_site):
    page = on_a_site
    page.evaluate(VOICES + "0")
    press(label(page), "Read aloud")
    for sentence in ("You can start today.", "You can get probate later."):
        assert marked(page, "spoken") == [sentence]
        assert page.evaluate("[spoken.at(-1).text, spoken.at(-1).voice.localService]") == [sentence, True]
        page.evaluate("finish()")
    assert marked(page, "spoken") == []
    press(label(page), "Read aloud")
    press(label(page), "Stop reading")
    assert marked(page, "spoken") == []
    click_word(page.locator("#prose"), "probate")
    press(card(page), "Say “probate”")
    assert page.evaluate("spoken.at(-1).text") == "probate"


def test_a_list_is_read_aloud_as_one_sentence_without_its_bullets_or_notes(on_a_site):
    page = on_a_site
    page.evaluate(VOICES + "prose.textContent = 'You must bring a pen, your arrears, and a bill.'")
    expect(page.locator("plainly-notes")).to_have_count(1)
    press(label(page), "Read aloud")
    assert page.evaluate("spoken.at(-1).text") == "You must bring: a pen, your arrears, and a bill."


def test_reading_aloud_says_so_when_there_is_no_voice(on_a_site):
    on_a_site.evaluate("speechSynthesis.getVoices = () => [{lang: 'en-GB', localService: false}]; 0")
    press(label(on_a_site), "Read aloud")
    expect(label(on_a_site)).to_contain_text("no English voice")
