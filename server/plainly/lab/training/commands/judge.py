import json
from pathlib import Path
from typing import Any

import click

from plainly.lab.training.commands.rewriter import FOLDER

_SECOND_STAGE: dict[str, Any] = {"batch_size": 16, "learning_rate": 3e-4, "dropout": 0.0}


@click.command("judge")
@click.argument("data", type=FOLDER)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The judge's folder.")
@click.option("--own", type=FOLDER, default="data", show_default=True, help="Holds Plainly's own data.")
@click.option("--base", default="FacebookAI/roberta-base", show_default=True, help="A RoBERTa-family encoder.")
@click.option("--views", type=click.IntRange(1), default=5, show_default=True, help="Passes over the edits.")
@click.option("--batch-size", type=click.IntRange(1), default=96, show_default=True)
@click.option("--learning-rate", default=6e-4, show_default=True)
@click.option("--rank", type=click.IntRange(1), default=32, show_default=True)
@click.option("--seed", default=1, show_default=True)
@click.option("--from", "start", type=FOLDER, help="A network that knows edits, which saves the first stage.")
@click.option("--passes", type=click.IntRange(1), default=2, show_default=True, help="Of the second stage.")
@click.option("--calibrate-only", is_flag=True, help="Keep the network that is in the folder.")
def command(
    data: Path, out: Path, own: Path, views: int, start: Path | None, passes: int, calibrate_only: bool, **recipe: Any
) -> None:
    """Train and calibrate the judge of edits, notes and lists. Run it again to go on after an interruption."""
    from plainly.lab.training.calibration import aid_weights, edit_weights, record_of, write_history
    from plainly.lab.training.hashed import with_sentences
    from plainly.lab.training.labels import read_labels
    from plainly.lab.training.pairs import own_rows, records

    rows = [*records(data / "gov-plain" / "train.jsonl"), *own_rows(own / "pairs")]
    labelled = read_labels(own / "edits" / "train.jsonl", data, own)
    if not calibrate_only:
        from plainly.lab.training.judge import train_on_edits, train_on_everything
        from plainly.lab.training.loop import Recipe

        if start is None:
            train_on_edits(labelled, Recipe(epochs=1, **recipe), start := out / "checkpoints" / "edits", views)
        train_on_everything(data, own, Recipe(epochs=1, **recipe | _SECOND_STAGE), out, start, passes)
    strict, unseen = (read_labels(own / "edits" / f"{name}.jsonl", data, own) for name in ("strict", "calibration"))
    noted, listed = (with_sentences(own / f"{name}.jsonl", data, own) for name in ("notes", "lists"))
    write_history(rows, labelled, [*strict, *unseen], out)
    (out / "meanings.json").write_text(json.dumps(record_of(noted), separators=(",", ":")) + "\n", "utf-8")
    weights = edit_weights(strict, unseen, out) | aid_weights(noted, listed, out)
    (out / "calibration.json").write_text(json.dumps(weights, indent=1) + "\n", "utf-8")
    click.echo(f"Saved to {out}. Serve it with PLAINLY_JUDGE={out}")
