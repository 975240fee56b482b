"""What a unit might do, in the order in which it is listed. `with_plans` drops what isn't possible now."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

from rules.engine.action import Action
from rules.engine.ground.threats import points_of_interest
from rules.engine.orders.standing import Overwatch
from rules.engine.view import TableView
from rules.map.bearings import facing_toward
from rules.map.hexes import FACINGS, Facing, Hex
from rules.stargrunt.artillery.request import calls, smoke_calls
from rules.stargrunt.casevac.calling import CallCasevac
from rules.stargrunt.casevac.wounded import handovers, stretchers
from rules.stargrunt.close_assault.order import CloseAssault
from rules.stargrunt.combat.assault import Assault
from rules.stargrunt.combat.breach import breaches
from rules.stargrunt.combat.overrun import Overrun
from rules.stargrunt.combat.spotting import probes
from rules.stargrunt.combat.targets import shots
from rules.stargrunt.conduct import conduct
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.ground.routes import Router
from rules.stargrunt.ground.smoke import smoke_screens
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.clearing import sweeps
from rules.stargrunt.models.unit import Cover, Unit
from rules.stargrunt.morale.panic import Recover
from rules.stargrunt.morale.rallying import LeavePosition, Rally, TakePosition, Unsuppress
from rules.stargrunt.movement.advance import combat_moves
from rules.stargrunt.movement.move import March, MoveUnit
from rules.stargrunt.movement.passengers import Disembark, Embark, exits
from rules.stargrunt.movement.travel import Travel
from rules.stargrunt.recovery import Repair, Treat
from rules.stargrunt.turn.command import Transfer, commands

GUESSES = (6, 12, 18, 24)  # inches to offer where no map measures them


def actions(view: TableView, unit: Unit) -> Iterator[Action[Any]]:
    foes = [foe for foe in view.every(Unit) if foe.side != unit.side and not (foe.out_of_action or foe.riding)]
    friends = [friend for friend in view.every(Unit) if friend.side == unit.side and friend.id != unit.id]
    yield from moves(view, unit)
    yield from shots(view, unit, foes)
    yield from charges(view, unit, foes)
    yield from (order(unit=unit.id) for order in (Recover, Unsuppress, Rally, Treat, LeavePosition))
    yield from (TakePosition(squad=unit.id), Repair(vehicle=unit.id), Travel(unit=unit.id, on=not unit.travelling))
    for friend in friends:
        if commands(unit, friend):
            yield from (Transfer(unit=unit.id, to=friend.id), Rally(unit=friend.id, leader=unit.id))
        if friend.driven:
            yield Embark(unit=unit.id, vehicle=friend.id)
        if friend.driven or friend.out_of_action:
            yield Treat(unit=friend.id, by=unit.id)
    yield from probes(view, unit)
    yield from breaches(view, unit)
    yield from calls(view, unit)
    yield from smoke_screens(view, unit)
    yield from smoke_calls(view, unit)
    yield from sweeps(view, unit)
    yield from handovers(view, unit)
    if any(map(stretchers, [unit, *friends])):
        yield CallCasevac(unit=unit.id)
    yield from conduct(unit).orders(view)


def moves(view: TableView, unit: Unit) -> Iterator[Action[Any]]:
    at, covers = view.position(unit), get_args(Cover)
    if at is None and unit.riding:
        yield from (Disembark(unit=unit.id, cover=cover) for cover in covers)
    elif at is None:
        yield from (MoveUnit(unit=unit.id, combat=combat, cover=cover) for combat in (True, False) for cover in covers)
    elif unit.riding:
        yield from (Disembark(unit=unit.id, to=place) for place in exits(view, unit))
    elif unit.actions_left or unit.turn.pursuit:
        rules, sights = rules_of(view), points_of_interest(view, unit)
        for place, route in Router(view, unit).reach(combat_moves(rules, unit).farthest).items():
            sure = route.arrives(unit.allowance(rules)) and not unit.turn.pursuit
            yield March(unit=unit.id, waypoints=(place,), facing=facing_at(unit, place, sights), combat=not sure)
        yield from (March(unit=unit.id, facing=facing) for facing in FACINGS if unit.driven and facing != at.facing)


def facing_at(unit: Unit, place: Hex, sights: Sequence[Hex]) -> Facing | None:
    """A vehicle ends its move with its front armor toward the nearest of the sights."""
    return facing_toward(place, min(sights, key=place.distance)) if unit.driven else None


def charges(view: TableView, unit: Unit, foes: Sequence[Unit]) -> Iterator[Action[Any]]:
    for foe in foes:
        for distance in ground_under(view, unit, foe).to_offer(GUESSES):
            if unit.can("overrun") and not foe.driven:
                yield Overrun(vehicle=unit.id, target=foe.id, distance=distance)
            if unit.can("assault") and foe.driven:
                yield Assault(squad=unit.id, vehicle=foe.id, distance=distance)
            elif unit.can("assault"):
                yield CloseAssault(squad=unit.id, target=foe.id, distance=distance)


def meanwhile(view: TableView, unit: Unit) -> Iterator[Action[Any]]:
    if unit.armament and unit.id not in view.turns.done and not unit.turn.actions:
        yield Overwatch(unit=unit.id)
