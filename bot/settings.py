"""The host's settings, from the environment or `.env`."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict
from yarl import URL

from bot.cli import Failure
from rules.core.refusals import expectation

LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"], BeforeValidator(str.upper)]


def _address(scheme: str) -> AfterValidator:
    def checked(text: str) -> str:
        with suppress(ValueError):
            if (url := URL(text)).host and url.scheme in (scheme, f"{scheme}s"):
                return text.rstrip("/")
        raise ValueError(f"an address such as {scheme}s://host/path")

    return AfterValidator(checked)


class HostSettings(BaseSettings):
    """The host's settings, checked."""

    model_config = SettingsConfigDict(
        alias_generator=lambda field: f"ADJUTANT_{field.upper()}",  # not a prefix, which errors would leave out
        case_sensitive=True,
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr = Field(default=SecretStr(""), validation_alias="DISCORD_TOKEN")
    db: Path = Field(default_factory=lambda: user_data_path("adjutant", appauthor=False) / "adjutant.db")
    application: int | None = None
    api_url: Annotated[str, _address("http")] | None = None
    gateway_url: Annotated[str, _address("ws")] | None = None
    log_level: LogLevel = "INFO"
    rate_limit: int = Field(default=120, ge=0)


def load_settings() -> HostSettings:
    try:
        return HostSettings()
    except ValidationError as error:
        raise Failure(f"{error.errors()[0]['loc'][0]} must be {expectation(error)}.") from None
    except (UnicodeError, OSError):
        raise Failure("I can't read .env. Save it as UTF-8 text that the bot's user may read.") from None
