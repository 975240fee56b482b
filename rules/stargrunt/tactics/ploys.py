"""The computer's choices of command, morale, assault, artillery and breaching orders."""

from collections.abc import Iterator
from functools import partial

from rules.computer import budget
from rules.core.piece import Piece
from rules.engine.awaited import Awaited
from rules.engine.ground.placing import layout
from rules.engine.ground.threats import points_of_interest
from rules.engine.interfaces.tactics import Tactics
from rules.engine.missions.reserves import due_to_arrive
from rules.engine.orders.listing import Turn
from rules.engine.orders.standing import GiveOrders
from rules.engine.request import Request
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.first_move import ChooseFirst, FirstMove
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.stargrunt.artillery import request
from rules.stargrunt.artillery.landing import LandMission, due_missions
from rules.stargrunt.artillery.request import CallFire
from rules.stargrunt.casevac.calling import CallCasevac
from rules.stargrunt.casevac.wounded import handovers, stretchers
from rules.stargrunt.close_assault.giving_way import AnswerCharge, Charged
from rules.stargrunt.combat.breach import breaches
from rules.stargrunt.combat.spotting import SpotMarker
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.ground.sight import hex_of, known_enemies, on_the_ground
from rules.stargrunt.ground.smoke import ThrowSmoke
from rules.stargrunt.ground.terrain import land_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.clearing import sweeps
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.state import StargruntState
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.rallying import Rally, TakePosition, Unsuppress
from rules.stargrunt.recovery import Treat
from rules.stargrunt.tactics import charges
from rules.stargrunt.turn.command import Transfer, commands
from rules.stargrunt.turn.passing import Pass

IN_DANGER = 0.02  # of a unit
WORTH_SMOKE = 0.2  # of a unit
FRAIL = 2  # figures
DANGER_CLOSE = 5  # hexes from a friend, within which it calls no fire


def done_with(view: TableView, unit: Unit) -> Iterator[Request]:
    """The order that ends its activation, for habits that leave it nothing else to do."""
    if isinstance(due := Turn(view).due, KeptActivation):
        yield due.ending(unit)


def answers(tactics: Tactics, decision: Awaited) -> Iterator[Request]:
    view = tactics.view
    if isinstance(decision, FirstMove):
        last = view.is_last_round and view.objectives
        yield ChooseFirst(side=decision.others[0] if last and decision.others else decision.side)
    elif isinstance(decision, Charged):
        yield AnswerCharge(id=decision.id, answer="fall back" if _is_frail(view.pieces[decision.squad]) else "stand")
    elif isinstance(decision, KeptActivation) and decision.groups:
        frail = (unit for unit in decision.ready if _is_frail(view.pieces[unit]))
        unwarned = (unit for unit in frail if view.orders.of_unit(unit).charged == "stand")
        yield from (GiveOrders(units=(unit,), charged="fall back") for unit in unwarned)
        yield from (LandMission(mission=mission.id) for mission in due_missions(view, decision.side))
        if view.is_last_round:
            yield Pass(side=decision.side)  # to have the last word on the objectives


def breaking_in(tactics: Tactics, squad: Unit) -> Iterator[Request]:
    """Hole a wall that stands on the quickest way to the nearest objective, or to wounded who need fetching."""
    view, start = tactics.view, hex_of(tactics.view, squad)
    walls = list(breaches(view, squad)) if start else []
    if start and walls and (goals := [*view.objectives, *_stranded(view, squad)]):
        to_go = tactics.rounds_to(squad, min(goals, key=start.distance))
        best = min(layout(view).terrain.neighbours(start), key=to_go)
        yield from (breach for breach in walls if breach.spot == str(best) and to_go(best) < to_go(start) - 0.5)


def rescuing(tactics: Tactics, unit: Unit) -> Iterator[Request]:
    """Pick up wounded who can't move themselves, in a battle that is about getting them out."""
    view = tactics.view
    if _is_rescue(view, unit):
        yield from (
            it for it in handovers(view, unit) if it.carrier == unit.id and view.pieces[it.source].out_of_action
        )


def _stranded(view: TableView, unit: Unit) -> Iterator[Hex]:
    """Where its side's wounded lie with nobody to carry them, in a battle that is about getting them out."""
    for friend in view.every(Unit) if _is_rescue(view, unit) else ():
        if friend.side == unit.side and friend.out_of_action and stretchers(friend) and (at := hex_of(view, friend)):
            yield at


def _is_rescue(view: TableView, unit: Unit) -> bool:
    return bool(view.battle and any(goal.kind == "evacuate" for goal in view.battle.goals_of(unit.side)))


def _wants_casevac(view: TableView, unit: Unit) -> bool:
    """Whether its side has stabilised wounded, no casevac for them, and a reason to bring one."""
    friends = [friend for friend in view.every(Unit) if friend.side == unit.side]
    served = any(it.goes_home and not it.out_of_action for it in friends) or due_to_arrive(view, unit.side)
    waiting = [friend for friend in friends if any(it.patient.stable for it in stretchers(friend))]
    pays = _is_rescue(view, unit) or any(it.confidence != "Confident" and not it.out_of_action for it in waiting)
    return bool(view.battle and waiting and pays and not served)


def before_moving(tactics: Tactics, unit: Unit) -> Iterator[Request]:
    view = tactics.view
    best_shot = max((strike.share for strike in tactics.strikes(unit)), default=0)
    yield from charges.close_assaults(tactics, unit, best_shot)
    yield from charges.armor_charges(tactics, unit)
    yield from duties(view, unit, calls=unit.observer or not best_shot)
    # One action buys a subordinate two, which beats anything that the commander could do with it.
    led = sorted(subordinates(view, unit), key=partial(_need, view), reverse=True)
    yield from (Transfer(unit=unit.id, to=friend.id) for friend in led)


def duties(view: TableView, unit: Unit, *, calls: bool) -> Iterator[Request]:
    """Clearing mines, calling fire if it `calls`, and rallying whoever has broken."""
    laid_by_us = {field.hex for field in view.state(StargruntState).minefields if field.side == unit.side}
    yield from (sweep for sweep in sweeps(view, unit) if sweep.hex not in laid_by_us)
    if unit.confidence in ("Broken", "Routed"):
        yield Rally(unit=unit.id)
    if calls:
        yield from (call for call in reversed(list(request.calls(view, unit))) if _is_safe(view, unit, call))
    broken = (friend for friend in subordinates(view, unit) if friend.confidence in ("Broken", "Routed"))
    yield from (Rally(unit=friend.id, leader=unit.id) for friend in broken)


def subordinates(view: TableView, unit: Unit) -> list[Unit]:
    """The nearer of those that it commands, apart from any that an order would give away."""
    led = (friend for friend in view.every(Unit) if commands(unit, friend) and not friend.out_of_action)
    return budget.pieces(view, unit, (friend for friend in led if not (friend.hidden and friend.stealthy)))


def before_ending(tactics: Tactics, unit: Unit, exposure: float) -> Iterator[Request]:
    view = tactics.view
    if unit.confidence == "Shaken":
        yield Rally(unit=unit.id)
    if _wants_casevac(view, unit):
        yield CallCasevac(unit=unit.id)
    if exposure > IN_DANGER:
        yield from _screens(tactics, unit)
        yield TakePosition(squad=unit.id)
    yield from (SpotMarker(unit=unit.id, hex=marker.hex) for marker in markers(view) if marker.side != unit.side)
    yield from (Treat(unit=unit.id), Rally(unit=unit.id), Unsuppress(unit=unit.id))


def _is_frail(unit: Piece) -> bool:
    """Whether it is too small to stand against a charge."""
    return isinstance(unit, Squad) and len(unit.fit) <= FRAIL and not unit.power_armored


def _screens(tactics: Tactics, unit: Unit) -> Iterator[Request]:
    """Smoke between it and those who outshoot it, where that would spare it the most."""
    view, here, land = tactics.view, tactics.staying(unit), land_of(tactics.view)
    duels = {
        at: reply.share - tactics.firepower(here._replace(unit=unit.after_round()), foe)
        for foe, at in budget.near(view, unit, known_enemies(view, unit), lambda it: it[1])
        if (reply := tactics.return_fire(here, foe))
    }
    spared = {
        place: sum(loss for at, loss in duels.items() if land.blocker(here.at.hex, at, place))
        for place in land.map.within(here.at.hex, rules_of(view).smoke.reach)
    }
    if spared[best := max(spared, key=spared.__getitem__)] > WORTH_SMOKE:
        yield ThrowSmoke(unit=unit.id, hex=best)


def _need(view: TableView, unit: Unit) -> float:
    """How much a unit could make of another activation: more if it is strong, and near the enemy."""
    start = hex_of(view, unit)
    away = min(map(start.distance, points_of_interest(view, unit))) if start else 0
    return unit.fighting_strength / (5 + away)


def _is_safe(view: TableView, unit: Unit, call: CallFire) -> bool:
    friends = (place for friend, place in on_the_ground(view) if friend.side == unit.side)
    return call.aim is not None and all(call.aim.distance(place) >= DANGER_CLOSE for place in friends)
