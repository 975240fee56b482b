"""/support: a unit's action and a message, for reserves, artillery or an air strike."""

from abc import abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple, Self

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.dice.chances import to_reach
from rules.dice.silhouette import net
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.checks import NO_STAKE, Stake, Staked
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.ground.placing import layout, require_position
from rules.engine.ground.threats import known_enemies
from rules.engine.legality import LegalOrder
from rules.engine.missions import reserves
from rules.engine.models.state import Table
from rules.engine.permissions import sees
from rules.engine.pieces import names
from rules.engine.view import TableView
from rules.heavy_gear.combat import blast, prospects
from rules.heavy_gear.combat.defence import defence
from rules.heavy_gear.combat.prospects import Expected
from rules.heavy_gear.electronics import comms
from rules.heavy_gear.electronics.comms import Transmission
from rules.heavy_gear.ground import line_to
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import FireMission
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.sensors import lines, visibility
from rules.heavy_gear.sensors.lines import Line, TypedLine
from rules.heavy_gear.sensors.watching import sighting
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.heavy_gear.support import landing
from rules.heavy_gear.turn import acting
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import crew, finding, readiness
from rules.map.hexes import Hex
from rules.map.layout import Position

MAX_MISSIONS = 20  # on their way for one side


@dataclass(frozen=True)
class SupportCalled(Event):
    """A call has been answered. What was asked for is the side's own secret."""

    caller: Fighter
    mission: FireMission | None = None
    target: Fighter | None = None
    left: int | None = None  # of that kind of mission, in a battle
    reserves: tuple[Piece, ...] = ()

    def told_to(self, audience: Audience) -> Self | None:
        return self if audience.view.shares([self.caller.side]) else None


class CallPlan(NamedTuple):
    """A call that can be made, if it gets through."""

    caller: Fighter
    stake: Stake  # for the comms roll
    mission: FireMission | None = None  # None for reserves
    target: Fighter | None = None

    def centre(self, table: Table) -> Hex | None:
        """Where the mission would be aimed if it landed now."""
        at = table.position(self.target) if self.target else None
        return at.hex if at else self.mission.hex if self.mission else None


class SupportCommand(Staked, PreviewableCommand, tag="hg.support.typed"):
    """/support artillery, air and reserves, as typed."""

    kind: Literal["artillery", "air", "reserves"]
    target: str = ""
    caller: str | None = None

    def resolve(self, ctx: ActionContext) -> "CallForSupport":
        caller = finding.own(ctx, self.caller, "caller")
        common = {"caller": caller.id, **self.options(Staked)}
        if self.kind == "reserves":
            return CallReserves(**common)
        if self.kind == "air":
            return CallAirStrike(target=finding.foe(ctx, self.target, caller).id, **common)
        if place := names.hex_named(ctx.table, ctx.actor.id, self.target):
            return CallArtillery(hex=place, **common)
        target = finding.foe(ctx, self.target, caller)
        at = ctx.table.position(target)
        return CallArtillery(hex=at.hex, **common) if at else CallArtillery(target=target.id, **common)


class CallForSupport(Staked, CombatAction[CallPlan], by="caller"):
    """Spend an action on a message. One that is jammed costs the action, and nothing else."""

    caller: PieceId

    @abstractmethod
    def wanted(self, table: Table, actor: Actor, caller: Fighter) -> tuple[FireMission | None, Fighter | None]:
        """The mission and any piece that it is for. What the side can't have is refused."""

    def plan(self, table: Table, actor: Actor) -> CallPlan:
        caller = readiness.own_unit(table, actor, self.caller)
        readiness.require_action(table, caller)
        wanted = self.wanted(table, actor, caller)
        if caller.by_radio:
            readiness.require_comms(caller)
        comms.require_try(table, caller, caller, "support")
        if not comms.needs_roll(table, caller, caller, "support"):
            return CallPlan(caller, NO_STAKE, *wanted)
        return CallPlan(caller, self.stake(table, actor, caller, comms.attempt(table, caller)), *wanted)

    def blast_centre(self, table: Table, plan: CallPlan) -> Hex | None:
        return plan.centre(table)

    def apply(self, ctx: ActionContext, plan: CallPlan) -> SupportCalled | Transmission:
        with acting.action(ctx, plan.caller) as caller:
            sent = comms.contact(ctx, caller, caller, "support", plan.stake)
        if not sent.through:
            return sent
        if sent.check:
            ctx.tell(sent)
        if plan.mission is None:
            return SupportCalled(caller, reserves=tuple(reserves.call_reserves(ctx, caller.side)))
        mission = plan.mission.but(id=ctx.new_id())
        reserves.spend_support(ctx, caller.side, mission.kind)
        change_battlefield(ctx, missions=(*battlefield(ctx.table).missions, mission))
        return SupportCalled(caller, mission, plan.target, reserves.support_left(ctx.table, caller.side, mission.kind))

    def forecast(self, view: TableView, plan: CallPlan) -> Forecast:
        heard, mission = comms.chance(view, plan.caller, plan.stake), plan.mission
        chances = {"The call is jammed": 1 - heard}
        if mission is None:
            return Forecast(plan, chances | {"Reserves come": heard})
        works = accuracy(view, mission, plan.target)
        hit, miss = ("On target", "Scatters") if mission.kind == "artillery" else ("Hit", "Near miss")
        return Forecast(plan, chances | {miss: heard * (1 - works), hit: heard * works}, estimate=mission.kind == "air")


class CallReserves(CallForSupport, tag="hg.call-reserves", command="support reserves"):
    """Have the side's reserves enter as the next round opens."""

    in_battle = LegalOrder()

    def wanted(self, table: Table, actor: Actor, caller: Fighter) -> tuple[None, None]:
        reserves.require_reserves(table, caller.side)
        return None, None


class CallArtillery(CallForSupport, tag="hg.call-artillery", command="support artillery"):
    """Call a mission on a hex or, where there is no map, on where a piece stands."""

    in_battle = LegalOrder("hex")

    hex: Hex | None = None
    target: PieceId | None = None

    def wanted(self, table: Table, actor: Actor, caller: Fighter) -> tuple[FireMission, Fighter | None]:
        mission = _mission(table, caller, "artillery", rules_of(table).artillery.delay)
        if self.hex is None:
            target = readiness.target(table, actor, self.target or "")
            return mission.but(target=target.id, cap=_cap(table, _detection(table, caller, target))), target
        layout(table).terrain.require(self.hex)
        line = lines.line(table, require_position(table, caller), Position(hex=self.hex))
        there = (foe for foe in crew.foes(table, caller) if (at := table.position(foe)) and at.hex == self.hex)
        values = [it.value for foe in there if sees(table, actor.id, foe) and (it := sighting(table, caller, foe))]
        if not values:
            lines.require_open(caller, line)
        value = max(values) if values else _by_eye(table, caller, line)
        return mission.but(hex=self.hex, cap=_cap(table, value)), None


class CallAirStrike(CallForSupport, tag="hg.call-air", command="support air"):
    """Call a strike on a piece that the caller detects."""

    in_battle = LegalOrder()

    target: PieceId

    def wanted(self, table: Table, actor: Actor, caller: Fighter) -> tuple[FireMission, Fighter]:
        mission, target = _mission(table, caller, "air", 0), readiness.target(table, actor, self.target)
        return mission.but(target=target.id, cap=_cap(table, _detection(table, caller, target))), target


def calls(view: TableView, unit: Fighter, foes: Sequence[Fighter]) -> Iterator[CallForSupport]:
    """Those to offer: for artillery, the hexes of known enemies and of objectives. A typed one may be anywhere."""
    if reserves.on_call(view, unit.side):
        yield CallReserves(caller=unit.id)
    if reserves.support_left(view, unit.side, "air") != 0:
        yield from (CallAirStrike(caller=unit.id, target=foe.id) for foe in foes)
    if reserves.support_left(view, unit.side, "artillery") == 0:
        return
    if view.position(unit):
        places = dict.fromkeys([*known_enemies(view, unit), *view.objectives])
        yield from (CallArtillery(caller=unit.id, hex=place) for place in places)
    else:
        yield from (CallArtillery(caller=unit.id, target=foe.id) for foe in foes)


def accuracy(table: Table, mission: FireMission, target: Fighter | None) -> Fraction:
    """The chance that artillery lands on its hex, or that an air strike hits its target as that stands now."""
    rules = rules_of(table)
    roll = landing.attempt(rules, mission, target)
    dice = roll.level, net(roll.modifiers)
    if mission.kind == "artillery" or target is None:
        return to_reach(rules.artillery.threshold if rules.artillery.scatter else 0, *dice)
    return prospects.chance_to_beat(dice, prospects.defending(table, target, defence(table, target)))


def under(table: Table, plan: CallPlan, *, beyond: int = 0) -> list[Fighter]:
    """The units in action that the mission would catch if it landed now, with any so many hexes `beyond` its area."""
    if not ((mission := plan.mission) and (centre := plan.centre(table))):
        return []
    weapon = landing.weapon_of(rules_of(table), mission)
    caught = blast.within(table, weapon.but(area=(weapon.area or 0) + beyond), centre)
    return [unit for unit in caught if not unit.out_of_action]


def expected(table: Table, plan: CallPlan, victim: Fighter) -> Expected:
    """What the mission's hits would do to a piece that is under it, as that stands now."""
    assert plan.mission is not None
    rules = rules_of(table)
    roll, blow = (
        landing.attempt(rules, plan.mission, plan.target),
        landing.blow(rules, plan.mission, victim, plan.target),
    )
    dodge = prospects.defending(table, victim, defence(table, victim))
    return prospects.expected(
        (roll.level, net(roll.modifiers)), dodge, blow, victim.harms(rules, "torso", frontal=False)
    )


def _mission(table: Table, caller: Fighter, kind: Literal["artillery", "air"], delay: int) -> FireMission:
    reserves.require_support(table, caller.side, kind)
    if table.battle and table.round + delay > table.battle.rounds:
        raise Refusal("That fire would land after the battle's last round. Use the action for something else.")
    if sum(mission.side == caller.side for mission in battlefield(table).missions) >= MAX_MISSIONS:
        raise Refusal(f"{MAX_MISSIONS} of your side's missions are on their way already. Let some land first.")
    return FireMission(id="", side=caller.side, kind=kind, round=table.round + delay)


def _detection(table: Table, caller: Fighter, target: Fighter) -> int:
    """Where there is no map the players judge sight, and /detect may have done better."""
    if seen := sighting(table, caller, target):
        return seen.value
    if isinstance(line := line_to(table, caller, target), Line):
        raise Refusal(f"{caller.name} hasn't detected {target.name} itself. /detect shows why: close in, or sweep.")
    return _by_eye(table, caller, line)


def _by_eye(table: Table, caller: Fighter, line: Line | TypedLine) -> int:
    rules = rules_of(table)
    hexes = ranges.hexes(rules, line.measure) if isinstance(line.measure, int) else rules.detection.clear_hexes
    return visibility.sight_value(rules, visibility.watcher(table, caller), hexes, line.looking_arc)


def _cap(table: Table, detection: int) -> int | None:
    """Only the tactical rules hold the margin to the caller's detection value."""
    return None if table.game == "rpg" else detection
