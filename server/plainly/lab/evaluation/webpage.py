"""The report as one HTML file that needs no script and no network."""

from base64 import b64encode
from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from plainly.lab.evaluation import markdown, tables
from plainly.lab.evaluation.plots import plot


def _differences(source: str, output: str) -> Iterator[tuple[bool, str, str]]:
    """(changed, the source's words, the output's words) for each stretch."""
    old, new = source.split(), output.split()
    for kind, start, end, new_start, new_end in SequenceMatcher(None, old, new).get_opcodes():
        yield kind != "equal", " ".join(old[start:end]), " ".join(new[new_start:new_end])


def report_html(report: dict[str, Any]) -> str:
    templates = Environment(loader=PackageLoader("plainly.lab.evaluation"), autoescape=True, undefined=StrictUndefined)
    return templates.get_template("report.html").render(
        report=report,
        tables=tables,
        markdown=markdown,
        differences=_differences,
        picture=lambda scored: b64encode(plot(scored)).decode(),
    )
