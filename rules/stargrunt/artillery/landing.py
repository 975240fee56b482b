"""A fire mission arriving: its accuracy, where each shell falls, and who is under it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, pi, sin, sqrt
from typing import NamedTuple

from rules.core.people import Actor
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.dice.silhouette import nonzero
from rules.engine.context import ActionContext
from rules.engine.events import Public
from rules.engine.ground.placing import layout
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import controls
from rules.engine.turns.waiting import whom
from rules.map.hexes import Hex
from rules.stargrunt.artillery.bursts import Shelled, shell
from rules.stargrunt.ground import markers
from rules.stargrunt.ground.sight import hex_of, hex_width, in_sight, on_the_ground
from rules.stargrunt.ground.smoke import fill_with_smoke
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.clearing import blow_up
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.state import Mission, StargruntState
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.trials import Trial, Tried, attempt, trial
from rules.stargrunt.turn.acting import Order, report
from rules.stargrunt.turn.passing import spend_go

HOURS = 12
_SLACK = 1e-6  # inches, so that a unit at exactly the radius is under the burst however the sums round


class Offset(NamedTuple):
    """A distance in inches toward an hour of the clock, with 12 to the north."""

    inches: int
    hour: int

    @property
    def vector(self) -> complex:
        """East, and south as its imaginary part."""
        angle = 2 * pi * self.hour / HOURS
        return complex(sin(angle), -cos(angle)) * self.inches


@dataclass(frozen=True)
class Landed(Public):
    """A mission has come down."""

    mission: Mission
    accuracy: Tried
    miss: Offset | None  # of the first shell, from the aim point
    spread: tuple[Offset, ...]  # of each further shell, from the first
    covered: tuple[Hex, ...]
    shelled: tuple[Shelled, ...]


def due_missions(table: Table, side: Side | None = None) -> list[Mission]:
    missions = table.state(StargruntState).missions
    return [mission for mission in missions if mission.due <= table.round and side in (None, mission.side)]


class LandMission(Order[Mission], tag="sg.land", command="squad support"):
    """Bring down a mission that is due, in place of an activation."""

    in_battle = LegalOrder()

    mission: str

    def out_of_turn(self, table: Table, actor: Actor) -> None:
        raise Refusal(f"A mission lands in place of an activation, and the game waits for {whom(table)}.")

    def plan(self, table: Table, actor: Actor) -> Mission:
        mission = next((mission for mission in due_missions(table) if mission.id == self.mission), None)
        if mission is None:
            raise Refusal("That mission has landed already, or isn't due yet. /combat status lists them.")
        if not any(controls(table, actor.id, unit) for unit in table.every(Unit) if unit.side == mission.side):
            raise Refusal(f"That is for {table.side_name(mission.side)} to say. It lands by itself as the round ends.")
        return mission

    def apply(self, ctx: ActionContext, plan: Mission) -> Landed:
        spend_go(ctx, plan.side)
        return land(ctx, plan)


def land(ctx: ActionContext, mission: Mission) -> Landed:
    state = ctx.table.state(StargruntState)
    ctx.change_state(StargruntState, missions=[other for other in state.missions if other.id != mission.id])
    caller = ctx.table.get(mission.caller, Unit) or Squad(name="its caller")
    accuracy = attempt(ctx, caller, _accuracy(ctx.table, caller, mission))
    guns, others = rules_of(ctx.table).artillery, range(mission.barrage.salvo - 1)
    miss = None if accuracy.passed else _toward_any_hour(ctx, ctx.die("deviation", guns.deviation_die) * accuracy.face)
    spread = tuple(_toward_any_hour(ctx, ctx.die("spread", guns.spread_die)) for _ in others)
    if mission.aim is None or ctx.table.map is None:
        return Landed(mission, accuracy, miss, spread, (), ())

    first = _centre(ctx.table, mission.aim) + (miss.vector if miss else 0)
    points = [first, *(first + offset.vector for offset in spread)]
    bursts = Counter(place for point in points for place in _under(ctx.table, mission, point))
    if mission.barrage.shell == "smoke":
        fill_with_smoke(ctx, bursts)
        return Landed(mission, accuracy, miss, spread, tuple(sorted(bursts)), ())
    ctx.change_state(StargruntState, bursts=sorted({*state.bursts, *bursts}))
    caught = [(unit, bursts[place]) for unit, place in on_the_ground(ctx.table) if place in bursts]
    for place in bursts:
        markers.remove_dummies(ctx, place)
    blow_up(ctx, bursts)
    shelled = []
    for unit, count in caught:
        with ctx.scope(unit.id):
            shelled.append(shell(ctx, unit, mission.barrage.shell, count))
        report(ctx, unit)
    return Landed(mission, accuracy, miss, spread, tuple(sorted(bursts)), tuple(shelled))


def _toward_any_hour(ctx: ActionContext, inches: int) -> Offset:
    return Offset(inches, ctx.die("clock", HOURS))


def _accuracy(table: Table, caller: Unit, mission: Mission) -> Trial:
    post = hex_of(table, caller)
    watching = not caller.out_of_action and not (post and mission.aim and not in_sight(table, post, mission.aim))
    unguided = 0 if caller.observer and watching else caller.lv
    return trial(rules_of(table), caller, "accuracy", *nonzero((unguided, "with no observer watching")))


def _centre(table: Table, place: Hex) -> complex:
    return complex(place.column * sqrt(3) / 2, place.half_row / 2) * hex_width(table)


def _under(table: Table, mission: Mission, point: complex) -> Iterator[Hex]:
    """The hexes whose centres the burst covers."""
    assert mission.aim is not None
    radius, hex_map = rules_of(table).artillery.radius[mission.barrage.guns] + _SLACK, layout(table).terrain
    far = abs(point - _centre(table, mission.aim)) + radius
    near = hex_map.within(
        mission.aim, min(int(far / hex_width(table) * 2 / sqrt(3)) + 1, hex_map.width + hex_map.height)
    )
    return (place for place in near if abs(_centre(table, place) - point) <= radius)
