"""A panel's orders for a character on foot."""

from cogs.heavy_gear.characters.sheet import wound_words
from cogs.heavy_gear.panel.hindrances import why_no_shot
from cogs.heavy_gear.panel.moves import dangers, status
from cogs.turns.choices import (
    ATTACK,
    MORE,
    MOVE,
    TO_HEX,
    Caption,
    HexForm,
    Offer,
    UnitPanel,
    chance_to,
    offer,
    offered,
    unit_panel,
)
from rules.core.text import listed
from rules.engine.view import TableView
from rules.heavy_gear.combat.aiming import TakeAim
from rules.heavy_gear.combat.defence import cover_of
from rules.heavy_gear.combat.grenades import Throw, ThrowPlan
from rules.heavy_gear.damage.first_aid import AidPlan, GiveAid
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.movement import paces
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.movement.walking import Walk, WalkPlan, under_way
from rules.heavy_gear.tactics import chances
from rules.map.layout import Position


@unit_panel.register
def _character(unit: Character, view: TableView) -> UnitPanel:
    movement = f"{paces.left(view, unit) * view.scale:g} m to go" if view.position(unit) else ""
    phrases = [*status(view, unit, movement), *(wound_words(unit) if unit.is_hurt else ())]
    return UnitPanel(phrases, HexForm(MoveCommand(piece=unit.ref), [TO_HEX]), why_no_shot(view, unit))


@offer.register
def _walk(walk: Walk, view: TableView) -> Offer:
    def caption(plan: WalkPlan) -> Caption:
        pace = "sprint (no attack)" if plan.pace == "sprint" else plan.pace
        cover = cover_of(view, under_way(plan.character, plan.pace), plan.path.end)
        words = pace if cover == "none" else f"{pace}, {cover} cover"
        return Caption(words, dangers(view, walk, plan, plan.character, plan.path.hexes))

    to = Position(hex=walk.waypoints[-1])
    return Offer(MOVE, caption, to, f"{view.pieces[walk.piece].name} goes on to {to.hex}")


def _throw(throw: Throw, plan: ThrowPlan, view: TableView) -> Caption:
    friends = [piece.name for piece in plan.near if piece.side == plan.thrower.side]
    caught = f"catches {listed(friends, most=2)} too!" if friends else f"{len(plan.near)} in the blast"
    target = plan.target.name if isinstance(plan.target, Fighter) else plan.target
    odds = chance_to("land on target", throw.forecast(view, plan).chances.get("On target", 0))
    return Caption(f"{target} · {plan.weapon.name} · {caught}", odds, -1 if friends else 0.1 * len(plan.near))


def _aid(aid: GiveAid, plan: AidPlan, view: TableView) -> Caption:
    odds = chance_to(f"stabilise a {plan.severity} wound", chances.of_passing(view, aid, plan))
    return Caption(f"Give first aid to {plan.patient.name} · an action", odds)


def _aiming(aim: TakeAim, plan: object, view: TableView) -> str:
    return f"Aim at {view.pieces[aim.target].name} · +{rules_of(view).aim.per_round} a round, standing still"


offered(Throw, ATTACK, _throw)
offered(GiveAid, MORE, _aid)
offered(TakeAim, "Aim…", _aiming)
