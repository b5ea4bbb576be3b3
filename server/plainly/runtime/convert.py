"""Download a model, merge our adapter into it and convert it for CTranslate2.

This runs in a process of its own, so that the server never holds torch's memory.
"""

import json
import os
import signal
import sys
import tempfile
import threading
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

import torch
import transformers
from ctranslate2.converters import TransformersConverter
from huggingface_hub import hf_hub_download
from huggingface_hub.errors import RemoteEntryNotFoundError
from peft import PeftModel
from safetensors import SafetensorError, safe_open
from safetensors.torch import load_file, save_file
from tqdm import tqdm

from plainly.runtime.sources import Source

_LOADERS = {
    "causal": transformers.AutoModelForCausalLM,
    "generation": transformers.AutoModelForSeq2SeqLM,
    "masked": transformers.AutoModelForMaskedLM,
    "sequence": transformers.AutoModelForSequenceClassification,
    "token": transformers.AutoModelForTokenClassification,
}


def convert(source: Source, folder: Path, quantization: str) -> None:
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(source.base, revision=source.revision)
    shape = _shape_for(source.adapter) if source.adapter else {}
    model = _LOADERS[source.head].from_pretrained(source.base, revision=source.revision, dtype=torch.float32, **shape)
    if source.adapter:
        model = PeftModel.from_pretrained(model, source.adapter).merge_and_unload()

    whole = source.head in ("causal", "generation")
    if not whole:
        _save_head(model, folder)

    class Converter(TransformersConverter):
        def load_model(self, *args: Any, **kwargs: Any) -> Any:
            return model if whole else model.base_model

    with tempfile.TemporaryDirectory(dir=folder) as described:
        model.config.save_pretrained(described)
        tokenizer.save_pretrained(described)
        Converter(described).convert(str(folder / "engine"), quantization=quantization)
    tokenizer.backend_tokenizer.save(str(folder / "tokenizer.json"))
    if source.head == "generation" and source.adapter:
        _save_vocabulary_map(source.adapter, tokenizer, folder)


def _shape_for(adapter: Path) -> dict[str, int]:
    """An adapter brings its own classifier, and may have been trained on the lower layers alone."""
    weights = load_file(adapter / "adapter_model.safetensors")
    labels = sum(len(value) for name, value in weights.items() if name.endswith("classifier.bias"))
    layers = json.loads((adapter / "adapter_config.json").read_text("utf-8")).get("layers_to_transform")
    return {name: size for name, size in (("num_labels", labels), ("num_hidden_layers", len(layers or ()))) if size}


def _save_head(model: Any, folder: Path) -> None:
    """CTranslate2 runs only the encoder; numpy runs the layers above it."""
    above = {name: value for name, value in model.state_dict().items() if not name.startswith(model.base_model_prefix)}
    # A masked model's output matrix is its embedding table, which `words.masked` maps from a file of its own.
    above = {name: value for name, value in above.items() if ".decoder." not in name}
    save_file({name: value.half() for name, value in above.items()}, folder / "head.safetensors")
    (folder / "labels.json").write_text(json.dumps(model.config.label2id), "utf-8")


def _save_vocabulary_map(adapter: Path, tokenizer: Any, folder: Path) -> None:
    """The decoder may write the tokens that training taught it to add, and those of its input."""
    taught = (adapter / "vocabulary.txt").read_text("utf-8").split()
    lines = ["\t" + " ".join(taught), *(f"{token}\t{token}" for token in tokenizer.get_vocab())]
    (folder / "engine" / "vmap.txt").write_text("\n".join(lines) + "\n", "utf-8")


def _report(stage: str, fraction: float = 0) -> None:
    print(json.dumps({"stage": stage, "fraction": fraction}), file=sys.__stdout__, flush=True)


class _Download(tqdm):
    """Reports to the parent process, in place of drawing a bar."""

    furthest = 0.0  # one download may have several bars

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(total=options.get("total"), initial=options.get("initial", 0), disable=True)

    def update(self, n: float | None = 1) -> None:
        self.n += n or 0
        _Download.furthest = max(_Download.furthest, min(1, self.n / self.total) if self.total else 0)
        _report("downloading", _Download.furthest)


def _fetch_weights(source: Source) -> None:
    """One file of the repository's many. If its weights come in another form, transformers fetches those."""
    if Path(source.base).is_dir():
        return
    fetch = partial(hf_hub_download, source.base, "model.safetensors", revision=source.revision, tqdm_class=_Download)
    with suppress(RemoteEntryNotFoundError):
        try:
            safe_open(fetch(), "numpy")
        except SafetensorError:
            fetch(force_download=True)


def _end_with_parent() -> None:
    """The parent holds the lock on the folder, and the other end of this pipe."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)


if __name__ == "__main__":
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    sys.stdout = sys.stderr
    job = json.loads(sys.argv[1])
    wanted = Source(job["base"], job["head"], Path(job["adapter"]) if job["adapter"] else None, job["revision"])
    try:
        _fetch_weights(wanted)
        _report("converting")
        convert(wanted, Path(job["folder"]), job["quantization"])
    except OSError as error:
        sys.exit(str(error))
