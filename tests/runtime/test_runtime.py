import os
import subprocess
import sys

from plainly import pipeline
from plainly.rewriter.generator import Prompt, generator


def python(code, **env):
    return subprocess.run([sys.executable, "-c", code], env=os.environ | env, capture_output=True, text=True)


def test_a_later_start_needs_neither_the_network_nor_torch(tmp_path):
    pipeline.warm_up()
    code = "import sys, plainly; print(plainly.simplify('Pay prior to your arrival.').text, 'torch' in sys.modules)"
    run = python(code, HF_HUB_OFFLINE="1", HF_HOME=str(tmp_path))
    assert run.returncode == 0 and run.stdout.startswith("Pay before") and run.stdout.endswith(" False\n"), run.stderr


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
