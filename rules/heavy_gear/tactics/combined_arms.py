"""The computer's use of carriers, reserves, artillery, air strikes and rams."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, partial

from rules.computer import budget
from rules.core.piece import PieceId
from rules.engine.awaited import Awaited
from rules.engine.ground.placing import require_position
from rules.engine.ground.threats import enemies_seen, points_of_interest
from rules.engine.interfaces.ruleset import strength
from rules.engine.interfaces.tactics import Strike
from rules.engine.missions import reserves
from rules.engine.orders.listing import with_plans
from rules.engine.request import Request
from rules.engine.turns.activation import KeptActivation
from rules.engine.view import TableView
from rules.heavy_gear.combat import ramming
from rules.heavy_gear.electronics import comms
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.kinds.conduct import conduct
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.support import calling
from rules.heavy_gear.support.calling import CallArtillery, CallPlan, CallReserves
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew
from rules.map.hexes import Hex

# In hexes from the fighting.
WORTH_A_RIDE = 8
GET_OUT = 4
# In shares of a unit.
A_MISSION = 0.03  # what one is worth keeping for, until the last round in which it can be called
A_RAM = 0.1  # for ending in an enemy's hex

STAYS = 0.4  # the chance that a fast enemy is still under artillery when that lands


def necessities(view: TableView, unit: Fighter) -> Iterator[Request]:
    """Reserves are called once the fight is on. A passenger that is given no better plan gets out."""
    if crew.carrier(view, unit):
        yield conduct(unit, view).alighting()
    elif reserves.on_call(view, unit.side) and (view.round > 1 or enemies_seen(view, unit)):
        yield CallReserves(caller=unit.id)


def rides(view: TableView, decision: Awaited) -> Iterator[Request]:
    """A carrier fetches a squad that is far from the fighting, and lets it out near there."""
    if not isinstance(decision, KeptActivation):
        return
    ready = {unit.id: unit for unit in view.every(Fighter) if unit.id in decision.ready}
    to_go = cache(partial(_to_go, view, ready[decision.ready[0]]))
    for carrier in (it for it in view.every(Vehicle) if it.carrier and it.side == decision.side):
        if (at := view.position(carrier)) is None:
            continue
        if riders := crew.passengers(view, carrier):
            broken = crew.disabled(view, carrier) or carrier.damage.armor or carrier.damage.immobilised
            if broken or to_go(at.hex) <= GET_OUT:
                yield from (conduct(rider, view).alighting() for rider in riders if rider.id in ready)
        elif not (crew.disabled(view, carrier) or carrier.damage.armor):
            yield from _fetching(view, carrier, ready, to_go)


def _fetching(
    view: TableView, carrier: Vehicle, ready: Mapping[PieceId, Fighter], to_go: Callable[[Hex], int]
) -> Iterator[Request]:
    squads = [unit for unit in ready.values() if unit.massed and not (unit.turn.moved or unit.dug_in)]
    for squad in budget.pieces(view, carrier, squads):
        if (at := view.position(squad)) and to_go(at.hex) >= WORTH_A_RIDE:
            if at.hex == require_position(view, carrier).hex:
                yield conduct(squad, view).boarding(carrier)
            elif carrier.id in ready and not carrier.turn.moved and view.turns.acting in (None, carrier.id):
                driver = conduct(carrier, view)
                there = (after for path, after in driver.ways(view, budget.HORIZON) if path.end == at.hex)
                yield from (driver.order_for(at.hex, None, after) for after in there)


def _to_go(view: TableView, unit: Fighter, place: Hex) -> int:
    return min(map(place.distance, [*points_of_interest(view, unit), *(view.battle.objectives if view.battle else ())]))


def strikes(view: TableView, unit: Fighter, foes: Sequence[Fighter]) -> Iterator[Strike]:
    """Its rams and, in a battle, its calls for fire. Only those that do more good than harm."""
    if not sequence.whole_actions_left(view, unit):
        return
    for ram, charge in with_plans(view, ramming.rams(view, unit, foes) if view.position(unit) else ()):
        (dealt, taken), target = ramming.expected(view, charge), charge.collision.target
        cost = taken.share * strength(view.rules, unit) / max(1, strength(view.rules, target))
        if (share := dealt.share - cost - A_RAM) > 0:
            yield Strike(ram, target, dealt.damage - taken.damage, share)
    calls = list(calling.calls(view, unit, foes)) if view.battle else []
    shellings = budget.near(view, unit, (it for it in calls if isinstance(it, CallArtillery)), lambda it: it.hex)
    for call, plan in with_plans(view, [*(it for it in calls if not isinstance(it, CallArtillery)), *shellings]):
        if plan.mission and (victims := _victims(view, plan)):
            damage, share = _toll(view, plan, victims)
            last_chance = view.battle and plan.mission.round == view.battle.rounds
            if (share := share - (0 if last_chance else A_MISSION)) > 0:
                yield Strike(call, victims[0], damage, share)


def _victims(view: TableView, plan: CallPlan) -> list[Fighter]:
    """The enemies under it, strongest first. It has none if a friend is near, or other fire is on its way there."""
    mission = plan.mission
    assert mission is not None
    aimed = [(it.hex, it.target) for it in battlefield(view).missions if it.side == mission.side]
    at_risk = calling.under(view, plan, beyond=1 if mission.hex else 0)  # as artillery scatters
    if (mission.hex, mission.target) in aimed or any(it.side == mission.side for it in at_risk):
        return []
    return sorted(calling.under(view, plan), key=lambda it: -strength(view.rules, it))


def _toll(view: TableView, plan: CallPlan, victims: Sequence[Fighter]) -> tuple[float, float]:
    """The damage to expect, and what it takes of them all in shares of the first."""
    damage = share = 0.0
    for victim in victims:
        stays = STAYS if plan.mission and plan.mission.hex and victim.hexes_moved > rules_of(view).artillery.area else 1
        chance, expected = stays * float(comms.chance(view, plan.caller)), calling.expected(view, plan, victim)
        damage += chance * expected.damage
        share += chance * expected.share * strength(view.rules, victim) / max(1, strength(view.rules, victims[0]))
    return damage, share
