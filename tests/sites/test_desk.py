"""The writing desk in Chromium, on the home page and in the console, against the real server."""

import os
from pathlib import Path

import httpx
import pytest
from playwright.sync_api import expect

from plainly.sites import editors
from support.browser import axe_violations, chromium, page, playwright, scrolls_sideways  # noqa: F401
from support.sites import PATIENCE_SECONDS

WAIT = {"timeout": PATIENCE_SECONDS * 250}
LONG = (
    "To apply you must send a copy of your driving licence, a recent bill that shows your address, the log book for "
    "your car and a photo of your face."
)
FEE = "The fee of £70 is set by the council."
DRAFT = f"# Parking 📞\n\nYou must [get a permit](/permit) prior to **1 May**. {FEE}\n\n{LONG} Arrears cost more."


class Desk:
    def __init__(self, tab):
        self.tab, self.box = tab, tab.get_by_role("textbox", name="Draft", exact=True)

    def press(self, name):
        self.tab.get_by_role("button", name=name, exact=True).click(**WAIT)

    def says(self, part, words):
        expect(self.tab.locator(f"#desk-{part}")).to_contain_text(words, **WAIT)

    def marked(self, kind):
        return "".join(self.tab.locator(f"#desk-marks .is-{kind}").all_text_contents())

    def grade(self):
        return float(self.tab.locator("#desk-grade strong").inner_text())

    def copied(self, name):
        self.press(f"Copy as {name}")
        self.says("copied", f"Copied as {name}")
        return self.tab.evaluate("navigator.clipboard.readText()")

    def check(self, name):
        if folder := os.environ.get("SCREENSHOTS"):
            self.tab.locator("#desk").screenshot(path=Path(folder) / f"{name}.png")
        for scheme, width in (("dark", 320), ("light", 1280)):
            self.tab.emulate_media(color_scheme=scheme)
            self.tab.set_viewport_size({"width": width, "height": 800})
            assert axe_violations(self.tab) == []
            assert not scrolls_sideways(self.tab)
            assert self.box.evaluate("box => box.scrollHeight <= box.clientHeight"), "the marks have lost their words"


@pytest.fixture
def desk(page):  # noqa: F811
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda said: "Content Security Policy" in said.text and problems.append(said.text))
    page.context.clear_cookies()
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    yield Desk(page)
    assert problems == []


def cached_bytes(server):
    lines = httpx.get(f"{server}/metrics", trust_env=False).text.splitlines()
    [line] = [line for line in lines if line.startswith("plainly_cache_bytes")]
    return line


def test_a_writer_makes_a_draft_plain_by_keyboard(desk, live):
    (env, server), keys = live, desk.tab.keyboard
    cached = cached_bytes(server)
    desk.tab.goto(server)
    desk.box.fill(DRAFT)
    desk.says("status", "1 long sentence")
    marked = [desk.marked(kind) for kind in ("long_sentence", "passive", "hard_word", "style")]
    assert marked == [LONG, "is set", "Arrears", "prior to"]
    first_grade = desk.grade()

    keys.press("Control+Home")
    keys.press("F8")
    desk.says("status", "You must [get a permit](/permit) before **1 May**.")
    desk.says("findings", "prior to: Wordy")
    desk.check("desk-suggestion")
    keys.press("Control+Enter")
    desk.says("status", "no problem found in 1 change")
    assert desk.box.input_value() == DRAFT.replace("prior to", "before")
    keys.press("Control+z")
    desk.says("meaning", "nothing has changed")
    keys.press("Control+Shift+z")
    desk.says("meaning", "1 change")

    desk.press("Next marked sentence")
    desk.press("Write your own")
    keys.type("The council sets the fee of £17.")
    desk.says("meaning", "look at 1 of 2 changes")
    desk.says("changes", "17")
    desk.check("desk-doubt")
    desk.press("Put back the original")
    desk.says("meaning", "no problem found in 1 change")
    assert FEE in desk.box.input_value()

    for _ in range(3):
        if desk.marked("current") != LONG:
            keys.press("F8")
    desk.says("suggestion", "- a photo of your face")
    desk.press("Use the suggestion")
    desk.says("counts", "0 long sentences")
    assert desk.grade() < first_grade
    html = desk.copied("HTML")
    assert '<p>You must <a href="/permit">get a permit</a> before <strong>1 May</strong>.' in html
    assert "<li>a photo of your face.</li>\n</ul>\n<p>Arrears cost more.</p>" in html
    assert desk.copied("Markdown") == desk.box.input_value() + "\n"

    assert cached_bytes(server) == cached
    assert not any(b"log book" in file.read_bytes() for file in env["PLAINLY_DATA_DIR"].rglob("*") if file.is_file())


def test_drafts_are_opened_and_pasted(desk, live):
    desk.tab.goto(live[1])
    chooser = desk.tab.locator("#desk-file")
    chooser.set_input_files({"name": "a.pdf", "mimeType": "application/pdf", "buffer": b"nothing"})
    desk.says("problem", "empty, damaged or of another kind")
    chooser.set_input_files(Path(__file__).parents[1] / "letters" / "files" / "writer.docx")
    desk.says("grade", "Reading grade")
    assert "| £105 |" in desk.box.input_value()
    desk.check("desk-word")

    desk.press("Start again")
    desk.tab.evaluate(
        """html => navigator.clipboard.write([new ClipboardItem({"text/html": html})])""",
        '<h2>Café</h2><p>Pay <a href="https://example.org/">online</a> &lt;img src=x&gt;.</p>',
    )
    desk.tab.keyboard.press("Control+v")
    expect(desk.box).to_have_value("## Café\n\nPay [online](https://example.org/) <img src=x>.", **WAIT)
    assert "&lt;img src=x&gt;" in desk.copied("HTML")
    assert desk.tab.locator("#desk img").count() == 0


def test_the_console_applies_the_glossary_and_keeps_a_draft_past_its_login(desk, owner):
    terms = [{"term": "remittance", "replacement": "payment"}, {"term": "arrears", "protected": True}]
    owner.call("POST", "/glossary", {"terms": terms})
    owner.call("PATCH", "", {"approved_only": True})
    password = editors.add_editor(owner.id, "desk@example.org")

    def sign_in():
        desk.tab.goto(f"{owner.server}/console/desk")
        desk.tab.get_by_label("Email address").fill("desk@example.org")
        desk.tab.get_by_label("Password").fill(password)
        desk.press("Sign in")
        desk.tab.get_by_role("link", name="Desk").click()

    sign_in()
    desk.box.fill("Send the remittance today. Pay your arrears.")
    desk.says("counts", "0 hard words")
    desk.press("Next marked sentence")
    desk.says("findings", "Your glossary says “payment”")
    desk.says("suggestion", "Send the payment today.")
    desk.check("desk-console")
    without_token = desk.tab.request.post(f"{owner.server}/console/desk/draft/export", data={"text": "Pay."})
    assert without_token.status == 403

    desk.tab.context.clear_cookies()
    desk.box.fill("Send the remittance today. Pay your debts.")
    desk.says("problem", "You were signed out")
    sign_in()
    expect(desk.box).to_have_value("Send the remittance today. Pay your debts.")
    desk.says("meaning", "look at 1 of 1 change")
    desk.press("Next marked sentence")
    desk.says("changes", "The glossary protects “arrears”")
