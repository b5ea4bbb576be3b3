"""The same extension in Firefox, driven by its shortcuts."""

import time

import pytest

from support.extension import LETTERS, serve_pdf
from support.firefox import URL, firefox_with_extension
from support.shapes import ITEM_EDGES, LISTED, LISTED_TEXT, copied

ORIGINAL = "You must not commence the work prior to 6 April 2025."
PAGE = f'<!doctype html><html lang="en"><title>Test</title><p>{ORIGINAL}</p>'
HTML = "return document.documentElement.outerHTML"
CARD = "return document.querySelector('plainly-card')?.shadowRoot.textContent ?? ''"


@pytest.fixture(scope="module")
def firefox():
    with firefox_with_extension() as started:
        yield started


def test_the_welcome_finds_the_real_server(firefox, server):
    firefox.set(server=server)
    firefox.driver.switch_to_window(firefox.welcome)
    assert firefox.driver.get_url() == URL + "screens/welcome.html"
    firefox.until(lambda: "The server is ready" in firefox.text())
    firefox.until(lambda: firefox.run("return document.querySelectorAll('.choice').length") >= 10)


def test_simplify_mark_help_and_restore_under_a_strict_policy(firefox, server, mock):
    firefox.set(server=server, size=True)
    mock.files["/page"] = (PAGE, {"Content-Security-Policy": "default-src 'none'"})
    # Not a loopback name: the shortcut itself must give access to the tab.
    firefox.open(f"http://council.test:{mock.server_port}/page")
    before = firefox.run(HTML)
    firefox.press("S")
    firefox.until(lambda: "before 6 April 2025" in firefox.text(), seconds=60)
    assert firefox.run("return CSS.highlights.get('plainly-changed').size") >= 1
    assert firefox.run("return parseFloat(getComputedStyle(document.querySelector('p')).fontSize)") > 18
    firefox.press("H")
    firefox.until(lambda: ORIGINAL in firefox.run(CARD))
    firefox.press("S")
    firefox.until(lambda: firefox.run(HTML) == before)


def test_frames_shadow_roots_and_a_reply_slower_than_the_idle_limit(firefox, mock):
    firefox.set(server=mock.url)
    mock.files["/frame"] = "<p>We commence in a frame.</p>"
    mock.files["/page"] = """<div><template shadowrootmode=open><p>We commence in a shadow.</p></template></div>
        <iframe src="/frame"></iframe>"""
    texts = "return document.querySelector('div').shadowRoot.textContent + frames[0].document.body.textContent"
    firefox.open(mock.url + "/page")
    mock.answering.clear()
    firefox.press("S")
    firefox.until(mock.sent)
    time.sleep(5)
    mock.answering.set()
    firefox.until(lambda: firefox.run(texts) == "We start in a shadow.We start in a frame.")


def test_lists_hang_and_copy_notes_show_and_all_of_it_goes(firefox, mock):
    firefox.set(server=mock.url, size=False)
    mock.files["/page"] = f"<!doctype html><body>{LISTED}<p>You must not have arrears. Pay £40 now.</p>"
    firefox.open(mock.url + "/page")
    before = firefox.run(HTML)
    firefox.press("S")
    firefox.until(lambda: firefox.run("return document.querySelector('plainly-notes')?.offsetHeight"))

    def evaluate(function):
        return firefox.run(f"return ({function})(document.querySelector('p'))")

    assert evaluate(ITEM_EDGES) == {"plain": [0], "items": [24]}
    assert copied(evaluate) == LISTED_TEXT
    firefox.press("S")
    firefox.until(lambda: firefox.run(HTML) == before)


def test_the_selection_and_always_on_this_site(firefox, mock):
    firefox.set(server=mock.url)
    mock.files["/page"] = PAGE + "<p id=last>We commence later.</p>"
    firefox.open(mock.url + "/page")
    firefox.run("getSelection().selectAllChildren(document.getElementById('last'))")
    firefox.press("E")
    firefox.until(lambda: "We start later." in firefox.text())
    assert ORIGINAL in firefox.text()
    firefox.set(sites=[mock.url])
    firefox.driver.switch_to_window(firefox.welcome)
    firefox.until(lambda: firefox.run("return (await browser.scripting.getRegisteredContentScripts()).length"))
    firefox.open(mock.url + "/page")
    firefox.until(lambda: "before 6 April" in firefox.text() and "We start later." in firefox.text())


def test_the_real_prompt_decides_always_on_this_site(firefox, mock):
    firefox.set(server=mock.url, sites=[])
    mock.files["/page"] = PAGE
    site, sites = f"http://forms.test:{mock.server_port}", "return (await browser.storage.local.get('sites')).sites"
    firefox.open(site + "/page")
    firefox.click_in_popup("#always")
    firefox.answer_prompt(allow=False)
    assert (firefox.run_in_extension(sites), mock.sent()) == ([], [])
    firefox.click_in_popup("#always")
    firefox.answer_prompt(allow=True)
    firefox.until(lambda: "before 6 April" in firefox.text())
    assert firefox.run_in_extension(sites) == [site]


def test_an_open_pdf_needs_its_own_site_for_a_moment(firefox, server, mock):
    firefox.set(server=server, sites=[])
    refused = {"tabId": 1, "origins": [f"http://council.test:{mock.server_port}"], "always": True}
    firefox.run_in_extension("await browser.storage.session.set({wish: arguments[0]})", refused)
    firefox.open(serve_pdf(mock, "/letter.pdf", (LETTERS / "chromium.pdf").read_bytes()))
    tabs = set(firefox.driver.window_handles)
    firefox.press("S")
    firefox.until(lambda: set(firefox.driver.window_handles) - tabs)
    firefox.driver.switch_to_window((set(firefox.driver.window_handles) - tabs).pop())
    firefox.until(lambda: firefox.driver.get_url().startswith(URL) and "needs your permission" in firefox.text())
    firefox.driver.find_element("id", "allow").click()
    firefox.answer_prompt(allow=True)
    firefox.until(lambda: firefox.run("return CSS.highlights.get('plainly-changed')?.size"), seconds=60)
    assert "£1,240.50" in firefox.text()
    firefox.until(lambda: "council.test" not in str(firefox.run("return browser.permissions.getAll()")))
    firefox.driver.close()
    assert "healthInfo" in firefox.run_in_extension("return browser.permissions.getAll()")["data_collection"]


def test_an_update_asks_for_a_reload_and_never_sends_our_output(firefox, mock):
    firefox.set(server=mock.url, sites=[])
    mock.files["/page"] = PAGE
    firefox.open(mock.url + "/page")
    firefox.press("S")
    firefox.until(lambda: "before 6 April" in firefox.text())
    firefox.install()
    firefox.press("S")
    firefox.until(lambda: "Reload this page" in firefox.button_tip())
    # The welcome tab may send its own sample at any time.
    assert [text for text in mock.sent() if not text.startswith("Tenants who cannot")] == [ORIGINAL]
