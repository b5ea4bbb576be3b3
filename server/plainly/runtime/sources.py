"""The pretrained models that Plainly builds on, at pinned revisions."""

import hashlib
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal

from plainly.core.errors import SetupError
from plainly.runtime.integrity import stamp

REVISIONS = {
    "facebook/bart-base": "aadd2ab0ae0c8268c7c9693540e9904811f36177",
    "facebook/bart-large-cnn": "37f520fa929c961707657b28798b30c003dd100b",
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "cross-encoder/nli-MiniLM2-L6-H768": "b95119ce93d3e065de6214e38cd4a97b0f2f2c6d",
    "HuggingFaceTB/SmolLM2-135M": "93efa2f097d58c2a74874c7e644dbc9b0cee75a2",
}

Head = Literal["causal", "generation", "masked", "sequence", "token"]


@dataclass(frozen=True)
class Source:
    """A base model (a Hugging Face name or a folder), the head it runs with, and our adapter for it, if any."""

    base: str
    head: Head
    adapter: Path | None = None
    revision: str | None = None

    @classmethod
    def pinned(cls, base: str, head: Head) -> "Source":
        return cls(base, head, revision=REVISIONS.get(base))

    @classmethod
    def adapted(cls, adapter: Path, head: Head) -> "Source":
        try:
            config = json.loads((adapter / "adapter_config.json").read_text("utf-8"))
        except (OSError, ValueError) as error:
            raise SetupError(f"{adapter} is not an adapter folder: {error}") from error
        return cls(config["base_model_name_or_path"], head, adapter, config["revision"])

    def fingerprint(self) -> str:
        files = sorted(self.adapter.iterdir()) if self.adapter else ()
        own = tuple((path, stamp(path)) for path in files if path.name.startswith(("adapter_", "vocabulary")))
        return _digest(f"{self.base} {self.revision} {self.head}", own)


@cache
def _digest(base: str, files: tuple[tuple[Path, str], ...]) -> str:
    """Remembered until a file's stamp changes, so that every request can ask whether a model is ready."""
    digest = hashlib.sha256(base.encode())
    for path, _ in files:
        digest.update(path.read_bytes())
    return digest.hexdigest()[:12]
