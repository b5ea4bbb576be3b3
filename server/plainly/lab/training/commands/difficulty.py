from pathlib import Path

import click


@click.command("difficulty")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The model's folder.")
@click.option("--seed", default=1, show_default=True)
def command(data: Path, out: Path, seed: int) -> None:
    """Train the hard-word model on DATA/complex, DATA/word-complexity and DATA/cefr-j."""
    from plainly.lab.training.difficulty import train_difficulty

    train_difficulty(data, out, seed)
    click.echo(f"Saved to {out}.")
