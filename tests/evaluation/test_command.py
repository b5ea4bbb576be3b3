import json

import pytest
from bs4 import BeautifulSoup
from click.testing import CliRunner

from plainly.cli import main
from plainly.lab.evaluation.corpora import read_corpora
from plainly.lab.evaluation.unchecked import pack, rewrite

ROWS = [
    {"source": "You must submit the form prior to arrival.", "references": ["Send the form before you arrive."]},
    {"source": "We require additional evidence.", "references": ["We need more proof.", "We need more evidence."]},
    {"source": "Payments commence in <b>May</b>.", "reference": "Payments start in May."},
]
OUTPUTS = ["You must send the form before arrival.", "", "<script>alert(1)</script> Payments start."]


def evaluate(*arguments):
    return CliRunner().invoke(main, ["evaluate", *map(str, arguments)], catch_exceptions=False)


def first_set(*arguments):
    result = evaluate(*arguments, "--json", "--resamples", 100)
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)["sets"][0]


def jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def own(tmp_path):
    return jsonl(tmp_path / "own.jsonl", ROWS)


@pytest.fixture
def theirs(tmp_path):
    path = tmp_path / "$a|<i>_$.txt"
    path.write_text("\n".join(OUTPUTS))
    return path


def test_reports_are_written_and_keep_text_as_text(own, theirs, tmp_path):
    out = tmp_path / "out"
    result = evaluate(own, "--system", "source", "--outputs", theirs, "--out", out)
    assert result.stdout == (out / "report.md").read_text()
    assert r"| $a\|\<i>_$ |" in result.stdout
    systems = json.loads((out / "report.json").read_text())["sets"][0]["systems"]
    assert [row["output"]["changed"]["value"] for row in systems.values()] == [0, 100]
    page = BeautifulSoup((out / "report.html").read_text(), "html5lib")
    assert not page.select("script, b")
    for deleted in page.select("del"):
        deleted.decompose()
    assert OUTPUTS[2] in page.select_one("details").text
    assert page.img["src"].startswith("data:image/svg+xml")


def test_a_sample_is_stated_and_takes_the_matching_lines(own, theirs):
    scored = first_set(own, "--outputs", theirs, "--limit", 2, "--seed", 5)
    assert (scored["items"], scored["total"]) == (2, 3)
    wanted = {row["source"]: output for row, output in zip(ROWS, OUTPUTS, strict=True)}
    assert all(sample["outputs"][theirs.stem] == wanted[sample["source"]] for sample in scored["samples"])
    assert (
        "a random sample of 2 of its 3 items (seed 5)"
        in evaluate(own, "--outputs", theirs, "--limit=2", "--seed=5").stdout
    )


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")])
def test_outputs_saved_on_other_systems_score_the_same(own, theirs, encoding, newline):
    expected = first_set(own, "--outputs", theirs)
    theirs.write_bytes(newline.join([*OUTPUTS, "", ""]).encode(encoding))
    assert first_set(own, "--outputs", theirs) == expected


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "has no items"),
        ("source,reference", "line 1: not valid JSON"),
        ('\n{"source": "a"}', 'line 2: "references"'),
        ('{"source": " ", "references": ["a"]}', "it is empty"),
        ('{"source": "a", "references": []}', "at least 1"),
        ("[1]", "expected a JSON object"),
    ],
)
def test_a_bad_set_is_refused_with_its_cause(own, content, cause):
    own.write_text(content)
    result = evaluate(own, "--system", "source")
    assert result.exit_code == 2
    assert cause in result.stderr


def test_bad_choices_are_refused_with_their_cause(own, theirs, tmp_path):
    theirs.write_text("One line.\n")
    partial = jsonl(tmp_path / "partial.jsonl", [{"source": ROWS[0]["source"], "output": "Send it."}])
    for arguments, cause in [
        ([own, "--outputs", theirs], "1 lines, but own has 3 items"),
        ([own, "--outputs", partial], "no output for 2 of the 3"),
        ([own, "--system", "gpt"], "Unknown system"),
        ([own, "--system", "plainly:nobody"], "Unknown profile"),
        ([own, "--system", "source", "--system", "source"], "Two systems"),
        ([tmp_path], "holds no known set"),
        ([tmp_path, "--set", "simpa"], "Cannot read"),
        ([tmp_path, "--stage", "words", "--limit", 2], "--limit does not apply"),
    ]:
        result = evaluate(*arguments)
        assert (result.exit_code, cause in result.stderr) == (2, True), result.stderr


def test_every_public_set_is_read_whole(shared):
    sizes = {
        corpus.name: (len(corpus.items), *corpus.items[0].references)
        for corpus in read_corpora(shared / "data", [], "test")
    }
    assert sizes == {
        "gov-plain": (150, "all", "light", "plain"),
        "simpa": (150, "all", "lexical", "full"),
        "asset": (359, "all"),
        "tsar2025": (100, "all", "a2", "b1"),
        "onestopenglish": (423, "elementary", "intermediate"),
        "cochrane": (480, "all"),
        "d-wikipedia": (3000, "all"),
    }
    assert len(read_corpora(shared / "data", ["onestopenglish-articles"], "test")[0].items) == 38


def test_plainly_beats_the_source_and_its_saved_outputs_score_the_same(own, tmp_path):
    systems = first_set(own, "--check", "--out", tmp_path)["systems"]
    assert systems["plainly"]["references"]["all"]["sari_difference"]["value"] > 0
    assert systems["plainly"]["output"]["refused"] is not None
    saved = tmp_path / "outputs/plainly.jsonl"
    assert first_set(own, "--check", "--system", "source", "--outputs", saved)["systems"] == systems


@pytest.fixture
def paragraph(tmp_path):
    source = "You must submit the application prior to the commencement of the tenancy. We will then notify you."
    return jsonl(tmp_path / "own.jsonl", [{"source": source, "reference": "Apply first. We will then tell you."}])


@pytest.mark.parametrize("way", ["bart-sentence", "bart-light", "bart-plan", "bart-paragraph"])
def test_each_way_of_driving_bart_rewrites_a_paragraph(paragraph, way):
    scored = first_set(paragraph, "--system", way, "--no-coherence")["systems"][way]
    assert scored["failed"] == 0
    assert scored["output"]["changed"]["value"] > 0


def test_paragraphs_get_a_coherence_score_and_sentences_do_not(paragraph, tmp_path):
    assert -1 <= first_set(paragraph, "--system", "source")["systems"]["source"]["output"]["coherence"]["value"] <= 1
    sentences = jsonl(tmp_path / "sentences.jsonl", ROWS)
    assert "coherence" not in first_set(sentences, "--system", "source")["systems"]["source"]["output"]


def test_a_sentence_too_long_for_bart_is_copied_and_counted():
    sentence = "word " * 400 + "end."
    assert rewrite("bart-paragraph", [sentence]) == [(sentence, 1)]


def test_packing_keeps_every_sentence_in_order():
    pieces = pack(["A b.", "C d.", "Much too long for it.", "E."], lambda text: len(text) < 10)
    assert list(pieces) == ["A b. C d.", "Much too long for it.", "E."]
