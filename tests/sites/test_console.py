"""An editor's work is never lost. No model is run: the meaning check has no doubts here."""

import csv
import io
import re
import zipfile
from contextlib import nullcontext
from html import unescape

import pytest

from plainly.core.tasks import Editorial
from plainly.meaning.verdict import Verdict
from plainly.sites import editors, glossary, pages, registry, reports, reviews
from plainly.sites.database import some
from plainly.sites.glossary import Entry
from plainly.sites.rules import editorial_of
from support.sites import configured, new_owner, store_page

FEE = "You must send the remittance within 28 days."
PAGE = f"<title>Fees</title><p>{FEE} Then <a href='/book'>book a visit</a> online.</p>"


class Desk:
    """One editor's browser."""

    def __init__(self, client, site, email):
        self.client, self.email = client.application.test_client(), email
        self.password = editors.add_editor(site.id, email)
        self.send(self.open("/login"), email=email, password=self.password)

    def open(self, path):
        return self.client.get(f"/console{path}")

    def send(self, page, form=-1, **fields):
        """Fill in one of the page's forms. By default, the first that has a text box."""
        forms = re.findall(r"<form.*?</form>", page.text.partition("<main")[2], re.DOTALL)
        chosen = forms[form] if form >= 0 else next(each for each in forms if re.search("<textarea|password", each))
        hidden = {name: unescape(value) for name, value in re.findall(r'"hidden" name="(\w+)" value="([^"]*)"', chosen)}
        action = re.search(r'<form[^>]* action="([^"]+)"', chosen)
        address = unescape(action[1]) if action else page.request.full_path
        return self.client.post(address, data=hidden | fields, follow_redirects=True)

    def approve(self, review, text):
        return self.send(self.open(f"/reviews/{review.id}"), action="approve", text=text)


@pytest.fixture
def site(data_dir, website, monkeypatch):
    monkeypatch.setattr("plainly.meaning.check", lambda *_: Verdict(True, []))
    monkeypatch.setattr("plainly.sites.console.review.using_models", nullcontext)
    with configured({"PLAINLY_FETCH_NETWORKS": "127.0.0.1"}):
        yield new_owner(website.url)


@pytest.fixture
def desk(client, site):
    store_page(site.id, f"{site.origin}/fees", PAGE)
    return Desk(client, site, "web@example.org")


def approved(site):
    return dict(editorial_of(registry.find_site(site.id)).approved)


def listed(site, state):
    return [review.source for review in some(reviews.listing(site.id, state), 0, 50)[0]]


def test_a_stale_approval_overwrites_nothing_and_any_decision_can_be_undone(client, site, desk):
    fee, colleague = reviews.add(site.id, FEE), Desk(client, site, "fees@example.org")
    opened = desk.open(f"/reviews/{fee.id}")
    colleague.approve(fee, "Pay within 28 days.")
    stale = desk.send(opened, action="approve", text="You have 28 days to pay.")
    assert (stale.status_code, approved(site)) == (409, {FEE: "Pay within 28 days."})
    assert "fees@example.org changed this" in stale.text
    assert ">You have 28 days to pay.</textarea>" in stale.text
    assert desk.send(opened, action="reject").status_code == 409

    desk.send(stale, action="approve", text="You have 28 days to pay.")
    assert approved(site) == {FEE: "You have 28 days to pay."}
    desk.send(desk.open("/?state=approved"), form=1, restore="1")
    full = client.get(f"/v1/sites/{site.id}/reviews/{fee.id}", headers=site.headers).json
    assert [(step["decided_by"], step["text"]) for step in full["history"]] == [
        ("web@example.org", "Pay within 28 days."),
        ("web@example.org", "You have 28 days to pay."),
        ("fees@example.org", "Pay within 28 days."),
    ]
    path = f"/v1/sites/{site.id}/reviews/{fee.id}/restore"
    assert client.post(path, json={"to": 0, "version": 2}, headers=site.headers).json["error"]["code"] == "stale"
    assert client.post(path, json={"to": 0, "version": 3}, headers=site.headers).json["state"] == "pending"


def test_text_outlasts_the_login_that_it_was_typed_in(site, desk):
    fee = reviews.add(site.id, FEE)
    opened = desk.open(f"/reviews/{fee.id}")
    password = editors.add_editor(site.id, desk.email)
    asked = desk.send(opened, action="approve", text='Pay:\r\n- within 28 days\r\n- to "us" <soon>')
    again = desk.send(asked, email=desk.email, password="wrong")
    held = desk.send(again, email=desk.email, password=password)
    assert (asked.status_code, again.status_code, approved(site)) == (401, 400, {})
    desk.send(held, form=0)
    assert approved(site) == {FEE: 'Pay:\n- within 28 days\n- to "us" <soon>'}
    assert "Typed in an old tab." in desk.send(opened, action="approve", text="Typed in an old tab.").text


def test_a_wording_must_fit_every_page_that_has_the_sentence(site, desk):
    linked = "<p>You must <a href='/pay'>send the remittance</a> within 28 days.</p>"
    fee = reviews.add(site.id, FEE)
    desk.approve(fee, "Pay within 28 days.")
    store_page(site.id, "other.html", linked)
    assert listed(site, "not_shown") == [FEE]
    refused = desk.approve(fee, "You have 28 days to pay.")
    assert (refused.status_code, approved(site)) == (422, {FEE: "Pay within 28 days."})
    assert "other.html" in refused.text and "<li>“send the remittance”</li>" in refused.text
    desk.approve(fee, "You have 28 days to send the remittance.")
    assert listed(site, "not_shown") == []


def test_a_report_without_markup_needs_its_page(site, desk, website):
    sentence = "Read the rules prior to parking."
    reports.add(site.id, f"{site.origin}/rules", sentence, "Read the rules.", "")

    def answer(text):
        return desk.send(desk.send(desk.open("/reports"), form=0, action="review"), action="approve", text=text)

    assert "has not seen this on a page" in answer("Before you park, read the rules.").text
    website.pages["/rules"] = "<p>Hello. Read <a href='/'>the rules</a> prior to parking.</p>"
    assert "<li>“the rules”</li>" in answer("Read our rules first.").text
    assert approved(site) == {}
    answer("Before you park, read the rules.")
    assert approved(site) == {sentence: "Before you park, read the rules."}


def test_a_paragraph_is_rewritten_as_a_whole(site, desk):
    fee = reviews.add(site.id, FEE)
    desk.approve(fee, "Pay within 28 days.")
    whole = desk.send(desk.open(f"/reviews/{fee.id}"), form=1, action="paragraph")
    assert ">Pay within 28 days. Then book a visit online.</textarea>" in whole.text
    desk.send(whole, action="approve", text="You must:\n- pay within 28 days\n- then book a visit online")
    store_page(site.id, f"{site.origin}/fees", PAGE)
    assert (len(approved(site)), listed(site, "lapsed"), listed(site, "untouched")) == (2, [], [])
    assert "Edit the paragraph" in desk.approve(fee, "Pay in 28 days.").text


def test_a_lapsed_approval_is_carried_to_the_new_sentence(site, desk):
    fee, later = reviews.add(site.id, FEE), FEE.replace("28", "30")
    desk.approve(fee, "Pay within 28 days.")
    store_page(site.id, f"{site.origin}/fees", PAGE.replace(FEE, later))
    link = re.search(r'href="/console([^"]+)">Carry the wording', desk.open(f"/reviews/{fee.id}").text)[1]
    carried = desk.open(unescape(link))
    assert ">Pay within 28 days.</textarea>" in carried.text
    desk.send(carried, action="approve", text="Pay within 30 days.")
    assert approved(site)[later] == "Pay within 30 days."


def test_adding_a_term_again_keeps_its_other_rules(site, desk):
    desk.send(desk.open("/glossary"), term="Carer’s Allowance", protected="on")
    desk.send(desk.open("/glossary"), term="carer's allowance", definition="Money for carers.")
    assert "cannot be both" in desk.send(desk.open("/glossary"), term="carer's allowance", replacement="pay").text
    [term] = some(glossary.listing(site.id, "CARER’S"), 0, 9)[0]
    assert (term.protected, term.definition) == (True, "Money for carers.")
    opened = desk.open(f"/glossary?edit={term.id}")
    desk.send(opened, term=term.term, replacement="pay")
    assert desk.send(opened, term=term.term, protected="on").status_code == 400
    assert Entry.of(glossary.find(site.id, term.id)) == Entry(term.term, False, "pay", "")


def test_queued_suggestions_follow_the_glossary(site, desk):
    store_page(site.id, f"{site.origin}/fees", PAGE, Editorial(replacements={"remittance": "cash", "online": "now"}))
    opened, fee = desk.open("/"), reviews.add(site.id, FEE)
    glossary.save(site.id, [Entry("remittance", protected=True), Entry("visit", protected=True)])
    assert reviews.find(site.id, fee.id).suggestion is None
    assert listed(site, "pending") == ["Then book a visit online."]
    assert "The glossary protects “remittance”" in desk.send(opened, form=1, action="approve").text
    glossary.save(site.id, [Entry("remittance", False, "fee")])
    assert (reviews.find(site.id, fee.id).suggestion, approved(site)) == (FEE.replace("remittance", "fee"), {})


def test_search_ignores_the_style_of_apostrophes(site, desk):
    reviews.add(site.id, "Claim Carer’s Allowance today.")
    assert "Claim Carer’s" in desk.open("/?search=carer's").text


def test_a_page_is_removed_from_the_audit(site, desk):
    assert "The page was removed" in desk.send(desk.open("/audit"), form=0).text
    assert pages.audit_of(site.id)[0].pages == []


def test_approved_wording_is_exported(client, site, desk, website):
    desk.approve(reviews.add(site.id, FEE), "=Pay within 28 days & no later.")
    desk.approve(reviews.add(site.id, "Then book a visit online."), "Then go online to book a visit.")
    rows = list(csv.DictReader(io.StringIO(desk.open("/approved.csv").data.decode("utf-8-sig"))))
    assert [(row["page"], row["approved"], row["approved_by"], row["status"]) for row in rows] == [
        (f"{site.origin}/fees", "'=Pay within 28 days & no later.", desk.email, "current"),
        (f"{site.origin}/fees", "Then go online to book a visit.", desk.email, "current"),
    ]
    rest = '<p data-plainly="off">Café &pound;5</p><p>You must obtain a permit.</p>'
    website.pages["/fees"] = PAGE + rest
    page = "<title>Fees</title><p>=Pay within 28 days &amp; no later. "
    page += "Then go online to <a href='/book'>book a visit</a>.</p>"
    link = re.search(r'href="/console([^"]+approved.html)"', desk.open("/export").text)[1]
    assert desk.open(link).data.decode("utf-8-sig") == page + rest
    assert client.post(f"/v1/sites/{site.id}/approved.html", data=PAGE, headers=site.headers).text == page
    files = [(io.BytesIO(html.encode()), "index.html") for html in (PAGE, "<p>Hello there.</p>")]
    with zipfile.ZipFile(io.BytesIO(desk.send(desk.open("/export"), form=0, files=files).data)) as archive:
        assert [archive.read(name).decode() for name in archive.namelist()] == [page, "<p>Hello there.</p>"]


def test_an_exported_page_has_its_lists_and_its_own_encoding(client, site, desk):
    desk.approve(reviews.add(site.id, FEE), "You must:\n- pay the café £5\n- do so within 28 days")
    sent = f'<meta charset="windows-1252"><p>{FEE}</p>'.encode("cp1252")
    page = client.post(f"/v1/sites/{site.id}/approved.html", data=sent, headers=site.headers).data.decode("cp1252")
    assert re.findall('role="listitem".*?</span>(.*?) ?(?:<br>|</span>)', page) == [
        "pay the café £5",
        "do so within 28 days",
    ]
