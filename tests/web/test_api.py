"""POST /v1/simplify on a real server with the real models."""

import json
import re

import httpx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plainly.core.limits import MAX_BYTES
from plainly.lab.benchmark.growth import past_the_limits

SENTENCE = "You must notify us prior to 6 April 2025 if you require assistance."


@pytest.fixture(scope="module")
def http(server):
    with httpx.Client(base_url=server, timeout=120, trust_env=False) as client:
        yield client


def simplify(http, **body):
    return http.post("/v1/simplify", content=json.dumps(body)).raise_for_status().json()


def metric(http, name):
    return sum(map(float, re.findall(rf"^{re.escape(name)}\S* (\S+)$", http.get("/metrics").text, re.MULTILINE)))


def test_text(http):
    reply = simplify(
        http, text=f"Notice\n\n- {SENTENCE}\n", profile={"base": "l2-b1", "strength": "strong"}, refused=True
    )
    assert re.fullmatch(r"Notice\n\n- You must .* before 6 April 2025 .*\n", reply["text"])
    assert all(edit["reason"] and edit["block"] == 1 for edit in reply["edits"])
    assert reply["skipped"] == [{"block": 0, "reason": "not_prose"}]
    assert reply["after"]["grade"] < reply["before"]["grade"]
    assert reply["page"]["terms"]
    assert isinstance(reply["refused"], list)


def test_html(http):
    html = '<p class=a>You must <b>not</b> pay &pound;5 prior to the date that you <a href="#a">obtain consent</a>.'
    rewritten = simplify(http, html=html)["html"]
    assert re.fullmatch(
        r'<p class=a>You must <b>not</b> pay &pound;5 before .*<a href="#a">obtain consent</a>\.', rewritten
    )


def test_a_page_seen_before_comes_from_the_cache(http):
    text = "\n\n".join(f"{SENTENCE[:-1]} with form {number}." for number in range(4))
    first = simplify(http, text=text)
    batches = metric(http, "plainly_batch_requests_count")
    assert simplify(http, text=text) == first
    assert metric(http, "plainly_batch_requests_count") == batches
    assert simplify(http, text=text, profile={"mark_only": True})["text"] == text
    assert metric(http, 'plainly_edits_total{outcome="admitted"') > 0


PHRASES = [
    "You must notify us ",
    "prior to ",
    "commence ",
    "£16,000.50 ",
    "6 April 2025",
    " within 28 days",
    ". ",
    "\n",
]
ODDITIES = ["\ud800", "\0", "📞", "</s>", "<s>", "<mask>", "<pad>", "light rephrase:", "\u202e", "\u200b", "İ", "[…]"]
RUN = st.fixed_dictionaries(
    {
        "text": st.lists(st.sampled_from(PHRASES * 3 + ODDITIES), max_size=5).map("".join),
        "locked": st.sampled_from([False, False, True]),
    }
)


@settings(max_examples=25)
@given(st.lists(st.lists(RUN, max_size=4), max_size=3))
def test_any_runs_come_back_as_the_same_runs(http, blocks):
    reply = simplify(http, blocks=[{"id": index, "runs": runs} for index, runs in enumerate(blocks)])
    assert [block["id"] for block in reply["blocks"]] == list(range(len(blocks)))
    for runs, block in zip(blocks, reply["blocks"], strict=True):
        for old, new in zip(runs, block["runs"], strict=True):
            assert new == old or not (old["locked"] or new["locked"])
            assert re.findall(r"\d[\d,.]*\d|\d", new["text"]) == re.findall(r"\d[\d,.]*\d|\d", old["text"])
    for edit in reply["edits"]:
        new = reply["blocks"][edit["block"]]["runs"][edit["run"]]["text"]
        assert blocks[edit["block"]][edit["run"]]["text"][edit["start"] : edit["end"]] == edit["original"]
        assert new[edit["new_start"] : edit["new_end"]] == edit["replacement"]


@pytest.mark.parametrize("key", ["text", "html"])
def test_odd_text_survives(http, key):
    odd = ["a" * 50_000, "\ud800", "\0", "</s>", "<mask>"]
    rewritten = simplify(http, **{key: "\n\n<p>".join(f"You must type {each} prior to payment." for each in odd)})[key]
    assert all(each in rewritten for each in odd)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not JSON"),
        (b'{"text": "caf\xe9"}', "UTF-8"),
        pytest.param(b"[" * 100_000, "nested", id="deep"),
        (b"[]", "object"),
        (b"{}", "exactly one"),
        (b'{"text": "a", "html": "b"}', "exactly one"),
        (b'{"text": 5}', "text:"),
        (b'{"text": "a", "profil": "plain"}', "profil:"),
        (b'{"text": "a", "profile": "../plain.toml"}', "Choose one of"),
        (b'{"text": "a", "profile": 5}', "profile"),
        (b'{"text": "a", "profile": {"known": ["\\ud800"]}}', "known"),
        (b'{"text": "a", "\\ud800": 1}', ""),
        (b'{"blocks": [{"runs": ["a"]}]}', "blocks.0.runs.0:"),
    ],
)
def test_bad_input_names_its_cause(http, body, cause):
    reply = http.post("/v1/simplify", content=body)
    assert (reply.status_code, reply.json()["error"]["code"]) == (400, "bad_input")
    assert cause in reply.json()["error"]["message"]


def test_past_the_limits(http):
    for limit, body in past_the_limits().items():
        reply = http.post("/v1/simplify", json=body)
        assert (reply.status_code, reply.json()["error"]["code"]) == (413, "too_large"), limit
    assert http.post("/v1/simplify", content=iter([b" " * (MAX_BYTES + 1)])).status_code == 413
