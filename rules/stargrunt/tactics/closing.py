"""Close assaults, overruns and assaults on vehicles, as the elite expects them to go for both sides."""

from collections.abc import Iterator
from functools import lru_cache

from rules.core.piece import PieceId
from rules.engine.ground.placing import require_position
from rules.engine.interfaces.foresight import Charge, Course, Volley
from rules.engine.interfaces.tactics import Tactics
from rules.engine.orders.listing import with_plans
from rules.engine.view import TableView
from rules.map.layout import Position
from rules.stargrunt.close_assault.plan import CloseAssaultPlan, nerve_of
from rules.stargrunt.combat.assault import AssaultPlan
from rules.stargrunt.combat.odds import of_passing
from rules.stargrunt.combat.overrun import OverrunPlan
from rules.stargrunt.ground.sight import hex_width
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import ACTIONS, Unit
from rules.stargrunt.movement.advance import Approach, combat_moves
from rules.stargrunt.tactics.charges import near_foes, weights, worth_of_charge
from rules.stargrunt.turn import options

PINNED = 0.6  # the share of its next activation that a squad loses to a suppression marker
WORTH_TRYING = 0.4  # the least chance of getting there
LIKELY = 0.6  # the share of its longest rush beyond which it has no such chance
DETOUR = 1.2  # how much longer a route is than the straight line
# The shares of itself that a squad loses.
BEATEN, WINNING, FALLING_BACK, FALLING_SHORT = 0.75, 0.2, 0.15, 0.2


def charges(tactics: Tactics, unit: Unit) -> Iterator[Course]:
    view = tactics.view
    start = require_position(view, unit).hex
    hexes = LIKELY * combat_moves(rules_of(view), unit, ACTIONS).farthest / hex_width(view)
    foes = [foe for foe in near_foes(view, unit) if start.distance(require_position(view, foe).hex) <= hexes]
    for order, plan in with_plans(view, options.charges(view, unit, foes)):
        close = isinstance(plan, CloseAssaultPlan)
        route = (plan.chargers[0] if close else plan).approach.route
        charge = _hand_to_hand(plan) if close else _with_armor(plan)
        if route and charge.arrives >= WORTH_TRYING:
            end = tactics.arriving(unit, Position(hex=route.end, facing=route.heading if unit.driven else None))
            yield Course(end, order=order, charge=charge)


def menace(view: TableView, attacker: PieceId, target: PieceId, inches: float) -> float:
    """The share of a squad that it stands to lose to a close assault from so far away, by one that would win it."""
    rules, squad, foe = rules_of(view), view.get(attacker, Squad), view.get(target, Squad)
    if not (squad and foe and squad.can("assault")):
        return 0
    arrives = _arrives(combat_moves(rules, squad, ACTIONS, DETOUR * inches))
    if not arrives or (wins := _wins(rules, squad, foe)) < 0.5:
        return 0
    return float(of_passing(nerve_of(rules, squad))) * arrives * wins * BEATEN


def _hand_to_hand(plan: CloseAssaultPlan) -> Charge:
    [charger], chances = plan.chargers, plan.chances
    fights, withdraws, falls_short = (float(chances.get(outcome, 0)) for outcome in (None, "withdrew", "short"))
    wins = _wins(plan.rules, charger.squad, plan.defender)
    share = fights * (wins * BEATEN + (1 - wins) * WINNING) + withdraws * FALLING_BACK
    toll = fights * (wins * WINNING + (1 - wins) * BEATEN) + falls_short * FALLING_SHORT
    ousts = fights * wins + withdraws
    return Charge(plan.defender.id, Volley(share, max(share, PINNED * ousts), ousts), toll, fights + withdraws)


def _with_armor(plan: OverrunPlan | AssaultPlan) -> Charge:
    share = worth_of_charge(plan)
    if isinstance(plan, AssaultPlan):
        return Charge(plan.vehicle.id, Volley(share, share, share), 0, float(plan.reaches))
    return Charge(plan.squad.id, Volley(share, PINNED * plan.odds.success, share**2), 0, float(plan.reaches))


def _wins(rules: StargruntRules, squad: Squad, foe: Squad) -> float:
    """Roughly its chance, as losses and nerve both tell against the weaker side."""
    ours, theirs = weights(rules, squad, foe)
    return ours**3 / (ours**3 + theirs**3)


@lru_cache(256)
def _arrives(approach: Approach) -> float:
    return float(approach.chance())
