"""What the generator and the encoders share: a converted model in the cache, its tokeniser and its batches."""

import json
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any, TypeVar

from tokenizers import Tokenizer

from plainly.core.errors import SetupError
from plainly.runtime.cache import cached_folder
from plainly.runtime.device import BatchSize, device
from plainly.runtime.sources import Source

T = TypeVar("T")


def converted(source: Source) -> Path:
    quantization = "int8" if device().compute_type.startswith("int8") else device().compute_type

    def build(folder: Path) -> None:
        job = json.dumps(asdict(source) | {"folder": folder, "quantization": quantization}, default=str)
        if subprocess.run([sys.executable, "-m", "plainly.runtime.convert", job], stdout=2, check=False).returncode:
            raise SetupError(f"Could not download or convert {source.base}. The first start needs huggingface.co.")

    name = (source.adapter or Path(source.base)).name
    return cached_folder(f"{name}-{source.fingerprint()}-{quantization}", build)


class Engine:
    def __init__(self, source: Source, runner: Any) -> None:
        self.folder = converted(source)
        self.tokenizer = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        # "</s>" or "<mask>" on a page is text like any other.
        self.tokenizer.encode_special_tokens = True
        self.device = device()
        self.batch_size = BatchSize(self.device.batch_tokens)
        self._workers = ThreadPoolExecutor(self.device.replicas)
        self.model = runner(
            str(self.folder / "engine"),
            device=self.device.name,
            compute_type=self.device.compute_type,
            inter_threads=self.device.replicas,
            intra_threads=1,
        )

    def in_batches(
        self, work: Callable[[list[int]], dict[int, T]], inputs: Sequence[Sequence[Any]], tokens: int
    ) -> list[T]:
        """Do `work`, which takes indexes of `inputs` and gives a result for each, on every replica at once."""
        found: dict[int, T] = {}
        for results in self._workers.map(work, self._batches(inputs, tokens)):
            found |= results
        return [found[index] for index in range(len(inputs))]

    def _batches(self, inputs: Sequence[Sequence[Any]], tokens: int) -> list[list[int]]:
        """Indexes of `inputs`, longest first, in batches of similar length and enough of them for every replica."""
        fair_share = sum(map(len, inputs)) // self.device.replicas
        batches: list[list[int]] = []
        for index in sorted(range(len(inputs)), key=lambda index: -len(inputs[index])):
            if not batches or len(batches[-1]) * len(inputs[batches[-1][0]]) >= min(tokens, fair_share):
                batches.append([])
            batches[-1].append(index)
        return batches
