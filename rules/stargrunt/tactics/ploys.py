"""The computer's choices of command, morale, assault, artillery and breaching orders."""

from collections.abc import Iterator
from functools import partial

from rules.engine.awaited import Awaited
from rules.engine.ground.placing import layout
from rules.engine.ground.threats import points_of_interest
from rules.engine.request import Request
from rules.engine.tactics import Tactics
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.first_move import ChooseFirst, FirstMove
from rules.engine.view import TableView
from rules.stargrunt.artillery.landing import LandMission, due_missions
from rules.stargrunt.artillery.request import CallFire
from rules.stargrunt.combat.spotting import SpotMarker
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.ground.sight import hex_of, on_the_ground
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.rallying import Rally, TakePosition, Unsuppress
from rules.stargrunt.recovery import Treat
from rules.stargrunt.tactics import charges
from rules.stargrunt.turn import options
from rules.stargrunt.turn.command import Transfer, commands
from rules.stargrunt.turn.passing import Pass

IN_DANGER = 0.02  # of a unit
DANGER_CLOSE = 5  # hexes from a friend, within which it calls no fire


def answers(tactics: Tactics, decision: Awaited) -> Iterator[Request]:
    view = tactics.view
    if isinstance(decision, FirstMove):
        last = view.battle and view.battle.objectives and view.round == view.battle.rounds
        yield ChooseFirst(side=decision.others[0] if last and decision.others else decision.side)
    elif isinstance(decision, KeptActivation) and decision.groups:
        yield from (LandMission(mission=mission.id) for mission in due_missions(view, decision.side))
        if view.battle and view.round == view.battle.rounds:
            yield Pass(side=decision.side)  # to have the last word on the objectives


def breaking_in(tactics: Tactics, squad: Unit) -> Iterator[Request]:
    """Hole a wall that stands on the quickest way to the nearest objective."""
    view, start = tactics.view, hex_of(tactics.view, squad)
    if start and view.battle and view.battle.objectives and (walls := list(options.breaches(view, squad))):
        to_go = tactics.rounds_to(squad, min(view.battle.objectives, key=start.distance))
        best = min(layout(view).terrain.neighbours(start), key=to_go)
        yield from (breach for breach in walls if breach.spot == str(best) and to_go(best) < to_go(start) - 0.5)


def before_moving(tactics: Tactics, unit: Unit) -> Iterator[Request]:
    view = tactics.view
    friends = [f for f in view.every(Unit) if f.side == unit.side and not f.out_of_action]
    best_shot = max((strike.share for strike in tactics.strikes(unit)), default=0)
    yield from charges.close_assaults(tactics, unit, best_shot)
    yield from charges.armor_charges(tactics, unit)
    if unit.confidence in ("Broken", "Routed"):
        yield Rally(unit=unit.id)
    yield from (
        call
        for call in reversed(list(options.calls(view, unit)))
        if _is_safe(view, unit, call) and (unit.observer or not best_shot)
    )
    led = [friend for friend in friends if commands(unit, friend)]
    yield from (Rally(unit=friend.id, leader=unit.id) for friend in led if friend.confidence in ("Broken", "Routed"))
    # One action buys a subordinate two, which beats anything that the commander could do with it.
    yield from (Transfer(unit=unit.id, to=friend.id) for friend in sorted(led, key=partial(_need, view), reverse=True))


def before_ending(tactics: Tactics, unit: Unit, exposure: float) -> Iterator[Request]:
    view = tactics.view
    if unit.confidence == "Shaken":
        yield Rally(unit=unit.id)
    if exposure > IN_DANGER:
        yield TakePosition(squad=unit.id)
    yield from (SpotMarker(unit=unit.id, hex=marker.hex) for marker in markers(view) if marker.side != unit.side)
    yield from (Treat(unit=unit.id), Rally(unit=unit.id), Unsuppress(unit=unit.id))


def _need(view: TableView, unit: Unit) -> float:
    """How much a unit could make of another activation: more if it is strong, and near the enemy."""
    start = hex_of(view, unit)
    away = min(map(start.distance, points_of_interest(view, unit))) if start else 0
    return unit.fighting_strength / (5 + away)


def _is_safe(view: TableView, unit: Unit, call: CallFire) -> bool:
    friends = (place for friend, place in on_the_ground(view) if friend.side == unit.side)
    return call.aim is not None and all(call.aim.distance(place) >= DANGER_CLOSE for place in friends)
