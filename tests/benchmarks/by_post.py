"""The sittings and pings that each stock battle takes by rounds, through the real process, and its hand-overs by turns.

By rounds, each player leaves as soon as they have sent their orders. By turns, two rookies play with no plans.

python -m tests.benchmarks.by_post [SCENARIO ...]
"""

import asyncio
import sys
import tempfile
from itertools import groupby
from pathlib import Path

import rules.catalog  # noqa: F401
from rules.battles.stock import stock_scenario, summaries
from rules.computer.matches import plays
from tests.loopback.host import Host
from tests.loopback.post import PEOPLE, PostalBattle


def hand_overs(name):
    """How often a game between rookies passes from one side to the other, with no plans."""
    game = plays(stock_scenario(name, "by post"), ("rookie", "rookie"), "by post")
    return sum(1 for _ in groupby(play.actor.id for play in game if not play.actor.automatic)) - 2


async def main(names):
    print("Scenario | Rounds | Most sittings | Most pings | Hand-overs by turns")
    with tempfile.TemporaryDirectory() as folder:
        async with Host.open(Path(folder)) as host:
            await host.start()
            for name in names:
                battle = PostalBattle(host)
                await battle.start(name)
                rounds, sittings = await battle.finish(), max(battle.sittings.values())
                pings = max(host.discord.pings(who, battle.place) for who in PEOPLE)
                print(f"{name} | {rounds} | {sittings} | {pings} | {hand_overs(name)}")
                assert max(sittings, pings) <= rounds + 2 and "Traceback" not in host.bot.output, host.bot.output


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or summaries()))
