from pathlib import Path
from typing import Any

import click

from plainly.lab.training.commands.rewriter import FOLDER


@click.command("judge")
@click.argument("data", type=FOLDER)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The judge's folder.")
@click.option("--own", type=FOLDER, default="data", show_default=True, help="Holds edits, pairs and paragraphs.")
@click.option("--base", default="FacebookAI/roberta-base", show_default=True, help="A RoBERTa-family encoder.")
@click.option("--views", type=click.IntRange(1), default=5, show_default=True, help="Passes over the edits.")
@click.option("--batch-size", type=click.IntRange(1), default=96, show_default=True)
@click.option("--learning-rate", default=6e-4, show_default=True)
@click.option("--rank", type=click.IntRange(1), default=32, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--calibrate-only", is_flag=True, help="Keep the network that is in the folder.")
def command(data: Path, out: Path, own: Path, views: int, calibrate_only: bool, **recipe: Any) -> None:
    """Train and calibrate the edit judge. Run it again to go on after an interruption."""
    from plainly.lab.training.calibration import calibrate, write_history
    from plainly.lab.training.labels import read_labels
    from plainly.lab.training.pairs import own_rows, records

    rows = [*records(data / "gov-plain" / "train.jsonl"), *own_rows(own / "pairs")]
    labelled = read_labels(own / "edits" / "train.jsonl", data, own)
    if not calibrate_only:
        from plainly.lab.training.judge import train_judge
        from plainly.lab.training.loop import Recipe

        train_judge(labelled, Recipe(epochs=1, **recipe), out, views, save_every=50)
    strict = read_labels(own / "edits" / "calibration.jsonl", data, own)
    write_history(rows, labelled, strict, out)
    calibrate(strict, out)
    click.echo(f"Saved to {out}. Serve it with PLAINLY_JUDGE={out}")
