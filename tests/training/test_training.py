"""The training commands on a small random BART with the real tokeniser."""

import json

import pytest
import torch
import transformers
from click.testing import CliRunner
from safetensors.torch import load_file

from plainly.cli import main
from plainly.core.settings import Settings
from plainly.english.alignment import align
from plainly.lab.training import loop
from plainly.lab.training.judge import blamed_changes
from plainly.lab.training.pairs import operation_of, own_rows
from plainly.rewriter.generator import Generator, Prompt
from plainly.runtime.sources import REVISIONS, Source


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    sizes = {f"{side}_{size}": n for side in ("encoder", "decoder") for size, n in [("layers", 1), ("ffn_dim", 64)]}
    torch.manual_seed(0)
    config = transformers.BartConfig(d_model=64, init_std=0.1, normalize_before=False, **sizes)
    transformers.BartForConditionalGeneration(config).save_pretrained(folder / "base")
    base = "facebook/bart-base"
    transformers.AutoTokenizer.from_pretrained(base, revision=REVISIONS[base]).save_pretrained(folder / "base")
    (folder / "gov-plain").mkdir()
    row = {"source": "Commence now.", "light": "Start now.", "plain": "Start now."}
    (folder / "gov-plain" / "train.jsonl").write_text((json.dumps(row) + "\n") * 60)
    return folder


def train(work, name, *options):
    arguments = [str(work), "--out", str(work / name), "--base", str(work / "base"), "--batch-size", "2"]
    return CliRunner().invoke(
        main,
        ["train", "rewriter", *arguments, "--epochs", "2", "--learning-rate", "0.01", "--save-every", "10", *options],
    )


def weights(folder):
    return load_file(folder / "adapter_model.safetensors")


def test_an_interrupted_run_resumes_to_the_same_adapter_which_is_then_served(work, monkeypatch):
    assert train(work, "whole").exit_code == 0
    accumulate, steps = loop._accumulate, []

    def interrupted(*arguments):
        steps.append(None)
        if len(steps) == 25:
            raise KeyboardInterrupt
        return accumulate(*arguments)

    monkeypatch.setattr(loop, "_accumulate", interrupted)
    assert train(work, "resumed").exit_code != 0
    assert "other data or options" in train(work, "resumed", "--seed", "2").output
    assert train(work, "resumed").exit_code == 0
    assert len(steps) == 25 + 40
    torch.testing.assert_close(weights(work / "resumed"), weights(work / "whole"))

    monkeypatch.setattr("plainly.runtime.cache.settings", lambda: Settings(cache_dir=work / "cache"))
    served = Generator(Source.adapted(work / "whole", "generation"))
    assert served.generate([Prompt("Commence now.", ("light", "rephrase"))])[0].text == "Start now."


def test_running_out_of_gpu_memory_cuts_the_batch_into_pieces(work, monkeypatch):
    accumulate, tried = loop._accumulate, []

    def cramped(model, loss, batch, pieces):
        tried.append(pieces)
        if pieces == 1:
            raise torch.OutOfMemoryError
        return accumulate(model, loss, batch, pieces)

    monkeypatch.setattr(loop, "_accumulate", cramped)
    assert train(work, "cramped", "--batch-size", "30").exit_code == 0
    assert tried == [1, 2, 2, 2, 2]


@pytest.mark.parametrize(
    ("target", "operation"),
    [("We go.", "rephrase"), ("We go. You stay.", "ssplit"), ("We go. But you stay.", "dsplit")],
)
def test_operations_are_read_from_the_pair(target, operation):
    assert operation_of("We go and you stay.", target) == operation


def test_a_label_blames_the_changes_nearest_to_the_words_that_it_quotes():
    row = {
        "source": "You may obtain it from us, and retain it.",
        "rewrite": "You may get it from us, and lose it.",
    }
    groups = align(row["source"], row["rewrite"])
    assert blamed_changes(row | {"where": "and lose it"}, groups) == {len(groups) - 1}
    assert blamed_changes(row | {"where": "lose", "lost": "obtain"}, groups) == {0, len(groups) - 1}
    assert blamed_changes(row | {"where": "not there"}, groups) == set()


def test_a_bad_row_is_named(tmp_path):
    (tmp_path / "pairs.tsv").write_text("a\tb\tc\nd\te\n")
    with pytest.raises(ValueError, match="row 2"):
        list(own_rows(tmp_path))


def test_training_goes_on_from_an_adapter_of_the_same_shape(work):
    assert train(work, "first", "--most", "20").exit_code == 0
    still = ["--from", str(work / "first"), "--skip", "20", "--most", "4", "--learning-rate", "0"]
    assert train(work, "second", *still).exit_code == 0
    torch.testing.assert_close(weights(work / "second"), weights(work / "first"))
    assert "for this --base and --rank" in train(work, "third", *still, "--rank", "4").output
