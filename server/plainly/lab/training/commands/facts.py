from pathlib import Path

import click


@click.command("facts")
@click.argument("labelled", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The model's folder.")
@click.option(
    "--score",
    "letters",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    help="Then score the served classifier on JSON lines of `text`, and `facts` with `kind` and `quote`.",
)
def command(labelled: Path, out: Path, letters: Path | None) -> None:
    """Train the key-facts classifier on LABELLED, such as data/key-facts, and cross-validate its threshold."""
    from plainly.lab.evaluation.facts import score
    from plainly.lab.training import facts

    texts = facts.read_labelled(labelled)
    judged = list(facts.held_out(texts))
    for least in (0.1, 0.2, 0.3, 0.4, 0.5):
        shares = ", ".join(f"{share:.1%} {name}" for name, share in facts.scores(judged, least).items())
        click.echo(f"From a chance of {least}: {shares}")
    out.mkdir(parents=True, exist_ok=True)
    facts.save(facts.train(texts), out / "classifier.npz")
    click.echo(f"Saved to {out}.")
    for name, (count, total) in score(letters).items() if letters else ():
        click.echo(f"{name}: {count} of {total} ({count / total:.1%})")
