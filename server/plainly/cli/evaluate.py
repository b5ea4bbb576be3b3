import json
from pathlib import Path
from typing import Any

import click
from click.core import ParameterSource

from plainly.core.errors import InputError

STAGES = ("meaning", "words", "profiles", "documents", "layout", "outside")


def _prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Cannot create {folder}: {error.strerror}.") from None


def _refuse_system_options(context: click.Context) -> None:
    for option in context.command.params:
        given = context.get_parameter_source(option.name or "") is ParameterSource.COMMANDLINE
        if given and option.name not in ("data", "split", "stages", "out", "as_json"):
            raise click.UsageError(f"{option.opts[0]} does not apply to --stage.")


@click.command("evaluate")
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.option("--set", "sets", multiple=True, help="A public set's name, or a .jsonl file. Default: all in DATA.")
@click.option("--split", type=click.Choice(["dev", "test"]), default="test", show_default=True)
@click.option(
    "--system",
    "names",
    multiple=True,
    help="plainly, plainly:PROFILE (either with :thorough), source, or unchecked bart-sentence, bart-light, "
    "bart-plan, bart-paragraph or bart-large. Default: source and plainly.",
)
@click.option(
    "--outputs",
    "files",
    type=click.Path(exists=True, dir_okay=False, path_type=Path),
    multiple=True,
    help="Any system's outputs: one a line, or JSONL with `source` and `output`.",
)
@click.option("--profile", default="plain", show_default=True, help="The reader profile of the system `plainly`.")
@click.option("--key-points", is_flag=True, help="Let plainly and bart-plan leave sentences out.")
@click.option("--limit", type=click.IntRange(1), help="Score a random sample of this many items from each set.")
@click.option("--seed", type=click.IntRange(0), default=0, show_default=True, help="For samples and resamples.")
@click.option("--resamples", type=click.IntRange(100, 100_000), default=1000, show_default=True)
@click.option("--samples", type=click.IntRange(0), default=8, show_default=True, help="Items shown for each set.")
@click.option("--coherence/--no-coherence", default=True, show_default=True, help="Score paragraphs' coherence.")
@click.option("--check", is_flag=True, help="Also run the meaning check on every changed item.")
@click.option("--stage", "stages", type=click.Choice(STAGES), multiple=True, help="Score one stage instead.")
@click.option("--out", type=click.Path(file_okay=False, path_type=Path), help="A folder for the reports and outputs.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON instead of Markdown.")
def command(data: Path, split: str, stages: tuple[str, ...], out: Path | None, as_json: bool, **options: Any) -> None:
    """Score Plainly, or any system's outputs, on DATA: a folder of sets, or one JSONL file."""
    if stages:
        _refuse_system_options(click.get_current_context())
    if out:
        _prepare(out)
    report, tables = _score_stages(stages, data, split) if stages else _score_systems(data, split, out, **options)
    serialised = json.dumps(report, indent=2) + "\n"
    click.echo(serialised if as_json else tables, nl=False)
    if out:
        name = "stages" if stages else "report"
        (out / f"{name}.json").write_text(serialised, "utf-8")
        (out / f"{name}.md").write_text(tables, "utf-8")
    if out and not stages:
        from plainly.lab.evaluation.webpage import report_html

        (out / "report.html").write_text(report_html(report), "utf-8")
        click.echo(f"Open {out / 'report.html'}", err=True)


def _score_stages(stages: tuple[str, ...], data: Path, split: str) -> tuple[dict[str, Any], str]:
    from plainly.lab.evaluation.stages import stage_figures, stages_markdown

    figures = stage_figures(stages, data, split)
    return {"format": 1, "split": split, "stages": figures}, stages_markdown(figures)


def _score_systems(
    data: Path,
    split: str,
    out: Path | None,
    *,
    sets: tuple[str, ...],
    names: tuple[str, ...],
    files: tuple[Path, ...],
    profile: str,
    key_points: bool,
    limit: int | None,
    **scoring: Any,
) -> tuple[dict[str, Any], str]:
    from plainly.lab.evaluation.corpora import read_corpora
    from plainly.lab.evaluation.run import evaluate
    from plainly.lab.evaluation.scoring import Options
    from plainly.lab.evaluation.systems import chosen_systems
    from plainly.lab.evaluation.tables import report_markdown

    options = Options(**scoring)
    corpora = [corpus.sampled(limit, options.seed) for corpus in read_corpora(data, sets, split)]
    names = names or (() if files else ("source", "plainly"))
    systems = chosen_systems(names, files, corpora, profile=profile, key_points=key_points)
    if out:
        _prepare(out / "outputs")
    report = evaluate(corpora, systems, options, out / "outputs" if out else None) | {"key_points": key_points}
    return report, report_markdown(report)
