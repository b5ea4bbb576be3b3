import json
from dataclasses import asdict

import click

from plainly.core.errors import InputError

_BLOCKS = ["p", "div", "li", "dt", "dd", "td", "th", "caption", "h1", "h2", "h3", "h4", "h5", "h6", "br"]


@click.command("check")
@click.argument("source")
@click.argument("rewrite")
@click.option("--text", "literal", is_flag=True, help="SOURCE and REWRITE are the texts themselves, not files.")
@click.option("--standalone", is_flag=True, help="Also require each condition to share a sentence with its result.")
@click.option("--json", "as_json", is_flag=True, help="Write what POST /v1/check would reply.")
@click.option("--encoding", metavar="NAME", help="The files' encoding, such as windows-1252, if it is not UTF-8.")
def command(source: str, rewrite: str, literal: bool, standalone: bool, as_json: bool, encoding: str | None) -> None:
    """Check that a rewrite still says what its source says.

    SOURCE and REWRITE are text or HTML files; one may be standard input (-). Exits with 0 when no change of meaning
    is found, 1 when one is, and 2 when the input cannot be checked.
    """
    if not literal:
        if source == rewrite == "-":
            raise InputError("Only one of SOURCE and REWRITE can be standard input.")
        source, rewrite = _read(source, encoding), _read(rewrite, encoding)

    from plainly.meaning import check
    from plainly.report import printable

    verdict = check(source, rewrite, standalone=standalone)
    if as_json:
        click.echo(json.dumps(asdict(verdict), indent=2))
    elif verdict.ok:
        click.echo("No change of meaning was found.")
    else:
        click.echo("The rewrite may not say the same:")
        for reason in verdict.reasons:
            click.echo(printable(f"- [{reason.kind}] {reason.message}"))
    if not verdict.ok:
        raise SystemExit(1)


def _read(path: str, encoding: str | None) -> str:
    """Every word of the file, also of the parts that Plainly would not rewrite, such as tables of figures."""
    from bs4 import BeautifulSoup

    from plainly.formats import opening
    from plainly.formats.markup import HtmlDocument

    document = opening.read_document(path, encoding=encoding)
    if not isinstance(document, HtmlDocument):
        return document.source
    page = BeautifulSoup(document.source, "html.parser")
    for element in page.find_all(_BLOCKS):
        element.insert_before({"br": " ", "li": "\n\n• "}.get(element.name, "\n\n"))
    text = "\n\n".join(" ".join(part.split()) for part in page.get_text().split("\n\n") if part.strip())
    return text.replace("•\n\n", "• ")  # an item's words may be in a paragraph of their own
