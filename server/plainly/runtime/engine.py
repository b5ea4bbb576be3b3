"""What the generator and the encoders share: a converted model in the cache, its tokeniser and its batches."""

import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

from tokenizers import Tokenizer

from plainly.core.errors import SetupError
from plainly.core.settings import settings
from plainly.runtime.batching import batches
from plainly.runtime.conversion import converted
from plainly.runtime.device import BatchSize, Device, cpu, device, out_of_memory
from plainly.runtime.integrity import is_whole
from plainly.runtime.sources import Source

log = logging.getLogger(__name__)
T = TypeVar("T")


class Engine:
    FEWEST_BATCH_TOKENS = 0
    BATCH_OVERHEAD = 0

    def __init__(self, source: Source, runner: Any) -> None:
        self.folder = converted(source)
        try:
            self._load(runner, device())
        except Exception as error:  # the libraries' errors have no narrower class in common
            if out_of_memory(error) and device().name == "cuda" and settings().device == "auto":
                log.warning("%s does not fit in the GPU's memory, so it runs on the CPU", source.base)
                self._load(runner, cpu())
            elif not is_whole(self.folder, reread=True):
                self.folder = converted(source)
                self._load(runner, device())
            else:
                advice = "" if out_of_memory(error) else " Delete that folder to have it made again."
                raise SetupError(f"Could not load {self.folder}: {error}.{advice}") from error
        self.batch_size = BatchSize(max(self.device.batch_tokens, self.FEWEST_BATCH_TOKENS))
        self._workers = ThreadPoolExecutor(self.device.replicas)

    def _load(self, runner: Any, on: Device) -> None:
        self.tokenizer = Tokenizer.from_file(str(self.folder / "tokenizer.json"))
        self.tokenizer.no_truncation()
        self.tokenizer.no_padding()
        # "</s>" or "<mask>" on a page is text like any other.
        self.tokenizer.encode_special_tokens = True
        self.device = on
        self.model = runner(
            str(self.folder / "engine"),
            device=on.name,
            compute_type=on.compute_type,
            inter_threads=on.replicas,
            intra_threads=1,
        )

    def in_batches(
        self, work: Callable[[list[int]], dict[int, T]], inputs: Sequence[Sequence[Any]], tokens: int
    ) -> list[T]:
        """Do `work`, which takes indexes of `inputs` and gives a result for each, on every replica at once."""
        found: dict[int, T] = {}
        shared = batches(list(map(len, inputs)), tokens, self.device.replicas, self.BATCH_OVERHEAD)
        for results in self._workers.map(work, shared):
            found |= results
        return [found[index] for index in range(len(inputs))]
