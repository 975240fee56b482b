"""The buttons that settle who plays a battle's sides, and the requests behind them."""

from collections.abc import Sequence

from bot.app.caller import Caller
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.turns import flow
from bot.app.turns.reminders import is_overdue
from bot.replies.card import Card, CardButton, Control
from rules.battles.ending import EndBattle
from rules.battles.sides import HandToComputer, TakeSide, running_battle
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.engine.battle import Battle, Level
from rules.engine.turns.waiting import awaited
from rules.engine.view import TableView


def joining_controls(battle: Battle) -> list[Control]:
    side = battle.free_sides[0]
    level: Level = "rookie" if battle.coached else "veteran"
    return [
        CardButton(
            "Accept" if battle.invited else "Join", TakeSide(side=side, battle=battle.id), primary=True, once=True
        ),
        CardButton("Play the computer", HandToComputer(side=side, battle=battle.id, level=level), once=True),
        CardButton("Call it off", EndBattle(battle=battle.id), once=True),
    ]


def overdue_controls(view: TableView) -> list[Control]:
    """For a side that has waited past the last reminder, if there is one."""
    battle = view.battle
    if battle is None or battle.stage == "joining" or len({wait.side for wait in view.waits}) > 1:
        return []
    return [
        CardButton("Claim the win", StopWaiting(battle=battle.id, claim=True)),
        CardButton("Hand it to the computer", StopWaiting(battle=battle.id)),
    ]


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
