"""How a squad's moves and rides read, and how a panel offers them."""

from bot.replies.card import Card, describe
from bot.replies.markup import bold
from cogs.heavy_gear.attacks.hits import hit_card
from cogs.heavy_gear.characters.walking import foot_card
from cogs.heavy_gear.journeys import dangers, path_preview, points_name
from cogs.heavy_gear.movement import effect
from cogs.heavy_gear.panel.hindrances import why_no_shot
from cogs.heavy_gear.panel.units import status
from cogs.shared.wording import applying
from cogs.turns.choices import BUTTON, MOVE, TO_HEX, Caption, HexForm, Offer, UnitPanel, offer, offered, unit_panel
from rules.core.text import listed
from rules.engine.view import TableView
from rules.heavy_gear.infantry import marching
from rules.heavy_gear.infantry.marching import March, Marched, MarchPlan
from rules.heavy_gear.infantry.riding import Disembark, Embark, Rode, ThrownOut
from rules.heavy_gear.infantry.squad import TROOPERS, Infantry
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.units import crew
from rules.map.layout import Position


@describe.register
def _marched(marched: Marched, view: TableView) -> Card:
    squad = marched.piece
    sums = [
        f"{bold(f'{marched.cost} {points_name(view)}')} spent, {marching.left(view, squad)} left",
        effect(squad, view),
    ]
    return foot_card(view, marched, "moves", sums, marched.goal and March(piece=squad.id, waypoints=(marched.goal,)))


@describe.register
def _previewed(plan: MarchPlan, view: TableView) -> Card:
    squad, path = plan
    return path_preview(view, squad, path.hexes, [way.end for way in marching.ways(view, squad)]).but(
        headline=f"{squad.name} would move to {path.end}",
        lines=[bold(f"{path.cost} of its {marching.left(view, squad)} {points_name(view)}")],
    )


@describe.register
def _rode(rode: Rode, view: TableView) -> Card:
    squad, carrier, at = rode.squad.name, rode.carrier.name, view.position(rode.squad)
    headline = (
        f"{squad} boards {carrier}" if rode.aboard else f"{squad} leaves {carrier}{f' at {at.hex}' if at else ''}"
    )
    return Card(headline=headline, facts={"piece": squad, "aboard": rode.aboard})


@describe.register
def _thrown_out(thrown: ThrownOut, view: TableView) -> Card:
    return hit_card(f"{thrown.squad.name} was aboard", thrown.aftermath, thrown.damage, "the wreck's Size")


@unit_panel.register
def _panel(squad: Infantry, view: TableView) -> UnitPanel:
    if carrier := crew.carrier(view, squad):
        return UnitPanel([f"aboard {carrier.name}"])
    movement = f"{marching.left(view, squad)} of {marching.allowance(view)} {points_name(view)}"
    unfired = applying((squad.yet_to_fire, f"yet to fire: {listed(weapon.name for weapon in squad.yet_to_fire)}"))
    losses = applying((squad.fallen, f"{len(squad.standing)} of {TROOPERS} troopers"))
    phrases = [*status(view, squad, movement), *losses, *unfired]
    return UnitPanel(phrases, HexForm(MoveCommand(piece=squad.ref), [TO_HEX]), why_no_shot(view, squad))


@offer.register
def _march(march: March, view: TableView) -> Offer:
    def caption(plan: MarchPlan) -> Caption:
        return Caption(f"{plan.path.cost} {points_name(view)}", dangers(view, march, plan, plan.squad, plan.path.hexes))

    to = Position(hex=march.waypoints[-1])
    return Offer(MOVE, caption, to, f"{view.pieces[march.piece].name} goes on to {to.hex}")


def _getting_out(order: Disembark, plan: Rode, view: TableView) -> str:
    at = view.position(plan.carrier)
    return f"Get out at {at.hex}" if at else "Get out"


offered(Embark, BUTTON, lambda order, plan, view: f"Board {plan.carrier.name}")
offered(Disembark, BUTTON, _getting_out)
