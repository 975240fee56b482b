"""The order in which the veteran tries the house rules' ploys, at each point of a round."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache

from rules.computer import budget
from rules.engine.awaited import Awaited
from rules.engine.ground.placing import require_position
from rules.engine.ground.threats import enemies_seen, known_enemies
from rules.engine.interfaces.ruleset import unit_ids
from rules.engine.interfaces.tactics import Stance, Strike, Tactics
from rules.engine.orders.deferred import MAX_DEFERRED, Defer, Deferred
from rules.engine.orders.listing import with_plans
from rules.engine.orders.standing import GiveOrders, Overwatch, commanded, defend_order
from rules.engine.request import Request
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.first_move import ChooseFirst, FirstMove
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.saturation.holding import HoldOrLift
from rules.heavy_gear.sensors.sweep import Sweep
from rules.heavy_gear.sensors.watching import sighting
from rules.heavy_gear.tactics import electronics, saturating, spending
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.opening import SATURATION, SWITCH, Opening
from rules.heavy_gear.units import crew

# In shares of a unit.
WORTH_EVADING = 0.08
WORTH_A_TAG = 0.1  # a shot that promises less is given up for one
IN_DANGER = 0.05
MOST_ACTIONS = 3
NEAR = 6  # hexes


def answers(tactics: Tactics, decision: Awaited) -> Iterator[Request]:
    view = tactics.view
    own = crew.controlled(view, view.viewer, decision.side)
    force = unit_ids(view, (piece for piece in commanded(view, view.viewer) if piece.side == decision.side))
    unready = any(defend_order(view, unit) != "free" for unit in own if unit.id in force)
    if unready and isinstance(decision, Opening | KeptActivation):
        yield GiveOrders(units=force, defend="free")
    if isinstance(decision, Opening):
        if len(view.waiting(Deferred)) < MAX_DEFERRED - 1:  # which leaves room for its bid
            yield from _before_bidding(tactics, own)
        if all(hold.firer != decision.leader for hold in saturating.holds(view, own)):
            yield from spending.leadership_roll(view, decision.side, decision.leader)
    elif isinstance(decision, HoldOrLift):
        yield from saturating.holds(view, own)
    elif isinstance(decision, FirstMove):
        yield ChooseFirst(side=decision.side if _strikes_first(view, own) else decision.others[0])


def _before_bidding(tactics: Tactics, own: Sequence[Fighter]) -> Iterator[Request]:
    view = tactics.view
    yield from (Defer.of(hold.firer, hold, SATURATION) for hold in saturating.holds(view, own))
    for unit in own:
        sealed = (switch for switch in electronics.switches(view, unit) if not switch.performers(view))
        yield from (Defer.of(unit.id, switch, SWITCH) for switch in sealed)
    if _strikes_first(view, own):
        yield from spending.early_turn(tactics, own)


def before_moving(view: TableView, unit: Fighter) -> Iterator[Request]:
    """The switches that are made in a unit's own turn, not in the round's opening."""
    return (switch for switch in electronics.switches(view, unit) if switch.performers(view))


def before_striking(tactics: Tactics, unit: Fighter, best: Strike | None) -> Iterator[Request]:
    view = tactics.view
    yield from spending.leading(tactics, unit, best)
    if not sequence.actions_left(view, unit):
        return
    if best is None or best.share < WORTH_A_TAG:
        yield from electronics.tags(view, unit)
    shot = best.order.plan(view, view.actor) if best and isinstance(best.order, Attack) else None
    if shot and may_declare(unit):
        free = sequence.free_actions(view, unit)
        extra = max(range(MOST_ACTIONS), key=lambda extra: _volley(view, shot, free + extra))
        yield from [Move(movers=(unit.id,), actions=free + extra)] if extra else []
    yield from saturating.on_enemies(view, unit, best)
    if shot:
        yield from spending.extra_die(view, unit, shot)


def before_ending(
    tactics: Tactics, unit: Fighter, exposure: Callable[[Stance], float], evading: Stance
) -> Iterator[Request]:
    view, danger = tactics.view, cache(lambda: exposure(tactics.staying(unit)))
    yield from spending.turning(tactics, unit, exposure)
    if not (spare := sequence.actions_left(view, unit)):
        yield from spending.extra_shot(tactics, unit)
        yield from _second_action(tactics, unit)
    if spare and should_spot(view, unit):
        yield Overwatch(unit=unit.id)
    elif may_declare(unit) and danger() > WORTH_EVADING and danger() - exposure(evading) > WORTH_EVADING:
        yield Move(movers=(unit.id,), evasive=True)
    elif spare and isinstance(unit, Vehicle):
        yield from _spare_action(view, unit)
    if isinstance(unit, Vehicle) and not unit.hull_down:
        possible = with_plans(view, [Drive(piece=unit.id, hull_down=True)])  # which is quicker to tell than the danger
        yield from (order for order, _ in possible if danger() > IN_DANGER)


def has_only_bid(unit: Fighter) -> bool:
    """Whether the Leadership roll is all that it has done, so that it can still declare another action."""
    return unit.turn.rolled_initiative and may_declare(unit)


def may_declare(unit: Fighter) -> bool:
    return unit.turn.actions == 1 and not (unit.turn.evasive or sequence.has_begun(unit))


def _second_action(tactics: Tactics, unit: Fighter) -> Iterator[Request]:
    """A leader who has rolled, and has no point to buy a shot with, takes one at a penalty."""
    actions = sequence.free_actions(tactics.view, unit) + 1
    if has_only_bid(unit) and spending.could_take(tactics, unit.this_turn(actions=actions), IN_DANGER):
        yield Move(movers=(unit.id,), actions=actions)


def should_spot(view: TableView, unit: Fighter) -> bool:
    """Whether to keep its action for calling a friend's indirect fire."""
    seen = (sighting(view, unit, enemy) for enemy, _ in budget.enemies(view, unit) if isinstance(enemy, Fighter))
    return any(gun.indirect and gun.range > 1 for _, gun in electronics.friends_weapons(view, unit)) and any(seen)


def _strikes_first(view: TableView, own: Sequence[Fighter]) -> bool:
    """The last move settles the objectives. Before that, the first shot is worth more if there is one to take."""
    if view.is_last_round and view.objectives:
        return False
    places = [at.hex for unit in own if (at := view.position(unit))]
    enemies = known_enemies(view, own[0]) if places else []
    return any(place.distance(enemy) <= 2 * NEAR for place in places for enemy in enemies)


def _volley(view: TableView, shot: Shot, actions: int) -> float:
    """What such shots would take between them, if it declared so many actions."""
    penalty, shots = sequence.haste(view, shot.attacker, actions), actions - shot.attacker.turn.actions_taken
    share = prospects.of_shot(view, replace(shot, attack=shot.attack.plus((penalty, "")))).share
    loaded = shots if shot.weapon.ammo is None else min(shots, shot.weapon.ammo // shot.burst.shots)
    return loaded * share


def _spare_action(view: TableView, unit: Vehicle) -> Iterator[Request]:
    """For a vehicle with an action and no target."""
    yield from electronics.boosts(view, unit)
    yield from saturating.on_bridges(view, unit)
    at = require_position(view, unit)
    contacts = [place for place in known_enemies(view, unit) if at.hex.distance(place) <= NEAR]
    if contacts and not enemies_seen(view, unit) and electronics.friends_weapons(view, unit):
        yield Sweep(unit=unit.id)
    yield Overwatch(unit=unit.id)
