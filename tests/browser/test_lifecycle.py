"""Installing, restarting, updating and packaging, and a worker that the browser stops."""

import json
import subprocess
import time
import zipfile
from contextlib import contextmanager

from playwright.sync_api import expect

from support.browser import ROOT, chromium_flags, chromium_path, npm_file
from support.extension import EXTENSION, Extension, html, installed, label, until

ORIGINAL = "You can obtain assistance here."
PAGE = f'<!doctype html><html lang="en"><title>Test</title><p id=prose>{ORIGINAL}</p>'


def test_installing_asks_for_no_site_and_settings_survive_a_restart(playwright, tmp_path):
    with installed(playwright, profile=tmp_path) as extension:
        extension.close_welcome()
        granted = extension.control.evaluate("chrome.permissions.getAll()")
        assert sorted(granted["origins"]) == ["http://127.0.0.1/*", "http://localhost/*"]
        extension.set(profile="deaf")
    with installed(playwright, profile=tmp_path) as extension:
        assert extension.settings()["profile"] == "deaf"
        assert extension.control.evaluate("chrome.storage.local.get('format')") == {"format": 1}
        assert not any("welcome" in page.url for page in extension.context.pages)


def test_a_site_is_out_of_reach_until_the_toolbar_button_is_pressed(extension, mock):
    mock.files["/page"] = PAGE
    page = extension.open(f"http://council.test:{mock.server_port}/page")
    assert extension.act(page, "simplify")["state"] == "refused"
    extension.press_toolbar_button(page)
    popup = "chrome.extension.getViews({type: 'popup'})[0]?.document"
    until(page, lambda: extension.control.evaluate(f"{popup}.querySelector('#where')?.textContent"))
    extension.control.evaluate(f"{popup}.querySelector('#simplify').click()")
    expect(page.locator("#prose")).to_have_text("You can get help here.")


def test_the_context_menu_simplifies_the_selection(extension, mock):
    mock.files["/page"] = PAGE + "<p>We commence later.</p>"
    page = extension.open(mock.url + "/page")
    page.locator("#prose").select_text()
    extension.context.service_workers[0].evaluate("""async () => {
        await chrome.contextMenus.update("selection", {});
        const [tab] = await chrome.tabs.query({active: true});
        chrome.contextMenus.onClicked.dispatch({menuItemId: "selection", frameId: 0}, tab);
    }""")
    expect(page.locator("body > p")).to_have_text(["You can get help here.", "We commence later."])


def test_restoring_and_simplifying_work_after_the_worker_has_stopped(extension, mock):
    mock.files["/page"] = PAGE
    page = extension.open(mock.url + "/page")
    before = html(page)
    extension.simplify(page)
    devtools = extension.context.new_cdp_session(extension.control)
    devtools.send("ServiceWorker.enable")
    devtools.send("ServiceWorker.stopAllWorkers")
    page.evaluate("document.body.insertAdjacentHTML('beforeend', '<p id=late>We commence later.</p>')")
    expect(page.locator("#late")).to_have_text("We start later.")
    page.evaluate("late.remove()")
    devtools.send("ServiceWorker.stopAllWorkers")
    extension.act(page, "restore")
    assert html(page) == before


def test_work_goes_on_after_back_from_the_back_forward_cache(playwright, mock):
    mock.files |= {"/page": (PAGE, {"Cache-Control": "max-age=60"}), "/next": "<p>Next</p>"}
    mock.answering.clear()
    with installed(playwright, ignore_default_args=["--disable-back-forward-cache"]) as extension:
        extension.close_welcome()
        extension.set(server=mock.url)
        page = extension.open(mock.url + "/page")
        extension.act(page, "simplify")
        until(page, mock.sent)
        page.goto(mock.url + "/next")
        until(page, lambda: mock.requests[0].abandoned)
        mock.answering.set()
        page.evaluate("history.back()")
        # A page that was loaded afresh would be off.
        assert extension.wait(page)["changed"] == 1
        assert mock.sent() == [ORIGINAL, ORIGINAL]


@contextmanager
def detachable_chromium(playwright, profile):
    """Gives a function that attaches to the browser. While a debugger is attached, the worker is never stopped."""
    flags = ["--no-sandbox", "--no-first-run", "--remote-debugging-port=0", f"--user-data-dir={profile}"]
    command = [chromium_path(), *chromium_flags(EXTENSION), *flags, "about:blank"]
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        port = profile / "DevToolsActivePort"
        while process.poll() is None and not (port.exists() and port.read_text()):
            time.sleep(0.1)
        yield lambda: playwright.chromium.connect_over_cdp(f"http://127.0.0.1:{port.read_text().split()[0]}")
    finally:
        process.terminate()
        process.wait()


def test_a_reply_after_35_seconds_is_used(playwright, mock, tmp_path):
    mock.files["/page"] = PAGE
    mock.answering.clear()
    with detachable_chromium(playwright, tmp_path) as attach:
        browser = attach()
        extension = Extension(browser.contexts[0])
        until(extension.control, lambda: any("welcome" in page.url for page in extension.context.pages))
        extension.set(server=mock.url)
        page = extension.open(mock.url + "/page")
        extension.act(page, "simplify")
        until(page, mock.sent)
        for own in [tab for tab in extension.context.pages if tab.url.startswith(extension.url)]:
            own.close()
        browser.close()
        time.sleep(35)
        mock.answering.set()
        page = next(tab for tab in attach().contexts[0].pages if tab.url.endswith("/page"))
        expect(page.locator("#prose")).to_have_text("You can get help here.")
        assert mock.sent() == [ORIGINAL]


def test_an_update_asks_for_a_reload_and_then_recovers(playwright, mock):
    mock.files["/page"] = PAGE
    with installed(playwright) as extension:
        extension.close_welcome()
        extension.set(server=mock.url)
        page = extension.open(mock.url + "/page")
        extension.simplify(page)
        manager = extension.open("chrome://extensions")
        manager.evaluate("chrome.developerPrivate.updateProfileConfiguration({inDeveloperMode: true})")
        with extension.context.expect_event("serviceworker"):
            manager.evaluate("id => chrome.developerPrivate.reload(id)", extension.id)
        page.evaluate("document.body.insertAdjacentHTML('beforeend', '<p id=late>We commence later.</p>')")
        expect(label(page)).to_contain_text("Reload this page")

        extension.open_control()
        extension.simplify(page)
        expect(page.locator("body > p")).to_have_text(["You can get help here.", "We start later."])
        extension.act(page, "restore")
        expect(page.locator("body > p")).to_have_text([ORIGINAL, "We commence later."])


def test_each_store_gets_its_own_archive(tmp_path):
    npm_file("web-ext/package.json")
    subprocess.run(["node", "scripts/package-extension.js", tmp_path], cwd=ROOT, check=True, capture_output=True)
    files = {path.relative_to(EXTENSION).as_posix() for path in EXTENSION.rglob("*") if path.is_file()}
    for browser, background in [("chromium", "service_worker"), ("firefox", "scripts")]:
        with zipfile.ZipFile(next(tmp_path.glob(f"*-{browser}.zip"))) as archive:
            assert set(json.loads(archive.read("manifest.json"))["background"]) == {background, "type"}
            assert files <= set(archive.namelist())
