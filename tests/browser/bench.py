"""How long a reader waits, in Chromium, with the real extension and a fresh server. Run by `npm run bench`."""

import json
import statistics
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from support.extension import installed
from support.mock_server import mock_server
from support.saved_pages import TO_PROSE, serve_saved
from support.server import running_server

WATCH = """() => {
    window.seen = {first: null, screen: null};
    new MutationObserver(records => {
        const now = Date.now();
        seen.first ??= now;
        const boxes = records.map(({target}) => (target.data ? target.parentElement : target).getBoundingClientRect());
        if (boxes.some(box => box.bottom > 0 && box.top < innerHeight)) seen.screen = now;
    }).observe(document.body, {subtree: true, characterData: true, childList: true});
}"""
PRESS = """async () => {
    const [[{id}], {act}] = await Promise.all([chrome.tabs.query({active: true}), import("/lib/tabs.js")]);
    const done = new Promise(resolve => chrome.runtime.onMessage.addListener(({status}) => {
        if (/done|failed|refused/.test(status?.state)) resolve(status);
    }));
    const pressed = Date.now();
    await act(id, "simplify");
    return {pressed, ...await done};
}"""
# What the popup does while the reader finds its button.
OPEN_POPUP = """async () => {
    const [[{id}], {prepare}] = await Promise.all([chrome.tabs.query({active: true}), import("/lib/tabs.js")]);
    await prepare(id);
}"""
AIDS = {"size": True, "spacing": True, "lineLength": True, "background": True}


def open_at_prose(extension, url):
    page = extension.open(url)
    page.evaluate(TO_PROSE)
    page.evaluate(WATCH)
    page.wait_for_timeout(200)
    return page


def press(extension, page):
    """Milliseconds from the button to the first change, and to the last change on screen."""
    status = extension.control.evaluate(PRESS)
    if status["state"] == "failed":
        raise click.ClickException(status["message"])
    return {name: at and at - status["pressed"] for name, at in page.evaluate("seen").items()}


def time_page(extension, url):
    times = {}
    for visit in ("cold", "cached"):
        page = open_at_prose(extension, url)
        times |= {f"{visit}_{name}": value for name, value in press(extension, page).items()}
        if visit == "cached":
            extension.act(page, "restore")
            page.evaluate("seen.first = seen.screen = null")
            times["again_screen"] = press(extension, page)["screen"]
        page.close()
    with open_at_prose(extension, url) as page:
        extension.control.evaluate(OPEN_POPUP)
        times["prepared_screen"] = press(extension, page)["screen"]
    return times


def longest_task(extension, url):
    """The longest main-thread task, layout included, while a whole page is simplified with aids and restored."""
    extension.set(wholePage=True, **AIDS)
    page = open_at_prose(extension, url)
    devtools, events, ended = extension.context.new_cdp_session(page), [], []
    devtools.on("Tracing.dataCollected", lambda data: events.extend(data["value"]))
    devtools.on("Tracing.tracingComplete", lambda _: ended.append(True))
    devtools.send("Tracing.start", {"categories": "devtools.timeline,disabled-by-default-devtools.timeline"})
    page.evaluate("console.timeStamp('plainly')")
    press(extension, page)
    extension.act(page, "restore")
    page.wait_for_timeout(300)
    devtools.send("Tracing.end")
    while not ended:
        page.wait_for_timeout(50)
    thread = next((event["pid"], event["tid"]) for event in events if event["name"] == "TimeStamp")
    tasks = [event for event in events if event["name"] == "RunTask" and (event["pid"], event["tid"]) == thread]
    return {
        "longest_task_ms": round(max(task.get("dur", 0) for task in tasks) / 1000),
        "longest_task_cpu_ms": round(max(task.get("tdur", 0) for task in tasks) / 1000),
    }


def median(pages, name):
    """A page with no change counts as slower than any other."""
    return statistics.median(times[name] or float("inf") for times in pages.values())


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--profile", default="plain", show_default=True)
def main(folder, profile):
    """Time the extension on each .html file in FOLDER. The medians, in milliseconds, are printed as JSON."""
    if not any(folder.glob("*.html")):
        raise click.UsageError(f"There is no .html file in {folder}.")
    with running_server() as server, mock_server() as site, sync_playwright() as tool, installed(tool) as extension:
        extension.close_welcome()
        extension.reset(server=server, profile=profile)
        urls, pages, lengths = serve_saved(site, folder), {}, {}
        for name, url in urls.items():
            pages[name] = time_page(extension, url)
            with extension.open(url) as page:
                lengths[name] = len(page.inner_text("body"))
            click.echo(f"{name}: {pages[name]}", err=True)
        longest = max(lengths, key=lengths.get)
        figures = {
            "pages": len(pages),
            "first_change_ms": median(pages, "cold_first"),
            "first_screen_ms": median(pages, "cold_screen"),
            "cached_on_server_ms": median(pages, "cached_screen"),
            "cached_on_server_from_popup_ms": median(pages, "prepared_screen"),
            "cached_in_tab_ms": median(pages, "again_screen"),
            "longest_page": longest,
        }
        click.echo(json.dumps(figures | longest_task(extension, urls[longest]), indent=2))


if __name__ == "__main__":
    main()
