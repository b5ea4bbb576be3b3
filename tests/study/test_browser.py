import threading

import pytest
from werkzeug.serving import make_server

from plainly.lab.study.app import create_app
from support.browser import axe_violations, chromium, page, playwright, scrolls_sideways  # noqa: F401


@pytest.fixture
def address(study):
    server = make_server("127.0.0.1", 0, create_app(study, ["127.0.0.1"]), threaded=True)
    threading.Thread(target=server.serve_forever).start()
    yield f"http://127.0.0.1:{server.port}/"
    server.shutdown()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_pair_can_be_rated_by_keyboard_on_accessible_pages(page, address, study, scheme):  # noqa: F811
    page.set_viewport_size({"width": 320, "height": 640})
    page.emulate_media(color_scheme=scheme)
    page.goto(address)
    assert axe_violations(page) == []
    page.get_by_role("button").press("Enter")
    page.get_by_role("button", name="Save").press("Enter")
    page.wait_for_selector("[role=alert]:focus")
    assert axe_violations(page) == []
    assert not scrolls_sideways(page)
    for key in ["Tab"] * 4 + ["ArrowDown", "Tab", "Space", "Tab", "Space", "Tab", "Tab", "Enter"]:
        page.keyboard.press(key)
    page.wait_for_url("**/2")
    assert [rating.scores for rating in study.ratings()] == [{"simplicity": 1, "meaning": 5, "grammar": 5}]
