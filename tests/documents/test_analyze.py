import json

import httpx
import pytest
from click.testing import CliRunner

from plainly.analysis import analyze, compare
from plainly.cli import main
from plainly.core.blocks import Block
from plainly.formats.markup import HtmlDocument

SOURCE = "Remuneration is determined by the board. However, you can ask for a review."
REWRITE = "The board sets your pay. You can ask for a review."


def test_findings_are_located_in_the_raw_text_of_their_block():
    blocks = HtmlDocument("<h1>Pay and hours</h1><p>📞 Your\n   remuneration <b>is</b> set by the board.</p>").blocks
    found = analyze(blocks)
    spans = {(each.kind, blocks[each.block].text[each.start : each.end]) for each in found.findings}
    assert spans == {("hard_word", "remuneration"), ("passive", "is set")}
    assert (found.passives, found.hard_words, found.coherence_label) == (1, 1, None)


def test_what_is_long_depends_on_the_reader():
    blocks = [Block.of("You can ask us to look at your case again if you think that we got some of the facts wrong.")]
    assert (analyze(blocks).long_sentences, analyze(blocks, "aphasia").long_sentences) == (0, 1)


def test_lexical_richness_counts_words_in_any_case():
    richness = analyze([Block.of("The dog saw the cat.")]).lexical_richness
    assert (richness.words, richness.distinct_words, richness.ttr, richness.mtld) == (5, 4, 0.8, None)
    assert analyze([Block.of("The dog saw the cat. " * 10)]).lexical_richness.mattr == 0.08


def test_other_languages_are_not_measured():
    found = analyze([Block.of("Vous devez envoyer le formulaire avant la fin du mois. Il est gratuit.")])
    assert (found.readability.words, found.findings, found.coherence) == (0, [], 0)


@pytest.mark.parametrize("rewrite", [[], [Block.of("14")], [Block.of(REWRITE), Block.of(REWRITE)]])
def test_a_rewrite_may_have_any_number_of_blocks(rewrite):
    assert compare([Block.of(SOURCE)], rewrite)[0] == analyze([Block.of(SOURCE)])
    assert compare(rewrite, [Block.of(SOURCE)])[1].passives == 1


def test_the_command_shows_before_and_after(tmp_path):
    source, rewrite = tmp_path / "source.txt", tmp_path / "rewrite.txt"
    source.write_text(SOURCE)
    rewrite.write_text(REWRITE)
    arguments = ["analyze", str(source), "--rewrite", str(rewrite)]
    lines = [line.split() for line in CliRunner().invoke(main, arguments).stdout.splitlines()]
    assert ["Passives", "1", "0"] in lines
    assert ["1", "missing", "connective"] in [line[:3] for line in lines]
    reply = json.loads(CliRunner().invoke(main, [*arguments, "--json"]).stdout)
    assert reply["after"]["readability"]["grade"] < reply["before"]["readability"]["grade"]
    assert CliRunner().invoke(main, [*arguments, "--simplify"]).exit_code == 2


def post(server, **body):
    return httpx.post(f"{server}/v1/analyze", json=body, timeout=120, trust_env=False)


def test_the_route_measures_text_and_html_alike(server):
    reply = post(server, text=SOURCE).json()
    assert -1 <= reply["coherence"] <= 1
    assert "after" not in reply
    assert post(server, html=f"<p>{SOURCE}</p>").json() == reply


def test_the_route_compares_with_plainlys_own_rewrite(server):
    reply = post(server, html="<p>You must notify us prior to the commencement of work.</p>", simplify=True).json()
    assert reply["rewrite"].startswith("<p>You must")
    assert reply["after"]["readability"]["grade"] < reply["before"]["readability"]["grade"]


@pytest.mark.parametrize(
    "body", [{}, {"text": "a", "html": "a"}, {"text": "a", "rewrite": "b", "simplify": True}, {"text": 1}]
)
def test_the_route_refuses_an_unclear_request(server, body):
    reply = post(server, **body)
    assert (reply.status_code, reply.json()["error"]["code"]) == (400, "bad_input")
