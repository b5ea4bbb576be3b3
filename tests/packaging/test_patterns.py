import re

from plainly.core.resources import PACKAGE


def test_no_pattern_repeats_a_group_possessively():
    """Before 3.11.5, as on Debian 12, Python matches those wrongly. An atomic group does the same job."""
    possessive = re.compile(r"(?<!\\)\)[*+?]\+")
    assert [path.name for path in PACKAGE.rglob("*.py") if possessive.search(path.read_text("utf-8"))] == []
