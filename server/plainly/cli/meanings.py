import json
from pathlib import Path
from typing import TextIO

import click

from plainly.core.errors import InputError


@click.command("meanings")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("pages", nargs=-1, required=True, type=click.Path(exists=True, dir_okay=False))
@click.option("--profile", "-p", default="l2-a2", show_default=True, metavar="NAME|FILE")
@click.option("--sheet", type=click.File("w", "utf-8"), help="Write meanings in their sentences here, as JSONL.")
@click.option("--sample", type=click.IntRange(1), default=400, show_default=True, help="The sheet's rows.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True)
def command(data: Path, pages: tuple[str, ...], profile: str, sheet: TextIO | None, sample: int, seed: int) -> None:
    """Measure how many hard words of PAGES are replaced or explained. DATA holds the folder cefr-j."""
    from plainly import simplify_blocks
    from plainly.formats import files, opening
    from plainly.lab.evaluation.meanings import Tally
    from plainly.lab.evaluation.words import cefr_levels

    if not (data / "cefr-j").is_dir():
        raise InputError(f"{data} has no folder cefr-j.")
    reader, tally = files.read_profile(profile), Tally(cefr_levels(data / "cefr-j"))
    for page in pages:
        tally.add(Path(page).stem, simplify_blocks(opening.read_document(page, None, None).blocks, reader))
    click.echo(json.dumps(tally.figures(), indent=2))
    if sheet:
        sheet.writelines(json.dumps(row, ensure_ascii=False) + "\n" for row in tally.sheet(sample, seed))
