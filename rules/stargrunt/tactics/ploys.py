"""The computer's choices of command, morale, assault, artillery and breaching orders."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from math import inf

from rules.engine.awaited import Awaited
from rules.engine.ground.placing import layout
from rules.engine.ground.threats import points_of_interest
from rules.engine.orders import with_plans
from rules.engine.request import Request
from rules.engine.tactics import Tactics
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.first_move import ChooseFirst, FirstMove
from rules.engine.view import TableView
from rules.stargrunt.artillery.landing import LandMission, due_missions
from rules.stargrunt.artillery.request import CallFire
from rules.stargrunt.close_assault.melee import hand_die, hand_multiple
from rules.stargrunt.close_assault.order import CloseAssaultPlan, nerve_of
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.assault import AssaultPlan
from rules.stargrunt.combat.overrun import OverrunPlan
from rules.stargrunt.combat.spotting import SpotMarker
from rules.stargrunt.combat.targets import share
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.ground.sight import hex_of, known_enemies, on_the_ground
from rules.stargrunt.house_rules import StargruntRules, rules_of
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import CONFIDENCE, Unit
from rules.stargrunt.morale.rallying import Rally, TakePosition, Unsuppress
from rules.stargrunt.recovery import Treat
from rules.stargrunt.turn import options
from rules.stargrunt.turn.command import Transfer, commands
from rules.stargrunt.turn.passing import Pass

# In shares of a unit.
WORTH_A_CHARGE = 0.3
IN_DANGER = 0.02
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
    foes = [foe for foe, _ in known_enemies(view, unit)]
    friends = [f for f in view.every(Unit) if f.side == unit.side and not f.out_of_action]
    best_shot = max((strike.share for strike in tactics.strikes(unit)), default=0)
    least = max(WORTH_A_CHARGE, best_shot)
    tempting = [
        foe for foe in foes if _at_best(rules_of(view), unit, foe) > least
    ]  # as finding a route to each is slow
    charges = {order: worth_of_charge(plan) for order, plan in with_plans(view, options.charges(view, unit, tempting))}
    yield from (order for order in sorted(charges, key=charges.__getitem__, reverse=True) if charges[order] > least)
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


def worth_of_charge(plan: object) -> float:
    """The share of its target that a charge can be expected to put out of action."""
    if isinstance(plan, OverrunPlan):
        return share(plan.odds, plan.squad)
    if isinstance(plan, AssaultPlan):
        return share(plan.odds, plan.vehicle)
    assert isinstance(plan, CloseAssaultPlan)
    [charger], defender = plan.chargers, plan.defender
    # It counts on its second move only against a defender that is suppressed, and so seldom fires.
    approach = charger.approach if defender.suppression else replace(charger.approach, moves=1)
    goes_in = float(odds.of_passing(nerve_of(plan.rules, charger.squad)) * approach.chance())
    return goes_in * _at_best(plan.rules, charger.squad, defender)


def _at_best(rules: StargruntRules, unit: Unit, foe: Unit) -> float:
    """The most that a charge could be worth. Between squads, it is how far the one outweighs the other."""
    if not (isinstance(unit, Squad) and isinstance(foe, Squad)):
        return inf
    ours, theirs = _weight(rules, unit, receiving=False), _weight(rules, foe, receiving=True)
    return (ours**2 - theirs**2 / 2) / (ours**2 + theirs**2)


def _weight(rules: StargruntRules, squad: Squad, *, receiving: bool) -> float:
    nerve = len(CONFIDENCE) - CONFIDENCE.index(squad.confidence)
    blow = hand_die(rules, squad, receiving=receiving).sides * hand_multiple(rules, squad)
    return len(squad.fit) * blow * (5 + nerve)
