"""Kill the bot in mid-battle, and audit what it kept: python -m tests.process.battle_kills [how many times]"""

import asyncio
import json
import sys
import tempfile
import time
from collections import Counter
from itertools import count
from pathlib import Path
from random import Random

from tests.loopback.battle import TappedBattle
from tests.loopback.discord import Fault
from tests.loopback.exchange import until
from tests.loopback.host import ADJUTANT, Host
from tests.loopback.payloads import id_of

BY_POST = "by-post"  # a battle in which nobody moves, so that it has reminders to send
REMINDER_EVERY = 10  # kills


class BattleKills:
    """Two people fight one battle and Ann fights the computer in another, between kills."""

    def __init__(self, host):
        self.host, self.chance, self.places = host, Random(7), map("battle-{}".format, count())
        self.battles, self.answered, self.tally = [], set(), Counter()

    async def run(self, kills):
        await self.host.start()
        await TappedBattle(self.host.discord, BY_POST, self.chance).start()
        self.battles = [await self._new(computer) for computer in (False, True)]
        for number in range(1, kills + 1):
            await (self._kill_a_reminder() if number % REMINDER_EVERY == 2 else self._kill_taps())
        await self._audit()
        return self.tally

    async def _new(self, computer):
        battle = TappedBattle(self.host.discord, next(self.places), self.chance, computer=computer)
        await battle.start()
        return battle

    async def _kill_taps(self):
        await self._audit()
        for _ in range(self.chance.randrange(2)):
            self._note(await asyncio.gather(*[await battle.tap() for battle in self.battles]))
        cut_off = [await battle.tap() for battle in self.battles]
        await asyncio.sleep(self.chance.random() ** 2 / 3)
        await self.host.kill()
        self._note(cut_off)
        stored = self._origins()
        self.tally.update(
            battle.doing for battle, exchange in zip(self.battles, cut_off, strict=True) if not exchange.messages
        )
        self.tally["the computer's turn"] += self._overdue()
        self.tally["a card in the outbox"] += self._unposted()
        await self.host.start()
        for exchange in cut_off:
            if exchange.event["id"] in stored:
                self.tally["stored but unanswered"] += not exchange.messages
                await self.host.discord.send(exchange.event)  # as if Discord delivered it again

    async def _kill_a_reminder(self):
        """Discord has made the post, and the bot hasn't yet heard so."""
        host, discord, table = self.host, self.host.discord, id_of(BY_POST)
        await until(lambda: not (self._overdue() or self._unposted()))
        await host.bot.stop()
        host.sql("UPDATE waits SET due = 1, reminders = 0 WHERE table_id = ?", table)
        discord.posts.clear()
        discord.faults.append(Fault("post", 0, carried_out=True, held=60))
        host.bot = await host.launch(*ADJUTANT, "run")
        await until(lambda: discord.posts)
        await host.kill()
        await host.start()
        await until(lambda: host.sql("SELECT reminders FROM waits WHERE table_id = ?", table) == [(1,)])
        assert len(discord.posts) == 1, "a reminder was posted twice"
        self.tally["a reminder"] += 1

    def _note(self, exchanges):
        for battle, exchange in zip(self.battles, exchanges, strict=True):
            if exchange.messages and battle.doing != "looking" and "out of date" not in exchange.text:
                self.answered.add(exchange.event["id"])

    def _overdue(self):
        """How many tables wait for the bot itself."""
        return self.host.sql("SELECT count(*) FROM waits WHERE for_bot OR due <= ?", time.time())[0][0]

    def _unposted(self):
        return self.host.sql("SELECT count(*) FROM outbox WHERE reader IS NULL")[0][0]

    def _origins(self):
        rows = self.host.sql("SELECT body FROM entries GROUP BY table_id, session, seq")
        return Counter(json.loads(body)["origin"] for (body,) in rows)

    async def _audit(self):
        await until(lambda: not (self._overdue() or self._unposted()))
        for index, battle in enumerate(self.battles):
            if not await battle.find_turn():
                self.tally["battles finished"] += 1
                self.battles[index] = await self._new(computer=not battle.people[1:])
                await until(lambda: not (self._overdue() or self._unposted()))
                assert await self.battles[index].find_turn()
        stored = self._origins()
        assert self.answered <= set(stored), "an answered order was lost"
        assert set(stored.values()) == {1}, "an order was applied twice"
        assert self.host.sql("PRAGMA integrity_check") == [("ok",)]


async def main(kills):
    with tempfile.TemporaryDirectory() as folder:
        async with Host.open(Path(folder)) as host:
            audited = BattleKills(host)
            tally = await audited.run(kills)
            assert not [process.output for process in host.processes if "Traceback" in process.output]
    print(f"{kills} kills. Of {len(audited.answered)} answered orders none was lost or doubled. Cut off: {dict(tally)}")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 200))
