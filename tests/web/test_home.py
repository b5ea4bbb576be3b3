"""The page at /, in Chromium."""

from pathlib import Path

import httpx
import pytest

from plainly.core.resources import EXTENSION
from plainly.formats.opening import read_document
from support.browser import axe_violations, chromium, page, playwright, scrolls_sideways  # noqa: F401

LETTERS = Path(__file__).parents[1] / "letters" / "files"


def test_a_newcomer_tries_it(page, server):  # noqa: F811
    complaints = []
    page.on("console", lambda message: complaints.append(message.text))
    page.goto(server)
    assert page.locator(".folder").inner_text() == str(EXTENSION.resolve())
    page.get_by_label("Your text").fill("You must pay prior to 6 April.\n\n<img src=x> </textarea> stays as text.")
    page.get_by_label("Who is it for?").select_option("l2-b1")
    assert page.locator("#profile-hint").inner_text()
    page.get_by_role("button", name="Make it plain").click()
    page.get_by_text("Why each change was made").click()

    assert page.locator("del").first.inner_text() == "prior to"
    assert page.locator("ins").first.inner_text() == "before"
    assert "<img src=x> </textarea>" in page.locator(".after").inner_text()
    assert page.get_by_label("Who is it for?").input_value() == "l2-b1"
    assert complaints == []
    page.set_viewport_size({"width": 320, "height": 640})
    assert not scrolls_sideways(page)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert axe_violations(page) == []


def test_a_dropped_letter_gives_key_facts_a_choice_of_layout_and_a_handout(page, server):  # noqa: F811
    page.goto(server)
    page.get_by_label("Who is it for?").select_option("l2-a2")
    page.get_by_label("Also give hard words in").select_option("pl")
    dropped = page.evaluate_handle(
        """bytes => {
            const transfer = new DataTransfer();
            transfer.items.add(new File([new Uint8Array(bytes)], "notice.pdf"));
            return transfer;
        }""",
        list((LETTERS / "writer.pdf").read_bytes()),
    )
    page.dispatch_event("h1", "drop", {"dataTransfer": dropped})
    assert page.get_by_role("progressbar").is_visible()
    box = page.get_by_role("region", name="What you need to know")
    assert "£70" in box.inner_text(timeout=120_000)
    assert page.get_by_role("progressbar").is_hidden()
    box.get_by_role("link").first.click()
    assert page.locator(".after .place:target").count() == 1
    assert page.locator(".after").get_by_role("cell", name="£105").count() == 1
    assert page.locator(".after .note").count() > 0
    after, before = (page.locator(side).get_by_text("Yours faithfully") for side in (".after", ".before"))
    assert after.bounding_box()["y"] == before.bounding_box()["y"]
    assert axe_violations(page) == []

    lines = page.locator(".after .line").count()
    page.get_by_role("button", name="Keep the paragraphs").click()
    page.get_by_role("button", name="Keep the paragraphs", pressed=True).wait_for(timeout=120_000)
    assert page.locator(".after .item").count() == 0
    assert page.locator(".after .line").count() <= lines
    with page.expect_download() as saving:
        page.get_by_role("button", name="Save it for Word").click()
    assert "After a charge certificate" in read_document(saving.value.path()).source


@pytest.mark.parametrize(
    ("form", "said"),
    [
        ({"text": "Vous devez nous envoyer votre demande avant la fin du mois."}, "alone: not in English"),
        ({"text": "You must pay the fee and " * 40 + "wait."}, "alone: too long for one sentence"),
        ({"text": "12 345 £6.70"}, "only numbers"),
        ({"text": "You must pay the fee.", "key_points": "on"}, "Nothing was left out"),
    ],
)
def test_the_true_cause_is_given(server, form, said):
    html = httpx.post(server, data=form, trust_env=False, timeout=120).text
    assert said in html
    assert "key_points" in form or "easier and safe" not in html
