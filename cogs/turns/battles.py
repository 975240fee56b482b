"""A panel's orders before and after the fighting: taking a side, deploying and conceding."""

from bot.app.battles.bringing import JoinBattle
from bot.app.forces import PICKED
from bot.replies.card import Card, CardButton
from bot.replies.markup import italic
from cogs.turns.choices import LAST, MAIN_BUTTON, PLACE, Caption, Offer, offer, offered, prompt
from rules.battles.bringing import may_bring
from rules.battles.deployment import Deploy, Deployment, FinishDeployment
from rules.battles.ending import EndBattle
from rules.battles.sides import Joining, TakeSide, running_battle
from rules.core.piece import Piece
from rules.engine.view import TableView
from rules.map.layout import Position


@prompt.register
def _deploying(decision: Deployment, view: TableView, unit: Piece | None) -> Card:
    left = len(decision.pieces) - len(decision.positions)
    rest = f"places the {left} that you haven't, and " if left else ""
    return Card(
        [f"Pick a numbered hex, or any inside the white line. {italic('Deploy for me')} {rest}ends your deployment."],
        headline="Deploy",
    )


@prompt.register
def _joining(decision: Joining, view: TableView, unit: Piece | None) -> Card:
    own = JoinBattle(side=decision.side, battle=running_battle(view).id)
    return Card(headline="Join", controls=[CardButton("Bring a force", own)] if may_bring(view, decision.side) else [])


@offer.register
def _deploy(order: Deploy, view: TableView) -> Offer:
    return Offer(PLACE, lambda plan: Caption(""), Position(hex=order.hexes[0], facing=order.facing))


offered(FinishDeployment, MAIN_BUTTON, "Deploy for me")
offered(TakeSide, MAIN_BUTTON, lambda order, side, view: PICKED if may_bring(view, side) else "Accept")
offered(EndBattle, LAST, "Concede")
