import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

import click

from plainly.core.errors import InputError

if TYPE_CHECKING:
    from plainly.sites.audit import Audit

_SHOWN = 20
_OUTPUT = click.Path(dir_okay=False, path_type=Path)


@click.command("audit")
@click.argument("folder", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--max-grade", type=click.FloatRange(0, 100), default=9, show_default=True, help="The hardest that passes."
)
@click.option("--profile", default="plain", help="Whose hard words to count: a profile's name or file.")
@click.option("--csv", "csv_file", type=_OUTPUT, help="Also write every page's figures to this file.")
@click.option("--html", "html_file", type=_OUTPUT, help="Also write a report with charts to this file.")
@click.option("--json", "as_json", is_flag=True, help="Write JSON instead of a table.")
@click.option("--encoding", metavar="NAME", help="The files' encoding, if it is not UTF-8 and they do not declare it.")
def command(
    folder: Path,
    max_grade: float,
    profile: str,
    csv_file: Path | None,
    html_file: Path | None,
    as_json: bool,
    encoding: str | None,
) -> None:
    """Find the hardest pages in a folder of HTML, or grade one file.

    Exits with 0 when every page passes, 1 when a page is harder than --max-grade, and 2 when one cannot be read.
    """
    found = (path for path in folder.rglob("*") if path.suffix.lower() in (".html", ".htm", ".xhtml"))
    paths = sorted(path for path in found if not path.is_dir()) if folder.is_dir() else [folder]
    if not paths:
        raise InputError(f"There are no HTML files in {folder}.")

    from plainly.formats import files
    from plainly.formats.markup import HtmlDocument
    from plainly.sites.audit import Audit, measure
    from plainly.sites.text import one_line

    reader, pages, unread = files.read_profile(profile), [], 0
    for path in paths:
        name = one_line(path.relative_to(folder).as_posix() if folder.is_dir() else path.name)
        try:
            document = HtmlDocument(files.read_text(path, encoding, html=True))
        except InputError as error:
            click.echo(one_line(f"Not audited: {name}. {error}"), err=True)
            unread += 1
        else:
            pages += [measure(name, document, reader)] if document.blocks else []
    audit = Audit(pages)
    if csv_file:
        _write(csv_file, audit.csv())
    if html_file:
        _write(html_file, _report(audit).encode())
    click.echo(json.dumps([*map(asdict, audit.pages)], indent=2) if as_json else _table(audit, max_grade))
    raise SystemExit(2 if unread else 1 if audit.above(max_grade) else 0)


def _write(path: Path, data: bytes) -> None:
    try:
        path.write_bytes(data)
    except OSError as error:
        raise InputError(f"Could not write {path}: {error.strerror}.") from None


def _report(audit: "Audit") -> str:
    from jinja2 import Environment, FileSystemLoader

    from plainly.core.resources import PACKAGE

    console = PACKAGE / "sites" / "console"
    templates = Environment(loader=FileSystemLoader(console / "templates"), autoescape=True)
    style = (console / "static" / "console.css").read_text("utf-8")
    return templates.get_template("console/audit-file.html").render(audit=audit, style=style)


def _table(audit: "Audit", max_grade: float) -> str:
    failed, short = len(audit.above(max_grade)), sum(page.grade is None for page in audit.pages)
    lines = ["      Grade   Words  Long sentences  Hard words  Page"]
    for index, page in enumerate(audit.pages[: max(failed, _SHOWN)]):
        grade = "-" if page.grade is None else page.grade
        figures = f"{grade:>6}{page.words:>8,}{page.long_sentences:>16}{page.hard_word_percent:>11}%"
        lines.append(f"{'FAIL' if index < failed else '':<5}{figures}  {page.name}")
    summary = f"Pages with prose: {len(audit.pages):,}. Above grade {max_grade:g}: {failed:,}."
    return "\n".join([*lines, "", summary + (f" Too short to grade: {short:,}." if short else "")])
