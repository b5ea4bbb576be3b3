import re
from pathlib import Path

from plainly.core.settings import Settings


def test_the_settings_page_lists_every_setting_and_no_other():
    page = (Path(__file__).parents[2] / "docs" / "settings.md").read_text()
    assert {name.lower() for name in re.findall(r"^\| `PLAINLY_(\w+)`", page, re.M)} == set(Settings.model_fields)
