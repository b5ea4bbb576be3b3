from pathlib import Path

import click

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("planner")
@click.argument("data", type=FOLDER)
@click.option("--pairs", type=FOLDER, required=True, help="A folder of more pairs, such as data/pairs.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The model's folder.")
def command(data: Path, pairs: Path, out: Path) -> None:
    """Train the planner on DATA/wiki-auto and DATA/gov-plain, and a context-free one to compare it with."""
    import numpy as np

    from plainly.lab.training.planner import read_examples, train

    examples = read_examples(data, pairs)
    out.mkdir(parents=True, exist_ok=True)
    for name, context in (("planner", True), ("context-free", False)):
        np.savez_compressed(out / f"{name}.npz", allow_pickle=False, **train(examples, context=context))
    click.echo(f"Saved to {out}.")
