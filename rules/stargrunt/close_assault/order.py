"""/squad close-assault: from the nerve tests to the casualties."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.silhouette import Modifier
from rules.dice.source import SeededDice
from rules.engine import names
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Reminder
from rules.engine.legality import LegalOrder
from rules.engine.state import Table
from rules.engine.view import TableView
from rules.stargrunt.close_assault.charge import Charge, Charger, charge
from rules.stargrunt.close_assault.melee import Fought, fight
from rules.stargrunt.ground.routes import Route, Router, approach
from rules.stargrunt.ground.sight import hex_of
from rules.stargrunt.ground.standing import go, objection
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import ACTIONS, TABLES, Cover
from rules.stargrunt.morale.panic import check_attacked
from rules.stargrunt.morale.trials import (
    ConfidenceTested,
    Trial,
    Tried,
    attempt,
    replace_leader,
    take_confidence_test,
    trial,
)
from rules.stargrunt.movement.advance import Inches, needed
from rules.stargrunt.movement.retreat import fall_back
from rules.stargrunt.turn.acting import (
    Effort,
    Order,
    OrderCommand,
    activate,
    as_reported,
    assumed,
    balk,
    commit,
    enemy_unit,
    friendly_fire,
    own_unit,
    report,
    require_able,
    require_no_overruling,
    require_whole_activation,
)

RISK = "close-assault"
MAX_TOGETHER = 4
SAMPLES = 400
CloseOutcome: TypeAlias = Literal["balked", "short", "withdrew", "won", "lost"]
_OUTCOMES: dict[CloseOutcome, str] = {
    "balked": "balks",
    "short": "falls short",
    "withdrew": "the defenders give way",
    "won": "wins hand to hand",
    "lost": "loses hand to hand",
}


@dataclass(frozen=True)
class CloseAssaultPlan:
    """A close assault, worked out up to the dice."""

    chargers: tuple[Charger, ...]
    defender: Squad


@dataclass(frozen=True)
class CloseAssaulted(InSight):
    """A close assault, as far as it went."""

    plan: CloseAssaultPlan
    nerves: tuple[Tried, ...]  # one for each charger
    stand: ConfidenceTested | None = None  # none if the defender was too broken to test
    charges: tuple[Charge, ...] = ()
    fought: Fought | None = None

    @property
    def outcome(self) -> CloseOutcome:
        if self.fought:
            return "won" if self.fought.attackers_won else "lost"
        return "short" if self.charges else "withdrew" if any(nerve.passed for nerve in self.nerves) else "balked"


def nerve_of(squad: Squad, *, abandoned: bool = False) -> Trial:
    alone = [Modifier(1, "a friend has balked")] if abandoned else []
    return trial(squad, "reaction", Modifier(TABLES["assault_threat"][squad.confidence], squad.confidence), *alone)


def threat_to(defender: Squad, attackers: Sequence[Squad]) -> Modifier:
    """The odds, rounded down. Power armor counts double, and so does terror."""
    ours, theirs = (sum(len(it.fit) * (1 + it.power_armored) for it in side) for side in (attackers, [defender]))
    terror = any(squad.terrifies for squad in attackers)
    return Modifier(max(1, ours // theirs) * (1 + terror), f"for {ours} against {theirs}{', with terror' * terror}")


class CloseAssaultCommand(OrderCommand, PreviewableCommand, tag="sg.close-assault-typed"):
    """/squad close-assault, as typed."""

    squad: str
    target: str
    also: str = ""
    distance: Inches | None = None
    cover: Cover | None = None

    def resolve(self, ctx: ActionContext) -> "CloseAssault":
        squad = names.acting(ctx, self.squad, Squad, "squad")
        return CloseAssault(
            squad=squad.id,
            target=names.target(ctx, self.target, Squad, squad).id,
            also=tuple({other.id: None for other in names.several(ctx, self.also, Squad) if other.id != squad.id}),
            distance=self.distance,
            cover=self.cover,
        )


class CloseAssault(Order[CloseAssaultPlan], tag="sg.close-assault", command="squad close-assault", by="squad"):
    """Charge a squad, for the whole activation of each squad that goes in."""

    in_battle = LegalOrder("also")

    squad: PieceId
    target: PieceId
    also: Annotated[tuple[PieceId, ...], Field(max_length=MAX_TOGETHER - 1)] = ()
    distance: Inches | None = None
    cover: Cover | None = None

    def plan(self, table: Table, actor: Actor) -> CloseAssaultPlan:
        defender = as_reported(enemy_unit(table, actor, self.target, Squad), cover=self.cover)
        chargers = tuple(self._charger(table, actor, squad, defender) for squad in (self.squad, *self.also))
        if chargers[0].route:
            require_no_overruling(table, actor, distance=self.distance, cover=self.cover)
        return CloseAssaultPlan(chargers, defender)

    def asides(self, table: Table, plan: CloseAssaultPlan) -> list[Assumed | Reminder]:
        first = plan.chargers[0]
        return [*friendly_fire(first.squad, plan.defender), *assumed({"within reach": first.distance is None})]

    def apply(self, ctx: ActionContext, plan: CloseAssaultPlan) -> CloseAssaulted:
        squads = [*(charger.squad for charger in plan.chargers), ctx.put(plan.defender)]
        assaulted = _go_in(ctx, plan)
        for squad in squads:
            if ctx.latest(squad).fit and squad.led_by not in ctx.latest(squad).fit:
                ctx.tell(replace_leader(ctx, ctx.put(ctx.latest(squad).but(leader=ctx.latest(squad).led_by))))
        if ctx.table.kept:
            spent = (squad.id for squad in squads[1:-1] if not ctx.latest(squad).actions_left)
            ctx.change_turns(done=(*ctx.table.turns.done, *spent))
        for squad in squads if assaulted.outcome != "balked" else squads[:-1]:
            report(ctx, squad)
        return assaulted

    def forecast(self, view: TableView, plan: CloseAssaultPlan) -> Forecast:
        """Sampled, off the map and with dice of its own, as the rounds of a melee have no quick exact answer."""
        unmapped = replace(plan, chargers=tuple(replace(charger, route=None) for charger in plan.chargers))
        squads = [*(charger.squad for charger in plan.chargers), plan.defender]
        table, outcomes = Table(round=1, pieces={squad.id: squad for squad in squads}), Counter[CloseOutcome]()
        for sample in map(str, range(SAMPLES)):
            ctx = ActionContext(table, view.actor, sample, SeededDice(b"sample", b"sample", sample))
            with ctx.rolling():
                outcomes[_go_in(ctx, unmapped).outcome] += 1
        chances = {words: Fraction(outcomes[outcome], SAMPLES) for outcome, words in _OUTCOMES.items()}
        return Forecast(plan, chances, (Reminder(f"Sampled from {SAMPLES} assaults, so each may be out by 5 points."),))

    def _charger(self, table: Table, actor: Actor, unit: PieceId, defender: Squad) -> Charger:
        squad = own_unit(table, actor, unit, Squad)
        if unit == defender.id or (table.kept and unit in self.also and unit in table.turns.done):
            raise Refusal(f"{squad.name} can't join that assault. Leave it out.")
        require_whole_activation(squad, "A close assault")
        require_able(table, squad, "assault", Effort(ACTIONS, risks=(RISK,)))
        if not (table.position(squad) and table.position(defender)):
            return Charger(squad, self.distance)
        route = approach(table, squad, defender, ACTIONS).short_of_end
        return Charger(squad, needed(route) if self.distance is None else self.distance, route)


def _go_in(ctx: ActionContext, plan: CloseAssaultPlan) -> CloseAssaulted:
    nerves: list[Tried] = []
    for squad in (charger.squad for charger in plan.chargers):
        nerves.append(attempt(ctx, squad, nerve_of(squad, abandoned=not all(nerve.passed for nerve in nerves))))
        if nerves[-1].passed:
            commit(ctx, squad)
        else:
            balk(ctx, activate(ctx, squad), RISK)
    assaulted, defender = CloseAssaulted(plan, tuple(nerves)), plan.defender
    going = [charger for charger, nerve in zip(plan.chargers, nerves, strict=True) if nerve.passed]
    if not going:
        return assaulted

    lead = going[0].squad
    check_attacked(ctx, defender, lead)
    if defender.confidence in ("Broken", "Routed"):
        ctx.put(ctx.latest(defender).but(confidence="Routed"))
    else:
        threat = threat_to(defender, [charger.squad for charger in going])
        assaulted = replace(assaulted, stand=take_confidence_test(ctx, defender, threat))
    if not (assaulted.stand and assaulted.stand.tried.passed):
        _take_the_ground(ctx, lead, defender, going[0].route)
        return assaulted

    charges: list[Charge] = []
    for charger in going:
        has_fired = any(made.fire or made.steadied for made in charges)
        charges.append(charge(ctx, _rerouted(ctx.table, charger), ctx.latest(defender), may_fire=not has_fired))
    if not (arrived := [ctx.latest(made.squad) for made in charges if made.arrived]):
        return replace(assaulted, charges=tuple(charges))
    fought = fight(ctx, arrived, ctx.latest(defender))
    for squad in (squad for squad in fought.broke if squad.id != defender.id):
        ctx.tell(fall_back(ctx, squad, hex_of(ctx.table, defender)))
    if fought.attackers_won:
        _take_the_ground(ctx, next(s for s in arrived if s not in fought.broke and ctx.latest(s).fit), defender, None)
    return replace(assaulted, charges=tuple(charges), fought=fought)


def _rerouted(table: Table, charger: Charger) -> Charger:
    """It stops short of a hex that a friend in the same assault has just taken."""
    if charger.route is None:
        return charger
    route = replace(charger.route, taken=Router(table, charger.squad).taken)
    return replace(charger, route=route.within(route.cost))


def _take_the_ground(ctx: ActionContext, winner: Squad, defender: Squad, run_up: Route | None) -> None:
    """The defender falls back if it can, and the winner takes its place and may follow through."""
    spot, start, survives = hex_of(ctx.table, defender), hex_of(ctx.table, winner), bool(ctx.latest(defender).fit)
    if survives:
        ctx.tell(fall_back(ctx, defender, start))
    winner = ctx.put(ctx.latest(winner).having_moved().this_turn(pursuit=2 if survives else 1))
    if spot and start and not objection(ctx.table, winner, spot):
        go(ctx, winner, (*(run_up.hexes if run_up else [start]), spot))
