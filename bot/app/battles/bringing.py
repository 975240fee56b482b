"""Asks which force a person brings to a battle, and takes a side with it."""

from collections.abc import Sequence

from bot.app import dispatch, forces
from bot.app.asking import choosing, questions
from bot.app.caller import Caller
from bot.app.forces import PICKED
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.replies.card import Accent, Card, CardButton, Menu
from bot.replies.markup import code, italic
from rules.battles.bringing import BringForce, may_bring
from rules.battles.opposition import ChangeHandsCommand
from rules.battles.sides import TakeSide, running_battle
from rules.core.text import fold_name
from rules.engine.models.house_rules import HouseRules
from rules.engine.models.settings import Game
from rules.engine.request import Request
from rules.roster.forces import SavedForce, outfitter


async def own_forces(service: TableService, caller: Caller, game: Game) -> list[SavedForce]:
    saved = await forces.saved(service, caller.actor.id)
    return [force for force in saved if force.roster and force.game == outfitter(game).game]


async def chosen(service: TableService, caller: Caller, typed: str) -> SavedForce | None:
    """None if they want one picked for them."""
    return None if fold_name(typed) == fold_name(PICKED) else await forces.find(service, caller.actor.id, typed)


async def which_force(
    service: TableService, caller: Caller, request: Request, own: Sequence[SavedForce], rules: HouseRules, limit: int
) -> Card:
    """The private question, whose answer goes into the request's `force`."""
    totals = {force.name: (await forces.priced(force, rules)).total for force in own}
    notes = {name: f"{it:,} points" + (f", {it - limit:,} over" if it > limit else "") for name, it in totals.items()}
    resume = await questions.hold(service, caller, request, field="force")
    menu = Menu("Bring a force…", resume, "say", {name: name for name in totals}, once=True, notes=notes)
    ways = "Choose one of yours" if own else f"Build one with {code('/force new')} and come back"
    return Card(
        [f"{ways}, or press {italic(PICKED)}. The enemy learns of it only what it sees."],
        [menu, CardButton(PICKED, resume.but(say=PICKED), primary=not own, once=True)],
        headline=f"Which force do you bring? Up to {limit:,} points",
        accent=Accent.WAITING,
        private=True,
    )


class JoinBattle(Operation, tag="battle.join"):
    """Take a side, and first choose its force if it brings one."""

    side: str
    battle: str = ""  # from a button
    force: str | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        table, taking = await service.table(caller.table_id), TakeSide(side=self.side, battle=self.battle)
        if not (table.battle or self.battle):
            return await dispatch.serve(service, caller, ChangeHandsCommand(side=self.side))
        side = taking.named(table)
        if self.force is None and may_bring(table, side):
            if refusal := await choosing.objection(table, caller.actor, taking):
                raise refusal
            battle, own = running_battle(table), await own_forces(service, caller, table.game)
            asking = self.but(battle=battle.id)
            return [await which_force(service, caller, asking, own, table.rules, battle.forces[side].limit)]
        force = await chosen(service, caller, self.force) if self.force else None
        return await dispatch.serve(service, caller, BringForce(**dict(taking), force=force) if force else taking)
