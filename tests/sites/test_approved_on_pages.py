"""Whatever the console accepts, a visitor's browser shows."""

import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from plainly.sites import decisions, editors, markup, registry, reviews
from plainly.sites.database import some
from plainly.sites.decisions import Author, CannotBeShown
from support.browser import chromium, page, playwright  # noqa: F401
from support.extension import label
from support.sites import PATIENCE_SECONDS, store_page

WAIT = {"timeout": PATIENCE_SECONDS * 250}
REAL = ["govuk-sponsor-licence.html", "irs-rollovers.html", "citizensinfo-habitual-residence.html"]

COUNCIL = """<h1>Parking</h1>
<p>Applications must be submitted within twenty-one days. Officers will <b>commence</b> the inspection at noon.</p>
<p>Applicants must furnish <a href="/id">proof of identity</a>, a <abbr>V5C</abbr> and a photograph.
Fees apply to all.</p>
<p><a href="/form">Form P1</a> must be completed prior to <strong>1 May</strong></p>
<p>Permits are not transferable. Misuse may result in <em>prosecution</em>. Contact us for advice.</p>
<ul><li>Reply within a fortnight, or the offer lapses.</li></ul>"""
REWRITES = {
    "Applications must be submitted within twenty-one days.": "You have 21 days to apply. Do not be late.",
    "Officers will commence the inspection at noon.": "Officers will start the check at 12pm.",
    "Applicants must furnish proof of identity, a V5C and a photograph.": (
        "You must send:\n- proof of identity\n- your V5C\n- a photo"
    ),
    "Form P1 must be completed prior to 1 May": "Fill in Form P1 before 1 May, please.",
    "Permits are not transferable. Misuse may result in prosecution. Contact us for advice.": (
        "You could face prosecution if you lend your permit.\n\nAsk us for advice."
    ),
}


def publish(owner, website, html):
    """The page's own scripts are kept out, so that it stands still."""
    tag = f'<script src="{owner.server}/embed.js" data-site="{owner.id}" nonce="abc" defer></script>'
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'nonce-abc'; connect-src {owner.server}"
    website.pages["/"] = 200, {"Content-Security-Policy": policy}, html + tag
    return website.url + "/"


def lines(text):
    """As a visitor would copy them."""
    found = (" ".join(line.split()) for line in text.replace("•", "- ").splitlines())
    return re.sub(r"(?m)^-\n", "- ", "\n".join(filter(None, found)))


def missing(tab, wordings):
    shown = lines(tab.inner_text("body"))
    return [wording for wording in wordings if lines(wording) not in shown]


def approve(owner, source, text):
    decisions.approve(reviews.add(owner.id, source), text, Author("web@example.org"), accept_warnings=True)


@pytest.fixture(autouse=True)
def no_meaning_check(monkeypatch):
    """For approvals made in this process, which has no models. The server's check is the real one."""
    monkeypatch.setattr(decisions, "warnings_about", lambda *_: [])


def test_varied_wording_is_shown_and_withdrawn(page, owner, website):  # noqa: F811
    store_page(owner.id, publish(owner, website, COUNCIL), COUNCIL)
    owner.call("POST", "/glossary", {"terms": [{"term": "fortnight", "replacement": "2 weeks"}]})
    for source, text in REWRITES.items():
        approve(owner, source, text)
    page.goto(website.url)
    page.get_by_role("button", name="Make this easier to read").click()
    expect(page.locator("li")).to_contain_text("Reply within 2 weeks", **WAIT)
    expect(label(page).get_by_role("progressbar")).to_be_hidden(**WAIT)
    assert missing(page, REWRITES.values()) == []
    assert page.locator("a, b, strong, em").all_inner_texts() == [
        *("start", "proof of identity", "Form P1", "1 May", "prosecution")
    ]

    owner.call("PATCH", "", {"approved_only": True})
    withdrawn = next(iter(REWRITES))
    decisions.reject(reviews.add(owner.id, withdrawn), Author("web@example.org"))
    for name in ("Show the original page", "Make this easier to read"):
        page.get_by_role("button", name=name).click()
    expect(page.locator("p").first).to_have_text(f"{withdrawn} Officers will start the check at 12pm.", **WAIT)
    expect(label(page)).to_contain_text("editors")
    expect(label(page)).not_to_contain_text("automatically")


def test_a_report_from_a_page_that_no_job_has_read(page, chromium, owner, website):  # noqa: F811
    html = "<h1>Bins</h1><p>Hello 📞 there. Send the remittance to <a href='/pay'>the cashier</a> by <b>Friday</b>.</p>"
    owner.call("POST", "/glossary", {"terms": [{"term": "remittance", "replacement": "payment"}]})
    page.goto(publish(owner, website, html))
    page.get_by_role("button", name="Make this easier to read").click()
    page.get_by_text("Report a wrong change").click(**WAIT)
    page.get_by_role("radio", name="payment").check()
    page.get_by_role("button", name="Send the report").click()
    page.get_by_text("Your report was sent").wait_for()
    website.asked.clear()

    console = chromium.new_page()
    console.goto(f"{owner.server}/console/reports")
    console.get_by_label("Email address").fill("bins@example.org")
    console.get_by_label("Password").fill(editors.add_editor(owner.id, "bins@example.org"))
    for role, name in [("button", "Sign in"), ("link", "Reports"), ("button", "Review this sentence")]:
        console.get_by_role(role, name=name).click()
    assert console.locator(".anchor").all_inner_texts() == ["the cashier", "Friday"]
    console.get_by_label("Wording to approve").fill("Pay by Friday.")
    console.get_by_role("button", name="Approve").click()
    expect(console.get_by_role("alert")).to_contain_text("“the cashier”")
    wording = "Send your money:\n- to the cashier\n- by Friday at the latest"
    console.get_by_label("Wording to approve").fill(wording)
    console.get_by_role("button", name="Approve").click(**WAIT)
    if console.get_by_label("I have read the warnings").count():
        console.get_by_label("I have read the warnings").check()
        console.get_by_role("button", name="Approve").click(**WAIT)
    expect(console.get_by_role("status")).to_contain_text("Approved", **WAIT)
    console.close()
    assert "/" not in website.asked

    page.reload()
    expect(page.locator("p").first).to_contain_text("at the latest", **WAIT)
    assert missing(page, [wording]) == []


def rewrites(number, anchors):
    """Shapes that editors use, around a source's anchors."""
    kept = anchors or ["the usual rule"]
    return [
        f"Note {number}: you have 21 days, so see {' and then '.join(kept)} today.",
        f"This is note {number}. Read it first. It covers {', '.join(kept)}.",
        f"Note {number} covers:\n" + "".join(f"- {each} for you\n" for each in kept) + "- nothing else",
        f"{kept[0]} comes first in note {number}.\n\nThen {' or '.join(kept[1:]) or 'nothing'} follows.",
    ]


@pytest.mark.parametrize("name", REAL)
def test_on_real_pages(page, owner, website, shared, pytestconfig, name):  # noqa: F811
    if name != REAL[0] and not pytestconfig.getoption("--all-pages"):
        pytest.skip("one page is enough without --all-pages")
    html = (shared / "pages" / name).read_text("utf-8")
    store_page(owner.id, publish(owner, website, html), html)
    registry.update_site(owner.id, approved_only=True, reader_requests_per_minute=1000)
    page.set_viewport_size({"width": 1280, "height": 30_000})
    page.goto(website.url)
    visible = " ".join(page.inner_text("body").split())
    found = [each for each in some(reviews.listing(owner.id), 0, 500)[0] if each.source in visible]
    anchored = [
        (each, markup.anchors_of(reviews.places_of(each)[0].block)) for each in found if each.source.count(" ") > 5
    ]
    chosen = sorted(anchored, key=lambda each: -len(each[1]))[:30]
    accepted = []
    for (review, anchors), shape in zip(chosen, cycle(range(4))):
        wording = rewrites(review.id, [anchor.text for anchor in anchors])[shape]
        try:
            approve(owner, review.source, wording)
            accepted.append(wording)
        except CannotBeShown as refusal:
            assert "must stay on one line" in str(refusal)
    assert len(accepted) >= 0.8 * len(chosen) > 10
    page.get_by_role("button", name="Make this easier to read").click()
    expect(label(page)).to_contain_text("editors", **WAIT)
    expect(label(page).get_by_role("progressbar")).to_be_hidden(**WAIT)
    assert missing(page, accepted) == []
