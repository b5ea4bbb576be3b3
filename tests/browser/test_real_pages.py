"""The real extension, server and model, on saved pages. All of them take minutes, so that needs --all-pages."""

import re

from support.extension import html
from support.saved_pages import serve_saved

SNAPSHOT = """() => {
    const all = selector =>
        [...document.body.querySelectorAll(selector)].filter(each => !each.closest("plainly-text"));
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT), nodes = [];
    while (texts.nextNode()) nodes.push(texts.currentNode);
    window.own ??= nodes.map(node => [node, node.parentNode]);
    window.first ??= all("*");
    return {
        sameElements: all("*").length === first.length && all("*").every((element, index) => element === first[index]),
        sameTextNodes: own.every(([node, parent]) => node.parentNode === parent),
        markup: all("*").map(element => element.cloneNode(false).outerHTML),
        links: all("a[href]").map(link => link.textContent),
        fields: all("input, textarea, select, option, button").map(field => [field.value, field.textContent]),
        paragraphs: all("p").map(paragraph => paragraph.textContent),
        text: nodes.map(node => node.data).join(" "),
    };
}"""
ONE_IN_EACH_STYLE = ("govuk-salary-sacrifice.html", "irs-rollovers.html", "australia-work-visas.html")
NUMBER = re.compile(r"[£$€]?\d+(?:[.,:/]\d+)*%?")


def test_pages_stay_whole_and_half_their_long_paragraphs_change(extension, mock, server, shared, pytestconfig):
    extension.set(server=server, wholePage=True)
    changed = []
    pages = serve_saved(mock, shared / "pages")
    for name in pages if pytestconfig.getoption("all_pages") else ONE_IN_EACH_STYLE:
        page = extension.open(pages[name])
        original, before = html(page), page.evaluate(SNAPSHOT)
        extension.simplify(page, seconds=600)
        after = page.evaluate(SNAPSHOT)
        for part in ("sameElements", "sameTextNodes", "markup", "links", "fields"):
            assert after[part] == before[part], f"{name}: {part}"
        assert sorted(NUMBER.findall(after["text"])) == sorted(NUMBER.findall(before["text"])), name
        pairs = zip(before["paragraphs"], after["paragraphs"], strict=True)
        changed += [old != new for old, new in pairs if len(old.split()) >= 25]
        extension.act(page, "restore")
        assert html(page) == original, name
        page.close()
    print(f"{sum(changed)} of {len(changed)} long paragraphs changed")
    assert sum(changed) >= len(changed) / 2 > 0
