import pytest

from bot.store import ownership
from bot.store.database import Database, Unusable
from tests.upgrades.databases import FOLDER, unpacked


async def test_a_database_from_before_owners_were_recorded_belongs_to_whoever_synced_commands_from_it(tmp_path):
    with unpacked(FOLDER / "0.2.0.db.gz", tmp_path / "old.db") as old, old:
        old.executescript("DELETE FROM facts; INSERT INTO facts VALUES ('commands of 11', ''), ('commands of 22', '')")
    async with Database.open(tmp_path / "old.db") as database:
        with pytest.raises(Unusable, match="application 11 or 22"):
            await ownership.claim(database, 1, adopt=False)
        await ownership.claim(database, 22, adopt=False)
        with pytest.raises(Unusable, match="application 22, and"):
            await ownership.claim(database, 11, adopt=False)
