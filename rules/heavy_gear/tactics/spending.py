"""How the veteran earns command points, and what it spends them and its Action Chips on."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules.actions.chips import SpendChips
from rules.computer import budget
from rules.engine.checks import Stake
from rules.engine.chip_rules import chip_rules
from rules.engine.ground.placing import require_position
from rules.engine.ground.threats import enemies_seen
from rules.engine.interfaces.tactics import Stance, Strike, Tactics
from rules.engine.orders.deferred import Defer, deferred
from rules.engine.orders.listing import with_plans
from rules.engine.rehearsal import rehearsed
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.command import leaders, points
from rules.heavy_gear.command.spending import GeneratePoints, GivePoints, SpendPoints
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.tactics import chances
from rules.heavy_gear.turn.bidding import Bid, BidInitiative
from rules.heavy_gear.turn.interrupts import BETWEEN_UNITS
from rules.heavy_gear.turn.opening import BID
from rules.heavy_gear.units import crew
from rules.map.bearings import facing_toward

# In shares of a unit.
AN_ACTION = 0.3  # the least that a bought shot must promise, early on
LAPSING = 0.25  # how much of that is asked of points that would otherwise go unused
WORTH_TURNING = 0.02
WORTH_ROLLING = 0.5  # points above the leader's level, on average


def leadership_roll(view: TableView, side: str, leader: str) -> Iterator[Request]:
    """The roll takes one action, and each point by which it beats the level may buy one."""
    for bid, plan in with_plans(view, [BidInitiative(side=side, roll=True)]):
        made = rehearsed(view, bid, plan)[-1]
        assert isinstance(made, Bid) and made.check
        mean = sum(total * chance for total, chance in chances.results(made.check, lambda it: it.total).items())
        if mean - plan[0].leadership >= WORTH_ROLLING:
            yield Defer.of(leader, bid, BID)


def early_turn(tactics: Tactics, own: Sequence[Fighter]) -> Iterator[Request]:
    """Ask for the first shot of a deadly exchange. The point is spent only if the enemy is to move first."""
    view = tactics.view
    if deferred(view, BETWEEN_UNITS):
        return
    foremost = budget.least(view, filter(view.position, own), partial(_to_the_enemy, view))
    stakes = {unit.id: _exchange(tactics, unit) for unit in foremost if _can_pay(view, unit, "early")}
    if stakes and stakes[first := max(stakes, key=stakes.__getitem__)] > keeping(view, "early"):
        yield Defer.of(first, SpendPoints(use="early", piece=first), BETWEEN_UNITS)


def leading(tactics: Tactics, unit: Fighter, best: Strike | None) -> Iterator[Request]:
    """Under the addenda a leader trades a poor shot for points, which go to those who have a better one to come."""
    view = tactics.view
    if not (points.buys_dice(view) and leaders.leads(view, unit)):
        return
    friends = (f for f in crew.units(view, unit.side) if f.id not in (unit.id, *view.turns.done) and view.position(f))
    shots = {
        f.id: _best_from(tactics, tactics.staying(f)) for f in budget.pieces(view, unit, friends) if not f.out_of_action
    }
    if not any(shots.values()):
        return
    if battlefield(view).command(unit.side).lcp:
        yield from (GivePoints(piece=friend) for friend in sorted(shots, key=lambda friend: -shots[friend]))
    actions = leaders.pool(view, unit, "Leadership") / max(1, points.prices(view)["action"])
    if actions * max(shots.values()) > (best.share if best else 0):
        yield GeneratePoints(side=unit.side)


def extra_die(view: TableView, unit: Fighter, shot: Shot) -> Iterator[Request]:
    """A point's die or a chip's, for a shot that it improves by more than either is worth keeping for."""
    share = prospects.of_shot(view, shot).share

    def gain(stake: Stake) -> float:
        return prospects.of_shot(view, replace(shot, stake=stake)).share - share

    held = points.available(view, unit)
    spare = held.lcp % max(1, points.prices(view)["action"])  # whole actions are kept for a second shot
    may_buy = points.buys_dice(view) and any(held) and (spare or not held.lcp)
    if may_buy and gain(Stake(points=1)) > keeping(view, "dice", lapsing=bool(spare)):
        yield SpendPoints(use="dice", piece=unit.id)
    if _chips(view, unit) and gain(Stake(chips=1)) > _a_point(view) * chip_rules(view).command_points:
        yield SpendChips(use="dice")


def extra_shot(tactics: Tactics, unit: Fighter) -> Iterator[Request]:
    """An action bought with points, and with a chip if they fall short."""
    view = tactics.view
    held, icp = points.available(view, unit), battlefield(view).command(unit.side).icp
    price, chips = points.prices(view)["action"], _chips(view, unit) * chip_rules(view).command_points
    jammed = icp and sum(held) < price and not points.in_touch(view, unit)  # the leader may yet get through
    if not (enemies_seen(view, unit) and (jammed or sum(held) + chips >= price)):
        return
    bought = unit.this_turn(bought_actions=unit.turn.bought_actions + 1)
    if not could_take(tactics, bought, keeping(view, "action", lapsing=bool(jammed or held.icp or held.lcp >= price))):
        return
    yield SpendPoints(use="action", piece=unit.id)
    if sum(held) < price <= sum(held) + chips and could_take(tactics, bought, keeping(view, "action")):
        yield SpendChips(use="command")


def could_take(tactics: Tactics, unit: Fighter, share: float) -> bool:
    """Whether any attack would take more than that share, if the unit were as given."""
    return any(each > share for each in shares_for(tactics, unit))


def shares_for(tactics: Tactics, unit: Fighter) -> Iterator[float]:
    """What each of its attacks would take, if the unit were as given."""
    view = tactics.view.with_piece(unit)
    return (strike.share for strike in type(tactics)(view).strikes(view.latest(unit)))


def turning(tactics: Tactics, unit: Fighter, exposure: Callable[[Stance], float]) -> Iterator[Request]:
    """Face an enemy that is behind it: with movement points if it has them, or else with a pivot."""
    view, at = tactics.view, require_position(tactics.view, unit)
    behind = (place for _, place in budget.enemies(view, unit) if lines.arc_toward(at, place) != "front")
    if not (facings := dict.fromkeys(facing_toward(at.hex, place) for place in behind)):
        return

    def worth(stance: Stance) -> float:
        return _best_from(tactics, stance) - exposure(stance)

    staying = tactics.staying(unit)
    turned = max((staying._replace(at=at.but(facing=facing)) for facing in facings), key=worth)
    gain = worth(turned) - worth(staying)
    if gain > WORTH_TURNING and view.settings.space == "off":
        yield Drive(piece=unit.id, facing=turned.at.facing)
    if _can_pay(view, unit, "pivot") and gain > keeping(view, "pivot", lapsing=points.available(view, unit).icp > 0):
        yield SpendPoints(use="pivot", piece=unit.id, facing=turned.at.facing)


def to_come(view: TableView) -> float:
    """The share of the battle that follows this round."""
    return 1 - view.round / view.battle.rounds if view.battle else 1


def _to_the_enemy(view: TableView, unit: Fighter) -> int:
    start = require_position(view, unit).hex
    return min((start.distance(place) for _, place in enemies_seen(view, unit)), default=0)


def _exchange(tactics: Tactics, unit: Fighter) -> float:
    """What firing first is worth: its own fire isn't lost to the enemy's, and the enemy's may be lost to its own."""
    view, staying = tactics.view, tactics.staying(unit)
    shots = ((tactics.firepower(staying, enemy), enemy, place) for enemy, place in budget.enemies(view, unit))
    return max((2 * share * tactics.exposure(staying, enemy, at) for share, enemy, at in shots if share), default=0)


def _best_from(tactics: Tactics, stance: Stance) -> float:
    return max((tactics.firepower(stance, enemy) for enemy, _ in budget.enemies(tactics.view, stance.unit)), default=0)


def _a_point(view: TableView, *, lapsing: bool = False) -> float:
    """What one point is worth keeping for, which is less as the rounds run out."""
    return AN_ACTION / max(1, points.prices(view)["action"]) * (LAPSING if lapsing else max(LAPSING, to_come(view)))


def keeping(view: TableView, use: str, *, lapsing: bool = False) -> float:
    """What a use must gain to be worth its price."""
    return points.prices(view)[use] * _a_point(view, lapsing=lapsing)


def _can_pay(view: TableView, unit: Fighter, use: str) -> bool:
    return use in points.prices(view) and sum(points.available(view, unit)) >= points.prices(view)[use]


def _chips(view: TableView, unit: Fighter) -> int:
    return view.seat(unit.owner).chips if view.settings.chips == "on" else 0
