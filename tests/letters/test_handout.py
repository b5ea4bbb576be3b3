"""Files, key facts and handouts, through the server and the command line."""

import io
import json
from pathlib import Path

import docx
import httpx
import pytest
from click.testing import CliRunner

import plainly
from plainly.cli import main
from plainly.core import limits
from plainly.core.blocks import Block
from plainly.core.lines import Break
from plainly.core.profiles import load_profile
from plainly.core.tasks import BlockResult, HardWord, Note, Page
from plainly.formats.opening import open_document
from plainly.formats.plaintext import TextDocument
from plainly.letters.handout import handout
from plainly.letters.lines import new_lines
from plainly.letters.showing import Showing
from support.browser import axe_violations, chromium, page, playwright, scrolls_sideways  # noqa: F401

FILES = Path(__file__).parent / "files"
SENTENCE = "You must pay £40 prior to 6 April, or we will commence legal proceedings."


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server, timeout=120, trust_env=False) as client:
        yield client


@pytest.fixture(scope="module")
def showing():
    document = TextDocument(
        "# Rent <b>\n\nYou must pay arrears of £40 or fees by 3 May. Call\x0e us.\n\n4471\n\n3. Sign it."
    )
    results = [BlockResult(block, block) for block in document.blocks]
    block = document.blocks[1]
    results[1] = BlockResult(
        block,
        block,
        breaks=(Break(12, 13, "item", colon=True), Break(30, 31, "item"), Break(45, 46, "line")),
        standouts=((24, 27),),
        notes=(Note(13, 20, 45, "arrears", "late money", "متأخرات"),),
        hard_words=(HardWord(13, 20, "arrears", "money that is late", translation="متأخرات"),),
    )
    return Showing.of(document, results, load_profile({"base": "dyslexia", "first_language": "ar"}), Page())


def test_notes_follow_their_sentence():
    block = Block.of("Pay the fee. Then wait. Then call.")
    result = BlockResult(block, block, notes=(Note(8, 11, 12, "fee", "cost"),))
    lines = [
        line.note.term if line.note else "".join(each.text for each in line.stretches) for line in new_lines(result)
    ]
    assert lines == ["Pay the fee.", "fee", "Then wait. Then call."]


def test_the_word_list_gives_each_sense_once():
    document = TextDocument("Fine, fine, fine and fine.")
    meanings = ["money to pay; or good", "good; or money to pay", "good", "very thin"]
    words = tuple(HardWord(0, 4, "Fine", f"{each}.", each, headword="fine") for each in meanings)
    result = BlockResult(document.blocks[0], document.blocks[0], hard_words=words)
    listed = Showing.of(document, [result], load_profile("plain"), Page()).words
    assert {word.meaning for word in listed} == {"money to pay; or good", "very thin"}


def test_the_html_handout(showing, page):  # noqa: F811
    page.goto("about:blank")
    page.set_content(handout(showing, "html").decode())
    assert page.get_by_role("heading").all_inner_texts()[1:] == [
        "What you need to know",
        "The whole text",
        "Rent <b>",
        "Hard words",
    ]
    assert page.locator(".item li").all_inner_texts() == ["arrears of £40 or", "fees by 3 May."]
    assert page.locator(".beside strong").inner_text() == "£40"
    assert page.locator(".note [lang=ar][dir=rtl]").inner_text() == "متأخرات"
    assert page.get_by_text("4471").count() == page.locator("li[value='3']").count() == 2
    assert page.locator(page.locator(".facts a").first.get_attribute("href")).count() == 1
    assert page.evaluate("parseFloat(getComputedStyle(document.body).letterSpacing)") > 0
    assert axe_violations(page) == []
    page.set_viewport_size({"width": 320, "height": 640})
    assert not scrolls_sideways(page)


def test_the_word_handout(showing):
    data = handout(showing, "docx")
    text = open_document(data).source
    assert (
        text.index("What you need to know")
        < text.index("Easier | Original")
        < text.index("money that is late | متأخرات")
    )
    assert "You must pay: - arrears of £40 or - fees by 3 May. arrears: late money (متأخرات)" in text
    assert "4471 | 4471\n3. Sign it. | 3. Sign it." in text
    body = docx.Document(io.BytesIO(data)).element.body
    assert set(body.xpath("//w:hyperlink/@w:anchor")) == set(body.xpath("//w:bookmarkStart/@w:name")) != set()
    assert body.xpath("//w:r[w:rPr/w:rtl][w:rPr/w:lang/@w:bidi='ar']")


def test_a_file_over_http(http):
    file = {"file": ("notice.docx", (FILES / "writer.docx").read_bytes())}
    assert "<h1>Notice to owner</h1>" in http.post("/v1/read", files=file).json()["html"]
    options = {"key_facts": "true", "effort": "quick", "profile": json.dumps({"base": "plain", "layout": "none"})}
    reply = http.post("/v1/simplify/file", files=file, data=options).raise_for_status().json()
    assert "8 Quarry Road\nWesthaven\n" in reply["text"]
    assert any("£70" in fact["text"] for fact in reply["key_facts"])
    assert all(fact["text"].split("\n")[0] in reply["text"].replace(" |", ":") for fact in reply["key_facts"])


def test_key_facts_alone_are_those_of_a_whole_reply(http):
    body = {"blocks": [{"runs": [{"text": text}]} for text in ("Thank you for your letter.", SENTENCE)]}
    (fact,) = http.post("/v1/key-facts", json=body).raise_for_status().json()["key_facts"]
    assert (fact["block"], fact["original"]) == (1, SENTENCE)
    assert "before 6 April" in fact["text"]
    assert http.post("/v1/simplify", json=body | {"key_facts": True}).json()["key_facts"] == [fact]
    reply = http.post("/v1/simplify", json=body | {"key_points": True}).json()
    assert "key_facts" not in reply
    assert reply["left_out"] == json.dumps(reply["blocks"], ensure_ascii=False).count("[…]")


def test_a_handout_over_http(http):
    reply = http.post("/v1/handout", data={"text": SENTENCE, "format": "docx"}).raise_for_status()
    assert "before 6 April" in open_document(reply.content).source


@pytest.mark.parametrize(
    ("route", "sent", "status", "cause"),
    [
        ("/v1/read", {"json": {"file": "x"}}, 400, "multipart"),
        ("/v1/read", {"files": {"file": ("a", b"<html>Sign in")}}, 400, "not a PDF"),
        ("/v1/simplify/file", {"data": {"file": "x"}}, 400, "as a file"),
        ("/v1/handout", {"data": {"format": "html"}}, 400, "exactly one"),
        ("/v1/handout", {"data": {"text": "Pay.", "profile": "{"}}, 400, "JSON"),
        ("/v1/read", {"files": {"file": ("a", b"%PDF-" + bytes(limits.MAX_FILE_BYTES))}}, 413, "16,000,000 bytes"),
    ],
)
def test_bad_forms(http, route, sent, status, cause):
    reply = http.post(route, **sent)
    assert reply.status_code == status
    assert cause in reply.json()["error"]["message"]


def test_the_command_line_and_python(tmp_path):
    letter, path = docx.Document(), tmp_path / "letter.docx"
    letter.add_paragraph(SENTENCE)
    letter.save(path)

    def run(*options):
        return CliRunner().invoke(main, ["simplify", str(path), "--effort", "quick", *map(str, options)])

    result = plainly.simplify_file(path.read_bytes(), key_facts=True, effort="quick")
    reply = json.loads(run("--json", "--key-facts").stdout)
    assert (reply["text"], reply["key_facts"][0]["text"]) == (result.text, result.key_facts[0].text)
    assert run("--key-facts").stdout.startswith("What you need to know\n")
    assert run("--handout").stdout_bytes == result.handout()
    assert run("--handout", "-o", tmp_path / "out.docx").exit_code == 0
    assert SENTENCE in open_document((tmp_path / "out.docx").read_bytes()).source
    assert run("-o", path).exit_code == run("--handout", "-o", path).exit_code == 2
