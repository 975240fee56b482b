"""Claims the win from a side that hasn't answered its reminders, or hands that side to the computer."""

from collections.abc import Sequence

from bot.app.caller import Caller
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.turns import flow
from bot.app.turns.reminders import is_overdue
from bot.replies.card import Card
from rules.battles.ending import EndBattle
from rules.battles.sides import HandToComputer, running_battle
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.engine.turns.waiting import awaited


class StopWaiting(Operation, tag="battle.overdue"):
    """Claim the win from a side that has let its last reminder pass, or have the computer play it."""

    battle: str
    claim: bool = False
    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.transaction(caller) as transaction:
            battle, waiting = running_battle(transaction.table, self.battle), awaited(transaction.table)
            if not await is_overdue(service, caller.table_id):
                raise Refusal("The game has gone on since that reminder. /turn shows whom it waits for.")
            if battle.side_of(caller.actor.id) in (None, *(decision.side for decision in waiting)):
                raise Refusal("That is for the side that is kept waiting. /turn shows what you can do.")
            if self.claim and not self.confirmed:
                raise NeedsConfirmation(f"That ends {battle.name} at once, as a win for your side.", "Claim the win")
            hand_over = HandToComputer(side=waiting[0].side, overdue=True, confirmed=self.confirmed)
            return flow.play(transaction, EndBattle(how="claimed") if self.claim else hand_over)
