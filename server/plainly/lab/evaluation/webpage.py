"""The report as one HTML file that needs no script and no network."""

from base64 import b64encode
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from plainly.english.alignment import differences
from plainly.lab.evaluation import markdown, tables
from plainly.lab.evaluation.plots import plot


def report_html(report: dict[str, Any]) -> str:
    templates = Environment(loader=PackageLoader("plainly.lab.evaluation"), autoescape=True, undefined=StrictUndefined)
    return templates.get_template("report.html").render(
        report=report,
        tables=tables,
        markdown=markdown,
        differences=differences,
        picture=lambda scored: b64encode(plot(scored)).decode(),
    )
