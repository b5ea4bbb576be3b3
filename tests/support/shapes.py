"""A paragraph that the mock server sets out as a list, and how to see its shape in any browser."""

LISTED = """<p style="width:22em">When you commence at the office on the first morning of your course, you must bring
    a letter from your doctor that is less than three months old, <a href="#a">a passport or a full driving licence
    with your photograph on it</a>, and <b>two</b> recent bills that show your name and your present address.
    We will copy them all and then post them back to you within one week.</p>"""
LISTED_TEXT = """When you start at the office on the first morning of your course, you must bring:
• a letter from your doctor that is less than three months old
• a passport or a full driving licence with your photograph on it
• and two recent bills that show your name and your present address.

We will copy them all and then post them back to you within one week."""

# How far from the block's edge its lines start, in pixels, inside items and outside them.
ITEM_EDGES = """block => {
    const edges = {plain: new Set(), items: new Set()}, walker = document.createTreeWalker(block);
    let kind = "plain", lineTop = -Infinity;
    while (walker.nextNode()) {
        const node = walker.currentNode, range = new Range();
        if (node.localName === "plainly-break") kind = node.getAttribute("kind") === "item" ? "items" : "plain";
        if (!node.data?.trim() || node.data.includes("•")) continue;
        range.selectNodeContents(node);
        for (const {top, left, width} of range.getClientRects()) {
            if (width < 1 || top < lineTop + 5) continue;
            edges[kind].add(Math.round(left - block.getBoundingClientRect().left));
            lineTop = top;
        }
    }
    return {plain: [...edges.plain], items: [...edges.items]};
}"""
_SELECTED = """block => {
    getSelection().selectAllChildren(block);
    const text = getSelection().toString();
    getSelection().removeAllRanges();
    return text;
}"""


def copied(evaluate):
    """What the clipboard would get from a block, given a way to call a function on it."""
    return "\n".join(line.strip() for line in evaluate(_SELECTED).strip().splitlines())
