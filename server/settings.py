"""How one installation is set up. Each field is also a SHOWHANDS_* environment variable."""

from pathlib import Path
from typing import Annotated, Literal
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import DirectoryPath, Field, IPvAnyNetwork, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

ROOT = Path(__file__).parent.parent
"""The folder that holds static/, templates/ and quizzes/, in a checkout and in a wheel alike."""


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="SHOWHANDS_", env_ignore_empty=True)

    data: Path = user_data_path("showhands", appauthor=False)
    host: str = "0.0.0.0"
    port: int = Field(8000, ge=0, le=65535)
    public_url: str | None = None
    quizzes: DirectoryPath | None = None
    database_url: str | None = Field(None, pattern="^postgres(ql)?://", repr=False)
    bus_url: str | None = Field(None, pattern="^(rediss?|unix)://", repr=False)
    experiment_seconds: float = Field(30, gt=0)
    trusted_proxies: Annotated[list[IPvAnyNetwork], NoDecode] = []
    retention_days: int | None = Field(None, ge=1, le=36_500)
    log: Literal["text", "json", "debug"] = "text"

    @field_validator("data")
    @classmethod
    def _absolute(cls, data: Path) -> Path:
        data = data.expanduser().resolve()
        if any("\ud800" <= letter <= "\udfff" for letter in str(data)):
            raise ValueError("this locale cannot read the folder's name; use a UTF-8 locale or a plain name")
        return data

    @field_validator("trusted_proxies", mode="before")
    @classmethod
    def _listed(cls, given: object) -> object:
        return given.replace(",", " ").split() if isinstance(given, str) else given

    @field_validator("public_url")
    @classmethod
    def _web_address(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        # Reading the port raises a ValueError if it is not a number.
        reachable = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if not reachable or parts.query or parts.fragment:
            raise ValueError("give a whole address, such as https://polls.example.edu")
        return url.rstrip("/")

    @property
    def prefix(self) -> str:
        """The sub-path under which the app is served, such as "/polls", or ""."""
        return urlsplit(self.public_url or "").path

    @property
    def plugins(self) -> Path:
        return self.data / "experiments"
