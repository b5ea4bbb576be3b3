import json
from pathlib import Path

import click

from plainly.lab.training.commands.rewriter import FOLDER


@click.command("drafts")
@click.argument("data", type=FOLDER)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The judge's folder.")
@click.option("--own", type=FOLDER, default="data", show_default=True, help="Holds drafts.jsonl and mended.jsonl.")
def command(data: Path, out: Path, own: Path) -> None:
    """Fit the judge of whole rewrites."""
    from plainly.lab.training.drafts import fit_draft_judge, read_judged

    out.mkdir(parents=True, exist_ok=True)
    (out / "weights.json").write_text(json.dumps(fit_draft_judge(read_judged(data, own)), indent=1) + "\n", "utf-8")
    click.echo(f"Saved to {out}.")
