"""Every database that a released version wrote must open whole, and play on."""

import json

import pytest

from bot.entries import LogScope
from bot.practice.table import PracticeTable
from bot.store import feeds, leagues, log, offers, results
from bot.store.database import MIGRATIONS
from rules.engine.consent import Consent
from rules.engine.request import Request
from tests.upgrades.databases import FOLDER, finish_and_verify, unpacked

pytestmark = pytest.mark.usefixtures("repeatable", "no_waiting")

FIXTURES = sorted(FOLDER.glob("*.db.gz"))


def kept(old, new):
    """`new` without the keys that have been added since `old`."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: kept(old[key], new[key]) for key in old if key in new}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(kept, old, new))
    return new


def rearranged(table):
    """Version 0.1.0's values, in the places where they are kept now."""
    if "battlefield" in table:
        field, stories = table.pop("battlefield"), (table["session"] or {}).pop("stories", {})
        del field["last_attacks"]  # now saved requests, for the buttons that repeat them
        table["decisions"] = [*field.pop("declarations"), *({"id": key} | story for key, story in stories.items())]
        table["games"] = {"heavy_gear": field, "stargrunt": {"spots": table.pop("breaches")}}
    return table


def test_the_present_schema_has_a_fixture(tmp_path):
    versions = []
    for fixture in FIXTURES:
        with unpacked(fixture, tmp_path / fixture.stem) as old:
            versions += old.execute("PRAGMA user_version").fetchone()
    assert len(list(MIGRATIONS.glob("*.sql"))) in versions, "run python -m tests.upgrades.make"


@pytest.mark.parametrize("fixture", FIXTURES, ids=lambda fixture: fixture.name)
async def test_an_old_database_opens_whole(fixture, tmp_path):
    with unpacked(fixture, tmp_path / "old.db") as old:
        states = dict(old.execute("SELECT id, state FROM tables"))
        whole = "SELECT min(id) FROM entries GROUP BY table_id, session, seq"  # under fog, other versions follow it
        bodies = old.execute(f"SELECT table_id, body FROM entries WHERE id IN ({whole}) ORDER BY id").fetchall()
        waiting = old.execute("SELECT id, table_id, body FROM offers").fetchall()
        has_leagues = old.execute("SELECT 1 FROM sqlite_master WHERE name = 'leagues'").fetchall()
        seasons = dict(old.execute("SELECT id, state FROM leagues")) if has_leagues else {}
        followed = old.execute("SELECT table_id, kind FROM feeds").fetchall()
    assert all([states, bodies, waiting]) and (followed or "waiting" in fixture.name)

    async with PracticeTable.open(tmp_path / "old.db") as club:
        service, database = club.bot.service, club.bot.service.database
        for offer, table_id, body in waiting:
            consents = (await service.table(table_id)).waiting(Consent)
            request = (consents.get(offer) or await offers.load(database, offer)).request
            assert Request.unpack(request) == Request.unpack(json.loads(body)["request"])
        for league_id, state in seasons.items():
            league, was = await leagues.load(database, league_id), json.loads(state)
            assert kept(was, league.model_dump(mode="json")) == was
            forces = [await leagues.load_force(database, league_id, user) for user in league.active]
            assert all(forces) == league.terms.campaign
            assert await results.of_server(database, league.guild)
        for feed in followed:
            assert await feeds.load(database, feeds.Key(*feed))
        for table_id, state in states.items():
            table, was = await service.table(table_id), rearranged(json.loads(state))
            assert kept(was, in_play(table, was)) == was
            entries = [entry async for entry in log.entries(database, LogScope(table_id, 1, gm=True))]
            assert entries == [json.loads(body) for owner, body in bodies if owner == table_id]
            await finish_and_verify(service, table_id, tmp_path / "log.jsonl")


def in_play(table, was):
    """The table's JSON, without the requests for agreement that used to be stored apart from it."""
    return table.but(decisions=table.decisions[: len(was["decisions"])]).model_dump(mode="json")
