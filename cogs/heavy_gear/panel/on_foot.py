"""A panel's orders for a character on foot."""

from bot.replies.card import FormField
from cogs.turns.choices import (
    ATTACK,
    MORE,
    MOVE,
    Caption,
    HexForm,
    caption,
    destination,
    hex_form,
    offered,
    order_words,
    topic,
)
from rules.core.text import listed
from rules.engine.view import TableView
from rules.heavy_gear.combat.aiming import TakeAim
from rules.heavy_gear.combat.defence import cover_of
from rules.heavy_gear.combat.grenades import Throw, ThrowPlan
from rules.heavy_gear.damage.first_aid import GiveAid
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.movement.walking import Walk, WalkPlan, under_way
from rules.map.layout import Position


@hex_form.register
def _hex_form(unit: Character, view: TableView) -> HexForm:
    return HexForm(
        MoveCommand(piece=unit.ref), [FormField("Hex", "to", hint="Such as K7, or waypoints: K7 M6", required=True)]
    )


@destination.register
def _walked_to(walk: Walk) -> Position:
    return Position(hex=walk.waypoints[-1])


@topic.register
def _walk_topic(walk: Walk, view: TableView) -> str:
    return MOVE


@caption.register
def _walk(walk: Walk, plan: WalkPlan, view: TableView) -> Caption:
    pace = "sprint (no attack)" if plan.pace == "sprint" else plan.pace
    cover = cover_of(view, under_way(plan.character, plan.pace), plan.path.end)
    return Caption(pace if cover == "none" else f"{pace}, {cover} cover")


@order_words.register
def _rest_of_move(walk: Walk, view: TableView) -> str:
    return f"{view.pieces[walk.piece].name} goes on to {walk.waypoints[-1]}"


@topic.register
def _throw_topic(throw: Throw, view: TableView) -> str:
    return ATTACK


@caption.register
def _throw(throw: Throw, plan: ThrowPlan, view: TableView) -> Caption:
    friends = [piece.name for piece in plan.near if piece.side == plan.thrower.side]
    caught = f"catches {listed(friends, most=2)} too!" if friends else f"{len(plan.near)} in the blast"
    return Caption(
        f"{getattr(plan.target, 'name', plan.target)} · {plan.weapon.name} · {caught}",
        -1 if friends else 0.1 * len(plan.near),
    )


def _aiming(aim: TakeAim, view: TableView) -> str:
    return f"Aim at {view.pieces[aim.target].name} · +{rules_of(view).aim.per_round} a round, standing still"


offered(TakeAim, "Aim…", _aiming)
offered(GiveAid, MORE, lambda aid, view: f"Give first aid to {view.pieces[aid.patient].name} · an action")
