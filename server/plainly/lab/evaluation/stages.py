"""The scores of single stages of the pipeline. Each has a module here with `figures(data, split)`."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from plainly.core.errors import InputError
from plainly.lab.evaluation import markdown


def stage_figures(stages: Sequence[str], data: Path, split: str) -> dict[str, Any]:
    try:
        return {stage: import_module(f"plainly.lab.evaluation.{stage}").figures(data, split) for stage in stages}
    except (FileNotFoundError, NotADirectoryError) as error:
        raise InputError(f"Cannot read {error.filename}: {error.strerror}.") from None


def _rows(figures: Mapping[str, Any], prefix: str = "") -> Iterator[list[str]]:
    for key, value in figures.items():
        if isinstance(value, Mapping):
            yield from _rows(value, f"{prefix}{key} / ")
        else:
            yield [f"{prefix}{key}", markdown.number(value, 3) if isinstance(value, float | None) else str(value)]


def stages_markdown(stages: Mapping[str, Any]) -> str:
    return "\n".join(
        f"## {stage}\n\n{markdown.table(['Figure', 'Value'], _rows(figures))}\n" for stage, figures in stages.items()
    )
