"""How long a reader waits, in Chromium, with the extension or a site's script. Run by `npm run bench`."""

import json
import statistics
import tempfile
from pathlib import Path

import click
from playwright.sync_api import sync_playwright

from plainly.formats.opening import read_document
from support.browser import launch_chromium
from support.extension import installed, until
from support.mock_server import mock_server
from support.saved_pages import TO_PROSE, serve_page
from support.server import running_server
from support.sites import configured, new_owner

WATCH = """() => {
    window.seen = {first: null, screen: null, twice: 0};
    const changed = new WeakSet();
    new MutationObserver(records => {
        const now = Date.now();
        seen.first ??= now;
        const onScreen = [...new Set(records.map(({target}) => target))].filter(node => {
            const box = (node instanceof Text ? node.parentElement : node)?.getBoundingClientRect();
            return box?.bottom > 0 && box.top < innerHeight;
        });
        if (onScreen.length) seen.screen = now;
        for (const text of onScreen.filter(node => node instanceof Text)) {
            seen.twice += changed.has(text);
            changed.add(text);
        }
    }).observe(document.body, {subtree: true, characterData: true, childList: true});
}"""
# Gives the place of a hard word on screen. `cardTimes` gets the times from a click to its card's first and last row.
WATCH_CARD = """() => {
    window.cardTimes = new Promise(resolve => addEventListener("pointerup", ({timeStamp}) => {
        let shown = "", times = {card: null, whole_card: null};
        const look = () => {
            const since = Math.round(performance.now() - timeStamp);
            const rows = document.querySelector("plainly-card")?.shadowRoot.querySelector("dl").textContent ?? "";
            if (rows !== shown) [shown, times] = [rows, {card: times.card ?? since, whole_card: since}];
            if (since > 600) resolve(times);
            else requestAnimationFrame(look);
        };
        requestAnimationFrame(look);
    }, {capture: true, once: true}));
    for (const {startContainer: text, startOffset} of CSS.highlights.get("plainly-hard") ?? []) {
        const range = new Range();
        range.setStart(text, startOffset);
        range.setEnd(text, Math.min(startOffset + 1, text.length));
        const box = range.getBoundingClientRect(), at = [box.x + box.width / 2, box.y + box.height / 2];
        const under = document.elementFromPoint(...at);
        if (under === text.parentElement && !under.closest("a, button")) return at;
    }
}"""
PRESS_CONTROL = """() => {
    const pressed = Date.now();
    document.querySelector("plainly-control").shadowRoot.querySelector("button.main").click();
    return pressed;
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
AIDS = {"size": True, "spacing": True, "lineLength": True, "background": True}


def watch_prose(page):
    page.evaluate(TO_PROSE)
    page.evaluate(WATCH)
    page.wait_for_timeout(200)
    return page


def press(extension, page):
    """Milliseconds from the button to the first change, and to the last change on screen."""
    status = extension.control.evaluate(PRESS)
    if status["state"] == "failed":
        raise click.ClickException(status["message"])
    return seen_since(page, status["pressed"])


def seen_since(page, pressed):
    seen = page.evaluate("seen")
    return seen | {name: seen[name] - pressed for name in ("first", "screen") if seen[name]}


def first_visit(extension, url, *, quick):
    with watch_prose(extension.open(url)) as page:
        times = press(extension, page)
        if not quick and (at := page.evaluate(WATCH_CARD)):
            page.mouse.click(*at)
            times |= page.evaluate("cardTimes")
    return times


def later_visits(extension, url):
    with watch_prose(extension.open(url)) as page:
        times = {"cached": press(extension, page)["screen"]}
        extension.act(page, "restore")
        page.evaluate("seen.first = seen.screen = null")
        times["again"] = press(extension, page)["screen"]
    return times


def with_the_site_script(tool, paths, profile):
    """On a server of its own, so that nothing is cached."""
    with (
        tempfile.TemporaryDirectory() as data,
        configured(env := {"PLAINLY_DATA_DIR": data}),
        running_server(env) as server,
        mock_server() as site,
        launch_chromium(tool) as browser,
    ):
        owner, pages = new_owner(site.url, reader_requests_per_minute=1200), {}
        tag = f'<script src="{server}/embed.js" data-site="{owner.id}" data-profiles="{profile}" defer></script>'
        for path in paths:
            url = serve_page(site, path)
            html, headers = site.files[route := url.removeprefix(site.url)]
            policy = {name: f"{value}; script-src {server}; connect-src {server}" for name, value in headers.items()}
            site.files[route] = (html.replace("</head>", f"{tag}</head>", 1), policy)
            with browser.new_page() as page:
                page.goto(url)
                page.wait_for_selector("plainly-control", state="attached")
                pages[path] = press_control(watch_prose(page))
            click.echo(f"{path.name}, site script: {pages[path]}", err=True)
    return pages


def press_control(page):
    """The script sends one request after another for as long as it has text to do."""
    sent, ended, counted = [], [], 0
    page.on("request", lambda request: request.url.endswith("/v1/simplify") and sent.append(request))
    for event in ("requestfinished", "requestfailed"):
        page.on(event, lambda request: request in sent and ended.append(request))
    pressed = page.evaluate(PRESS_CONTROL)
    until(page, lambda: sent)
    while len(sent) > counted:
        counted = len(ended)
        page.wait_for_timeout(200)
    return seen_since(page, pressed)


def longest_task(extension, url):
    """The longest main-thread task, layout included, while a whole page is simplified with aids and restored."""
    extension.set(wholePage=True, **AIDS)
    page = watch_prose(extension.open(url))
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


def first_screens(pages):
    return {
        "pages": len(pages),
        "first_change_ms": median(pages, "first"),
        "first_screen_ms": median(pages, "screen"),
        "texts_changed_twice": sum(times["twice"] for times in pages.values()),
    }


def with_the_extension(tool, paths, profile, *, quick):
    with running_server() as server, mock_server() as site, installed(tool) as extension:
        extension.close_welcome()
        extension.reset(server=server, profile=profile)
        urls, pages = {path: serve_page(site, path) for path in paths}, {}
        for path, url in urls.items():
            pages[path] = first_visit(extension, url, quick=quick) | ({} if quick else later_visits(extension, url))
            click.echo(f"{path.name}: {pages[path]}", err=True)
        if quick:
            return first_screens(pages)
        cards = {path: times for path, times in pages.items() if "card" in times}
        longest = max(paths, key=lambda path: sum(len(block.text) for block in read_document(path).blocks))
        return first_screens(pages) | {
            "cached_on_server_ms": median(pages, "cached"),
            "cached_in_tab_ms": median(pages, "again"),
            "cards": len(cards),
            **{f"{name}_ms": median(cards, name) for name in ("card", "whole_card") if cards},
            "longest_page": longest.name,
            **longest_task(extension, urls[longest]),
        }


@click.command()
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--profile", default="plain", show_default=True)
@click.option("--only", type=click.Choice(["extension", "site-script"]), help="Default: both.")
@click.option("--quick", is_flag=True, help="Time only the first screen of a first visit.")
@click.option("--every", type=click.IntRange(1), default=1, metavar="N", help="Take only every Nth page.")
def main(folder, profile, only, quick, every):
    """Time each .html file in FOLDER. The medians, in milliseconds, are printed as JSON."""
    if not (paths := sorted(folder.glob("*.html"))[::every]):
        raise click.UsageError(f"There is no .html file in {folder}.")
    figures = {"profile": profile}
    with sync_playwright() as tool:
        if only != "site-script":
            figures["extension"] = with_the_extension(tool, paths, profile, quick=quick)
        if only != "extension":
            figures["site_script"] = first_screens(with_the_site_script(tool, paths, profile))
    click.echo(json.dumps(figures, indent=2))


if __name__ == "__main__":
    main()
