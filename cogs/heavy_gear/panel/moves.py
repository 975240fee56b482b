"""A panel's moves and declarations, and what a unit has left."""

from bot.replies.card import FormField
from cogs.heavy_gear.driving import by_road, points_name
from cogs.heavy_gear.movement import stance
from cogs.heavy_gear.panel.attacks import FIRE_FIRST
from cogs.shared.wording import applying, sentence
from cogs.turns.choices import (
    MORE,
    MOVE,
    Caption,
    HexForm,
    caption,
    destination,
    facing_field,
    hex_form,
    known_plan,
    order_words,
    readiness,
    topic,
)
from rules.core.text import counted, signed
from rules.engine.view import TableView
from rules.heavy_gear.command import points
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import PACE_NAMES, Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import MODES, Vehicle
from rules.heavy_gear.movement import destinations, paces, speeds
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.movement.routes import Router
from rules.heavy_gear.movement.travel import DrivePlan
from rules.heavy_gear.turn import sequence
from rules.map.layout import Position

TURN, STANCE = "Turn on the spot…", "Cover and stance…"
_YES = {"no": "No", "yes": "Yes"}


@readiness.register
def _readiness(unit: Fighter, view: TableView) -> list[str]:
    spendable = sum(points.available(view, unit))
    return [
        _movement_left(unit, view) if view.position(unit) else stance(unit),
        counted(sequence.actions_left(view, unit), "action"),
        *applying((spendable, counted(spendable, "command point"))),
    ]


def _movement_left(unit: Fighter, view: TableView) -> str:
    if isinstance(unit, Character):
        return f"{paces.left(view, unit) * view.scale:g} m to go"
    if not isinstance(unit, Vehicle):
        return stance(unit)
    left = Router(view, unit).left(on_road=False)
    gait = "walking" if unit.current_mode == "walk" else "rolling"
    return f"{left} of {left + unit.driving.spent} {points_name(view)} {gait}{by_road(view, unit)}"


@hex_form.register
def _hex_form(unit: Vehicle, view: TableView) -> HexForm:
    modes = {str(mode): sentence(mode) for mode in MODES if unit.speed(mode).top}
    fields = [
        FormField("Hex", "to", hint="Such as K7, or waypoints: K7 M6", required=True),
        *facing_field(unit),
        FormField("Mode", "mode", options=modes),
        FormField("In reverse, more slowly", "reverse", options=_YES),
    ]
    press_on = [FormField("Press on past a new enemy", "press_on", options=_YES)] if view.fogged else []
    return HexForm(MoveCommand(piece=unit.ref), [*fields, *press_on])


@destination.register
def _driven_to(drive: Drive) -> Position | None:
    return Position(hex=drive.waypoints[-1], facing=drive.facing) if drive.waypoints else None


@known_plan.register
def _way_found(drive: Drive, view: TableView) -> DrivePlan | None:
    vehicle = view.get(drive.piece, Vehicle)
    assert vehicle is not None
    listed, plan = destinations.drives(view, vehicle).get(drive.waypoints[-1], (None, None))
    return plan if listed == drive else None


@topic.register
def _drive_topic(drive: Drive, view: TableView) -> str:
    return MOVE if drive.waypoints else TURN if drive.facing else MORE


@caption.register
def _drive(drive: Drive, plan: DrivePlan, view: TableView) -> Caption:
    cost = f"{plan.cost} {points_name(view)}"
    if drive.waypoints:
        return Caption(f"{cost} in {drive.mode} mode" if drive.mode else cost)
    if drive.facing:
        return Caption(f"Face {drive.facing} · {cost}")
    if drive.hull_down is not None:
        return Caption(f"{'Go hull-down, behind cover' if drive.hull_down else 'Rise from hull-down'} · {cost}")
    if drive.top is not None:
        return Caption("Go to top speed from next round" if drive.top else "Drop back from top speed")
    return Caption(f"Change to {drive.mode} mode")


@order_words.register
def _rest_of_move(drive: Drive, view: TableView) -> str:
    return f"{view.pieces[drive.piece].name} goes on to {drive.waypoints[-1]}"


@topic.register
def _move_topic(move: Move, view: TableView) -> str:
    if move.pace and view.position(view.pieces[move.movers[0]]):
        return FIRE_FIRST
    if move.hexes is not None or move.pace:
        return MOVE
    return STANCE if move.cover or move.prone is not None else MORE


@caption.register
def _move(move: Move, plan: object, view: TableView) -> Caption:
    unit = view.get(move.movers[0], Fighter)
    assert unit is not None
    if move.hexes is not None:
        return Caption(f"{counted(move.hexes, 'hex', 'hexes')} in {move.mode} mode" if move.hexes else "Stand still")
    if move.pace and view.position(unit):
        attack = speeds.attack_at(rules_of(view), move.pace).value
        return Caption(f"Declare a {move.pace} · attack at {signed(attack)}, then move")
    if move.pace:
        return Caption(sentence(PACE_NAMES[move.pace]))
    if move.cover:
        return Caption("Leave cover" if move.cover == "none" else f"Take {move.cover} cover")
    if move.actions:
        return Caption(f"Declare {move.actions} actions · each at {signed(sequence.haste(view, unit, move.actions))}")
    if move.evasive:
        return Caption(f"{'Evade' if unit.driven else 'Full defence'} · harder to hit, but takes every action")
    return Caption("Drop prone" if move.prone else "Stand up · an action")
