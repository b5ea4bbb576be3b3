from pathlib import Path
from typing import Any

import click

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command("rewriter")
@click.argument("data", type=FOLDER)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="The adapter's folder.")
@click.option(
    "--pairs",
    type=FOLDER,
    help="More pairs: data/pairs. --whole also reads data/whole and data/mended.jsonl beside it.",
)
@click.option("--with", "extras", type=click.Choice(["phrases", "paragraphs"]), multiple=True, help="Mix these in.")
@click.option("--whole", is_flag=True, help="Train whole rewrites on DATA/easy, in place of drafts to cut into edits.")
@click.option("--keep-light", is_flag=True, help="With --whole, mix in the light pairs, so that it still drafts edits.")
@click.option("--most", type=click.IntRange(1), help="Train on no more than this many pairs.")
@click.option("--skip", type=click.IntRange(0), default=0, help="Leave out this many pairs at the start.")
@click.option("--from", "start", type=FOLDER, help="Go on training this adapter. Give its --base and --rank.")
@click.option("--int8", is_flag=True, help="About twice as fast on a processor without bfloat16, and less exact.")
@click.option("--base", default="facebook/bart-base", envvar="PLAINLY_BASE_MODEL", show_default=True, show_envvar=True)
@click.option("--epochs", type=click.IntRange(1), default=2, show_default=True)
@click.option("--batch-size", type=click.IntRange(1), default=16, show_default=True)
@click.option("--learning-rate", default=7e-4, show_default=True)
@click.option("--rank", type=click.IntRange(1), default=32, show_default=True)
@click.option("--dropout", default=0.0, show_default=True, help="0.1 suits more than a few epochs.")
@click.option("--seed", default=1, show_default=True)
@click.option("--save-every", type=click.IntRange(1), default=50, show_default=True, help="Batches per checkpoint.")
def command(
    data: Path,
    out: Path,
    pairs: Path | None,
    extras: tuple[str, ...],
    whole: bool,
    keep_light: bool,
    most: int | None,
    skip: int,
    start: Path | None,
    save_every: int,
    **recipe: Any,
) -> None:
    """Fine-tune BART on DATA/gov-plain or DATA/easy. Run it again to go on after an interruption."""
    from plainly.lab.training.loop import Recipe
    from plainly.lab.training.pairs import read_pairs
    from plainly.lab.training.rewriter import train_rewriter
    from plainly.lab.training.whole_pairs import read_whole_pairs

    read = read_whole_pairs(data, pairs, recipe["seed"]) if whole else read_pairs(data, pairs, extras)
    if whole and keep_light:
        read += [pair for pair in read_pairs(data, pairs, extras) if pair.control == ("light", "rephrase")]
    train_rewriter(read[skip:][:most], Recipe(**recipe), out, save_every, start)
    click.echo(f"Saved to {out}. Serve it with PLAINLY_{'LARGE_' * (whole and not keep_light)}ADAPTER={out}")
