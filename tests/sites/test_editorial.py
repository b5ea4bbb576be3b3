"""Editorial rules and jobs, on a real one-machine server."""

import re
from base64 import b64encode
from pathlib import Path

import httpx

from plainly.sites import jobs
from support.sites import new_owner, sitemap, store_page, until

FEE = "You must send the remittance within 28 days."
PLAIN_FEE = "You must send the payment within 28 days."
OWN_FEE = "You must pay within 28 days."
PERMIT = "You must obtain a permit prior to parking."
PAYMENT = {"terms": [{"term": "remittance", "replacement": "payment"}]}


def decide(owner, source, state, **more):
    number = owner.call("POST", "/reviews", {"source": source})["id"]
    return owner.request("PATCH", f"/reviews/{number}", json={"state": state, **more})


def misses(owner):
    metrics = httpx.get(f"{owner.server}/metrics", trust_env=False).text
    return float(re.search(r'plainly_cache_lookups_total{result="miss"} (\S+)', metrics)[1])


def test_the_glossary_applies_at_once_and_to_one_site(owner):
    assert "prior to" not in owner.reads(PERMIT)
    terms = [{"term": "prior to", "protected": True}, {"term": "permit", "definition": "Our parking pass."}]
    owner.call("POST", "/glossary", {"terms": [*terms, {"term": "obtain", "replacement": "pick up"}]})
    reply = owner.as_reader("/v1/simplify", text=PERMIT).json()
    assert "pick up a permit prior to" in reply["text"]
    assert "Our parking pass." in [word["definition"] for word in reply["hard_words"]]
    [word] = owner.as_reader("/v1/words", text=PERMIT, word="permit").json()["words"]
    assert word["definition"] == "Our parking pass."
    assert not re.search("pick up|prior to", new_owner(owner.origin, owner.server).reads(PERMIT))


def test_approving_editing_and_rejecting(owner):
    owner.call("POST", "/glossary", PAYMENT)
    assert owner.reads(FEE) == PLAIN_FEE
    warned = decide(owner, FEE, "approved", text="You may pay within 14 days.")
    assert warned.status_code == 409
    assert "number" in {warning["kind"] for warning in warned.json()["warnings"]}
    assert owner.reads(FEE) == PLAIN_FEE
    assert decide(owner, FEE, "approved", text=OWN_FEE, accept_warnings=True).json()["state"] == "approved"
    assert owner.reads(FEE) == owner.reads(FEE, profile="l2-a2") == OWN_FEE
    assert owner.reads(FEE.replace("28", "30")) == PLAIN_FEE.replace("28", "30")
    owner.call("PATCH", "", {"approved_only": True})
    assert owner.reads(f"{FEE} {PERMIT}") == f"{OWN_FEE} {PERMIT}"
    reply = owner.as_reader("/v1/simplify", text=f"{FEE} You are in arrears.", profile="l2-a2").json()
    assert (reply["notes"], reply["hard_words"]) == ([], [])
    assert owner.as_reader("/v1/words", text=PERMIT, word="obtain").json()["words"][0]["substitutes"] == []
    owner.call("PATCH", "", {"approved_only": False})
    decide(owner, FEE, "rejected")
    assert owner.reads(FEE) == FEE
    decide(owner, FEE, "pending")
    assert owner.reads(FEE) == PLAIN_FEE


def test_no_readers_layout_changes_an_approved_wording(owner):
    wording = (
        "Before you park in any of our streets or car parks, you must get a permit, show it in your car and keep it "
        "dry.\n\nBring:\n- a bill with your name and your address on it, from the last 3 months\n- a photo"
    )
    decide(owner, PERMIT, "approved", text=wording, accept_warnings=True).raise_for_status()
    for profile in ("plain", "aphasia", {"base": "l2-a2", "layout": "none"}):
        assert owner.reads(PERMIT, profile=profile) == wording


def test_a_replacement_with_a_number_leaves_the_rest_to_be_simplified(owner):
    owner.call("POST", "/glossary", {"terms": [{"term": "fortnight", "replacement": "2 weeks"}]})
    read = owner.reads(f"Reply within a fortnight, prior to your visit. {PERMIT}")
    assert "within 2 weeks" in read
    assert "prior to" not in read


def test_wording_that_would_change_a_link_is_refused(owner):
    owner.run(pages=[{"name": "a", "html": "<p>Hello there. You must <a href='/p'>obtain a permit</a> first.</p>"}])
    refused = decide(owner, "You must obtain a permit first.", "approved", text="Get one.", accept_warnings=True)
    assert (refused.status_code, refused.json()["keep"]) == (422, ["obtain a permit"])


def test_key_facts_keep_an_approved_paragraph_whole(owner):
    paragraph, wording = f"You owe us £240. {FEE}", "You have 28 days to pay us the £240 that you owe."
    store_page(owner.id, "a.html", f"<p>{paragraph}</p>")
    decide(owner, paragraph, "approved", text=wording, accept_warnings=True).raise_for_status()
    facts = owner.as_reader("/v1/key-facts", text=paragraph).json()["key_facts"]
    assert {fact["text"] for fact in facts} == {wording}


def test_files_of_one_name_replace_only_their_own_earlier_version(owner):
    def upload(*sentences):
        job = jobs.create(owner.id, files=[("index.html", f"<p>{each}</p>".encode()) for each in sentences])
        owner.finished({"id": job.id})
        return {source: review["pages"] for source, review in owner.reviews().items()}

    later, help_ = FEE.replace("28", "30"), "We will help you."
    assert upload(FEE, PERMIT) == {FEE: ["index.html"], PERMIT: ["index.html (2)"]}
    assert upload(help_, later, PERMIT) == {
        later: ["index.html"],
        PERMIT: ["index.html (2)"],
        help_: ["index.html (3)"],
    }


def test_a_job_prepares_a_site_and_a_second_does_only_what_changed(owner, website):
    owner.call("POST", "/glossary", PAYMENT)
    paths = ("/fee", "/permit", "/private", "/missing", "/off")
    website.pages |= {
        "/robots.txt": "User-agent: *\nDisallow: /private",
        "/sitemap.xml": sitemap([f"{website.url}/pages.xml"], index=True),
        "/pages.xml": sitemap(website.url + path for path in paths),
        "/fee": f"<title>Fees</title><p>{FEE}</p>",
        "/permit": f"<p>{PERMIT}</p>",
        "/off": f'<meta name="plainly" content="off"><p>{PERMIT}</p>',
    }
    job = {"sitemap": f"{website.url}/sitemap.xml"}
    assert owner.run(**job) == {"done": 4, "skipped": 2, "failed": 1}
    queue = owner.reviews("state=pending")
    assert (set(queue), queue[FEE]["suggestion"], queue[FEE]["pages"]) == (
        {FEE, PERMIT},
        PLAIN_FEE,
        [f"{website.url}/fee"],
    )
    assert "Fees" in owner.request("GET", "/audit.csv").text

    decide(owner, FEE, "approved", accept_warnings=True)
    before = misses(owner)
    assert owner.reads(PERMIT) == queue[PERMIT]["suggestion"]
    assert misses(owner) == before

    later = FEE.replace("28", "30")
    website.pages |= {"/fee": f"<p>{later}</p>", "/permit": f"<!-- built again --><p>{PERMIT}</p>"}
    assert owner.run(**job) == {"done": 3, "unchanged": 1, "skipped": 2, "failed": 1}
    assert (set(owner.reviews("state=lapsed")), set(owner.reviews("state=pending"))) == ({FEE}, {later, PERMIT})

    del website.pages["/permit"]
    owner.call("POST", "/glossary", {"terms": [{"term": "remittance", "replacement": "money"}]})
    assert owner.run(urls=[f"{website.url}/fee", f"{website.url}/permit"]) == {"done": 1, "failed": 1}
    assert [each["suggestion"] for each in owner.reviews("state=pending").values()] == [
        later.replace("remittance", "money")
    ]
    assert owner.call("GET", "/pages")["total"] == 1


def test_a_job_reads_pdf_and_word(owner, website):
    files = Path(__file__).parents[1] / "letters" / "files"
    pdf, word, locked = ((files / name).read_bytes() for name in ("writer.pdf", "writer.docx", "locked.pdf"))
    website.pages["/letter.pdf"] = 200, {"Content-Type": "application/pdf"}, pdf
    sent = [{"name": name, "file": b64encode(data).decode()} for name, data in [("a.docx", word), ("b.pdf", locked)]]
    job = owner.call("POST", "/jobs", {"urls": [f"{website.url}/letter.pdf"], "pages": sent})
    assert owner.finished(job) == {"done": 2, "failed": 1}
    assert "password" in owner.call("GET", f"/jobs/{job['id']}/items")["items"][-1]["detail"]
    source = next(source for source, review in owner.reviews().items() if len(review["pages"]) == 2 and "." in source)
    decide(owner, source, "approved", text=f"Please note. {source}", accept_warnings=True).raise_for_status()
    assert "Please note. " in owner.request("POST", "/approved.html", content=word).text


def test_a_cancelled_job_stores_nothing_more(owner, website):
    website.pages |= {"/a": f"<p>{FEE}</p>", "/b": f"<p>{PERMIT}</p>"}
    website.held.add("/a")
    job = owner.call("POST", "/jobs", {"urls": [f"{website.url}/a", f"{website.url}/b"]})
    until(lambda: "/a" in website.asked)
    assert owner.call("POST", f"/jobs/{job['id']}/cancel")["state"] == "cancelled"
    website.held.clear()
    assert owner.run(pages=[{"name": "next", "html": "<p>We will help you.</p>"}]) == {"done": 1}
    assert [page["name"] for page in owner.call("GET", "/pages")["pages"]] == ["next"]
    assert "/b" not in website.asked


def test_readers_text_is_stored_only_when_they_report_it(owner, live):
    def on_disk():
        return any(b"Zebrawood" in file.read_bytes() for file in live[0]["PLAINLY_DATA_DIR"].iterdir())

    text = "You must vacate Zebrawood House prior to Friday."
    rewrite = owner.reads(text)
    assert not on_disk()
    owner.as_reader(f"/v1/sites/{owner.id}/reports", url=owner.origin, original=text, rewrite=rewrite)
    assert on_disk()
