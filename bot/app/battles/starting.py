"""Starts a battle or a rematch, with a session if there is none."""

import asyncio
from collections.abc import Sequence

from bot.app import big_tables
from bot.app.battles.bringing import chosen, own_forces, which_force
from bot.app.caller import Caller
from bot.app.house_rules import follow_server, next_table
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Card
from bot.store import maps
from rules.actions.session import StartSession, game_for
from rules.battles.bringing import picked_again, with_own
from rules.battles.scenario import Scenario
from rules.battles.starting import StartBattle
from rules.battles.stock import stock_scenario, summaries
from rules.core.people import Person
from rules.core.piece import Side
from rules.core.refusals import NeedsChoice, Refusal
from rules.core.text import fold, pick
from rules.engine.battle import Level

OWN_PIECES = "this table"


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

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        scenario = self.file or await self._named(service, caller)
        if scenario and (question := await self._question(service, caller, scenario)):
            return [question]
        if self.force and (force := await chosen(service, caller, self.force)):
            if scenario is None:
                raise Refusal("This table's own pieces are the forces. Leave out force, or play skirmish.")
            scenario = await asyncio.to_thread(with_own, scenario, self._side(scenario), force)
        rematch = OpenBattle(scenario=self.scenario, file=self.file, points=self.points)
        start = StartBattle(
            scenario=scenario,
            side=self.side,
            player=self.player,
            opponent=self.opponent,
            computer=self.computer,
            rematch=rematch.pack(),
            uploaded=self.file is not None,
        )
        async with service.transaction(caller) as transaction:
            await follow_server(service, transaction)
            table = transaction.table
            role = "gm" if self._is_for_another(caller) else "player"
            session = StartSession(play=game_for(table, scenario.game if scenario else None), role=role)
            opening = [] if table.session else transaction.play(session)
            first, *rest = await big_tables.play(transaction, start)
        # Of the new session's card, only its promise about the dice matters here.
        return [first.but(working=[*first.working, *(card.working[-1] for card in opening)]), *rest]

    def _is_for_another(self, caller: Caller) -> bool:
        return self.player is not None and self.player.id != caller.actor.id

    def _side(self, scenario: Scenario) -> Side:
        return pick(self.side, scenario.sides, "side") if self.side else scenario.sides[0]

    async def _question(self, service: TableService, caller: Caller, scenario: Scenario) -> Card | None:
        """Which force, if that is open. Somebody else's agreement is answered to them, and so asks nothing."""
        terms = scenario.forces.get(self._side(scenario))
        if self.force or not terms or caller.consent or self._is_for_another(caller):
            return None
        if (await service.table(caller.table_id)).battle:  # which will refuse it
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
