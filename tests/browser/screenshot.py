"""Photographs saved pages with the real extension and model. Run by `npm run screenshot`."""

import base64
import io
from pathlib import Path

import click
from PIL import Image
from playwright.sync_api import sync_playwright

from support.browser import ROOT
from support.extension import installed
from support.mock_server import mock_server
from support.saved_pages import TO_PROSE, serve_page
from support.server import running_server

SIZE = {"width": 680, "height": 600}
SHEET = """<body style="margin:0;padding:16px;width:max-content;display:grid;grid:none/auto auto;gap:16px;
    background:#e9ecef; font:bold 22px 'Liberation Sans',Arial,sans-serif">{}</body>"""
SIDE = """<div>{}<img src="data:image/png;base64,{}" width="{}"
    style="display:block;margin-top:8px;border:1px solid #889"></div>"""
TO_WORDS = """words => [...document.querySelectorAll("h1, h2, h3, h4, p, li")]
    .find(block => block.innerText.startsWith(words) && !block.querySelector("a[href^='#']"))
    .scrollIntoView({behavior: "instant"})"""


@click.command()
@click.argument("pages", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--profile", default="l2-a2", show_default=True)
@click.option("--start", help="The first words of the block to start at. Left out, it is the first long paragraph.")
@click.option("--output", type=click.Path(dir_okay=False), default=ROOT / "docs/images/before-after.png")
def main(pages, profile, start, output):
    """Photograph each saved page before and after Plainly, side by side, one page to a row."""
    with (
        running_server() as server,
        mock_server() as site,
        sync_playwright() as tool,
        installed(tool, viewport=SIZE, device_scale_factor=1.5) as extension,
    ):
        extension.close_welcome()
        extension.reset(server=server, profile=profile)
        sides = []
        for path in pages:
            with extension.open(serve_page(site, path)) as page:
                page.evaluate(TO_WORDS if start else TO_PROSE, start)
                page.evaluate("scrollBy({top: -16, behavior: 'instant'})")
                sides.append(side("Before", page))
                extension.simplify(page, seconds=300)
                sides.append(side("After", page))
        page = extension.context.new_page()
        page.set_content(SHEET.format("".join(sides)))
        page.set_viewport_size({"width": 2 * SIZE["width"] + 100, "height": SIZE["height"] + 100})
        sheet = Image.open(io.BytesIO(page.locator("body").screenshot())).convert("RGB")
        sheet.quantize(method=Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(output, optimize=True)


def side(name, page):
    return SIDE.format(name, base64.b64encode(page.screenshot()).decode(), SIZE["width"])


if __name__ == "__main__":
    main()
