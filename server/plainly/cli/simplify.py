import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from plainly.core.errors import InputError

if TYPE_CHECKING:
    from plainly.core.blocks import Block
    from plainly.core.profiles import Profile
    from plainly.core.tasks import BlockResult, Page


@click.command("simplify")
@click.argument("file", type=click.Path(allow_dash=True))
@click.option(
    "--profile", "-p", default="plain", metavar="NAME|FILE", help="A profile's name, or a .toml or .json file."
)
@click.option("--key-points", is_flag=True, help="Also leave out the sentences that matter least.")
@click.option("--view", "form", flag_value="view", help="Show before and after. The default on a terminal.")
@click.option("--document", "form", flag_value="document", help="Write the new text or HTML. The default in a pipe.")
@click.option("--json", "form", flag_value="json", help="Write what POST /v1/simplify would reply.")
@click.option("--refused", is_flag=True, help="In the view and the JSON, also list the edits that were refused.")
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@click.option("--as", "format", type=click.Choice(["text", "html"]), help="What FILE holds, if its name does not say.")
@click.option("--encoding", metavar="NAME", help="FILE's encoding, such as windows-1252, if it is not UTF-8.")
def command(
    file: str,
    profile: str,
    key_points: bool,
    form: str | None,
    refused: bool,
    output: Path | None,
    format: Literal["text", "html"] | None,
    encoding: str | None,
) -> None:
    """Rewrite a text or HTML file, or standard input (-)."""
    from plainly.core.tasks import Page
    from plainly.formats import files, opening
    from plainly.formats.markup import HtmlDocument

    reader = files.read_profile(profile)
    document = opening.read_document(file, format, encoding)
    if output and not output.parent.is_dir():
        raise InputError(f"Could not write {output}: there is no folder {output.parent}.")
    if not document.blocks:
        click.echo("There is no prose to rewrite here, or the page has opted out.", err=True)
    page, html = Page(), isinstance(document, HtmlDocument)
    results = _simplify(document.blocks, reader, key_points, page)
    rewritten = document.render(results)

    from plainly.cli._view import view
    from plainly.report import printable, report

    on_terminal = output is None and sys.stdout.isatty()
    form = form or ("view" if on_terminal else "document")
    if form == "view":
        data = files.encode(view(results, refused=refused, on_terminal=on_terminal))
    elif form == "json":
        reply = {"html" if html else "text": rewritten} | report(results, refused=refused) | {"page": vars(page)}
        data = files.encode(json.dumps(reply, indent=2) + "\n")
    else:
        data = files.encode(printable(rewritten)) if on_terminal else files.encode(rewritten, html=html)
    if output is None:
        click.echo(data, nl=False)
        return
    try:
        output.write_bytes(data)
    except OSError as error:
        raise InputError(f"Could not write {output}: {error.strerror}.") from None


def _simplify(blocks: "list[Block]", reader: "Profile", key_points: bool, page: "Page") -> "list[BlockResult]":
    from rich.console import Console

    from plainly.api import simplify_blocks

    if not blocks or not sys.stderr.isatty():
        return simplify_blocks(blocks, reader, key_points=key_points, page=page)
    from plainly import pipeline

    pipeline.warm_up()  # a first start draws its own progress bars
    with Console(stderr=True).status(f"Rewriting {sum(len(block.text.split()) for block in blocks):,} words"):
        return simplify_blocks(blocks, reader, key_points=key_points, page=page)
