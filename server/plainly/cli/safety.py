from pathlib import Path

import click

from plainly.core.errors import InputError

FOLDER = click.Path(exists=True, file_okay=False, path_type=Path)


@click.group("safety")
def command() -> None:
    """Measure how often a changed sentence misleads, and how much easier it is, with blind judges."""


@command.command()
@click.argument("data", type=FOLDER)
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), required=True, help="A new folder.")
@click.option("--pages", type=FOLDER, help="Also draw paragraphs from these HTML files.")
@click.option("--paragraphs", type=click.IntRange(1), default=150, show_default=True)
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
@click.option(
    "--system",
    "systems",
    multiple=True,
    default=["plain"],
    help="A profile, with any settings after colons (l2-a2:strong:thorough), or bart-light or bart-sentence.",
)
@click.option(
    "--fewest-words", type=click.IntRange(0), default=0, help="Take single sentences of at least this length."
)
@click.option("--ease", is_flag=True, help="Show a sentence's versions together, with its source and a strong rewrite.")
@click.option("--lists", is_flag=True, help="Keep only the sentences that got a list.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def sheets(
    data: Path,
    out: Path,
    pages: Path | None,
    paragraphs: int,
    split: str,
    systems: tuple[str, ...],
    fewest_words: int,
    ease: bool,
    lists: bool,
    seed: int,
) -> None:
    """Rewrite gov-plain and SimPA from DATA, and write the changed sentences on blind sheets."""
    from plainly.lab.evaluation.safety import write_sheets
    from plainly.lab.evaluation.sampling import sampled_texts, shown_by, yardsticks

    if out.exists() and any(out.iterdir()):
        raise InputError(f"{out} is not empty, and verdicts in it would be read against the new sheets.")
    texts = sampled_texts(data, split, pages, paragraphs, seed, fewest_words)
    out.mkdir(parents=True, exist_ok=True)
    shown = [each for system in dict.fromkeys(systems) for each in shown_by(system, texts)]
    shown = [each for each in shown if "\n- " in each.rewrite or not lists]
    items = write_sheets(shown + (yardsticks(data, split, texts) if ease else []), out, seed, together=ease)
    click.echo(f"{items} rewrites are on the sheets in {out}. Save each sheet's verdicts there as a .tsv file.")


@command.command()
@click.argument("folder", type=FOLDER)
def score(folder: Path) -> None:
    """Print the shares changed and misleading, and the ease, from the verdicts in FOLDER."""
    from plainly.lab.evaluation.safety import tallies, tallies_markdown

    click.echo(tallies_markdown(tallies(folder)))
