from pathlib import Path

import click

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("coherence")
@click.argument("data", type=FOLDER)
@click.option("--paragraphs", type=FOLDER, required=True, help="Public-service paragraphs, such as data/paragraphs.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The model's folder.")
def command(data: Path, paragraphs: Path, out: Path) -> None:
    """Train the coherence score on the paragraphs in DATA."""
    import numpy as np

    from plainly.lab.training.coherence import examples_of, read_sources, train

    weights = train(examples_of(read_sources(data, paragraphs)))
    out.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(out / "flow.npz", allow_pickle=False, **weights)
    click.echo(f"Saved to {out}.")
