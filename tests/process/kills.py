"""Kill the bot in the middle of bursts, and audit what it kept: python -m tests.process.kills [how many times]"""

import asyncio
import json
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tests.loopback.exchange import until
from tests.loopback.host import Host
from tests.loopback.payloads import id_of

TABLES = [f"table-{number}" for number in range(5)]
BURST = 60


async def kill_repeatedly(host, kills):
    """Each command awards Ann one chip, so her balances and the logs must agree with the answers."""
    discord, chance = host.discord, random.Random(7)
    answered, tally = set(), Counter()
    await host.start()
    for table in TABLES:
        await discord.seat_everybody(table)
    for _ in range(kills):
        events = [discord.command("gm", "chip award", chance.choice(TABLES), player="@ann") for _ in range(BURST)]
        burst = await _kill_during(host, events, chance.randrange(1, BURST // 2), chance.random() / 200)
        await host.start()
        stored = set(_awards(host))
        for exchange in burst:
            kept = exchange.event["id"] in stored
            tally["answered" if exchange.messages else "stored but unanswered" if kept else "never stored"] += 1
            if exchange.messages:
                answered.add(exchange.event["id"])
            if kept:
                await discord.send(exchange.event)  # as if Discord delivered it again
        await _audit(host, answered)
    return tally


async def _kill_during(host, events, answers, delay):
    """Kill once that many are answered, and the rest have had a moment to get under way."""
    early = [await host.discord.send(event) for event in events[: BURST // 2]]
    await until(lambda: sum(bool(exchange.messages) for exchange in early) >= answers)
    late = [await host.discord.send(event) for event in events[BURST // 2 :]]
    await asyncio.sleep(delay * 4)
    await host.kill()
    return early + late


def _awards(host, table=None):
    rows = host.sql("SELECT body FROM entries WHERE table_id = coalesce(?, table_id)", table and id_of(table))
    entries = (json.loads(body) for (body,) in rows)
    return [entry["origin"] for entry in entries if entry["command"] == "chip award"]


async def _audit(host, answered):
    for table in TABLES:
        assert await host.discord.chips("ann", table) == 1 + len(_awards(host, table)), "state and log disagree"
    stored = _awards(host)
    assert answered <= set(stored), "an answered command was lost"
    assert len(stored) == len(set(stored)), "a command was applied twice"
    assert host.sql("PRAGMA integrity_check") == [("ok",)]


async def main(kills):
    with tempfile.TemporaryDirectory() as folder:
        async with Host.open(Path(folder)) as host:
            tally = await kill_repeatedly(host, kills)
    print(f"{kills} kills, with nothing answered lost and nothing applied twice. Commands: {dict(tally)}")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 200))
