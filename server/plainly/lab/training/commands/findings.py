from pathlib import Path

import click


@click.command("findings")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="Usually models/meaning.")
@click.option("--plant", type=click.IntRange(0), default=3000, show_default=True, help="Mistakes to plant, at most.")
@click.option("--seed", default=1, show_default=True)
def command(data: Path, out: Path, plant: int, seed: int) -> None:
    """Learn how much each finding of the meaning check counts, from DATA/free-pairs and DATA/meaning-pairs."""
    from plainly.lab.training.meaning.findings import train_findings

    for name, shares in train_findings(data, out, plant, seed).items():
        click.echo(f"{name}, held out: {shares['passed']:.1%} passed, {shares['caught']:.1%} caught")
    click.echo(f"Saved to {out}.")
