import os
import subprocess
import sys

from plainly import pipeline
from plainly.core.settings import settings
from plainly.rewriter.generator import Prompt, generator
from support.sites import configured


def python(code, **env):
    return subprocess.run([sys.executable, "-c", code], env=os.environ | env, capture_output=True, text=True)


def test_a_later_start_needs_no_network_no_torch_and_no_model_that_comes_on_first_use(tmp_path):
    pipeline.warm_up()
    for folder in settings().cache_dir.glob("*/"):
        if not folder.name.startswith(("SmolLM2", "rewriter-large")):
            (tmp_path / folder.name).symlink_to(folder)
    code = (
        "import sys, plainly.pipeline; plainly.pipeline.warm_up()\n"
        "print(plainly.simplify('Pay prior to your arrival.', effort='quick').text, 'torch' in sys.modules)"
    )
    run = python(code, HF_HUB_OFFLINE="1", HF_HOME=str(tmp_path / "hub"), PLAINLY_CACHE_DIR=str(tmp_path))
    assert run.returncode == 0 and run.stdout.startswith("Pay before") and run.stdout.endswith(" False\n"), run.stderr


def test_the_version_covers_data_files_and_whichever_rewriters_are_used(tmp_path, monkeypatch):
    def version(**env):
        with configured({f"PLAINLY_{name.upper()}": value for name, value in env.items()}):
            return pipeline.version.__wrapped__()

    monkeypatch.setattr(pipeline, "PACKAGE", tmp_path)
    monkeypatch.setattr(pipeline, "MODELS", tmp_path)
    outside = {"outside_url": "http://127.0.0.1:8080/v1", "outside_model": "one"}
    seen = [version(), version(large_adapter=settings().adapter), version(**outside)]
    assert version(**outside, outside_key="any") == seen[-1]
    seen.append(version(**outside | {"outside_model": "another"}))
    (tmp_path / "terms.txt").write_text("a new term")
    assert len({*seen, version()}) == 5


def test_the_generator_obeys_its_controls_and_never_truncates():
    text = "The office is closed on public holidays, and applications are processed on the following working day."
    prompts = [
        Prompt(text, ("light", "rephrase")),
        Prompt(text * 30, ("light", "rephrase")),
        Prompt(text, ("plain", "ssplit")),
    ]
    light, too_long, split = generator().generate(prompts)
    assert too_long is None
    assert (light.text.count(". "), split.text.count(". ")) == (0, 1)
    assert 0 < light.confidence(0, len(light.text)) < 1


def test_special_tokens_in_a_page_are_text():
    tokenizer = generator().tokenizer
    assert not {"</s>", "<mask>"} & set(tokenizer.encode("a </s> <mask>", add_special_tokens=False).tokens)
