import json
import logging
from pathlib import Path
from typing import BinaryIO

import click

from plainly.core.errors import InputError

FILE = click.Path(exists=True, dir_okay=False, path_type=Path)
NEW_FILE = click.Path(dir_okay=False, path_type=Path)
LOOPBACK = ("127.0.0.1", "localhost", "::1")

as_json = click.option("--json", "as_json", is_flag=True, help="Print JSON instead of Markdown.")


@click.group("study")
def command() -> None:
    """Have your own readers rate rewrites, blind."""


@command.command()
@click.argument("study", type=NEW_FILE)
@click.argument("texts", type=FILE)
@click.option("--system", "names", multiple=True, help="As for `plainly evaluate`. Default: plainly.")
@click.option("--outputs", "files", type=FILE, multiple=True, help="Any system's outputs for TEXTS.")
@click.option("--limit", type=click.IntRange(1), help="Use a random sample of this many texts.")
@click.option("--seed", default=0, show_default=True, help="Chooses the sample.")
def new(
    study: Path, texts: Path, names: tuple[str, ...], files: tuple[Path, ...], limit: int | None, seed: int
) -> None:
    """Create the file STUDY from TEXTS: one text a line, or JSONL with a `source` field."""
    from plainly.lab.evaluation.systems import chosen_systems
    from plainly.lab.study.store import Study
    from plainly.lab.study.texts import read_texts

    if study.exists():
        raise InputError(f"{study} exists, and may hold ratings. Choose another name.")
    corpus = read_texts(texts).sampled(limit, seed)
    systems = chosen_systems(names or (() if files else ("plainly",)), files, [corpus])
    outputs = [(system.name, each.source, each.output) for system in systems for each in system.outputs(corpus)]
    click.echo(f"Pairs to rate: {len(Study.create(study, outputs).items)}. Next: plainly study serve {study}")


@command.command()
@click.argument("study", type=FILE)
@click.argument("new_study", type=NEW_FILE)
def repeat(study: Path, new_study: Path) -> None:
    """Create NEW_STUDY with the items of STUDY and no ratings, for a second run."""
    from plainly.lab.study.store import Study

    items = Study(study).items.values()
    Study.create(new_study, ((system, item.source, item.output) for item in items for system in item.systems))
    click.echo(f"Pairs to rate: {len(items)}. Next: plainly study serve {new_study}")


@command.command()
@click.argument("study", type=FILE)
@click.option("--host", default="127.0.0.1", show_default=True, help="Anyone who can reach it can rate.")
@click.option("--port", type=click.IntRange(0, 65535), default=8770, show_default=True, help="0 picks a free one.")
def serve(study: Path, host: str, port: int) -> None:
    """Serve the rating pages until interrupted."""
    from werkzeug.serving import make_server

    from plainly.lab.study.app import create_app
    from plainly.lab.study.store import Study

    # The access log would hold each rater's private link.
    logging.getLogger("werkzeug").setLevel(logging.ERROR)
    trusted = ["127.0.0.1", "localhost", "[::1]"] if host in LOOPBACK else None
    server = make_server(host, port, create_app(Study(study), trusted), threaded=True)
    click.echo(f"Send raters to http://{f'[{host}]' if ':' in host else host}:{server.port}/ (Ctrl+C stops)")
    server.serve_forever()


@command.command()
@click.argument("study", type=FILE)
@click.option("--out", type=click.File("wb", lazy=True), default="-", help="The CSV file. Default: standard output.")
def export(study: Path, out: BinaryIO) -> None:
    """Write every rating, with its rater's background, as CSV."""
    from plainly.lab.study.export import ratings_csv
    from plainly.lab.study.store import Study

    if Path(getattr(out, "name", "-")).resolve() == study.resolve():
        raise InputError("--out is the study itself. Choose another name.")
    rows = ratings_csv(Study(study))
    out.write(rows)


@command.command()
@click.argument("study", type=FILE)
@as_json
def report(study: Path, as_json: bool) -> None:
    """Print each system's mean ratings, and how far the raters agree."""
    from plainly.lab.study.store import Study
    from plainly.lab.study.summary import summarise
    from plainly.lab.study.tables import summary_markdown

    summary = summarise(Study(study))
    click.echo(json.dumps(summary, indent=2) if as_json else summary_markdown(summary))


@command.command()
@click.argument("first", type=FILE)
@click.argument("second", type=FILE)
@as_json
def compare(first: Path, second: Path, as_json: bool) -> None:
    """Print how well the run SECOND reproduces the run FIRST."""
    from plainly.lab.study import summary
    from plainly.lab.study.store import Study
    from plainly.lab.study.tables import comparison_markdown

    comparison = summary.compare(Study(first), Study(second))
    click.echo(json.dumps(comparison, indent=2) if as_json else comparison_markdown(comparison))
