"""Claims the win from a side that has stopped playing, or hands that side to the computer."""

from collections.abc import Sequence

from bot.app.caller import Caller
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.turns import flow
from bot.app.turns.reminders import overdue_sides
from bot.replies.card import Card
from rules.battles.ending import EndBattle
from rules.battles.sides import HandToComputer, running_battle
from rules.core.refusals import NeedsConfirmation, Refusal


class StopWaiting(Operation, tag="battle.overdue"):
    """Claim the win from a side that is overdue, or have the computer play it."""

    battle: str
    claim: bool = False
    confirmed: bool = False

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        async with service.transaction(caller) as transaction:
            battle = running_battle(transaction.table, self.battle)
            if not (late := await overdue_sides(service, caller, transaction.table)):
                raise Refusal("The game has gone on since then, or stands still. /turn shows whom it waits for.")
            if battle.side_of(caller.actor.id) in (None, *late):
                raise Refusal("That is for the side that is kept waiting. /turn shows what you can do.")
            if self.claim and not self.confirmed:
                raise NeedsConfirmation(f"That ends {battle.name} at once, as a win for your side.", "Claim the win")
            hand_over = HandToComputer(side=late[0], overdue=True, confirmed=self.confirmed)
            return flow.play(transaction, EndBattle(how="claimed") if self.claim else hand_over)
