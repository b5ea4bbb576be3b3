"""The page at /, in Chromium."""

from plainly.core.resources import EXTENSION
from support.browser import axe_violations, chromium, page, playwright, scrolls_sideways  # noqa: F401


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
