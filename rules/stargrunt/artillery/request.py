"""/squad support: asking for fire from off the table."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Annotated

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import PieceId, Side
from rules.core.refusals import Refusal
from rules.core.text import MAX_NAME
from rules.dice.silhouette import nonzero
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Mentions, assumed
from rules.engine.ground.placing import layout, require_position
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.engine.turns.faults import TurnFault, enforce
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.map.names import parse_hex, parse_waypoints
from rules.stargrunt.combat import odds
from rules.stargrunt.ground.markers import markers
from rules.stargrunt.ground.sight import known_enemies, require_sight
from rules.stargrunt.house_rules.section import StargruntRules, rules_of
from rules.stargrunt.mines.fields import known_to
from rules.stargrunt.models.dice import Die
from rules.stargrunt.models.state import Barrage, Mission, Payload, Shell, StargruntState
from rules.stargrunt.models.unit import Guns, Source, Unit
from rules.stargrunt.morale.trials import Trial, Tried, attempt
from rules.stargrunt.turn.acting import Order, OrderCommand, activate, own_unit, require_able
from rules.stargrunt.turn.command import levels_skipped

MAX_DUMMIES = 2
MAX_CHITS = 6  # on one request
CHITS = (0, 2)  # to offer on a request; /squad support takes any number
_SECOND_MISSION = TurnFault("Your side has been granted a fire mission this round already.", "Ask again next round.")


@dataclass(frozen=True)
class RequestPlan:
    """A call for fire, worked out up to the dice."""

    caller: Unit
    barrage: Barrage
    source: Source
    chits: int  # that it means to spend, if its side has them

    def trial(self, rules: StargruntRules) -> Trial:
        """A dedicated observer ignores the chain of command."""
        row, caller = rules.artillery.sources[self.source], self.caller
        skipped = 0 if caller.observer else levels_skipped(caller.command, row.level)
        die = (
            Die("request", "", rules.artillery.request_die)
            .shifted(skipped * rules.command.skipped, "for levels skipped")
            .shifted(self.chits * rules.artillery.chit, "for chits")
        )
        threat = row.observed if caller.observer else row.threat
        return Trial(die, caller.lv, nonzero((threat, f"{self.source} support")))


@dataclass(frozen=True)
class SupportAsked(InSight):
    """A call for fire has been granted or refused."""

    plan: RequestPlan
    tried: Tried
    mission: Mission | None  # without its aim point
    chits_left: int

    def named(self) -> Mentions:
        return [self.plan.caller]


def batteries(table: Table, side: Side) -> list[Unit]:
    """The units that put guns on call for the side. They stay on call when such a unit falls."""
    return [unit for unit in table.every(Unit) if unit.side == side and unit.artillery != "none"]


class _Call(Request):
    guns: Guns | None = None
    source: Source | None = None
    shell: Payload = "explosive"
    chits: Annotated[int, Field(ge=0, le=MAX_CHITS)] = 0


class CallFireCommand(_Call, OrderCommand, PreviewableCommand, tag="sg.support-typed"):
    """/squad support, as typed. Off the map, `hex` is what the players call the aim point."""

    squad: str
    hex: str
    dummies: str = ""

    def resolve(self, ctx: ActionContext) -> "CallFire":
        caller = names.acting(ctx, self.squad, Unit, "squad")
        call = CallFire(unit=caller.id, **self.options(_Call))
        if not ctx.table.position(caller):
            return call.but(label=self.hex[:MAX_NAME])
        return call.but(aim=parse_hex(self.hex), dummies=parse_waypoints(self.dummies) if self.dummies else ())


class CallFire(_Call, Order[RequestPlan], tag="sg.support", command="squad support", by="unit"):
    """Spend an action on asking for a fire mission."""

    in_battle = LegalOrder("aim", "dummies", "guns", "source", "shell", "chits")

    unit: PieceId
    aim: Hex | None = None
    dummies: Annotated[tuple[Hex, ...], Field(max_length=MAX_DUMMIES)] = ()
    label: str = ""

    def plan(self, table: Table, actor: Actor) -> RequestPlan:
        caller, state = own_unit(table, actor, self.unit, Unit), table.state(StargruntState)
        require_able(table, caller, "call fire")
        wanted = self.guns or ("light mortar" if self.shell == "smoke" else None)
        on_call = next((unit for unit in batteries(table, caller.side) if wanted in (None, unit.artillery)), None)
        if caller.side in state.supported:
            enforce(table, _SECOND_MISSION)
        if self.aim:
            layout(table).terrain.require(self.aim, *self.dummies)
            require_sight(table, caller, require_position(table, caller).hex, self.aim, str(self.aim))
        if table.battle and not (on_call and self.source in (None, on_call.artillery_source)):
            raise Refusal("Your side has no such guns on call in this battle. /show lists a unit's support.")
        guns = self.guns or (on_call.artillery if on_call else "light mortar")
        if self.shell == "smoke" and guns != "light mortar":
            raise Refusal(f"Only mortars fire smoke, and these are {guns} guns. Pick another shell.")
        barrage = Barrage(guns=guns, shell=self.shell, salvo=(on_call or caller).salvo)
        source = self.source or (on_call or caller).artillery_source
        held = state.chits.get(caller.side, rules_of(table).artillery.chits_die)
        return RequestPlan(caller, barrage, source, min(self.chits, held))

    def asides(self, table: Table, plan: RequestPlan) -> list[Assumed]:
        return assumed({f"{plan.source} {plan.barrage.guns}s": not (self.guns or batteries(table, plan.caller.side))})

    def blast_centre(self, table: Table, plan: RequestPlan) -> Hex | None:
        return None if self.shell == "smoke" else self.aim

    def apply(self, ctx: ActionContext, plan: RequestPlan) -> SupportAsked:
        caller, side = activate(ctx, plan.caller), plan.caller.side
        rules, held = rules_of(ctx.table), draw_chits(ctx, side)
        plan, state = replace(plan, chits=min(plan.chits, held)), ctx.table.state(StargruntState)
        ctx.change_state(StargruntState, chits=state.chits | {side: held - plan.chits})
        tried = attempt(ctx, caller, plan.trial(rules))
        if not tried.passed:
            return SupportAsked(plan, tried, None, held - plan.chits)
        marked = sorted({self.aim, *self.dummies}) if self.aim else ()
        due = ctx.table.round + rules.artillery.sources[plan.source].delay
        mission = Mission(
            id=ctx.new_id(),
            side=side,
            caller=caller.id,
            barrage=plan.barrage,
            due=due,
            marked=marked,
            label=self.label,
        )
        missions = (*state.missions, mission.but(aim=self.aim))
        ctx.change_state(StargruntState, missions=missions, supported=(*state.supported, side))
        return SupportAsked(plan, tried, mission, held - plan.chits)

    def forecast(self, view: TableView, plan: RequestPlan) -> Forecast:
        granted = odds.of_passing(plan.trial(rules_of(view)))
        return Forecast(plan, {"granted": granted, "refused": 1 - granted})


def draw_chits(ctx: ActionContext, side: Side) -> int:
    """The side's support chits. It rolls for them the first time that they matter."""
    chits = ctx.table.state(StargruntState).chits
    if side not in chits:
        chits = chits | {side: ctx.die("chits", rules_of(ctx.table).artillery.chits_die)}
        ctx.change_state(StargruntState, chits=chits)
    return chits[side]


def calls(view: TableView, unit: Unit) -> Iterator[CallFire]:
    """At each enemy, marker and minefield, with the shell that suits it."""
    if not _can_aim(view, unit):
        return
    aims: dict[Hex, Shell] = {it.hex: "explosive" for it in known_to(view, [unit.side]) if it.side != unit.side}
    aims |= {marker.hex: "anti-personnel" for marker in markers(view) if marker.side != unit.side}
    aims |= {at: "anti-armor" if foe.driven else "anti-personnel" for foe, at in known_enemies(view, unit)}
    held = view.state(StargruntState).chits.get(unit.side, 0)
    for (aim, shell), chits in product(aims.items(), dict.fromkeys(min(held, chits) for chits in CHITS)):
        yield CallFire(unit=unit.id, aim=aim, shell=shell, chits=chits)


def smoke_calls(view: TableView, unit: Unit) -> Iterator[CallFire]:
    """On each enemy, for any mortars."""
    enemies = known_enemies(view, unit) if _can_aim(view, unit) else ()
    return (CallFire(unit=unit.id, aim=at, shell="smoke") for _, at in enemies)


def _can_aim(view: TableView, unit: Unit) -> bool:
    """Without a map an aim point takes a name, which a menu can't ask for."""
    return bool(batteries(view, unit.side) and view.position(unit))
