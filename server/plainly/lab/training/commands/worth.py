import json
from pathlib import Path

import click

from plainly.lab.training.commands.rewriter import FOLDER


@click.command("worth")
@click.argument("data", type=FOLDER)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The planner's folder.")
@click.option("--own", type=FOLDER, default="data", show_default=True, help="Holds drafted.jsonl.")
def command(data: Path, out: Path, own: Path) -> None:
    """Fit the planner's model of which sentences are worth a draft by BART-large."""
    from plainly.core.profiles import load_profile
    from plainly.document.worth import traits
    from plainly.lab.training.calibration import regression
    from plainly.lab.training.hashed import with_sentences
    from plainly.parsing import parse_all

    rows = with_sentences(own / "drafted.jsonl", data, own)
    docs = parse_all(row["source"] for row in rows)
    table = [traits(doc, load_profile(row["profile"])) for row, doc in zip(rows, docs, strict=True)]
    weights = regression(table, [row["admitted"] for row in rows], trust=0.1)
    out.mkdir(parents=True, exist_ok=True)
    (out / "worth.json").write_text(json.dumps(weights, indent=1) + "\n", "utf-8")
    click.echo(f"Saved to {out}.")
