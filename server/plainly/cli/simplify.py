import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Literal

import click

from plainly.core.errors import InputError

if TYPE_CHECKING:
    from plainly.api import Result
    from plainly.core.tasks import Effort

_MOST_THOROUGH_WORDS = 3000


@click.command("simplify")
@click.argument("file", type=click.Path(allow_dash=True))
@click.option(
    "--profile", "-p", default="plain", metavar="NAME|FILE", help="A profile's name, or a .toml or .json file."
)
@click.option("--first-language", metavar="CODE", help="Also give hard words in this language, such as es or pl.")
@click.option(
    "--effort",
    type=click.Choice(["quick", "thorough"]),
    help=f"Thorough uses the larger model. It is the default for a named file of up to {_MOST_THOROUGH_WORDS:,} words.",
)
@click.option("--key-facts", is_flag=True, help="Start with what you owe or get, by when, and what to do.")
@click.option("--key-points", is_flag=True, help="Also leave out the sentences that matter least.")
@click.option("--view", "form", flag_value="view", help="Show before and after. The default on a terminal.")
@click.option("--document", "form", flag_value="document", help="Write the new text or HTML. The default in a pipe.")
@click.option("--json", "form", flag_value="json", help="Write what POST /v1/simplify would reply.")
@click.option(
    "--handout", "form", flag_value="handout", help="Write a handout to print: HTML, or Word for -o NAME.docx."
)
@click.option("--refused", is_flag=True, help="In the view and the JSON, also list the edits that were refused.")
@click.option("--output", "-o", type=click.Path(dir_okay=False, path_type=Path), help="Write to this file.")
@click.option("--as", "format", type=click.Choice(["text", "html"]), help="What FILE holds, if its name does not say.")
@click.option("--encoding", metavar="NAME", help="FILE's encoding, such as iso-8859-2, if it is read wrongly.")
def command(
    file: str,
    profile: str,
    first_language: str | None,
    effort: "Effort | None",
    key_facts: bool,
    key_points: bool,
    form: str | None,
    refused: bool,
    output: Path | None,
    format: Literal["text", "html"] | None,
    encoding: str | None,
) -> None:
    """Rewrite a PDF, Word, text or HTML file, or standard input (-)."""
    from plainly.core.profiles import load_profile
    from plainly.core.settings import settings
    from plainly.formats import files, opening
    from plainly.formats.markup import HtmlDocument
    from plainly.letters.parts import parts_of

    reader = files.read_profile(profile)
    if first_language:
        reader = load_profile(reader.model_dump() | {"first_language": first_language})
    document = opening.read_document(file, format, encoding)
    on_terminal = output is None and sys.stdout.isatty()
    form = form or ("view" if on_terminal else "document")
    _check_output(output, form, file, on_terminal)
    if form == "handout":
        parts_of(document)
    if form == "document" and key_facts and isinstance(document, HtmlDocument):
        raise InputError("The key facts are not written into a page's HTML. Add --view or --json.")
    if not document.blocks:
        click.echo("There is no prose to rewrite here, or the page has opted out.", err=True)
    elif host := settings().sent_to:
        click.echo(f"The text is sent to {host}.", err=True)

    from plainly.api import simplify_document
    from plainly.report import NOTHING_LEFT_OUT, left_out

    words = sum(len(block.text.split()) for block in document.blocks)
    effort = effort or ("thorough" if file != "-" and words <= _MOST_THOROUGH_WORDS else None)
    with _progress(words) as progress:
        result = simplify_document(document, reader, key_points, key_facts, effort, progress)
    if key_points and not left_out(result.blocks):
        click.echo(NOTHING_LEFT_OUT, err=True)
    if form == "handout":
        data = result.handout("docx" if output and output.suffix.lower() == ".docx" else "html")
    elif form == "json":
        data = _json(result, effort, key_facts=key_facts, key_points=key_points, refused=refused)
    else:
        data = _to_read(result, form, key_facts=key_facts, refused=refused, on_terminal=on_terminal)
    if output is None:
        click.echo(data, nl=False)
        return
    try:
        output.write_bytes(data)
    except OSError as error:
        raise InputError(f"Could not write {output}: {error.strerror}.") from None


def _check_output(output: Path | None, form: str, file: str, on_terminal: bool) -> None:
    if form == "handout" and on_terminal:
        raise InputError("Say where to save the handout: -o handout.html or -o handout.docx.")
    if output is None:
        return
    if not output.parent.is_dir():
        raise InputError(f"Could not write {output}: there is no folder {output.parent}.")
    if output.suffix.lower() == ".pdf":
        raise InputError("Plainly does not write PDFs. Use --handout -o handout.html, and print that to a PDF.")
    if output.suffix.lower() == ".docx" and form != "handout":
        raise InputError("Only the handout is written as a Word file. Add --handout, or use -o NAME.txt.")
    if form == "handout" and output.exists() and file != "-" and output.samefile(file):
        raise InputError(f"The handout would replace {file}. Give it another name.")


@contextmanager
def _progress(words: int) -> Iterator[Callable[[float], None]]:
    if not words or not sys.stderr.isatty():
        yield lambda share: None
        return
    from rich.console import Console

    from plainly import pipeline

    pipeline.warm_up()  # a first start draws its own progress bars
    with Console(stderr=True).status(f"Rewriting {words:,} words") as status:
        yield lambda share: status.update(f"Rewriting {words:,} words: {share:.0%}")


def _json(result: "Result", effort: "Effort | None", *, key_facts: bool, key_points: bool, refused: bool) -> bytes:
    from plainly.formats import files
    from plainly.formats.markup import HtmlDocument
    from plainly.report import report
    from plainly.rewriter.effort import effort_for

    reply = {"html" if isinstance(result.document, HtmlDocument) else "text": result.text}
    facts = result.key_facts if key_facts else None
    reply |= report(result.blocks, result.page, facts, refused=refused, key_points=key_points)
    return files.encode(json.dumps(reply | {"effort": effort_for(effort), "preparing": None}, indent=2) + "\n")


def _to_read(result: "Result", form: str, *, key_facts: bool, refused: bool, on_terminal: bool) -> bytes:
    from plainly.cli._view import view
    from plainly.formats import files
    from plainly.formats.markup import HtmlDocument
    from plainly.letters.facts import as_text
    from plainly.report import printable

    box = printable(f"{as_text(result.key_facts)}\n{'-' * 40}\n\n") if key_facts else ""
    if form == "view":
        return files.encode(box + view(result.blocks, refused=refused, on_terminal=on_terminal))
    if on_terminal:
        return files.encode(box + printable(result.text))
    return files.encode(box + result.text, html=isinstance(result.document, HtmlDocument))
