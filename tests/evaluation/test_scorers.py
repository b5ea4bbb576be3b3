import math

import numpy as np
import pytest
import sacrebleu
from hypothesis import given
from hypothesis import strategies as st

from plainly.core.errors import InputError
from plainly.english import readability
from plainly.evaluation.sari import sari
from plainly.lab.evaluation.bootstrap import figure, resampled
from plainly.lab.evaluation.changes import fates
from plainly.lab.evaluation.corpora import Corpus, Item, read_corpora
from plainly.lab.evaluation.dsari import dsari
from plainly.lab.evaluation.records import read_lines
from plainly.lab.evaluation.scoring import Options, score_corpus
from plainly.lab.evaluation.systems import Output
from plainly.lab.evaluation.tokenised import as_prose, as_tokens

texts = st.lists(st.sampled_from(["a", "b", "cat", "Dog", ".", ","]), max_size=12).map(" ".join)


def test_sari_gives_the_published_values(shared):
    def score(corpus, outputs):
        return round(sari(corpus.sources, outputs, [item.references["all"] for item in corpus.items]).score, 2)

    asset, simpa = read_corpora(shared / "data", ["asset", "simpa"], "test")
    assert score(asset, asset.sources) == 20.73
    assert score(asset, read_lines(shared / "data/asset/ACCESS.output")) == 40.13
    assert score(simpa, simpa.sources) == 28.86


def test_sari_worked_by_hand():
    # Unigrams: adds x where x and y are wanted (2/3); keeps a, b where a is wanted (2/3); deletes c of b, c (2/3).
    # Bigrams: adds "b x", not wanted; keeps "a b", not wanted; deletes "b c" of two (2/3). Trigrams: deletes the one.
    found = sari(["a b c"], ["A b x"], [["a x y"]])
    assert (found.add, found.keep, found.delete) == pytest.approx((100 / 6, 100 / 6, 100 * (2 / 3 + 2 / 3 + 1) / 4))
    assert found.score == pytest.approx((found.add + found.keep + found.delete) / 3)


@pytest.mark.parametrize(("outputs", "references"), [([], [["a"]]), (["a"], [[]]), (["a"], ["a"])])
def test_sari_refuses_lists_that_do_not_line_up(outputs, references):
    with pytest.raises(InputError):
        sari(["a"], outputs, references)


@pytest.mark.parametrize(
    ("source", "output", "references", "add", "keep", "delete"),
    [
        ("a b c d e", "a b c d x", ["a b c d x"], 1, 1, 1),
        # A copy keeps with precision 3/4, 2/3, 1/2, 0 and full recall, and is one token too long.
        ("a b c d", "a b c d", ["a b c"], 0, (6 / 7 + 4 / 5 + 2 / 3) / 4 * math.exp(-1), 0),
        # Two tokens too short: only "add" pays. It adds x of x, y, z, and "a x" of three bigrams.
        ("a b", "a x", ["a x y z"], (1 / 2 + 1 / 2) / 4 * math.exp(-1), 1 / 4, 2 / 4),
        # One of two references deletes b; the mean length of 1.5 rounds down to the output's.
        ("a b", "a", ["a b", "a"], 0, (2 / 3) / 4, (1 / 2 + 1 / 2) / 4),
        # One sentence for two: only "keep" pays.
        ("go now", "go now", ["go. now"], 0, (2 / 3) / 4 * math.exp(-1 / 2), 0),
        ("a b", "", ["a"], 0, 0, (1 / 2 + 1) / 4),
    ],
)
def test_dsari_worked_by_hand(source, output, references, add, keep, delete):
    assert dsari(source, output, references) == pytest.approx(((add + keep + delete) / 3, add, keep, delete))


@given(texts, texts, st.lists(texts, min_size=1, max_size=3))
def test_scores_stay_in_range_and_ignore_case_and_reference_order(source, output, references):
    found, documentary = sari([source], [output], [references]), dsari(source, output, references)
    assert all(0 <= part <= 100 for part in found)
    assert all(0 <= part <= 1 for part in documentary)
    assert sari([source], [output.upper()], [references[::-1]]) == pytest.approx(found)
    assert dsari(source, output.upper(), references[::-1]) == pytest.approx(documentary)


def test_summed_counts_give_the_corpus_scores():
    sources = ["Please submit the completed form prior to Friday.", "We require evidence of your current address."]
    outputs = ["Please send the form before Friday.", "We need evidence. It must show your current address."]
    references = [["Send the form before Friday.", "Please send the form by Friday."], ["We need proof.", "Prove it."]]
    corpus = Corpus("own", "all", [Item(text, {"all": own}) for text, own in zip(sources, references, strict=True)])
    made = [Output(source=old, output=new, edits=3, refused=1) for old, new in zip(sources, outputs, strict=True)]
    systems = score_corpus(corpus, {"one": made, "same": made}, Options(resamples=100))["systems"]
    found = {key: each and each["value"] for key, each in (systems["one"]["references"]["all"]).items()}
    assert found["sari"] == pytest.approx(sari(sources, outputs, references).score, abs=1e-4)
    bleu = sacrebleu.corpus_bleu(outputs, list(zip(*references, strict=True)), lowercase=True)
    assert found["bleu"] == pytest.approx(bleu.score, abs=1e-4)
    shown = systems["one"]["output"]
    assert shown["fkgl"]["value"] == pytest.approx(readability.figures(outputs).grade, abs=0.05)
    assert [shown[key]["value"] for key in ("changed", "split", "refused")] == [100, 50, 25]
    assert shown["split_long"] is None
    assert systems["same"]["references"]["all"]["sari_difference"] == {"value": 0, "low": 0, "high": 0}


def test_the_interval_of_a_share_matches_theory():
    counts = np.array([(index % 2, 1) for index in range(400)])
    found = figure(resampled(counts, lambda total: [total[0] / total[1]], 1000, seed=0)[:, 0])
    assert found == pytest.approx({"value": 0.5, "low": 0.451, "high": 0.549}, abs=0.008)


def test_one_item_has_no_interval():
    assert figure(resampled(np.array([[3.0]]), list, 100, seed=0)[:, 0]) == {"value": 3, "low": None, "high": None}


def test_each_sentence_of_a_paragraph_has_its_own_fate():
    source = "It’s free. Bring your passport and wait outside. Parking is prohibited. Dogs bark."
    output = "It's  free. Bring your passport. Then wait outside. Parking is not allowed."
    found = [(fate.changed, fate.split) for fate in fates(source, output)]
    assert found == [(False, False), (True, True), (True, False), (True, False)]


def test_long_means_over_25_words():
    assert [fates("word " * size, "Short.")[0].long for size in (25, 26)] == [False, True]


def test_tokenised_text_is_shown_as_prose_and_scored_as_tokens():
    source = "the u.s. navy ( usn ) is n't small . it 's situated at sea , mostly.see navy.com ( new ) .or ask ."
    assert (
        as_prose(source) == "The u.s. navy (usn) isn't small. It's situated at sea, mostly. See navy.com (new). Or ask."
    )
    assert as_tokens(as_prose(source).replace("situated", "found"), source) == source.replace("situated", "found")
