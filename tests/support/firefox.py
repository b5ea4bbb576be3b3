"""The real extension in Firefox, through Marionette."""

import json
import socket
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from marionette_driver.addons import Addons
from marionette_driver.marionette import Marionette

from support.browser import DEFAULT_PORT, find_program
from support.extension import EXTENSION

ADDON_ID = json.loads((EXTENSION / "manifest.json").read_text())["browser_specific_settings"]["gecko"]["id"]
UUID = "0b0c8a53-6c53-4f0e-8d55-3f6f3f0f7a11"
URL = f"moz-extension://{UUID}/"
ACTION = f"""
    const {{ExtensionParent}} = ChromeUtils.importESModule("resource://gre/modules/ExtensionParent.sys.mjs");
    const {{extension}} = WebExtensionPolicy.getByID("{ADDON_ID}");
    const action = ExtensionParent.apiManager.global.browserActionFor(extension);"""


def _preferences(port, dead_end):
    return {
        "marionette.port": port,
        "extensions.webextensions.uuids": json.dumps({ADDON_ID: UUID}),
        # Everything but loopback goes to a proxy that never listens.
        "network.proxy.type": 1,
        "network.proxy.failover_direct": False,
        "network.proxy.allow_bypass": False,
        "network.dns.forceResolve": "127.0.0.1",
        "network.proxy.no_proxies_on": ".test",
        "network.trr.mode": 5,
        "network.security.ports.banned": str(DEFAULT_PORT),
        **{f"network.proxy.{kind}": "127.0.0.1" for kind in ("http", "ssl")},
        **{f"network.proxy.{kind}_port": dead_end for kind in ("http", "ssl")},
        # Stop the background script after 4 s instead of 30 s.
        "extensions.background.idle.timeout": 4000,
    }


@contextmanager
def firefox_with_extension():
    program = find_program("FIREFOX", "firefox", "firefox-esr")
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile, socket.socket() as dead_end:
        dead_end.bind(("127.0.0.1", 0))
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            port = probe.getsockname()[1]
        preferences = _preferences(port, dead_end.getsockname()[1]).items()
        lines = [f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in preferences]
        (Path(profile) / "user.js").write_text("\n".join(lines))
        command = [program, "--headless", "--marionette", "--remote-allow-system-access", "--profile", profile]
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        try:
            driver = Marionette(port=port)
            driver.raise_for_port(timeout=120)
            driver.start_session()
            yield Firefox(driver)
        finally:
            process.terminate()
            process.wait()


class Firefox:
    def __init__(self, driver):
        self.driver = driver
        self.tab = driver.current_window_handle
        driver.set_window_rect(width=1280, height=900)
        self.install()
        self.until(lambda: len(driver.window_handles) > 1)
        self.welcome = driver.window_handles[-1]

    def install(self):
        Addons(self.driver).install(str(EXTENSION), temp=True)

    def run(self, body, *arguments, sandbox=None):
        """Run the body of an async function in the current tab."""
        script = f"return (async () => {{ {body} }})()"
        return self.driver.execute_script(script, script_args=arguments, sandbox=sandbox)

    def run_in_extension(self, body, *arguments):
        self.driver.switch_to_window(self.welcome)
        value = self.run(body, *arguments)
        self.driver.switch_to_window(self.tab)
        return value

    def run_in_browser(self, body, *arguments):
        """In the browser's own window, where `action` is the toolbar button."""
        with self.driver.using_context("chrome"):
            return self.run(ACTION + body, *arguments, sandbox="default")

    def set(self, **settings):
        self.run_in_extension("await browser.storage.local.set(arguments[0])", settings)

    def open(self, url):
        self.driver.switch_to_window(self.tab)
        self.driver.navigate(url)

    def press(self, key):
        """Press one of the extension's shortcuts, Alt+Shift+key, in the browser's own window."""
        script = """
            const keys = [...document.querySelectorAll("keyset[id^=ext-keyset] key")];
            keys.find(key => key.getAttribute("key") === arguments[0]).doCommand();"""
        self.run_in_browser(script, key)

    def button_tip(self):
        return self.run_in_browser("return action.action.getProperty(gBrowser.selectedTab, 'title')")

    def click_in_popup(self, selector):
        """In the real popup, which Marionette cannot switch to."""
        # The popup may be replaced while it loads, or closed by the click, before it has answered.
        reach = """
            const page = document.querySelector(".webextension-popup-browser")?.browsingContext?.currentWindowGlobal;
            const how = {sandboxName: "system", newSandbox: true, timeout: 5000};
            return page?.getActor("MarionetteCommands").executeScript(arguments[0], [arguments[1]], how)
                .catch(() => false);"""
        click = """
            const input = window.windowUtils.setHandlingUserInput(true);
            document.querySelector(arguments[0]).click();
            input.destruct();"""
        self.run_in_browser("await action.triggerAction(window)")
        self.until(lambda: self.run_in_browser(reach, "return document.querySelector('#where')?.textContent", ""))
        self.run_in_browser(reach, click, selector)

    def answer_prompt(self, *, allow):
        """Press Allow or Deny on the browser's own prompt. The popup closes first, as it does for a reader."""
        script = """
            const {panel} = PopupNotifications;
            if (panel.state !== "open") return false;
            document.querySelector(".webextension-popup-browser")?.closest("panel")?.hidePopup();
            panel.firstElementChild[arguments[0]].click();
            return panel.state !== "open";"""
        self.until(lambda: self.run_in_browser(script, "button" if allow else "secondaryButton"))

    def text(self):
        return self.run("return document.body.innerText")

    @staticmethod
    def until(condition, seconds=30):
        deadline = time.monotonic() + seconds
        while not condition():
            assert time.monotonic() < deadline, "it never happened"
            time.sleep(0.1)
