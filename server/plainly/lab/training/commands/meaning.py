from pathlib import Path

import click

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("meaning")
@click.argument("data", type=FOLDER)
@click.option("--pairs", type=FOLDER, help="A folder of more pairs, such as data/pairs.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="Usually models/meaning.")
@click.option("--seed", default=1, show_default=True)
def command(data: Path, pairs: Path | None, out: Path, seed: int) -> None:
    """Learn the meaning check's lexicon and word judges from DATA/gov-plain."""
    from plainly.lab.training.meaning.judges import train_meaning
    from plainly.lab.training.pairs import read_pairs

    train_meaning([(pair.source, pair.target) for pair in read_pairs(data, pairs)], out, seed)
    click.echo(f"Saved to {out}.")
