"""The veteran's use of the house rules: the opening, command points, sensors, jamming, tags and saturation."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.ground.placing import layout, require_position
from rules.engine.ground.threats import enemies_seen, known_enemies
from rules.engine.request import Request
from rules.engine.tactics import Strike, Tactics
from rules.engine.turns.deferring import Defer
from rules.engine.turns.first_move import ChooseFirst, FirstMove
from rules.engine.turns.standing import GiveOrders, Overwatch, defend_order
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.command import points
from rules.heavy_gear.command.spending import SpendPoints
from rules.heavy_gear.electronics.ecm import Jam
from rules.heavy_gear.electronics.tag import Tag
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter, Weapon
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.holding import HoldOrLift, HoldZone
from rules.heavy_gear.saturation.saturate import Saturate
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.sensors.sweep import Sweep
from rules.heavy_gear.sensors.switching import SwitchSensors
from rules.heavy_gear.sensors.watching import sighting
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.opening import SATURATION, SWITCH, Opening
from rules.heavy_gear.units import crew
from rules.map.hexes import Hex
from rules.map.terrain import WATERS

# In shares of a unit.
WORTH_A_POINT = 0.3  # the least that a bought shot must promise, early on
WORTH_EVADING = 0.08
WORTH_A_TAG = 0.1  # a shot that promises less is given up for one
IN_DANGER = 0.05
MOST_ACTIONS = 3
NEAR = 6  # hexes


def answers(tactics: Tactics, decision: Awaited) -> Iterator[Request]:
    view = tactics.view
    own = crew.controlled(view, view.viewer, decision.side)
    if isinstance(decision, Opening):
        if unready := tuple(unit.id for unit in own if defend_order(view, unit) != "free"):
            yield GiveOrders(units=unready, defend="free")
        yield from (Defer.of(hold.firer, hold, SATURATION) for hold in _holds(view, own))
        yield from (Defer.of(unit.id, switch, SWITCH) for unit in own for switch in _switches(view, unit, own))
    elif isinstance(decision, HoldOrLift):
        yield from _holds(view, own)
    elif isinstance(decision, FirstMove):
        yield ChooseFirst(side=decision.side if _strikes_first(view, own) else decision.others[0])


def before_striking(tactics: Tactics, unit: Fighter, best: Strike | None) -> Iterator[Request]:
    view = tactics.view
    if best is None or best.share < WORTH_A_TAG:
        seen = (enemy for enemy, _ in enemies_seen(view, unit) if isinstance(enemy, Fighter))
        yield from (Tag(unit=unit.id, target=enemy.id) for enemy in seen if _wants_a_tag(view, unit, enemy))
    may_declare = unit.turn.actions == 1 and not sequence.has_begun(unit) and sequence.actions_left(view, unit)
    if best and isinstance(best.order, Attack) and may_declare:
        free = sequence.free_actions(view, unit)
        extra = max(range(MOST_ACTIONS), key=lambda extra: _volley(view, best, free + extra))
        yield from [Move(movers=(unit.id,), actions=free + extra)] if extra else []


def before_ending(
    tactics: Tactics, unit: Fighter, exposure: Callable[[], float], if_evading: Callable[[], float]
) -> Iterator[Request]:
    view = tactics.view
    if not sequence.actions_left(view, unit):
        yield from _bought_shot(tactics, unit)
    elif _should_spot(view, unit):
        yield Overwatch(unit=unit.id)
    elif not unit.turn.evasive and exposure() > WORTH_EVADING and exposure() - if_evading() > WORTH_EVADING:
        yield Move(movers=(unit.id,), evasive=True)
    elif isinstance(unit, Vehicle):
        yield from _spare_action(view, unit)
    if isinstance(unit, Vehicle) and not unit.hull_down and exposure() > IN_DANGER:
        yield Drive(piece=unit.id, hull_down=True)


def _friends_weapons(view: TableView, unit: Fighter) -> list[tuple[Fighter, Weapon]]:
    """The loaded weapons of those who have yet to act."""
    friends = (f for f in crew.units(view, unit.side) if f.id not in (unit.id, *view.turns.done))
    return [(f, weapon) for f in friends if not f.out_of_action for weapon in f.weapons if weapon.ammo != 0]


def _wants_a_tag(view: TableView, unit: Fighter, enemy: Fighter) -> bool:
    guided = ((f, weapon, lines.between(view, f, enemy)) for f, weapon in _friends_weapons(view, unit) if weapon.guided)
    return not enemy.turn.tagged_by and any(
        line and ranges.within_reach(rules_of(view), f, gun, line.metres) for f, gun, line in guided
    )


def _should_spot(view: TableView, unit: Fighter) -> bool:
    """Whether to keep its action for calling a friend's indirect fire."""
    seen = (sighting(view, unit, enemy) for enemy, _ in enemies_seen(view, unit) if isinstance(enemy, Fighter))
    return any(weapon.indirect and weapon.range > 1 for _, weapon in _friends_weapons(view, unit)) and any(seen)


def _switches(view: TableView, unit: Fighter, own: Sequence[Fighter]) -> Iterator[Action[Any]]:
    """Active sensors show a unit to everybody, so only one that can't hide lights up, and only at night."""
    if not isinstance(unit, Vehicle):
        return
    lit = view.settings.night == "on" and not (unit.hidden or unit.stealth)
    if lit != unit.active_sensors:
        yield SwitchSensors(unit=unit.id, on=lit)
    if not unit.eccm_state.on:
        yield Jam(unit=unit.id, jammer="eccm", move="on")
    # Passive ECM blinds both sides, so it is for a side whose own ECCM sees through it, or that is lying in wait.
    countered = max((f.rating("eccm") or 0 for f in own), default=0) >= (unit.rating("ecm") or 0)
    jams = countered or all(friend.hidden for friend in own)
    if jams != unit.ecm_state.on:
        yield Jam(unit=unit.id, jammer="ecm", move="on" if jams else "off")


def _holds(view: TableView, own: Sequence[Fighter]) -> Iterator[HoldZone]:
    """A zone is worth its action and ammunition again while an enemy is about to reach it."""
    for zone, unit in product(zones.paused(view), own):
        if zone.firer == unit.id and _is_approached(view, unit, zone.hex):
            yield HoldZone(zone=zone.id, firer=unit.id)


def _strikes_first(view: TableView, own: Sequence[Fighter]) -> bool:
    """The last move settles the objectives. Before that, the first shot is worth more if there is one to take."""
    if view.battle and view.battle.objectives and view.round == view.battle.rounds:
        return False
    places = [at.hex for unit in own if (at := view.position(unit))]
    return any(place.distance(enemy) <= 2 * NEAR for place in places for enemy in known_enemies(view, own[0]))


def _volley(view: TableView, strike: Strike, shots: int) -> float:
    """What so many such shots would take between them."""
    shot = strike.order.plan(view, view.actor)
    penalty = sequence.haste(view, shot.attacker, shots)
    share = prospects.of_shot(view, replace(shot, attack=shot.attack.plus((penalty, "")))).share
    loaded = shots if shot.weapon.ammo is None else min(shots, shot.weapon.ammo // shot.burst.shots)
    return loaded * share


def _bought_shot(tactics: Tactics, unit: Fighter) -> Iterator[Request]:
    """Points that are about to lapse, with the round or the battle, are spent on less."""
    view, spendable = tactics.view, points.available(tactics.view, unit)
    if not any(spendable):
        return
    lapsing = spendable.icp or (view.battle and view.round == view.battle.rounds)
    bought = view.with_piece(unit.this_turn(bought_actions=unit.turn.bought_actions + 1))
    best = max((strike.share for strike in type(tactics)(bought).strikes(bought.latest(unit))), default=0)
    if best > (WORTH_A_POINT / 4 if lapsing else WORTH_A_POINT):
        yield SpendPoints(use="action", piece=unit.id)


def _spare_action(view: TableView, unit: Vehicle) -> Iterator[Request]:
    """For a vehicle with an action and no target."""
    seen, hex_map = enemies_seen(view, unit), layout(view).terrain
    if any(weapon.indirect and weapon.guided for e, _ in seen if isinstance(e, Fighter) for weapon in e.weapons):
        yield from [Jam(unit=unit.id, jammer="ecm", move="boost")] if unit.ecm_state.boost is None else []
    at, friends = require_position(view, unit), {p.hex for f in crew.units(view, unit.side) if (p := view.position(f))}
    bridges = [p for p in hex_map.within(at.hex, NEAR) if hex_map.has_road(p) and hex_map.terrain_at(p) in WATERS]
    for bridge in (p for p in bridges if p not in friends and _is_approached(view, unit, p)):
        if not any(zone.hex == bridge for zone in zones.live(view)):
            yield from (Saturate(firer=unit.id, weapon=slot, hex=bridge) for slot in range(len(unit.weapons)))
    contacts = [place for place in known_enemies(view, unit) if at.hex.distance(place) <= NEAR]
    if contacts and not seen and _friends_weapons(view, unit):
        yield Sweep(unit=unit.id)
    yield Overwatch(unit=unit.id)


def _is_approached(view: TableView, unit: Fighter, place: Hex | None) -> bool:
    """Whether a known enemy could be there next, and is nearer to it than the unit is."""
    at = view.position(unit)
    limit = min(NEAR // 2, at.hex.distance(place)) if at and place else 0
    return place is not None and any(place.distance(enemy) <= limit for enemy in known_enemies(view, unit))
