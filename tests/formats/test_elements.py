"""The table of elements, on the fixtures that the page's script passes too."""

import json
from pathlib import Path

import pytest

from plainly.formats.elements import table
from plainly.formats.markup import HtmlDocument

CASES = json.loads((Path(__file__).parents[1] / "support" / "elements.json").read_text("utf-8"))["cases"]


def noted(run):
    text = {"text": "%s", "emphasis": "*%s*", "term": "{%s}"}[run.role] % run.text
    return f"[{text}]" if run.locked else text


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_shared_fixtures(case):
    blocks = HtmlDocument(case["html"]).blocks
    assert [f"{block.kind}: {'|'.join(map(noted, block.runs))}" for block in blocks] == case["blocks"]


def test_every_row_gives_its_reason():
    assert all(row["why"] for row in [*table()["rows"], *table()["patterns"].values()])
