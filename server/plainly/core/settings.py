"""Every setting, read from plainly_* environment variables. docs/settings.md describes them."""

import re
from functools import cache
from pathlib import Path
from typing import Annotated, Literal

import platformdirs
from pydantic import (
    BeforeValidator,
    DirectoryPath,
    Field,
    HttpUrl,
    IPvAnyNetwork,
    SecretStr,
    ValidationError,
    ValidationInfo,
    field_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from plainly.core.errors import SetupError
from plainly.core.resources import MODELS

_LOOPBACK = re.compile(r"localhost|127(?:\.\d+){3}|\[?::1]?")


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

    # An outside model
    outside_url: HttpUrl | None = None
    outside_model: str = ""
    outside_key: SecretStr | None = None
    outside_seconds: float = Field(default=10, gt=0, le=3600)
    outside_requests: int = Field(default=4, ge=1, le=64)
    outside_shown_as: str = Field(default="", max_length=100)

    @field_validator("outside_url")
    @classmethod
    def _holds_no_secret(cls, url: HttpUrl | None) -> HttpUrl | None:
        if url and (url.username or url.password or url.query is not None or url.fragment is not None):
            raise ValueError(
                "give only an address, such as http://127.0.0.1:8080/v1. A key goes in PLAINLY_OUTSIDE_KEY"
            )
        return url

    @field_validator("outside_model")
    @classmethod
    def _named_if_used(cls, model: str, others: ValidationInfo) -> str:
        if others.data.get("outside_url") and not model.strip():
            raise ValueError("name the model that the server at PLAINLY_OUTSIDE_URL is to use")
        return model

    @field_validator("outside_key")
    @classmethod
    def _fits_a_header(cls, key: SecretStr | None) -> SecretStr | None:
        if key and not re.fullmatch("[!-~]+", key.get_secret_value()):
            raise ValueError("a key is printable ASCII, with no spaces or line ends")
        return key

    @property
    def outside_is_local(self) -> bool:
        return bool(self.outside_url and _LOOPBACK.fullmatch(self.outside_url.host or ""))

    @property
    def sent_to(self) -> str | None:
        """The other machine that readers' text is passed on to, as they are told it."""
        if not self.outside_url:
            return None
        return self.outside_shown_as.strip() or (None if self.outside_is_local else self.outside_url.host)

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
        return bool(_LOOPBACK.fullmatch(self.host))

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
        cause = first["msg"].removeprefix("Value error, ")
        raise SetupError(f"PLAINLY_{str(first['loc'][0]).upper()}: {cause}") from None
