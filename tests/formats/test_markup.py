import random
import re

import html5lib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.core import limits
from plainly.core.errors import TooLarge
from plainly.core.lines import Break
from plainly.core.tasks import BlockResult
from plainly.english.anchors import reword
from plainly.formats.markup import HtmlDocument
from support.rewriting import rendered
from support.shaping import set_out


def read(html):
    """Each block's text, with its locked runs in brackets."""
    blocks = HtmlDocument(html).blocks
    return ["".join(f"[{run.text}]" if run.locked else run.text for run in block.runs) for block in blocks]


@pytest.mark.parametrize(
    ("html", "blocks"),
    [
        (
            '<p>You must <strong>not</strong> go until you <a href="#a">ask</a>.</p>',
            ["You must not go until you [ask]."],
        ),
        ('<p>Pay prior <b><a href="#a">to</a></b> it,<br>in&nbsp;full.</p>', ["Pay prior [to] it,[\n]in\xa0full."]),
        ("One<br> <br>Two", ["One[\n] ", "Two"]),
        ('<span style="display:block">One</span><span style="display: block">Two</span>', ["One", "Two"]),
        ("<span class='a row'>One</span><span class=row>Two</span><style>.row{display:block}</style>", ["One", "Two"]),
        ('<div style="display:flex"><span>One</span><span>Two</span></div>', ["One", "Two"]),
        ("<p>Press <button>Submit</button> now</p>", ["Press [Submit] now"]),
        ("<p>Type <textarea>a <b>secret</textarea> or <select><option>pick</select> it", ["Type ", " or ", " it"]),
        ('<div contenteditable><p>Mine</p></div><input type=submit value="Submit it">', []),
        ('<p>Go <i class="material-icons">home</i> <code>now</code> <b translate=no>Acme</b>', ["Go  [now] [Acme]"]),
        ('<html translate="no"><p>Still read</p>', ["Still read"]),
        ("<nav><ul><li>Additional services</ul></nav><div role=menu>Open</div><pre>x = y</pre>", []),
        ("<title>Title</title><script>if (a<b) x='<p>no'</script><!-- <p>no</p> --><p>Yes", ["Yes"]),
        ('<p title="a > b">Say <span lang=fr>bonjour</span><span hidden>x</span>.', ["Say [bonjour]."]),
        ("<div hidden><p>Shown later</p></div>", ["Shown later"]),
        ("<p>A <svg><title>lock</title><path/></svg> means safe<p>Next", ["A  means safe", "Next"]),
        ('<ul><li><a href="/">Only a link<li>Prose</ul>', ["Prose"]),
        ("<a name=top><p>After an anchor</p>", ["After an anchor"]),
        ("<div>Before<p>Inside</p>After</div>", ["Before", "Inside", "After"]),
        ("<p>1 < 2 & so on", ["1 < 2 & so on"]),
        ('<meta name="Plainly" content="off"><p>Left alone</p>', []),
        ('<p data-plainly="off">No</p><p>Yes <b data-plainly="off">no</b></p>', ["Yes "]),
        ('<p>No</p><main data-plainly="on"><p>Yes</p><p data-plainly="off">No</p></main>', ["Yes"]),
    ],
)
def test_blocks_and_locks(html, blocks):
    assert read(html) == blocks


def test_kinds_and_languages():
    html = '<html lang=en-GB><h2>Title</h2><ul><li>one<li><p>two</ul><table><tr><td>N/A<td>14</table><p lang="cy">Helo'
    assert [(block.kind, block.lang) for block in HtmlDocument(html).blocks] == [
        *((kind, "en-GB") for kind in ("heading", "item", "item", "cell")),
        ("paragraph", "cy"),
    ]


def test_only_the_changed_words_differ():
    html = "<P CLASS=a>\r\n  Pay &pound;5&#160;&amp; £6 prior to it &copy 2020 <A href=/ >prior to</A><li>prior to"
    assert rendered(HtmlDocument(html), {"prior to": "before"}) == (
        "<P CLASS=a>\r\n  Pay &pound;5&#160;&amp; £6 before it &copy 2020 <A href=/ >prior to</A><li>before"
    )


@pytest.mark.parametrize("html", ["<p>Say word</p>", "<p>If 1 < word & so</p>"])
@pytest.mark.parametrize("new", ["<script>x</script>", "&amp;", "<!--"])
def test_new_text_stays_text(html, new):
    document = HtmlDocument(html)
    [block] = HtmlDocument(rendered(document, {"word": new})).blocks
    assert block.text == document.blocks[0].text.replace("word", new)


TAGS = ["<p>", "</p>", "<b>", "</b>", "<a href=#>", "</a>", "<li>", "<td>", "<br>", "<nav>", "<script>", "</script>"]
SCRAPS = ["<!--", "-->", "<![", "<", ">", "&", '"', "&amp;", "&#0;", "&#x110000;", "\r\n", "\0", "\ud800", " "]
SOUP = st.sampled_from(TAGS) | st.sampled_from(SCRAPS) | st.just("word")


@given(st.lists(SOUP, max_size=40).map("".join))
def test_any_markup_keeps_its_runs(html):
    document = HtmlDocument(html)
    assert document.render([BlockResult(block, block) for block in document.blocks]) == html
    again = HtmlDocument(rendered(document, {"word": "term"}))
    assert [len(block.runs) for block in again.blocks] == [len(block.runs) for block in document.blocks]


def test_real_pages_keep_their_tree(shared):
    def tree(html):
        return [(element.tag, element.attrib) for element in html5lib.parse(html).iter()]

    for page in sorted((shared / "pages").glob("*.html"))[::4]:
        document = HtmlDocument(page.read_text("utf-8"))
        changed = rendered(document, {" the ": " <the> & "})
        assert changed != document.source
        assert tree(changed) == tree(document.source), page.name


def test_omitted_end_tags_are_not_nesting():
    many = limits.MAX_DEPTH * 2
    assert len(read("<p><font>a" * many + "<ul>" + "<li>b" * many + "</ul><table>" + "<tr><td>c" * many)) == 3 * many


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("<div>" * (limits.MAX_DEPTH + 1), "nested"),
        ("<br>" * (limits.MAX_TAGS + 1), "tags"),
        ("<p>a" * (limits.MAX_BLOCKS + 1), "blocks"),
        ("a" * (limits.MAX_CHARACTERS + 1), "characters"),
    ],
    ids=lambda value: value[:10],
)
def test_limits(html, cause):
    with pytest.raises(TooLarge, match=cause):
        HtmlDocument(html)


def shaped(html, shape, standouts=()):
    """The first block set out, with our own markup in short."""
    document = HtmlDocument(html)
    first, *others = document.blocks
    new = document.render([set_out(first, shape, standouts), *(BlockResult(each, each) for each in others)])
    html5lib.HTMLParser(strict=True).parseFragment(new)
    new = re.sub(r'<span role="listitem".*?&nbsp;</span>', "<ITEM>", new)
    return re.sub(r'<span role="list"[^>]*>', "<LIST>", new).replace(" <br>", "/").replace("</span>", "<END>")


@pytest.mark.parametrize("host", ["<p id=a>%s</p>", "<ol><li>%s</li></ol>", "<table><tr><td>%s</td></tr></table>"])
def test_lines_and_lists_stay_inside_their_block(host):
    html = host % "If so, bring <a href=/>a bill</a>, or &pound;5, today. Then wait."
    assert shaped(html, "If so,{line}bring{list}a bill, or{item}£5{line}today.{paragraph}Then wait.") == host % (
        "If so,/bring:/<LIST><ITEM><a href=/>a bill</a>, or/<END><ITEM>&pound;5/<END><END>today./<br>Then wait."
    )


@pytest.mark.parametrize(
    ("html", "new"),
    [
        ("<p><b>Bring it or that</b></p>", "<p><b>Bring:/<LIST><ITEM>it or/<END><ITEM>that<END><END></b></p>"),
        (
            "<p>Bring it or <a href=/>that</a></p>",
            "<p>Bring:/<LIST><ITEM>it or/<END><ITEM><a href=/>that</a><END><END></p>",
        ),
        (
            "<p><em id=a class=b>Bring it</em> or that</p>",
            '<p><em id=a class=b>Bring:</em>/<LIST><ITEM><em class="b">it</em> or/<END><ITEM>that<END><END></p>',
        ),
    ],
)
def test_a_list_nests_with_inline_elements(html, new):
    assert shaped(html, "Bring{list}it or{item}that") == new


def test_standouts():
    html = "<p>Pay <span>£5</span> <i>only</i> if <a href=/>not</a> late, or &lt;not&gt; now.</p>"
    assert shaped(html, "Pay", ["£5", "only if", "not", "<not>"]) == (
        "<p>Pay <span><strong>£5</strong><END> <i><strong>only</strong></i><strong> if</strong> <a href=/>not</a> "
        "late, or <strong>&lt;not&gt;</strong> now.</p>"
    )


def test_a_whole_rewrite_flows_around_anchors():
    document = HtmlDocument("<p><a href=/>Form 5</a> is required <b>prior</b><a href=/>today</a></p>")
    [block] = document.blocks
    edits = reword(block, 0, len(block.text), "You need Form 5 prior to today.", "site")
    assert document.render([BlockResult(block, block.edited(edits), edits)]) == (
        "<p>You need <a href=/>Form 5</a> <b>prior</b> to <a href=/>today</a>.</p>"
    )


@pytest.mark.parametrize(
    ("row", "narrow"),
    [
        ("<td>a<td>b<td>c", [False] * 3),
        ("<td>a<td><p>b<td><ul><li>c</ul><td>d", [True] * 4),
        ("<td>a<br>b<td>c", [False] * 2),
        ("<td>a<br>b<td>c<br>d", [True] * 2),
        ("<td colspan=3>a<td>b", [False, True]),
        ('<td width=100>a<td style="width: 60%">b<td nowrap>c<td>d', [True, False, True, True]),
    ],
)
def test_narrow_cells(row, narrow):
    assert [block.narrow for block in HtmlDocument(f"<table><tr>{row}</table>").blocks] == narrow


def test_any_breaks_leave_the_markup_valid_and_the_words_in_order():
    chance = random.Random(0)

    def inline(depth):
        tags = chance.choices(["", "", "b", "span", "em", "code"] if depth else [""], k=chance.randint(1, 3))
        return " ".join(f"<{tag}>{inline(depth - 1)}</{tag}>" if tag else "one two" for tag in tags)

    for _ in range(150):
        document = HtmlDocument(f"<p>So {inline(3)}</p>")
        [block] = document.blocks
        gaps = [gap.span() for gap in re.finditer(" ", block.text) if block.run_of(*gap.span()) is not None]
        kinds = chance.choices(["line", "item", "item", "paragraph", None], k=len(gaps))
        breaks = tuple(Break(*gap, kind) for gap, kind in zip(gaps, kinds, strict=True) if kind)
        new = document.render([BlockResult(block, block, breaks=breaks, standouts=((0, len(block.text) // 2),))])
        [paragraph] = html5lib.HTMLParser(strict=True).parseFragment(new)
        assert "".join(paragraph.itertext()).replace("•", "").split() == block.text.split()
        lists = [each for each in paragraph.iter() if each.get("role") == "list"]
        assert [item.get("role") for each in lists for item in each] == ["listitem"] * kinds.count("item")
