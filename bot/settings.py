"""What a host can set, in the environment or in `.env`."""

from pathlib import Path
from typing import Annotated, Literal

from platformdirs import user_data_path
from pydantic import AnyHttpUrl, AnyWebsocketUrl, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.cli import Failure
from rules.core.refusals import expectation

LogLevel = Annotated[Literal["DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL"], BeforeValidator(str.upper)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="ADJUTANT_",
        env_file=".env",
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
    )

    token: SecretStr = Field(SecretStr(""), validation_alias="DISCORD_TOKEN")
    db: Path = Field(default_factory=lambda: user_data_path("adjutant", appauthor=False) / "adjutant.db")
    api_url: AnyHttpUrl | None = None
    gateway_url: AnyWebsocketUrl | None = None
    log_level: LogLevel = "INFO"
    rate_limit: int = Field(120, ge=0)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        name = f"ADJUTANT_{error.errors()[0]['loc'][0]}".upper()
        address = "an address such as " + ("wss" if "GATEWAY" in name else "https") + "://host/path"
        raise Failure(f"{name} must be {address if name.endswith('_URL') else expectation(error)}.") from None
    except UnicodeError:
        raise Failure("I can't read .env. Save it as UTF-8 text.") from None
