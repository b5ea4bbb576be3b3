from dataclasses import replace

from plainly.cli._view import view
from plainly.core.blocks import Block
from plainly.core.tasks import Note
from support.shaping import set_out


def test_the_view_shows_hanging_lists_and_notes():
    item = "a bill" + " that is long" * 7 + " or"
    block = Block.of(f"\n  Bring {item} a\x1b tenancy. Then\r\n  wait.")
    result = set_out(block, f"Bring{{list}}{item}{{item}}a\x1b tenancy.{{paragraph}}Then\r\n  wait.")
    result = replace(result, notes=(Note(0, 0, 0, "tenancy", "renting a home", "location"),))
    lines = view([result], refused=False, on_terminal=False).splitlines()
    assert lines[2:9] == [
        "After    Bring:",
        "         - a bill" + " that is long" * 6 + " that",
        "           is long or",
        "         - a\ufffd tenancy.",
        "",
        "         Then wait.",
        "Notes    tenancy: renting a home (location)",
    ]
    assert "Layout   1 of 1 paragraphs set out; lists: 1" in lines
