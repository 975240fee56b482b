"""What `adjutant backup` and the settings refuse. tests/process restores a backup."""

import pytest

from bot.cli import main
from bot.settings import load_settings
from bot.store.database import Database


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("ADJUTANT_DB", "live #1?.db")
    return tmp_path


def failure(capsys, *arguments):
    assert main(arguments) == 1
    [line] = capsys.readouterr().err.splitlines()
    return line


def test_a_backup_of_nothing_makes_nothing(folder, capsys):
    assert "There is no database at" in failure(capsys, "backup", "copy.db")
    assert list(folder.iterdir()) == []


def test_a_failed_backup_leaves_no_file(folder, capsys):
    (folder / "live #1?.db").write_text("Not a database. " * 100)
    assert "not a database" in failure(capsys, "backup", "copy.db")
    assert "No such file or directory" in failure(capsys, "backup", "nowhere/copy.db")
    assert [file.name for file in folder.iterdir()] == ["live #1?.db"]


async def test_a_backup_is_private_and_overwrites_nothing(folder, capsys):
    async with Database.open(folder / "live #1?.db"):
        assert main(["backup", "copy.db"]) == 0
    assert (folder / "copy.db").stat().st_mode & 0o077 == 0
    assert "exists already" in failure(capsys, "backup", "copy.db")
    assert "exists already" in failure(capsys, "backup", "live #1?.db")


@pytest.mark.parametrize(
    ("name", "value", "expected"),
    [
        ("ADJUTANT_RATE_LIMIT", "-1", "at least 0"),
        ("ADJUTANT_RATE_LIMIT", "lots", "a whole number"),
        ("ADJUTANT_LOG_LEVEL", "loud", "one of DEBUG"),
        ("ADJUTANT_API_URL", "127.0.0.1", "an address such as https://"),
        ("ADJUTANT_GATEWAY_URL", "http://127.0.0.1", "an address such as wss://"),
    ],
)
def test_a_bad_setting_is_named(monkeypatch, capsys, name, value, expected):
    monkeypatch.setenv(name, value)
    assert failure(capsys, "backup", "copy.db").startswith(f"{name} must be {expected}")


def test_the_environment_outranks_the_file_unless_it_is_empty(folder, monkeypatch):
    (folder / ".env").write_text("DISCORD_TOKEN=filed\nADJUTANT_DB=filed.db\nADJUTANT_RATE_LIMIT=\n", "utf-8-sig")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    settings = load_settings()
    assert (settings.token.get_secret_value(), settings.db.name, settings.rate_limit) == ("filed", "live #1?.db", 120)
