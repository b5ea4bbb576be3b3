"""The GPUs here are stand-ins, which answer as CTranslate2 does."""

from types import SimpleNamespace

import pytest
from tokenizers import Tokenizer, models

from plainly.core.errors import SetupError
from plainly.core.settings import Settings
from plainly.runtime import device, engine, integrity
from plainly.runtime.sources import Source

NO_MEMORY = "CUDA failed with error out of memory"


@pytest.fixture
def machine(monkeypatch):
    def fit(gpu_types, **chosen):
        def supported(name):
            if name == "cuda" and isinstance(gpu_types, Exception):
                raise gpu_types
            return gpu_types if name == "cuda" else {"int8", "float32"}

        monkeypatch.setattr(device, "ctranslate2", SimpleNamespace(get_supported_compute_types=supported))
        monkeypatch.setattr(device, "cuda_problem", lambda: None if gpu_types else "no CUDA device was found")
        for module in (device, engine):
            monkeypatch.setattr(module, "settings", lambda: Settings(**{"device": "auto"} | chosen))
        device.device.cache_clear()

    yield fit
    device.device.cache_clear()


@pytest.mark.parametrize(
    ("gpu_types", "chosen", "expected"),
    [
        ({"float16", "int8", "float32"}, {}, ("cuda", "float16")),
        ({"int8", "float32"}, {}, ("cuda", "int8")),
        ({"float32"}, {}, ("cuda", "float32")),
        ({"float32"}, {"compute_type": "int8"}, ("cpu", "int8")),
        (RuntimeError(NO_MEMORY), {}, ("cpu", "int8")),
        (set(), {}, ("cpu", "int8")),
        ({"float16"}, {"device": "cpu"}, ("cpu", "int8")),
    ],
)
def test_auto_takes_the_best_that_works(machine, gpu_types, chosen, expected):
    machine(gpu_types, **chosen)
    assert (device.device().name, device.device().compute_type) == expected


@pytest.mark.parametrize(
    ("gpu_types", "chosen", "cause"),
    [
        (set(), {"device": "cuda"}, "PLAINLY_DEVICE is cuda, but no CUDA device"),
        ({"float32"}, {"device": "cuda", "compute_type": "float16"}, "does not support float16"),
        (set(), {"compute_type": "float16"}, "PLAINLY_COMPUTE_TYPE is float16"),
    ],
)
def test_a_choice_that_cannot_be_met_names_the_cause(machine, gpu_types, chosen, cause):
    machine(gpu_types, **chosen)
    with pytest.raises(SetupError, match=cause):
        device.device()


def test_a_model_that_does_not_fit_the_gpu_runs_on_the_cpu_unless_cuda_was_asked_for(machine, tmp_path, monkeypatch):
    def runner(path, device, compute_type, **options):
        if device == "cuda":
            raise RuntimeError(NO_MEMORY)
        return device, compute_type

    Tokenizer(models.BPE()).save(str(tmp_path / "tokenizer.json"))
    integrity.record(tmp_path)
    monkeypatch.setattr(engine, "converted", lambda source: tmp_path)
    machine({"float16"})
    loaded = engine.Engine(Source("large", "generation"), runner)
    assert loaded.model == ("cpu", "int8") and loaded.batch_size.tokens == device.cpu().batch_tokens
    machine({"float16"}, device="cuda")
    with pytest.raises(SetupError, match="out of memory"):
        engine.Engine(Source("large", "generation"), runner)


def test_running_out_of_gpu_memory_shrinks_the_batch_for_good():
    def work(tokens):
        if tokens > 100:
            raise RuntimeError(NO_MEMORY)
        return tokens

    size = device.BatchSize(640)
    assert size.run(work) == size.tokens == 80
