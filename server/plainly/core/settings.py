"""Every setting, read from plainly_* environment variables. docs/settings.md describes them."""

from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import BeforeValidator, DirectoryPath, Field, IPvAnyNetwork, ValidationError
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from plainly.core.errors import SetupError
from plainly.core.resources import MODELS


def _names(listed: str | tuple[str, ...]) -> tuple[str, ...]:
    names = listed.replace(",", " ").split() if isinstance(listed, str) else listed
    return tuple(name.lower().rstrip("/") for name in names)


Names = Annotated[tuple[str, ...], NoDecode, BeforeValidator(_names)]
"""Host names or origins, with commas between them."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="PLAINLY_", env_ignore_empty=True, frozen=True)

    # Models
    cache_dir: Path = Field(default_factory=lambda: platformdirs.user_cache_path("plainly"))
    adapter: Path = MODELS / "rewriter"
    large_adapter: Path = MODELS / "rewriter-large"
    effort: Literal["auto", "quick", "thorough"] = "auto"
    judge: Path = MODELS / "judge"
    device: Literal["auto", "cpu", "cuda"] = "auto"
    compute_type: Literal["auto", "int8", "int8_float16", "float16", "bfloat16", "float32"] = "auto"
    threads: int = Field(default=0, ge=0)

    # Profiles
    profiles_dir: DirectoryPath | None = None

    # Server
    host: str = "127.0.0.1"
    port: int = Field(default=8765, ge=0, le=65535)
    hosts: Names = ()
    origins: Names = ()
    max_requests: int = Field(default=32, ge=1)
    max_wait_seconds: float = Field(default=8, gt=0)
    batch_words: int = Field(default=0, ge=0)
    cache_megabytes: int = Field(default=64, ge=0)
    cache_seconds: int = Field(default=86_400, ge=1)
    shutdown_seconds: int = Field(default=120, ge=0)

    @property
    def on_loopback(self) -> bool:
        return self.host in ("localhost", "::1") or self.host.startswith("127.")

    # Sites
    data_dir: Path = Field(default_factory=lambda: platformdirs.user_data_path("plainly"))
    database_url: str | None = Field(default=None, pattern=r"^(sqlite|postgres|postgresql|postgresql\+psycopg)://")
    redis_url: str | None = Field(default=None, pattern=r"^rediss?://")
    broker_url: str | None = Field(default=None, pattern=r"^rediss?://")
    proxies: int = Field(default=0, ge=0)
    fetch_networks: Annotated[tuple[IPvAnyNetwork, ...], NoDecode, BeforeValidator(_names)] = ()
    lease_seconds: float = Field(default=60, ge=1)


@cache
def settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        raise SetupError(f"PLAINLY_{str(first['loc'][0]).upper()}: {first['msg']}") from None
