"""The console and the script tag in Chromium, against the real server. SCREENSHOTS=FOLDER saves what they look like."""

import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from plainly.sites import editors
from support.browser import axe_violations, chromium, page, playwright, scrolls_sideways  # noqa: F401
from support.extension import installed, label
from support.sites import PATIENCE_SECONDS

FEE = "You must send the remittance within 28 days."
PLAIN_FEE = "You must send the payment within 28 days."
WAIT = {"timeout": PATIENCE_SECONDS * 250}


@pytest.fixture
def tab(page):  # noqa: F811
    """Fails the test on any script error or breach of a Content Security Policy."""
    problems = []
    page.on("pageerror", lambda error: problems.append(error))
    page.on("console", lambda said: "Content Security Policy" in said.text and problems.append(said.text))
    page.context.clear_cookies()
    yield page
    assert problems == []


def check(tab, name):
    assert axe_violations(tab) == []
    if folder := os.environ.get("SCREENSHOTS"):
        tab.screenshot(path=Path(folder) / f"{name}.png", full_page=True)
    tab.set_viewport_size({"width": 320, "height": 640})
    assert not scrolls_sideways(tab), name
    tab.set_viewport_size({"width": 1280, "height": 800})


def press(tab, name, role="button"):
    tab.get_by_role(role, name=name, exact=True).first.click(**WAIT)


def publish(owner, website, body, attributes="", head=""):
    owner.call("POST", "/glossary", {"terms": [{"term": "remittance", "replacement": "payment"}]})
    tag = f'<script src="{owner.server}/embed.js" data-site="{owner.id}" nonce="abc" {attributes} defer></script>'
    policy = (
        f"default-src 'none'; script-src 'nonce-abc'; connect-src {owner.server}; require-trusted-types-for 'script'"
    )
    html = f'<!doctype html><html lang="en"><title>Fees</title>{head}<main><h1>Fees</h1>{tag}{body}</main></html>'
    website.pages["/"] = 200, {"Content-Security-Policy": policy}, html
    return website.url


def test_a_reader_simplifies_reports_and_restores(tab, owner, website):
    body = f'<p id="fee">{FEE}</p><p id="law" data-plainly="off">Section 4 governs the remittance.</p>'
    sent = []
    tab.on("request", lambda request: sent.append(request.post_data or ""))
    tab.goto(publish(owner, website, body, 'data-profiles="plain, dyslexia"') + "/?claim=123")
    start = tab.get_by_role("button", name="Make this easier to read")
    start.wait_for()
    check(tab, "widget-off")
    before = tab.content()
    assert not any(sent)
    tab.keyboard.press("Tab")
    tab.keyboard.press("Enter")
    expect(tab.locator("#fee")).to_have_text(PLAIN_FEE, **WAIT)
    expect(label(tab)).to_contain_text("The original is the official text")
    expect(tab.get_by_label("Written for").locator("option")).to_have_count(2)

    tab.get_by_text("Report a wrong change").click()
    tab.get_by_role("radio", name=PLAIN_FEE).check()
    tab.get_by_label("What is wrong with it?").fill("It is a fee.")
    check(tab, "widget-on")
    press(tab, "Send the report")
    tab.get_by_text("Your report was sent").wait_for()
    [report] = owner.call("GET", "/reports")["reports"]
    assert (report["url"], report["original"], report["comment"]) == (f"{website.url}/", FEE, "It is a fee.")

    tab.reload()
    expect(tab.locator("#fee")).to_have_text(PLAIN_FEE, **WAIT)
    tab.get_by_label("Written for").select_option("dyslexia")
    expect(tab.get_by_label("Layout")).to_have_value("lines")
    with tab.expect_request(lambda request: '"layout":"none"' in (request.post_data or "")):
        tab.get_by_label("Layout").select_option("none")
    tab.reload()
    expect(tab.get_by_label("Layout")).to_have_value("none")
    expect(tab.locator("#fee")).not_to_have_css("letter-spacing", "normal")
    press(tab, "Show the original page")
    assert tab.content() == before
    assert (tab.context.cookies(), tab.evaluate("sessionStorage.length + localStorage.length")) == ([], 0)
    assert not any("Section 4" in each or "easier to read" in each for each in sent)


def test_the_control_says_where_the_text_is_sent(tab, owner, website):
    def with_a_host(route):
        reply = route.fetch()
        route.fulfill(response=reply, json=reply.json() | {"sent_to": "models.example"})

    tab.route("**/v1/profiles", with_a_host)
    tab.goto(publish(owner, website, f"<p>{FEE}</p>"))
    press(tab, "Make this easier to read")
    expect(tab.get_by_text("The text of this page is sent to models.example.")).to_be_visible(**WAIT)


def test_the_control_opens_the_key_facts(tab, owner, website):
    history = "<p>The scheme began in 1998. Our offices are in the old town hall.</p>"
    tab.goto(publish(owner, website, f"{history}<p>You owe us £240.</p><p>{FEE}</p>"))
    facts = tab.get_by_role("button", name="What you need to know")
    facts.click()
    box = tab.get_by_role("region", name="What you need to know")
    expect(box).to_contain_text(PLAIN_FEE, **WAIT)
    expect(facts).to_have_attribute("aria-expanded", "true")
    check(tab, "widget-facts")
    facts.click()
    expect(box).to_have_count(0)


def test_a_page_chooses_its_parts_or_opts_out(tab, owner, website):
    body = f'<p id="out">{FEE}</p><div data-plainly="on"><p id="in">{FEE}</p></div><div id="tools"></div>'
    tab.goto(publish(owner, website, body, 'data-target="#tools"'))
    tab.locator("#tools").get_by_role("button", name="Make this easier to read").click()
    expect(tab.locator("#in")).to_have_text(PLAIN_FEE, **WAIT)
    expect(tab.locator("#out")).to_have_text(FEE)
    tab.goto(publish(owner, website, body, head='<meta name="plainly" content="off">'), wait_until="networkidle")
    assert (tab.locator("plainly-control").count(), tab.inner_text("#in")) == (0, FEE)


def test_the_control_gives_way_to_the_extension(playwright, owner, website):  # noqa: F811
    with installed(playwright) as extension:
        extension.close_welcome()
        extension.reset(server=owner.server)
        reading = extension.open(publish(owner, website, f'<p id="fee">{FEE}</p><p>Call us prior to arrival.</p>'))
        press(reading, "Make this easier to read")
        expect(reading.locator("#fee")).to_have_text(PLAIN_FEE, **WAIT)
        extension.simplify(reading, seconds=PATIENCE_SECONDS)
        start = reading.get_by_role("button", name="Make this easier to read")
        expect(start).to_be_disabled()
        expect(label(reading)).to_have_count(1)
        extension.act(reading, "restore")
        expect(start).to_be_enabled()
        expect(reading.locator("#fee")).to_have_text(FEE)


def test_an_editors_day(tab, owner):
    password = editors.add_editor(owner.id, "web@example.org")
    tab.goto(f"{owner.server}/console")
    check(tab, "login")
    tab.get_by_label("Email address").fill("web@example.org")
    tab.get_by_label("Password").fill(password)
    press(tab, "Sign in")

    press(tab, "Glossary", "link")
    sheet = "Term;Replacement;Definition\nremittance;payment;\ncafé;;<b>A place</b> to eat".encode("cp1252")
    tab.get_by_label("CSV file").set_input_files({"name": "terms.csv", "mimeType": "text/csv", "buffer": sheet})
    press(tab, "Import")
    expect(tab.get_by_role("row", name="café")).to_contain_text("<b>A place</b>")
    tab.get_by_label("Word or phrase").fill("Blue Badge")
    tab.get_by_label("Protected").check()
    press(tab, "Save the term")
    expect(tab.get_by_role("row", name="Blue Badge")).to_contain_text("Protected")
    check(tab, "glossary")

    press(tab, "Jobs", "link")
    prose = "You must obtain a permit prior to parking. Discretionary exemptions are considered by the council. "
    html = (
        f"<title>Parking fees</title><p>{FEE.replace('You must', '<b>You must</b>')} {prose}</p><p>{prose}</p>".encode()
    )
    tab.get_by_label("Or files").set_input_files({"name": "fees.html", "mimeType": "text/html", "buffer": html})
    check(tab, "jobs")
    press(tab, "Start")
    tab.get_by_role("progressbar").wait_for()
    check(tab, "job")
    assert owner.finished(owner.call("GET", "/jobs")["jobs"][0]) == {"done": 1}

    press(tab, "Audit", "link")
    expect(tab.get_by_role("img", name="Parking fees")).to_be_visible()
    check(tab, "audit")
    with tab.expect_download() as download:
        press(tab, "Download the audit (CSV)", "link")
    assert "Parking fees" in download.value.path().read_text("utf-8-sig")

    press(tab, "Parking fees", "link")
    card = tab.get_by_role("article").filter(has_text="remittance")
    expect(card.locator("del, ins")).to_have_text(["remittance", "payment"])
    check(tab, "queue")
    card.get_by_role("link", name="Edit").click()
    tab.get_by_label("Wording to approve").fill("You must:\n- send the money\n- do so within 28 days")
    press(tab, "Preview")
    expect(tab.get_by_role("region", name="As readers will get it").get_by_role("listitem")).to_have_count(2)
    check(tab, "preview")
    for wording in ("You must pay within 14 days.", "You must pay within 21 days."):
        tab.get_by_label("Wording to approve").fill(wording)
        press(tab, "Approve")
        expect(tab.get_by_role("alert")).to_contain_text(wording.split()[-2], **WAIT)
        tab.get_by_label("I have read the warnings").check()
    check(tab, "warning")
    assert owner.reads(FEE) == PLAIN_FEE
    press(tab, "Approve")
    expect(tab.get_by_role("status")).to_contain_text("Approved", **WAIT)
    assert owner.reads(FEE) == wording

    report = {"url": owner.origin, "original": FEE, "rewrite": wording, "comment": "<i>My letter</i> says 28."}
    owner.as_reader(f"/v1/sites/{owner.id}/reports", **report)
    press(tab, "Reports", "link")
    expect(tab.get_by_role("article")).to_contain_text(report["comment"])
    tab.emulate_media(color_scheme="dark")
    check(tab, "reports")
    press(tab, "Review this sentence")
    check(tab, "history")
    press(tab, "Reject, and keep the original")
    expect(tab.get_by_role("status")).to_contain_text("Rejected")
    assert owner.reads(FEE) == FEE

    press(tab, "Export", "link")
    check(tab, "export")
    press(tab, "Settings", "link")
    check(tab, "settings")
    press(tab, "Sign out")
    expect(tab.get_by_role("heading", name="Sign in")).to_be_visible()
