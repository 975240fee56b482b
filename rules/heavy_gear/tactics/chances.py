"""The chances that menus give. A rehearsal says which rolls they make, and the rules what passes."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from fractions import Fraction
from math import prod
from typing import Any, TypeVar

from rules.core.memo import memoised
from rules.dice import chances
from rules.dice.silhouette import Check
from rules.engine import checks
from rules.engine.action import Action
from rules.engine.events import Event
from rules.engine.rehearsal import rehearsal, rehearsed
from rules.engine.view import TableView
from rules.heavy_gear.combat.indirect import Call, must_get_through
from rules.heavy_gear.command.spending import PointsGiven
from rules.heavy_gear.damage.first_aid import Treated
from rules.heavy_gear.electronics import comms
from rules.heavy_gear.electronics.comms import Transmission
from rules.heavy_gear.electronics.tag import Tagging
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement.travel import Skidded
from rules.heavy_gear.saturation.nerve import NerveTested
from rules.heavy_gear.saturation.zones import ZoneAttack
from rules.heavy_gear.sensors import visibility

T = TypeVar("T")


def of_passing(view: TableView, order: Action[Any], plan: object) -> Fraction | None:
    """The chance that the order passes every test on its way, or None if it takes none."""
    tests = [chance for event in rehearsed(view, order, plan) if (chance := _of_test(event)) is not None]
    return prod(tests, start=Fraction(1)) if tests else None


def of_call(view: TableView, call: Call | None, target: str) -> Fraction:
    """The chance that a spotter's call for fire gets through."""
    spotter = view.get(call.spotter.id, Fighter) if call and call.spotter else None
    return _of_message(view, spotter) if call and spotter and must_get_through(view, call, target) else Fraction(1)


def of_sweep(view: TableView, unit: Vehicle, target: Fighter, obscurement: int) -> Fraction:
    """The chance that a sweep finds the target."""
    with rehearsal(view) as ctx:
        rolled = checks.check(ctx, "sweep", unit, visibility.sweep_attempt(view, unit))
    return of_check(rolled, lambda again: visibility.swept(view, unit, target, obscurement, again).detected)


def of_check(check: Check, passes: Callable[[Check], object]) -> Fraction:
    """The chance that the same roll, made again, passes."""
    return results(check, lambda again: bool(passes(again))).get(True, Fraction())


def results(check: Check, read: Callable[[Check], T]) -> Mapping[T, Fraction]:
    """The distribution of what is read from the same roll, made again."""
    skill = _throws(0 if check.unskilled else len(check.faces))
    rating = _throws(len(check.rating)) if check.rating else {(): Fraction(1)}
    return chances.through(lambda faces, more: read(replace(check, faces=faces, rating=more)), skill, rating)


def _throws(level: int) -> dict[tuple[int, ...], Fraction]:
    """One throw for each result that the pool can show."""

    def showing(natural: int | None) -> tuple[int, ...]:
        return (6,) * (natural - 5) if natural and natural >= 6 and level else (natural or 1,) * 2

    return chances.through(showing, chances.silhouette(level))


@memoised
def _of_message(view: TableView, spotter: Fighter) -> Fraction:
    with rehearsal(view) as ctx:
        chance = _of_test(comms.transmit(ctx, spotter, "observation"))
    return Fraction(1) if chance is None else chance


def _of_test(event: Event | None) -> Fraction | None:
    match event:
        case Tagging() as tagging:
            return of_check(tagging.check, lambda check: replace(tagging, check=check).tagged)
        case Treated() as aid:
            return of_check(aid.check, lambda check: replace(aid, check=check).stabilised)
        case Transmission(check=Check() as rolled) as sent:
            return of_check(rolled, lambda check: replace(sent, check=check).through)
        case PointsGiven():
            return _of_test(event.sent)
        case NerveTested() as nerve:
            return of_check(nerve.check, lambda check: replace(nerve, check=check).passed)
        case Skidded() as turn:
            return of_check(turn.check, lambda check: replace(turn, check=check).held)
        case ZoneAttack(defence=Check() as rolled, threshold=threshold):
            return of_check(rolled, lambda check: check.total >= threshold)
    return None
