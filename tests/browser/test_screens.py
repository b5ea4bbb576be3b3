"""The welcome, the popup and the settings, against the real server."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from plainly.core.limits import MAX_FILE_BYTES
from support.browser import axe_violations, scrolls_sideways
from support.extension import LETTERS, REAL_POPUP, card, click_word, label, marked, press, serve_pdf, until

FORMAT_1 = Path(__file__).with_name("format-1")
"""What Plainly 0.1.0 stored and exported for one reader."""
SHAPE = {"layout": "none", "standOut": False, "explain": "notes"}
SENTENCE = "<p id=prose>You must not commence the work prior to 6 April 2025.</p>"


@pytest.fixture
def extension(extension, server):
    extension.set(server=server)
    return extension


def test_the_first_run(extension, server):
    extension.reset()
    page = extension.screen("welcome")
    expect(page.locator("#connection code")).to_have_text(["scripts/start", "plainly serve"])
    page.get_by_text("Use a different server").click()
    page.get_by_label("Server address").fill(server.removeprefix("http://") + "/")
    press(page, "Save server")
    expect(page.locator("#connection")).to_contain_text("The text stays on this computer")

    press(page, "Next step")
    expect(page.get_by_text("Writing a sample…")).to_have_count(0, timeout=60_000)
    samples = page.locator(".choice .sample").all_inner_texts()
    assert len(samples) >= 10 and len(set(samples)) >= 3
    basic = page.locator(".choice", has_text="(A2)")
    assert basic.locator(".meaning").count() > 0
    assert page.locator(".choice", has_text="Plain English").first.locator(".meaning").count() == 0
    page.get_by_role("radio", name="Dyslexia").check()

    press(page, "Next step")
    press(page, "Start the word quiz")
    page.get_by_role("button", name="Yes, I know it").dblclick()
    expect(page.locator("#quiz")).to_contain_text("Word 2 of")
    for answer in ["Yes, I know it"] * 2 + ["No, or not sure"] * 5:
        press(page, answer)
    expect(page.locator("#quiz").get_by_role("status")).to_contain_text("about level")
    press(page, "Next step")
    expect(page.locator("#shortcuts li")).to_have_count(4)

    settings = extension.settings()
    assert (settings["server"], settings["profile"], settings["spacing"]) == (server, "dyslexia", True)
    assert sorted(settings["quiz"].values()) == [False] * 5 + [True] * 3


def test_a_sample_shows_its_list_its_bold_words_and_its_notes(extension, mock):
    extension.set(server=mock.url)
    runs = [{"text": "📞 You must bring a pen, your arrears, and £5. Do not be late."}]
    script = """async body => {
        const [{askServer}, {drawSample}] = await Promise.all([import("/lib/server.js"), import("/screens/sample.js")]);
        return drawSample(await askServer("/v1/simplify", body)).map(line => [line.className, line.innerHTML]);
    }"""
    assert extension.control.evaluate(
        script, {"blocks": [{"kind": "paragraph", "runs": runs}], "profile": "plain"}
    ) == [
        ["line", "📞 You must bring:"],
        ["item", "a pen"],
        ["item", "your arrears"],
        ["item", "and <b>£5</b>."],
        ["meaning", "arrears: money that is late"],
        ["paragraph", "Do <b>not</b> be late."],
    ]


def test_the_popup_picks_a_profile_simplifies_and_restores(visit, extension):
    page = visit(SENTENCE)
    popup = extension.popup(page)
    popup.select_option("#profile", "l2-b1")
    press(popup, "Simplify this page")
    expect(popup.get_by_role("status")).to_contain_text("Simplified automatically")
    assert "before 6 April 2025" in page.inner_text("#prose")
    press(popup, "Show the original")
    expect(page.locator("#prose")).to_have_text("You must not commence the work prior to 6 April 2025.")
    assert extension.settings()["profile"] == "l2-b1"


def test_a_new_profile_keeps_the_readers_own_aids_and_a_chosen_level_outranks_the_quiz(visit, extension):
    extension.set(quiz={"house": True, "arrears": True}, ruler=True, size=True)
    popup = extension.popup(visit(SENTENCE))

    def choose(profile):
        popup.select_option("#profile", profile)
        until(popup, lambda: extension.settings()["profile"] == profile)
        return [aid for aid in ("ruler", "size", "background") if extension.settings()[aid]]

    assert choose("dyslexia") == ["ruler", "size", "background"]
    assert extension.profile()["quiz"]
    assert choose("l2-a2") == ["ruler", "size"]
    assert extension.profile()["quiz"] == {}
    expect(popup.get_by_label("my word quiz")).not_to_be_checked()
    popup.get_by_label("my word quiz").check()
    until(popup, lambda: extension.profile()["quiz"] == {"house": True, "arrears": True})


def test_layout_meanings_and_bold_follow_the_profile_until_the_reader_switches_them(visit, extension):
    extension.set(profile="l2-a2")
    page = visit("<p>You must not ignore any arrears on your tenancy.</p>")
    extension.simplify(page)
    expect(page.locator("plainly-notes")).to_have_count(1)
    popup = extension.popup(page)
    popup.get_by_text("Lines, meanings").click()
    expect(popup.get_by_label("Long sentences")).to_have_value("lines")
    popup.get_by_label("Show meanings on the page").uncheck()
    popup.get_by_label("stand out").check()
    popup.get_by_label("Long sentences").select_option("none")
    expect(page.locator("plainly-notes")).to_have_count(0)
    until(page, lambda: {"layout": "none", "stand_out": True, "explain": "card"}.items() <= extension.profile().items())
    options = extension.screen("options")
    expect(options.get_by_label("Long sentences")).to_have_value("none")
    options.get_by_label("Show meanings on the page").check()
    expect(page.locator("plainly-notes")).to_have_count(1)


def test_the_popup_explains_a_page_that_it_cannot_change(extension):
    popup = extension.popup(extension.open("chrome://version"))
    press(popup, "Simplify this page")
    expect(popup.get_by_role("status")).to_contain_text("does not let Plainly change this page")


def test_always_on_this_site(visit, extension, mock):
    page = visit(SENTENCE)
    extension.popup(page).get_by_label("Always on this site").check()
    registered = "chrome.scripting.getRegisteredContentScripts().then(scripts => scripts.length)"
    until(page, lambda: extension.control.evaluate(registered))
    page.reload()
    expect(page.locator("#prose")).to_contain_text("before")
    press(extension.screen("options"), f"Remove 127.0.0.1:{mock.server_port}")
    until(page, lambda: not extension.control.evaluate(registered))


def test_a_site_is_listed_only_once_the_browser_has_allowed_it(extension, mock):
    """Headless Chromium's prompt cannot be pressed, so access is given on its extensions page. Firefox's is pressed."""
    mock.files["/page"] = SENTENCE
    site = f"http://forms.test:{mock.server_port}"
    page = extension.open(site + "/page")
    extension.click_in_real_popup(page, "#always")
    until(page, lambda: extension.control.evaluate("chrome.storage.session.get('wish')"))
    extension.control.evaluate(f"{REAL_POPUP}?.close()")
    assert extension.settings()["sites"] == []
    allow = "id => chrome.developerPrivate.addHostPermission(id, 'http://forms.test/*')"
    extension.open("chrome://extensions").evaluate(allow, extension.id)
    assert extension.control.evaluate("chrome.permissions.request({origins: ['http://forms.test/*']})")
    until(page, lambda: extension.settings()["sites"] == [site])
    page.bring_to_front()
    expect(page.locator("#prose")).to_contain_text("before")
    press(extension.screen("options"), f"Remove forms.test:{mock.server_port}")
    until(page, lambda: len(extension.control.evaluate("chrome.permissions.getAll()")["origins"]) == 2)


def test_personal_settings_reach_the_server(visit, extension):
    options = extension.screen("options")
    options.get_by_role("textbox", name="Words I know").fill("Commence, residence")
    options.keyboard.press("Enter")
    options.get_by_label("How much to change").select_option("strong")
    options.get_by_label("My first language").select_option("es")
    options.get_by_label("Change sentences too").uncheck()
    page = visit(SENTENCE)
    extension.simplify(page)
    assert "commence" in page.inner_text("#prose") and "before" in page.inner_text("#prose")

    press(options, "Remove commence")
    options.get_by_label("My first language").select_option("")
    options.get_by_label("Only mark hard words").check()
    until(page, lambda: "commence" in marked(page, "hard") and not marked(page), seconds=30)
    click_word(page.locator("#prose"), "commence")
    expect(card(page)).to_contain_text("start")


def load(options, content):
    options.set_input_files("#file", {"name": "a.json", "mimeType": "application/json", "buffer": content})
    return options.locator("#imported")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_are_exported_and_imported(extension, server, encoding):
    extension.set(profile="aphasia", known=["café"], ruler=True, key="sesame", **SHAPE)
    options = extension.screen("options")
    with options.expect_download() as download:
        press(options, "Save settings to a file")
    saved = download.value.path().read_text("utf-8")
    assert json.loads(saved)["format"] == 1 and "sesame" not in saved

    extension.reset(server=server)
    edited = saved.replace('"profile"', '"server": "https://elsewhere.test",\r\n"profile"')
    expect(load(options, edited.encode(encoding))).to_have_text("Your settings are loaded.")
    settings = extension.settings()
    assert [settings[name] for name in ("profile", "known", "ruler", "server")] == ["aphasia", ["café"], True, server]
    assert SHAPE.items() <= settings.items()


def test_settings_and_exports_of_format_1_open_whole(extension):
    exported = (FORMAT_1 / "exported.json").read_bytes()
    expect(load(extension.screen("options"), exported)).to_have_text("Your settings are loaded.")
    assert json.loads(exported)["settings"].items() <= extension.settings().items()
    extension.close_tabs()

    stored = json.loads((FORMAT_1 / "stored.json").read_text("utf-8"))
    assert stored.pop("format") == 1
    extension.reset(**stored)
    assert stored.items() <= extension.settings().items()
    assert extension.profile() == {
        "base": "dyslexia",
        "strength": "strong",
        "sentences": False,
        "mark_only": False,
        "first_language": "pl",
        **{name: stored[name] for name in ("known", "hard", "quiz")},
    }


def test_bad_files_and_addresses_change_nothing(extension):
    options, before = extension.screen("options"), extension.settings()
    for content, words in [
        (b"", "not a Plainly settings file"),
        (b'{"product": "plainly", "format": 2, "settings": {}}', "newer Plainly"),
        (b'{"product": "plainly", "format": 1, "settings": {"ruler": true, "known": [1]}}', "“known”"),
        (b'{"product": "plainly", "format": 1, "settings": {"layout": "wavy"}}', "“layout”"),
        (b" " * 2_000_001, "too big"),
    ]:
        expect(load(options, content)).to_contain_text(words)
    options.get_by_label("Server address").fill("my server")
    press(options, "Save server")
    expect(options.locator("#server")).to_contain_text("That is not a server address")
    assert extension.settings() == before


def test_an_open_pdf_is_simplified_with_no_lasting_permission(extension, mock):
    page = extension.open(serve_pdf(mock, "/letter", (LETTERS / "chromium.pdf").read_bytes()))
    with extension.context.expect_page() as opened:
        extension.click_in_real_popup(page, "#pdf")
    document = opened.value
    expect(label(document)).to_contain_text("Simplified automatically", timeout=60_000)
    expect(document.get_by_role("heading", name="Housing Benefit overpayment")).to_be_visible()
    expect(document.get_by_role("cell", name="£640.50")).to_be_visible()
    expect(document.locator("plainly-facts")).to_contain_text("2 April 2026", timeout=60_000)
    assert len(extension.control.evaluate("chrome.permissions.getAll()")["origins"]) == 2
    extension.act(document, "original")
    expect(document.locator("main")).to_contain_text("which commenced on 6 October 2025")
    assert axe_violations(document) == []


def test_a_linked_document_on_another_site_asks_for_that_site_alone(visit, extension, mock):
    address = serve_pdf(mock, "/letter.pdf", b"%PDF-")
    page = visit(SENTENCE)
    with extension.context.expect_page() as opened:
        extension.choose_from_menu(page, menuItemId="document", linkUrl=address)
    expect(opened.value.get_by_role("button", name="Get the file from council.test")).to_be_visible()


def test_a_document_that_cannot_be_read_says_what_to_do(extension, mock):
    mock.files["/signed-out.pdf"] = "<h1>Sign in</h1>"
    serve_pdf(mock, "/huge.pdf", b"%PDF-".ljust(MAX_FILE_BYTES + 1))
    for name, words in [("signed-out", "You may need to sign in"), ("huge", f"over {MAX_FILE_BYTES // 10**6} MB")]:
        document = extension.open(f"{extension.url}screens/document.html#{mock.url}/{name}.pdf")
        expect(document.locator("#status")).to_contain_text(words)
    document.set_input_files("#file", LETTERS / "locked.pdf")
    expect(document.locator("#status")).to_contain_text("password")
    assert axe_violations(document) == []
    document.set_input_files("#file", LETTERS / "writer.docx")
    expect(document.locator("#status")).to_contain_text("This is the text of writer.docx")


def check_accessible(page):
    # 1280 by 800 at 200% zoom.
    page.set_viewport_size({"width": 640, "height": 400})
    for scheme, forced in [("light", "none"), ("dark", "none"), ("light", "active")]:
        page.emulate_media(color_scheme=scheme, forced_colors=forced)
        assert axe_violations(page) == []
    assert not scrolls_sideways(page)


def test_every_screen_is_accessible(visit, extension):
    extension.set(known=["commence"], sites=["http://forms.test"])
    welcome = extension.screen("welcome")
    expect(welcome.locator(".choice")).not_to_have_count(0)
    for _ in range(3):
        check_accessible(welcome)
        press(welcome, "Next step")
    check_accessible(welcome)

    options = extension.screen("options")
    press(options, "Start the word quiz")
    options.get_by_label("Server address").fill("http://plainly.test")
    press(options, "Save server")
    expect(options.get_by_role("alert")).to_be_visible()
    check_accessible(options)
    popup = extension.popup(visit(SENTENCE))
    popup.get_by_text("Lines, meanings").click()
    check_accessible(popup)
    check_accessible(extension.screen("privacy"))
