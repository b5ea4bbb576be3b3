"""Giving each list item the text that leads into its list. `extension/page/lead-ins.js` does the same on a page."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from plainly.core.blocks import Block
from plainly.core.limits import MAX_LEAD_IN


def with_lead_ins(blocks: Iterable[Block]) -> Iterator[Block]:
    lead_in = ""
    for block in blocks:
        text = " ".join(block.text.split())
        leads = text.endswith(":")
        yield replace(block, lead_in=lead_in) if lead_in and block.kind == "item" else block
        if block.kind != "item":
            lead_in = text if leads and len(text) <= MAX_LEAD_IN else ""
        elif leads:  # the order of the blocks does not show where this inner list ends
            lead_in = ""
