from pathlib import Path

import click


@click.command("senses")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The model's folder.")
def command(out: Path) -> None:
    """Store the vectors of the dictionary's senses, or bring them up to date after an edit."""
    from plainly.lab.training.senses import store_senses

    click.echo(f"Saved {store_senses(out)} senses to {out}.")
