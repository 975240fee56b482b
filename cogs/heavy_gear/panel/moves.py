"""A panel's moves and declarations, and what a unit has left."""

from collections.abc import Sequence
from typing import Any

from bot.replies.card import FormField
from cogs.heavy_gear.driving import by_road, points_name
from cogs.heavy_gear.panel.attacks import FIRE_FIRST
from cogs.heavy_gear.panel.coaching import lesson
from cogs.heavy_gear.panel.hindrances import damage_words, why_no_shot
from cogs.heavy_gear.sheets import stance
from cogs.shared.wording import applying, sentence
from cogs.turns.choices import (
    MORE,
    MOVE,
    TO_HEX,
    Caption,
    HexForm,
    Offer,
    UnitPanel,
    chance_to,
    facing_field,
    is_coached,
    offer,
    tip,
    unit_panel,
)
from rules.core.text import counted, signed
from rules.engine.action import Action
from rules.engine.orders.listing import with_plans
from rules.engine.view import TableView
from rules.heavy_gear.command import points
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import PACE_NAMES
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import MODES, Vehicle
from rules.heavy_gear.movement import destinations, speeds
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.movement.routes import Router
from rules.heavy_gear.movement.travel import DrivePlan
from rules.heavy_gear.saturation import nerve, zones
from rules.heavy_gear.tactics import chances
from rules.heavy_gear.turn import sequence
from rules.map.hexes import Hex
from rules.map.layout import Position

TURN, STANCE = "Turn on the spot…", "Cover and stance…"
_YES = {"no": "No", "yes": "Yes"}


def status(view: TableView, unit: Fighter, movement: str) -> list[str]:
    """What any fighter has left. `movement` is for one on the map."""
    spendable = sum(points.available(view, unit))
    return [
        movement if view.position(unit) else stance(unit),
        *applying((unit.hidden, "hidden")),
        counted(sequence.actions_left(view, unit), "action"),
        *applying((spendable, f"may spend {counted(spendable, 'command point')}")),
        *applying((zones.due(view, unit), "under saturation fire")),
    ]


def dangers(view: TableView, move: Action[Any], plan: object, unit: Fighter, path: Sequence[Hex]) -> str:
    """The fire on a move's way, and its chance of passing every test there."""
    entered = set(path[1:])
    ahead = [zone for zone in zones.live(view) if unit.id not in (zone.firer, *zone.attacked)]
    warnings = applying(
        (any(entered.intersection(zone.beaten) for zone in ahead), "enters saturation fire"),
        (any(entered.intersection(zone.lane) for zone in ahead), "crosses a fire lane"),
        (zones.due(view, unit) or nerve.sheltering(view, unit), "starts under fire"),
    )
    may_skid = isinstance(unit, Vehicle) and unit.driving.at_top
    chance = chances.of_passing(view, move, plan) if warnings or may_skid else None
    odds = chance_to("get through" if warnings else "hold the turn", chance, estimate=warnings)
    return ", ".join(filter(None, [*warnings[:1], odds]))


@unit_panel.register
def _vehicle(unit: Vehicle, view: TableView) -> UnitPanel:
    modes = {str(mode): sentence(mode) for mode in MODES if unit.speed(mode).top}
    fields = [
        TO_HEX,
        *facing_field(unit),
        FormField("Mode", "mode", options=modes),
        FormField("In reverse, more slowly", "reverse", options=_YES),
        *([FormField("Press on past a new enemy", "press_on", options=_YES)] if view.fogged else []),
    ]
    phrases = [*status(view, unit, _points_left(view, unit)), *damage_words(unit)]
    hindrance = why_no_shot(view, unit)

    def advice(*, staying: bool) -> list[str]:
        return [*hindrance, *(tip(view, lesson(view, unit, staying=staying)) if is_coached(view) else [])]

    form = HexForm(MoveCommand(piece=unit.ref), fields)
    return UnitPanel(phrases, form, advice(staying=False), advice(staying=True))


def _points_left(view: TableView, unit: Vehicle) -> str:
    """In its present mode, and in the other if it may change and would have more, as its moves include those."""
    if unit.driving.held_to == "stationary":
        return "can't move, as it fired standing still"
    left = Router(view, unit).left(on_road=False)
    words = f"{left} of {left + unit.driving.spent} {points_name(view)} in {unit.current_mode} mode"
    words += by_road(view, unit)
    changes = (Drive(piece=unit.id, mode=mode) for mode in MODES if mode != unit.current_mode)
    for change, plan in with_plans(view, changes if view.position(unit) else ()):
        if plan.router.left(on_road=True) > left:
            words += f" ({plan.router.left(on_road=False)} in {change.mode} mode{by_road(view, plan.router.vehicle)})"
    return words


@offer.register
def _drive(drive: Drive, view: TableView) -> Offer:
    def caption(plan: DrivePlan) -> Caption:
        words = _drive_words(drive, f"{plan.cost} {points_name(view)}")
        return Caption(words, dangers(view, drive, plan, plan.vehicle, plan.path.hexes))

    def found() -> DrivePlan | None:
        vehicle = view.get(drive.piece, Vehicle)
        assert vehicle is not None
        listed = destinations.drives(view, vehicle).get(drive.waypoints[-1])
        return listed.plan(view) if listed and listed.order is drive else None

    if not drive.waypoints:
        return Offer(TURN if drive.facing else MORE, caption)
    to = Position(hex=drive.waypoints[-1], facing=drive.facing)
    return Offer(MOVE, caption, to, f"{view.pieces[drive.piece].name} goes on to {to.hex}", found)


def _drive_words(drive: Drive, cost: str) -> str:
    if drive.waypoints:
        return f"{cost} in {drive.mode} mode" if drive.mode else cost
    if drive.facing:
        return f"Face {drive.facing} · {cost}"
    if drive.hull_down is not None:
        return f"{'Go hull-down, behind cover' if drive.hull_down else 'Rise from hull-down'} · {cost}"
    if drive.top is not None:
        return "Go to top speed from next round" if drive.top else "Drop back from top speed"
    return f"Change to {drive.mode} mode"


@offer.register
def _move(move: Move, view: TableView) -> Offer:
    if move.pace and view.position(view.pieces[move.movers[0]]):
        topic = FIRE_FIRST
    elif move.hexes is not None or move.pace:
        topic = MOVE
    else:
        topic = STANCE if move.cover or move.prone is not None else MORE
    return Offer(topic, lambda plan: Caption(_declaration(move, view)))


def _declaration(move: Move, view: TableView) -> str:
    unit = view.get(move.movers[0], Fighter)
    assert unit is not None
    if move.hexes is not None:
        mode = f" in {move.mode} mode" if move.mode else ""
        return counted(move.hexes, "hex", "hexes") + mode if move.hexes else "Stand still"
    if move.pace and view.position(unit):
        attack = speeds.attack_at(rules_of(view), move.pace).value
        return f"Declare a {move.pace} · attack at {signed(attack)}, then move"
    if move.pace:
        return sentence(PACE_NAMES[move.pace])
    if move.cover:
        return "Leave cover" if move.cover == "none" else f"Take {move.cover} cover"
    if move.actions:
        return f"Declare {move.actions} actions · each at {signed(sequence.haste(view, unit, move.actions))}"
    if move.evasive:
        return f"{'Evade' if unit.driven else 'Full defence'} · harder to hit, but takes every action"
    return "Drop prone" if move.prone else "Stand up · an action"
