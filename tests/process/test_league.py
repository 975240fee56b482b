"""Eight people play a campaign through the real process, which is killed now and then."""

import asyncio
import csv
import io
import re
from collections import Counter, defaultdict
from random import Random

import pytest

from tests.loopback.discord import Fault
from tests.loopback.exchange import until
from tests.loopback.post import PostalBattle

pytestmark = pytest.mark.heavy

FOUNDERS, LATECOMER, LEAVER = ("ann", "bob", "cat", "dan", "eve", "fay", "gus"), "hal", "gus"
ROUNDS, LEAVES_IN = 7, 3
THREAD = re.compile(r"(\w+) v (\w+) · Winter, round (\d)")
OTHER = {"win": "loss", "draw": "draw", "loss": "win"}


class Season:
    """It knows only what Discord shows and what it has done itself, and from that it keeps its own count."""

    def __init__(self, host, chance):
        self.host, self.discord, self.chance = host, host.discord, chance
        self.outcomes = defaultdict(dict)  # by player, then round
        self.games = {}  # the round and the players, by thread

    async def kill_soon(self):
        await asyncio.sleep(self.chance.uniform(0, 1.5))
        await self.host.kill()
        await self.host.start()

    async def confirm(self, who, command, label, where="table", *, kill=False):
        """After a kill they look whether it was done, and if not do it again."""
        asked = await self.discord.slash(who, command, where)
        pressed = await self.discord.send(self.discord.click(who, label, asked, where))
        if not kill:
            await pressed
            return
        await self.kill_soon()
        if label in str((asked := await self.discord.slash(who, command, where)).messages[0]["components"]):
            await self.discord.press(who, label, asked, where)

    async def begun(self, number, count):
        """The round's games, once all their players have been called."""

        def called():
            for place, name in self.discord.threads.items():
                if found := THREAD.fullmatch(name):
                    self.games[place] = int(found[3]), (found[1].lower(), found[2].lower())
            games = {place: players for place, (its, players) in self.games.items() if its == number}
            return {place: two for place, two in games.items() if all(self.discord.pings(it, place) for it in two)}

        await until(lambda: f"round {number} of" in self.discord.said_in("table").text)
        await self.refit()
        await until(lambda: len(called()) >= count)
        return called()

    def note(self, number, players, who, outcome):
        for player in players:
            self.outcomes[player][number] = outcome if player == who else OTHER[outcome]

    async def fight(self, number, place, players):
        battle = PostalBattle(self.host)
        battle.place = place
        await battle.sit()
        await self.kill_soon()
        await battle.finish()
        await until(lambda: not THREAD.fullmatch(self.discord.threads[place]))
        winner = re.search("(North|South) wins", self.discord.threads[place])
        self.note(number, players, players[bool(winner and winner[1] == "South")], "win" if winner else "draw")
        for who in players:
            assert f"Round {number}, Skirmish" in (await self.discord.slash(who, "league refit")).text

    async def play_round(self, number, members):
        games = await self.begun(number, (len(members) - (number > LEAVES_IN)) // 2)
        for who in members:  # with no game, it was a bye or a forfeit
            self.outcomes[who][number] = "loss" if who == LEAVER and number > LEAVES_IN else "win"
        if number == 1:
            await self.discord.slash(LATECOMER, "league join")
        for index, (place, players) in enumerate(games.items()):
            loser, is_last = self.chance.choice(players), index == len(games) - 1
            if set(players) == {"ann", "bob"}:
                await self.fight(number, place, players)
            elif LEAVER in players and number == LEAVES_IN:
                await self.confirm(LEAVER, "league leave", "Leave", kill=True)
                self.note(number, players, LEAVER, "loss")
            elif (number, index) == (4, 0):
                await self.confirm("gm", "battle end", "Call it off", place)
                self.note(number, players, loser, "draw")
            elif (number, index) == (5, 0):  # who doesn't turn up
                await self.discord.slash("gm", "league result", player=f"@{loser}", outcome="loss", round=number)
                await self.kill_soon()
                self.note(number, players, loser, "loss")
            else:
                await self.confirm(
                    loser, "battle concede", "Concede", place, kill=is_last and self.chance.random() < 0.6
                )
                self.note(number, players, loser, "loss")

    async def refit(self):
        """Only those who have fought have anything to spend on."""
        for who in ("ann", "bob"):
            if "waits for you" in (force := await self.discord.slash(who, "league refit")).text:
                await self.discord.press(who, "Refit for me", force)

    def count(self):
        tallies = {who.title(): Counter(rounds.values()) for who, rounds in self.outcomes.items()}
        return {
            who: [it.total(), it["win"], it["draw"], it["loss"], 3 * it["win"] + it["draw"]]
            for who, it in tallies.items()
        }


async def test_a_whole_campaign_season_with_kills_has_every_game_once_and_the_right_standings(host, lap):
    await host.start()
    discord, season = host.discord, Season(host, Random(lap))
    await discord.slash("gm", "league new", name="Winter", campaign=True, points=750, pace="rounds")
    for who in FOUNDERS:
        await discord.slash(who, "league join")
    discord.faults.append(Fault("open_thread", 0, carried_out=True, held=60))
    await discord.slash("gm", "league start")
    await until(lambda: discord.threads)
    await season.kill_soon()  # Discord has opened a thread, and the bot never hears that it has

    for number in range(1, ROUNDS + 1):
        await season.play_round(number, FOUNDERS if number == 1 else (*FOUNDERS, LATECOMER))
    players = next(two for number, two in season.games.values() if number == 2)
    outcome = OTHER[season.outcomes[players[0]][2]]
    await discord.slash("gm", "league result", player=f"@{players[0]}", outcome=outcome, round=2)
    season.note(2, players, players[0], outcome)
    await until(lambda: host.sql("SELECT settled FROM leagues") == [(1,)])

    [content] = (await discord.slash("ann", "league export")).files.values()
    _, *rows = csv.reader(io.StringIO(content.decode()))
    assert {name: list(map(int, numbers)) for name, *numbers in rows} == season.count()
    assert [int(row[-1]) for row in rows] == sorted((row[-1] for row in season.count().values()), reverse=True)
    assert any(row[3] != "0" for row in rows)
    await until(lambda: re.search(f"### {rows[0][0]}.* (wins|share) Winter", discord.said_in("table").text))
    pairs = {frozenset(two) for _, two in season.games.values()}
    assert len(discord.threads) == len(pairs) == 3 + 2 * 4 + 4 * 3
    assert host.sql("SELECT count(*), count(DISTINCT table_id), count(position) FROM battles") == [(len(pairs),) * 3]
