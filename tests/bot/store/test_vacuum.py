from bot.store import vacuum
from bot.store.database import Database


async def test_a_rebuild_follows_an_erasure_and_takes_what_zeroing_missed(tmp_path):
    path = tmp_path / "adjutant.db"
    async with Database.open(path) as database:
        [(page,)] = await database.read("SELECT rootpage FROM sqlite_master WHERE name = 'feeds'")
    middle = page * 4096 - 2048
    stray = b"a stray copy"
    with path.open("rb+") as file:  # into the unused middle of an empty page, where SQLite leaves them
        file.seek(middle)
        assert file.read(len(stray)) == bytes(len(stray))
        file.seek(middle)
        file.write(stray)

    async with Database.open(path) as database:
        await vacuum.rebuild_if_due(database)
        await vacuum.after_erasure(database)
        assert stray in path.read_bytes()
        await vacuum.rebuild_if_due(database)
        assert not any(stray in file.read_bytes() for file in tmp_path.iterdir())
