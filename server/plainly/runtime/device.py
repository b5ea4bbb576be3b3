"""Choosing where and how precisely the models run."""

import ctypes
import logging
import os
import site
import sys
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TypeVar

import psutil

from plainly.core.errors import SetupError
from plainly.core.settings import settings
from plainly.runtime.library import ctranslate2

log = logging.getLogger(__name__)
T = TypeVar("T")

_CUBLAS = "cublas64_12.dll" if sys.platform == "win32" else "libcublas.so.12"


@dataclass(frozen=True)
class Device:
    name: str
    compute_type: str
    replicas: int
    """Copies of each model that work side by side, on one thread each. They share their weights."""
    batch_tokens: int


def cuda_problem() -> str | None:
    """Why the models cannot run on a GPU here, or None if they can."""
    if ctranslate2.get_cuda_device_count() == 0:
        return "no CUDA device was found"
    # CTranslate2 looks for cuBLAS only at its first multiplication, and not among pip's packages.
    from_pip = (path for root in site.getsitepackages() for path in Path(root).glob(f"nvidia/cublas/*/{_CUBLAS}"))
    try:
        ctypes.CDLL(str(next(from_pip, _CUBLAS)))
    except OSError:
        return f"{_CUBLAS} is missing (pip install nvidia-cublas-cu12)"
    return None


def gpu() -> Device | str:
    """How the models would run on the GPU, or why they will not."""
    chosen = settings()
    if problem := "PLAINLY_DEVICE is cpu" if chosen.device == "cpu" else cuda_problem():
        return problem
    try:
        supported = ctranslate2.get_supported_compute_types("cuda")
    except RuntimeError as error:
        return f"the GPU cannot be used ({error})"
    wanted = ("float16", "int8", "float32") if chosen.compute_type == "auto" else (chosen.compute_type,)
    if compute_type := next((each for each in wanted if each in supported), None):
        return Device("cuda", compute_type, replicas=1, batch_tokens=8192)
    return f"the GPU does not support {chosen.compute_type} (PLAINLY_COMPUTE_TYPE)"


def cpu(compute_type: str = "int8") -> Device:
    process = psutil.Process()
    cores = len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1
    return Device("cpu", compute_type, replicas=settings().threads or min(cores, 4), batch_tokens=640)


@cache
def device() -> Device:
    chosen, found = settings(), gpu()
    if isinstance(found, Device):
        return found
    if chosen.device == "cuda":
        raise SetupError(f"PLAINLY_DEVICE is cuda, but {found}.")
    if chosen.compute_type == "auto":
        return cpu()
    if chosen.compute_type not in ctranslate2.get_supported_compute_types("cpu"):
        raise SetupError(f"PLAINLY_COMPUTE_TYPE is {chosen.compute_type}, which this cpu does not support.")
    return cpu(chosen.compute_type)


def out_of_memory(error: Exception) -> bool:
    return "out of memory" in str(error) or "CUBLAS_STATUS_ALLOC_FAILED" in str(error)


class BatchSize:
    """A model's batch size in tokens, which halves for good whenever the GPU runs out of memory."""

    def __init__(self, tokens: int) -> None:
        self.tokens = tokens

    def run(self, work: Callable[[int], T]) -> T:
        while True:
            try:
                return work(self.tokens)
            except RuntimeError as error:
                if not out_of_memory(error) or self.tokens == 1:
                    raise
                self.tokens //= 2
                log.warning("Out of GPU memory: batches now hold %d tokens", self.tokens)
