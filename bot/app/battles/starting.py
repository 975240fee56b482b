"""Starts a battle or a rematch, with a session if there is none."""

import asyncio
from collections.abc import Sequence

from bot.app.battles.bringing import chosen, own_forces, which_force
from bot.app.caller import Caller
from bot.app.house_rules import follow_server, next_table
from bot.app.places import NoThread
from bot.app.post.threads import in_new_thread, table_like
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.transaction import Transaction
from bot.app.turns import flow
from bot.replies.card import Accent, Card
from bot.replies.markup import link, who
from bot.store import maps
from bot.store.tables import Stored
from rules.actions.session import StartSession, game_for
from rules.battles.bringing import picked_again, with_own
from rules.battles.clock import clock_seconds
from rules.battles.scenario import Scenario
from rules.battles.starting import StartBattle
from rules.battles.stock import stock_scenario, summaries
from rules.core.people import Person
from rules.core.piece import Side
from rules.core.refusals import NeedsChoice, Refusal
from rules.core.text import fold, pick
from rules.engine.models.battle import Level, Pace
from rules.engine.models.state import Table
from rules.engine.running import dry_run

OWN_PIECES = "this table"
_AS_BEFORE = ("scenario", "file", "points", "pace", "clock")  # in a rematch


class OpenBattle(Operation, tag="battle.open"):
    """/battle start. With no scenario, it asks for one."""

    checked_already = ("file",)

    scenario: str | None = None  # a stock one, or `OWN_PIECES`
    file: Scenario | None = None
    points: int | None = None
    side: str | None = None
    player: Person | None = None
    opponent: Person | None = None
    computer: Level | None = None
    force: str | None = None  # the name of one of the caller's. With none, they are asked if they have any
    pace: Pace = "turns"
    clock: str | None = None  # as typed
    thread: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        clock = self._clock(caller)
        scenario = self.file or await self._named(service, caller)
        if scenario and (question := await self._question(service, caller, scenario)):
            return [question]
        if self.force and (force := await chosen(service, caller, self.force)):
            if scenario is None:
                raise Refusal("This table's own pieces are the forces. Leave out force, or play skirmish.")
            scenario = await asyncio.to_thread(with_own, scenario, self._side(scenario), force)
        rematch = OpenBattle(**{field: getattr(self, field) for field in _AS_BEFORE})
        start = StartBattle(
            scenario=scenario,
            side=self.side,
            player=self.player,
            opponent=self.opponent,
            computer=self.computer,
            pace=self.pace,
            clock=clock,
            rematch=rematch.pack(),
            uploaded=self.file is not None,
        )
        running = (await service.table(caller.table_id)).battle
        if scenario is None and self.thread:
            raise Refusal("This table's own pieces stay here. Leave out thread, or name a scenario.")
        if scenario is None or not (self.thread or running):
            return await self._begin(service, caller, start)
        try:
            return [await self._begin_in_thread(service, caller, start, scenario)]
        except NoThread as why:
            if running:
                raise Refusal(f"{running.name} is being fought here, so yours needs a thread. {why}") from None
            first, *rest = await self._begin(service, caller, start)
            return [first.but(working=[f"{why} We play here instead.", *first.working]), *rest]

    def _clock(self, caller: Caller) -> int:
        if self.clock and caller.reach != "full":
            raise Refusal(
                "A clock needs me to post when time is out, and I am here only as your own app. Leave it out."
            )
        return clock_seconds(self.clock) if self.clock else 0

    async def _begin(self, service: TableService, caller: Caller, start: StartBattle) -> list[Card]:
        async with service.transaction(caller) as transaction:
            await follow_server(service, transaction)
            return await begin(transaction, start)

    async def _begin_in_thread(
        self, service: TableService, caller: Caller, start: StartBattle, scenario: Scenario
    ) -> Card:
        table = table_like(await next_table(service, caller))
        trial = Transaction(service.dice_source, caller.but(origins=[]), Stored(table))
        trial.play(_session_for(table, caller, start))
        dry_run(start, trial.table, caller.actor)  # so that no thread is opened for a battle that is refused
        first, other = self.player or caller.actor, self.opponent.name if self.opponent else self.computer
        players = f"{first.name} v {other or 'anybody'}"
        async with service.transaction(caller):  # which uses up the question that led here, and stops a double click
            there = await in_new_thread(service, caller, players, scenario.name)
        async with service.transaction(there) as transaction:
            transaction.save(table)
            await begin(transaction, start)
        service.alarm.ring_for(there.table_id)
        welcome = "" if self.opponent or self.computer else " Anybody can join there."
        return Card(
            [f"It is fought in {link(caller.guild_id, there.table_id)}.{welcome}"],
            headline=f"{who(caller.actor)} has opened a thread for {scenario.name}",
            accent=Accent.SUCCESS,
        )

    def _is_for_another(self, caller: Caller) -> bool:
        return self.player is not None and self.player.id != caller.actor.id

    def _side(self, scenario: Scenario) -> Side:
        return pick(self.side, scenario.sides, "side") if self.side else scenario.sides[0]

    async def _question(self, service: TableService, caller: Caller, scenario: Scenario) -> Card | None:
        """Which force, if that is open. Somebody else's agreement is answered to them, and so asks nothing."""
        terms = scenario.forces.get(self._side(scenario))
        if self.force or not terms or caller.consent or self._is_for_another(caller):
            return None
        own = await own_forces(service, caller, scenario.game)
        return await which_force(service, caller, self, own, scenario.rules, terms.points) if own else None

    async def _named(self, service: TableService, caller: Caller) -> Scenario | None:
        table = await next_table(service, caller)
        if self.scenario is None:
            options = {name: f"{name} · {line}" for name, line in summaries().items()}
            own = {OWN_PIECES: f"{OWN_PIECES} · Its own pieces and map"} if table.map else {}
            raise NeedsChoice("Which battle?", "scenario", options | own)
        if fold(self.scenario) == OWN_PIECES:
            return None
        return await asyncio.to_thread(stock_scenario, self.scenario, secret_seed(service), self.points, table.rules)


async def begin(transaction: Transaction, start: StartBattle) -> list[Card]:
    """Start the battle, and first a session if there is none."""
    table = transaction.table
    opening = [] if table.session else transaction.play(_session_for(table, transaction.caller, start))
    # Of the new session's card, only its promise about the dice matters here.
    promise = [card.working[-1] for card in opening]
    return await asyncio.to_thread(flow.play, transaction, start, promise)


def _session_for(table: Table, caller: Caller, start: StartBattle) -> StartSession:
    for_another = start.player is not None and start.player.id != caller.actor.id
    game = game_for(table, start.scenario.game if start.scenario else None)
    return StartSession(play=game, role="gm" if for_another else "player")


def secret_seed(service: TableService) -> str:
    """For whatever a scenario leaves to chance, which neither side may work out."""
    return service.dice_source.seeds().secret.hex()


class Rematch(Operation, tag="battle.rematch"):
    """Fight the last battle again, with the sides swapped."""

    battle: str

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        table, user = await service.table(caller.table_id), caller.actor.id
        last = table.last_battle
        if last is None or last.id != self.battle:
            raise Refusal("Another battle has begun here since that one. /battle start begins a new one.")
        own = last.side_had(user)
        if own is None:
            raise Refusal("A rematch is for those who fought. /battle start begins a battle of your own.")
        if not last.rematch:
            raise Refusal("That battle's file has been erased with its author. /battle start begins a new one.")
        side, rival = next((side, force) for side, force in last.forces.items() if side != own)
        person = next((Person(id=each, name=table.name(each)) for each in rival.players if each.isdecimal()), None)
        again = await maps.unpack(service.database, caller.table_id, last.rematch, OpenBattle)
        if again.file:
            again = again.but(file=await asyncio.to_thread(picked_again, again.file, secret_seed(service)))
        return await again.but(side=table.side_name(side), opponent=person, computer=rival.level).serve(service, caller)
