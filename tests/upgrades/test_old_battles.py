"""Every battle that a released version left unfinished can be played to its end."""

import json

import pytest

from bot.app.post.games import own_games
from bot.interactions.calls import unprompted
from bot.practice.table import PracticeTable
from rules.core.people import Actor
from rules.engine.models.battle import is_computer
from tests.upgrades.databases import FOLDER, finish_and_verify, unpacked
from tests.upgrades.orders import give_order

pytestmark = pytest.mark.usefixtures("repeatable", "no_waiting")

FIXTURE = FOLDER / "0.2.0-battles.db.gz"
EAGER = 12  # orders that the people give before they take to passing
MAX_ORDERS = 500
WAITING = "SELECT id FROM tables WHERE json_extract(state, '$.battle.stage') = ? AND json_extract(state, '$.game') = ?"


async def play_on(service, table_id):
    for number in range(MAX_ORDERS):
        await give_order(service, table_id, "rookie" if number < EAGER else None)
        if not (await service.table(table_id)).battle:
            return
    pytest.fail("the battle doesn't end")


@pytest.mark.parametrize("game", ["tactical", "stargrunt", "rpg"])
@pytest.mark.parametrize(("stage", "battles"), [("joining", 1), ("deploying", 2), ("fighting", 2)])
async def test_an_old_battle_is_played_to_its_end(game, stage, battles, tmp_path):
    with unpacked(FIXTURE, tmp_path / "old.db") as old:
        table_ids = [table_id for (table_id,) in old.execute(WAITING, (stage, game))]
    assert len(table_ids) >= battles

    async with PracticeTable.open(tmp_path / "old.db") as club:
        service = club.bot.service
        for table_id in table_ids:
            await play_on(service, table_id)
            [(position,)] = await service.database.read("SELECT position FROM battles WHERE table_id = ?", table_id)
            assert position
            await finish_and_verify(service, table_id, tmp_path / "log.jsonl")


async def test_what_is_kept_beside_the_tables_survives(tmp_path):
    queries = [
        "SELECT table_id, reminders FROM waits",
        "SELECT table_id, id, name, position FROM battles",
        "SELECT table_id, battle, viewpoint, seq FROM frames",
        "SELECT channel, table_id FROM links",
        "SELECT user, key FROM shelf",
    ]
    with unpacked(FIXTURE, tmp_path / "old.db") as old:
        before = [set(old.execute(query)) for query in queries]
    assert all(before)

    async with PracticeTable.open(tmp_path / "old.db") as club:
        service = club.bot.service
        assert [set(map(tuple, await service.database.read(query))) for query in queries] == before
        assert set(service.links.items()) == before[3]


async def test_old_battles_are_in_their_players_lists_of_games(tmp_path):
    with unpacked(FIXTURE, tmp_path / "old.db") as old:
        found = old.execute("SELECT id, json_extract(state, '$.battle') FROM tables")
        battles = {table_id: json.loads(battle) for table_id, battle in found if battle}
    expected = {
        (user, table_id)
        for table_id, battle in battles.items()
        for user in (
            battle.get("invited"),
            *(it for side in battle["forces"].values() for it in side.get("players", ())),
        )
        if user and not is_computer(user)
    }
    async with PracticeTable.open(tmp_path / "old.db") as club:
        listed = set()
        for user in {user for user, _ in expected}:
            caller = unprompted("").but(actor=Actor(id=user, name="Somebody"))
            listed |= {(user, game.table_id) for game in await own_games(club.bot.service, caller)}
    assert listed == expected and len(expected) >= len(battles)
