"""What a unit might do, whether or not it is possible now. `orders.with_plans` drops the rest."""

from collections.abc import Iterable, Iterator, Sequence
from functools import singledispatch
from itertools import product
from typing import Any, get_args

from rules.engine.action import Action
from rules.engine.ground.threats import points_of_interest
from rules.engine.orders.standing import Overwatch
from rules.engine.view import TableView
from rules.map.bearings import facing_toward
from rules.map.hexes import FACINGS, Facing, Hex
from rules.stargrunt.artillery.request import CallFire, batteries
from rules.stargrunt.casevac.calling import CallCasevac
from rules.stargrunt.casevac.wounded import handovers, stretchers
from rules.stargrunt.close_assault.order import CloseAssault
from rules.stargrunt.combat.assault import Assault
from rules.stargrunt.combat.breach import Breach
from rules.stargrunt.combat.overrun import Overrun
from rules.stargrunt.combat.spotting import FireAtMarker, SpotMarker
from rules.stargrunt.combat.targets import shots
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.ground.routes import Router
from rules.stargrunt.ground.sight import hex_of, known_enemies
from rules.stargrunt.ground.smoke import ThrowSmoke
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.clearing import ClearMines, within_reach
from rules.stargrunt.mines.fields import known_to
from rules.stargrunt.models.spot import Structure
from rules.stargrunt.models.state import Shell, StargruntState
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
CHITS = (0, 2)  # to offer on a request; /squad support takes any number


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
    yield from _probes(view, unit)
    yield from breaches(view, unit)
    yield from calls(view, unit)
    yield from smoke_screens(view, unit)
    yield from sweeps(view, unit)
    yield from handovers(view, unit)
    if any(map(stretchers, [unit, *friends])):
        yield CallCasevac(unit=unit.id)
    yield from own_orders(unit, view)


@singledispatch
def own_orders(unit: Unit, view: TableView) -> Iterable[Action[Any]]:
    """The orders that only its kind can be given."""
    return ()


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


def breaches(view: TableView, unit: Unit) -> Iterator[Breach]:
    if start := hex_of(view, unit):
        yield from (Breach(squad=unit.id, spot=str(at)) for at in land_of(view).behind_walls(start))
    else:
        yield from (Breach(squad=unit.id, structure=structure) for structure in get_args(Structure))


def calls(view: TableView, unit: Unit) -> Iterator[CallFire]:
    """At each enemy, marker and minefield, with the shell that suits it."""
    if not (batteries(view, unit.side) and view.position(unit)):
        return
    aims: dict[Hex, Shell] = {it.hex: "explosive" for it in known_to(view, [unit.side]) if it.side != unit.side}
    aims |= {marker.hex: "anti-personnel" for marker in markers(view) if marker.side != unit.side}
    aims |= {at: "anti-armor" if foe.driven else "anti-personnel" for foe, at in known_enemies(view, unit)}
    held = view.state(StargruntState).chits.get(unit.side, 0)
    for (aim, shell), chits in product(aims.items(), dict.fromkeys(min(held, chits) for chits in CHITS)):
        yield CallFire(unit=unit.id, aim=aim, shell=shell, chits=chits)


def smoke_screens(view: TableView, unit: Unit) -> Iterator[Action[Any]]:
    """Round a squad, and from any mortars on each enemy."""
    start = hex_of(view, unit)
    if not unit.driven:
        near = land_of(view).map.within(start, rules_of(view).smoke.reach) if start else [None]
        yield from (ThrowSmoke(unit=unit.id, hex=place) for place in near)
    if start and batteries(view, unit.side):
        yield from (CallFire(unit=unit.id, aim=at, shell="smoke") for _, at in known_enemies(view, unit))


def sweeps(view: TableView, unit: Unit) -> Iterator[ClearMines]:
    if unit.clears_mines:
        places = [field.hex for field in within_reach(view, unit)] if view.position(unit) else [None]
        yield from (ClearMines(unit=unit.id, hex=place) for place in places)


def meanwhile(view: TableView, unit: Unit) -> Iterator[Action[Any]]:
    if unit.armament and unit.id not in view.turns.done and not unit.turn.actions:
        yield Overwatch(unit=unit.id)


def _probes(view: TableView, unit: Unit) -> Iterator[Action[Any]]:
    for marker in (marker for marker in markers(view) if marker.side != unit.side):
        yield from (SpotMarker(unit=unit.id, hex=marker.hex), FireAtMarker(unit=unit.id, hex=marker.hex))
