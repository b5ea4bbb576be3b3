import html5lib
import pytest
from hypothesis import given
from hypothesis import strategies as st

from plainly.core import limits
from plainly.core.errors import TooLarge
from plainly.core.tasks import BlockResult
from plainly.formats.markup import HtmlDocument
from support.rewriting import rendered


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
