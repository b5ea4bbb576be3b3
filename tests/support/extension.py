"""The real extension in Chromium, driven as a reader drives it."""

import time
from contextlib import contextmanager

from support.browser import ROOT, launch_chromium

EXTENSION = ROOT / "extension"
LETTERS = ROOT / "tests" / "letters" / "files"
REAL_POPUP = "chrome.extension.getViews({type: 'popup'})[0]"
MARKED = """type => [...(CSS.highlights.get("plainly-" + type) ?? [])]
    .map(range => range.startContainer.data.slice(range.startOffset, range.endOffset))"""
WORD_CENTRE = """(element, word) => {
    const walker = element.ownerDocument.createTreeWalker(element, NodeFilter.SHOW_TEXT);
    while (walker.nextNode() && !walker.currentNode.data.includes(word));
    const range = new Range(), start = walker.currentNode.data.indexOf(word);
    range.setStart(walker.currentNode, start);
    range.setEnd(walker.currentNode, start + word.length);
    const box = range.getClientRects()[0], outer = element.getBoundingClientRect();
    return {x: box.x + box.width / 2 - outer.x, y: box.y + box.height / 2 - outer.y};
}"""


class Extension:
    def __init__(self, context):
        self.context = context
        worker = context.service_workers[0] if context.service_workers else context.wait_for_event("serviceworker")
        self.url = worker.url.removesuffix("background.js")
        self.id = self.url.split("/")[2]
        self.open_control()

    def open_control(self):
        """A page of the extension's own to call its APIs from, which outlives the worker."""
        self.control = self.context.new_page()
        self.control.goto(self.url + "screens/screens.css")

    def close_welcome(self):
        until(self.control, lambda: any("welcome" in page.url for page in self.context.pages))
        self.close_tabs()

    def close_tabs(self):
        for page in self.context.pages:
            if page != self.control:
                page.close()

    def set(self, **settings):
        self.control.evaluate("settings => chrome.storage.local.set(settings)", settings)

    def reset(self, **settings):
        self.control.evaluate("chrome.storage.local.clear()")
        self.set(format=1, **settings)

    def settings(self):
        return self.control.evaluate("import('/lib/settings.js').then(module => module.loadSettings())")

    def profile(self):
        """What the server is sent."""
        script = "settings => import('/lib/reader.js').then(module => module.profileOf(settings))"
        return self.control.evaluate(script, self.settings())

    def open(self, url):
        page = self.context.new_page()
        page.goto(url)
        return page

    def screen(self, name):
        return self.open(f"{self.url}screens/{name}.html")

    def popup(self, page):
        """Playwright cannot see into the real popup, so this is the same document in a tab behind `page`."""
        page.bring_to_front()
        with self.context.expect_page() as opened:
            self.control.evaluate("chrome.tabs.create({url: '/screens/popup.html', active: false})")
        opened.value.wait_for_selector("#where:not(:empty)")
        return opened.value

    def press_toolbar_button(self, page):
        devtools = self.context.browser.new_browser_cdp_session()
        tabs = devtools.send("Target.getTargets", {"filter": [{"type": "tab"}]})["targetInfos"]
        tab = next(tab["targetId"] for tab in tabs if tab["url"] == page.url)
        devtools.send("Extensions.triggerAction", {"id": self.id, "targetId": tab})

    def click_in_real_popup(self, page, selector):
        page.bring_to_front()
        self.press_toolbar_button(page)
        find = f"{REAL_POPUP}?.document.querySelector"
        until(self.control, lambda: self.control.evaluate(f"{find}('#where')?.textContent"))
        assert self.control.evaluate(f"{find}('{selector}').checkVisibility()")
        self.control.evaluate(f"{find}('{selector}').click()")

    def choose_from_menu(self, page, **choice):
        """The context menu cannot be opened in a headless browser, so this sends its event."""
        page.bring_to_front()
        script = """async choice => {
            await chrome.contextMenus.update(choice.menuItemId, {});
            const [tab] = await chrome.tabs.query({active: true});
            chrome.contextMenus.onClicked.dispatch({frameId: 0, ...choice}, tab);
        }"""
        self.context.service_workers[0].evaluate(script, choice)

    def act(self, page, action):
        """What the popup's buttons, the context menu and the shortcuts all call."""
        page.bring_to_front()
        script = """async action => {
            const [{id}] = await chrome.tabs.query({active: true, currentWindow: true});
            return (await import("/lib/tabs.js")).act(id, action);
        }"""
        return self.control.evaluate(script, action)

    def wait(self, page, state="done", seconds=30):
        status = {}

        def reached():
            status.update(self.act(page, "status"))
            assert state == "failed" or status["state"] != "failed", status["message"]
            return status["state"] == state

        until(page, reached, seconds)
        return status

    def simplify(self, page, seconds=30):
        self.act(page, "simplify")
        return self.wait(page, seconds=seconds)


@contextmanager
def installed(playwright, folder=EXTENSION, **options):
    with launch_chromium(playwright, extension=folder, **options) as context:
        yield Extension(context)


def until(page, condition, seconds=15):
    deadline = time.monotonic() + seconds
    pause = 20
    while not condition():
        assert time.monotonic() < deadline, "it never happened"
        page.wait_for_timeout(pause)
        pause = min(pause * 1.3, 500)


def serve_pdf(mock, path, content):
    """Its address, on a site that does not share its files with other origins."""
    mock.files[path] = (content, {"Content-Type": "application/pdf", "Access-Control-Allow-Origin": "null"})
    return f"http://council.test:{mock.server_port}{path}"


def marked(page, kind="changed"):
    return page.evaluate(MARKED, kind)


def click_word(element, word):
    element.click(position=element.evaluate(WORD_CENTRE, word))


def press(where, name):
    where.get_by_role("button", name=name, exact=True).click()


def label(page):
    return page.get_by_role("region", name="Plainly")


def card(page):
    return page.locator("plainly-card").get_by_role("dialog")


def html(page):
    return page.evaluate("document.documentElement.outerHTML")
