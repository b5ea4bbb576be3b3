from pathlib import Path
from typing import Any

import click

from plainly.lab.training.commands.rewriter import FOLDER


@click.command("layout")
@click.argument("data", type=FOLDER)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The tagger's folder.")
@click.option("--base", default="FacebookAI/roberta-base", show_default=True, help="A RoBERTa-family encoder.")
@click.option("--layers", type=click.IntRange(1), default=8, show_default=True, help="Lower layers to keep.")
@click.option("--epochs", type=click.IntRange(1), default=3, show_default=True)
@click.option("--batch-size", type=click.IntRange(1), default=12, show_default=True)
@click.option("--learning-rate", default=1e-3, show_default=True)
@click.option("--rank", type=click.IntRange(1), default=16, show_default=True)
@click.option("--dropout", default=0.0, show_default=True)
@click.option("--seed", default=1, show_default=True)
def command(data: Path, out: Path, **recipe: Any) -> None:
    """Train the layout tagger on DATA/layout. Run it again to go on after an interruption."""
    from plainly.lab.training.layout import train_layout
    from plainly.lab.training.loop import Recipe
    from plainly.lab.training.pairs import records

    train_layout((row["marked"] for row in records(data / "layout" / "train.jsonl")), Recipe(**recipe), out, 50)
    click.echo(f"Saved to {out}.")
