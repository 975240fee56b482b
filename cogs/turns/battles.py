"""A panel's orders before and after the fighting: taking a side, deploying and conceding."""

from collections.abc import Sequence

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
from rules.core.text import counted, listed
from rules.engine.view import TableView
from rules.map.layout import Position


@prompt.register
def _deploying(decision: Deployment, view: TableView, unit: Piece | None) -> Card:
    left, unplaced = decision.left_to(view, view.viewer), decision.unplaced(view)
    button, lines = italic(_deploy_for(view, left)), []
    if teammates := [piece for piece in unplaced if piece.owner != view.viewer]:
        has = "have" if len({piece.owner for piece in teammates}) > 1 else "has"
        lines.append(f"{_owners(view, teammates)} {has} {counted(len(teammates), 'piece')} to place.")
    if not left:
        does = "ends your deployment"
    elif left == teammates:
        does = "places them, and ends the deployment" if left[1:] else "places it, and ends the deployment"
    else:
        does = f"places the {len(left)} that you haven't" + ("" if teammates else ", and ends your deployment")
    return Card(["Pick a numbered hex, or any inside the white line.", *lines, f"{button} {does}."], headline="Deploy")


def _deploy_for(view: TableView, pieces: Sequence[Piece]) -> str:
    """The label of the button that places them."""
    owners = {piece.owner for piece in pieces}
    if owners <= {view.viewer}:
        return "Deploy for me"
    return f"Deploy for {_owners(view, pieces) if len(owners) == 1 else 'the team'}"


def _owners(view: TableView, pieces: Sequence[Piece]) -> str:
    return listed(dict.fromkeys(view.name(piece.owner) for piece in pieces if piece.owner), most=3)


@prompt.register
def _joining(decision: Joining, view: TableView, unit: Piece | None) -> Card:
    own = JoinBattle(side=decision.side, battle=running_battle(view).id)
    return Card(headline="Join", controls=[CardButton("Bring a force", own)] if may_bring(view, decision.side) else [])


@offer.register
def _deploy(order: Deploy, view: TableView) -> Offer:
    return Offer(PLACE, lambda plan: Caption(""), Position(hex=order.hexes[0], facing=order.facing))


offered(
    FinishDeployment, MAIN_BUTTON, lambda order, plan, view: _deploy_for(view, [view.pieces[it] for it in plan or ()])
)
offered(TakeSide, MAIN_BUTTON, lambda order, side, view: PICKED if may_bring(view, side) else "Accept")
offered(EndBattle, LAST, "Concede")
