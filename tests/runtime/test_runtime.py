import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from plainly import pipeline
from plainly.core.settings import Settings
from plainly.rewriter.generator import Prompt, generator
from plainly.runtime import cache
from plainly.runtime.device import BatchSize, cuda_problem


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "settings", lambda: Settings(cache_dir=tmp_path))
    return tmp_path


def python(code, **env):
    return subprocess.run([sys.executable, "-c", code], env=os.environ | env, capture_output=True, text=True)


def test_a_killed_first_start_leaves_nothing_broken(empty_cache):
    killed = python(
        "import os; from plainly.runtime.cache import cached_folder\n"
        "cached_folder('model', lambda folder: ((folder / 'half').touch(), os.kill(os.getpid(), 9)))",
        PLAINLY_CACHE_DIR=str(empty_cache),
    )
    assert killed.returncode == -9 and not (empty_cache / "model").exists()
    folder = cache.cached_folder("model", lambda folder: (folder / "whole").touch())
    assert [path.name for path in folder.iterdir()] == ["whole"]


def test_first_starts_at_the_same_time_build_once(empty_cache):
    builds = []

    def build(folder):
        builds.append(folder)
        time.sleep(0.2)
        (folder / "whole").touch()

    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(lambda _: (cache.cached_folder("model", build) / "whole").exists(), range(4)))
    assert found == [True] * 4 and len(builds) == 1


def test_a_later_start_needs_neither_the_network_nor_torch(tmp_path):
    pipeline.warm_up()
    code = "import sys, plainly; print(plainly.simplify('Pay prior to your arrival.').text, 'torch' in sys.modules)"
    run = python(code, HF_HUB_OFFLINE="1", HF_HOME=str(tmp_path))
    assert run.returncode == 0 and run.stdout.startswith("Pay before") and run.stdout.endswith(" False\n"), run.stderr


@pytest.mark.skipif(cuda_problem() is None, reason="this machine has a GPU")
def test_asking_for_a_missing_gpu_names_the_cause():
    run = python("from plainly.runtime.device import device; device()", PLAINLY_DEVICE="cuda")
    assert "PLAINLY_DEVICE is cuda, but" in run.stderr


def test_running_out_of_gpu_memory_shrinks_the_batch_for_good():
    def work(tokens):
        if tokens > 100:
            raise RuntimeError("CUDA failed with error out of memory")
        return tokens

    size = BatchSize(640)
    assert size.run(work) == size.tokens == 80


def test_the_generator_obeys_its_controls_and_never_truncates():
    text = "The office is closed on public holidays, and applications are processed on the following working day."
    prompts = [
        Prompt(text, "light", "rephrase"),
        Prompt(text * 30, "light", "rephrase"),
        Prompt(text, "plain", "ssplit"),
    ]
    light, too_long, split = generator().generate(prompts)
    assert too_long is None
    assert (light.text.count(". "), split.text.count(". ")) == (0, 1)
    assert 0 < light.confidence(0, len(light.text)) < 1


def test_special_tokens_in_a_page_are_text():
    tokenizer = generator().tokenizer
    assert not {"</s>", "<mask>"} & set(tokenizer.encode("a </s> <mask>", add_special_tokens=False).tokens)
