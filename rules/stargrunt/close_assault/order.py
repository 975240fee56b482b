"""/squad close-assault: from the nerve tests to the casualties."""

from dataclasses import dataclass, replace
from typing import Annotated

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Forecast, PreviewableCommand
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Mentions, Reminder, assumed
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import controls
from rules.engine.pieces import names
from rules.engine.turns.faults import TurnFault, enforce
from rules.engine.view import TableView
from rules.stargrunt.close_assault.charge import Charge, Charger, charge_in, goals
from rules.stargrunt.close_assault.giving_way import ChargeDeclared, ask_defender, choice_of
from rules.stargrunt.close_assault.melee import Fought, fight
from rules.stargrunt.close_assault.plan import CloseAssaultPlan, CloseOutcome, nerve_of, threat_to
from rules.stargrunt.close_assault.winning import share_of_fights_won
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.ground.routes import Route
from rules.stargrunt.ground.sight import hex_of
from rules.stargrunt.ground.standing import objection
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.mines.attack import cross
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import ACTIONS, Cover
from rules.stargrunt.morale.panic import check_attacked
from rules.stargrunt.morale.trials import (
    ConfidenceTested,
    Tried,
    attempt,
    replace_leader,
    take_confidence_test,
)
from rules.stargrunt.movement.advance import Inches, combat_moves
from rules.stargrunt.movement.retreat import fall_back
from rules.stargrunt.turn.acting import (
    Effort,
    Order,
    OrderCommand,
    activate,
    as_reported,
    balk,
    commit,
    enemy_unit,
    friendly_fire,
    own_unit,
    report,
    require_able,
    require_whole_activation,
)

RISK = "close-assault"
MAX_TOGETHER = 4
_OUTCOMES: dict[CloseOutcome, str] = {
    "balked": "balks",
    "short": "falls short",
    "withdrew": "the defenders give way",
    "won": "wins hand to hand",
    "lost": "loses hand to hand",
}


@dataclass(frozen=True)
class CloseAssaulted(InSight):
    """A close assault, as far as it went."""

    plan: CloseAssaultPlan
    nerves: tuple[Tried, ...]  # one for each charger
    stand: ConfidenceTested | None = None  # none if the defender chose to fall back, or was too broken to test
    charges: tuple[Charge, ...] = ()
    fought: Fought | None = None

    def named(self) -> Mentions:
        return self.plan.defender, *(charger.squad for charger in self.plan.chargers)

    @property
    def outcome(self) -> CloseOutcome:
        if self.fought:
            return "won" if self.fought.attackers_won else "lost"
        return "short" if self.charges else "withdrew" if any(nerve.passed for nerve in self.nerves) else "balked"


class CloseAssaultCommand(OrderCommand, PreviewableCommand, tag="sg.close-assault-typed"):
    """/squad close-assault, as typed."""

    squad: str
    target: str
    also: str = ""
    distance: Inches | None = None
    cover: Cover | None = None
    fall_back: bool = False

    def resolve(self, ctx: ActionContext) -> "CloseAssault":
        squad = names.acting(ctx, self.squad, Squad, "squad")
        return CloseAssault(
            squad=squad.id,
            target=names.target(ctx, self.target, Squad, squad).id,
            also=tuple({other.id: None for other in names.several(ctx, self.also, Squad) if other.id != squad.id}),
            distance=self.distance,
            cover=self.cover,
            fall_back=self.fall_back,
        )


class CloseAssault(Order[CloseAssaultPlan], tag="sg.close-assault", command="squad close-assault", by="squad"):
    """Charge a squad, for the whole activation of each squad that goes in."""

    in_battle = LegalOrder("also")

    squad: PieceId
    target: PieceId
    also: Annotated[tuple[PieceId, ...], Field(max_length=MAX_TOGETHER - 1)] = ()
    distance: Inches | None = None
    cover: Cover | None = None
    fall_back: bool = False  # the defender's player has said so

    def plan(self, table: Table, actor: Actor) -> CloseAssaultPlan:
        rules, defender = rules_of(table), as_reported(enemy_unit(table, actor, self.target, Squad), cover=self.cover)
        chargers: tuple[Charger, ...] = ()
        for unit in (self.squad, *self.also):
            squad = self._fit_to_charge(table, actor, unit)
            moves = combat_moves(rules, squad, ACTIONS, self.distance)
            approach = ground_under(table, squad, defender).to_contact(squad, defender, moves, goals(chargers))
            chargers += (Charger(squad, approach),)
        ground_under(table, chargers[0].squad, defender).admit(actor, distance=self.distance, cover=self.cover)
        if self.fall_back and not controls(table, actor.id, defender):
            cause = f"{defender.name}'s player chooses that, with /orders charged."
            enforce(table, TurnFault(cause, "Leave fall-back out."))
        choice = choice_of(table, defender, falls_back=self.fall_back)
        return CloseAssaultPlan(chargers, defender.this_turn(when_charged=None), rules, choice)

    def asides(self, table: Table, plan: CloseAssaultPlan) -> list[Assumed | Reminder]:
        first = plan.chargers[0]
        return [*friendly_fire(first.squad, plan.defender), *assumed({"within reach": first.approach.distance is None})]

    def apply(self, ctx: ActionContext, plan: CloseAssaultPlan) -> CloseAssaulted | ChargeDeclared:
        if plan.choice == "ask":
            return ask_defender(ctx, plan.chargers[0].squad, plan.defender, self)
        squads = [*(charger.squad for charger in plan.chargers), ctx.put(plan.defender)]
        assaulted = _go_in(ctx, plan)
        for squad in squads:
            now = ctx.latest(squad)
            if now.fit and squad.led_by not in now.fit and now.leader not in now.fit:  # mines replace one at once
                ctx.tell(replace_leader(ctx, ctx.put(now.but(leader=now.led_by))))
        if spent := [squad.id for squad in squads[1:-1] if not ctx.latest(squad).actions_left]:
            ctx.change_turns(done=(*ctx.table.turns.done, *spent))
        for squad in squads if assaulted.outcome != "balked" else squads[:-1]:
            report(ctx, squad)
        return assaulted

    def forecast(self, view: TableView, plan: CloseAssaultPlan) -> Forecast:
        chances = plan.chances
        fought, won = chances.pop(None), share_of_fights_won(plan, view)
        chances |= {"won": fought * won, "lost": fought * (1 - won)}
        sampled = Reminder("The chances hand to hand are estimates, and may be out by 5 points.")
        outcomes = {words: chances[outcome] for outcome, words in _OUTCOMES.items()}
        return Forecast(plan, outcomes, (sampled,), plan.is_estimate(view))

    def _fit_to_charge(self, table: Table, actor: Actor, unit: PieceId) -> Squad:
        squad = own_unit(table, actor, unit, Squad)
        if unit == self.target:
            raise Refusal(f"{squad.name} can't join that assault. Leave it out.")
        if unit in self.also and unit in table.turns.done:
            enforce(table, TurnFault(f"{squad.name} is done for this round, so it can't join.", "Leave it out."))
        require_whole_activation(squad, "A close assault")
        require_able(table, squad, "assault", Effort(ACTIONS, risks=(RISK,)))
        return squad


def _go_in(ctx: ActionContext, plan: CloseAssaultPlan) -> CloseAssaulted:
    nerves: list[Tried] = []
    for squad in (charger.squad for charger in plan.chargers):
        abandoned = not all(nerve.passed for nerve in nerves)
        nerves.append(attempt(ctx, squad, nerve_of(plan.rules, squad, abandoned=abandoned)))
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
    if not (threat := threat_to(plan.rules, defender, [charger.squad for charger in going])):
        ctx.put(ctx.latest(defender).but(confidence="Routed"))
    elif plan.choice == "stand":
        assaulted = replace(assaulted, stand=take_confidence_test(ctx, defender, threat))
    if not (assaulted.stand and assaulted.stand.tried.passed):
        _take_the_ground(ctx, lead, defender, going[0].approach.route)
        return assaulted

    charges = charge_in(ctx, going, defender)
    if not (arrived := [ctx.latest(made.squad) for made in charges if made.arrived]):
        return replace(assaulted, charges=charges)
    fought = fight(ctx, arrived, ctx.latest(defender))
    for squad in (squad for squad in fought.broke if squad.id != defender.id):
        ctx.tell(fall_back(ctx, squad, hex_of(ctx.table, defender)))
    if fought.attackers_won:
        _take_the_ground(ctx, next(s for s in arrived if s not in fought.broke and ctx.latest(s).fit), defender, None)
    return replace(assaulted, charges=charges, fought=fought)


def _take_the_ground(ctx: ActionContext, winner: Squad, defender: Squad, run_up: Route | None) -> None:
    """The defender falls back if it can, and the winner takes its place and may follow through."""
    spot, start, survives = hex_of(ctx.table, defender), hex_of(ctx.table, winner), bool(ctx.latest(defender).fit)
    if survives:
        ctx.tell(fall_back(ctx, defender, start))
    close = rules_of(ctx.table).close_assault
    pursuit = close.pursuit_of_survivors if survives else close.pursuit
    winner = ctx.put(ctx.latest(winner).having_moved().this_turn(pursuit=pursuit))
    if spot and start and not objection(ctx.table, winner, spot):
        cross(ctx, winner, (*(run_up.hexes if run_up else [start]), spot))
