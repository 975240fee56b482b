"""When the computer closes with the enemy: close assaults, overruns and assaults on vehicles."""

from collections.abc import Iterator
from dataclasses import replace

from rules.computer import budget
from rules.computer.appraisal import Appraisal
from rules.engine.interfaces.tactics import Stance, Tactics
from rules.engine.orders.listing import with_plans
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.map.layout import Position
from rules.stargrunt.close_assault.melee import hand_die, hand_multiple
from rules.stargrunt.close_assault.plan import CloseAssaultPlan, nerve_of
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.assault import AssaultPlan
from rules.stargrunt.combat.overrun import OverrunPlan
from rules.stargrunt.combat.targets import PINNING, share
from rules.stargrunt.ground.sight import known_enemies
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import ACTIONS, CONFIDENCE, Unit
from rules.stargrunt.turn import options

# In shares of a unit.
WORTH_A_CHARGE = 0.3
FRIGHT = 0.08  # a confidence test


def near_foes(view: TableView, unit: Unit) -> list[Unit]:
    return budget.pieces(view, unit, (foe for foe, _ in known_enemies(view, unit)))


def close_assaults(tactics: Tactics, unit: Unit, best_shot: float) -> Iterator[Request]:
    """Those that promise more than its fire, best first."""
    view, least = tactics.view, max(WORTH_A_CHARGE, best_shot)
    squads = (foe for foe in near_foes(view, unit) if isinstance(foe, Squad))
    # Finding a route to each is slow.
    weaker = [foe for foe in squads if isinstance(unit, Squad) and edge_over(rules_of(view), unit, foe) > least]
    worths = {order: worth_of_charge(plan) for order, plan in with_plans(view, options.charges(view, unit, weaker))}
    return (order for order in sorted(worths, key=worths.__getitem__, reverse=True) if worths[order] > least)


def armor_charges(tactics: Tactics, unit: Unit) -> Iterator[Request]:
    """The overruns or vehicle assaults that beat its best move. Each is weighed as an attack and a move in one."""
    view = tactics.view
    foes = [foe for foe in near_foes(view, unit) if foe.driven != unit.driven]
    if not (plans := dict(with_plans(view, options.charges(view, unit, foes)))):
        return
    appraisal, staying = Appraisal(tactics, unit), tactics.staying(unit)
    merits = {order: _merit(appraisal, plan) for order, plan in plans.items()}
    if max(merits.values()) > _value(appraisal, staying):  # or there is no need to weigh every move
        usual = appraisal.best(appraisal.by_promise(budget.moves(tactics, unit)), staying) or staying
        to_beat = _value(appraisal, usual)
        yield from (order for order in sorted(merits, key=merits.__getitem__, reverse=True) if merits[order] > to_beat)


def _value(appraisal: Appraisal, stance: Stance) -> float:
    return appraisal.promise(stance) - appraisal.risk(stance)


def _merit(appraisal: Appraisal, plan: OverrunPlan | AssaultPlan) -> float:
    """What the attack gains, and what the place is worth where it leaves the unit."""
    route, tactics = plan.approach.route, appraisal.tactics
    assert route is not None
    unit: Unit = plan.vehicle if isinstance(plan, OverrunPlan) else plan.squad.this_turn(actions=ACTIONS, granted=0)
    target = plan.squad if isinstance(plan, OverrunPlan) else plan.vehicle
    after = tactics.arriving(unit, Position(hex=route.end, facing=route.heading if unit.driven else None))
    return appraisal.gain(worth_of_charge(plan), target) + _value(appraisal, after)


def worth_of_charge(plan: object) -> float:
    """The share of its target that a charge can be expected to put out of action."""
    if isinstance(plan, OverrunPlan):
        flinches = float(plan.reaches * (1 - odds.of_passing(plan.reaction)))
        return share(attack := plan.odds, plan.squad) + PINNING * flinches + FRIGHT * attack.success
    if isinstance(plan, AssaultPlan):
        return share(plan.odds, plan.vehicle)
    assert isinstance(plan, CloseAssaultPlan)
    [charger], defender = plan.chargers, plan.defender
    # It counts on its second move only against a defender that is suppressed, and so seldom fires.
    approach = charger.approach if defender.suppression else replace(charger.approach, moves=1)
    goes_in = float(odds.of_passing(nerve_of(plan.rules, charger.squad)) * approach.chance())
    return goes_in * edge_over(plan.rules, charger.squad, defender)


def edge_over(rules: StargruntRules, squad: Squad, foe: Squad) -> float:
    """How far a squad outweighs another hand to hand, which is the most that charging it could be worth."""
    ours, theirs = weights(rules, squad, foe)
    return (ours**2 - theirs**2 / 2) / (ours**2 + theirs**2)


def weights(rules: StargruntRules, squad: Squad, foe: Squad) -> tuple[float, float]:
    """Of a squad and of the one that it charges, hand to hand."""
    return _weight(rules, squad, receiving=False), _weight(rules, foe, receiving=True)


def _weight(rules: StargruntRules, squad: Squad, *, receiving: bool) -> float:
    nerve = len(CONFIDENCE) - CONFIDENCE.index(squad.confidence)
    blow = hand_die(rules, squad, receiving=receiving).sides * hand_multiple(rules, squad)
    return len(squad.fit) * blow * (5 + nerve)
