"""What `adjutant backup` and the settings refuse. tests/process restores a backup."""

import gzip
import re
from pathlib import Path

import pytest

from bot import store
from bot.cli import main
from bot.settings import load_settings
from bot.store.database import Database, Unusable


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


async def test_a_failed_backup_leaves_no_file(folder, capsys):
    (folder / "live #1?.db").write_text("Not a database. " * 100)
    assert "not a database" in failure(capsys, "backup", "copy.db")
    (folder / "live #1?.db").unlink()
    async with Database.open(folder / "live #1?.db"):
        assert "No such file or directory" in failure(capsys, "backup", "nowhere/copy.db")
    assert not list(folder.rglob("copy*"))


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


def cut_short(content):
    return content[:-3000]


def zeroed(page):
    return lambda content: content[: 4096 * page] + bytes(4096) + content[4096 * (page + 1) :]


@pytest.mark.parametrize("damaged", [cut_short, zeroed(0), zeroed(1), zeroed(40), zeroed(200)])
async def test_a_damaged_database_is_neither_copied_nor_played_on(folder, capsys, damaged):
    live, released = folder / "live #1?.db", Path(__file__).parents[2] / "upgrades" / "0.1.0.db.gz"
    live.write_bytes(content := damaged(gzip.decompress(released.read_bytes())))
    line = failure(capsys, "backup", "copy.db")
    assert ("is damaged" in line, "latest backup" in line, (folder / "copy.db").exists()) == (True, True, False)
    with pytest.raises(Unusable, match=r"is damaged.*latest backup"):
        await Database.open(live).__aenter__()
    assert live.read_bytes() == content


async def test_an_old_sqlite_is_named_with_the_least_that_will_do(folder, monkeypatch):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 22, 0))
    with pytest.raises(Unusable, match=r"I need 3\.31 or later"):
        await Database.open(folder / "new.db").__aenter__()


def test_every_upsert_names_its_target_as_sqlite_before_3_35_requires():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(store.__file__).parent.rglob("*.py"))
    assert set(re.findall(r"ON CONFLICT\W*?(\(|DO UPDATE)", source)) == {"("}
