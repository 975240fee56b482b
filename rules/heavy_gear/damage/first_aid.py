"""/aid: stabilising a wound."""

from contextlib import nullcontext
from dataclasses import dataclass, replace
from typing import NamedTuple

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.silhouette import Attempt, Check, net
from rules.engine.action import Action, Command
from rules.engine.checks import Stake, Staked, check
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.legality import Correction, Legality, LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import own_piece, seen_piece
from rules.engine.pieces import names
from rules.heavy_gear.ground import require_beside
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.wounds import Severity
from rules.heavy_gear.turn import acting
from rules.heavy_gear.turn.sequence import multi_action_penalty
from rules.heavy_gear.units import crew, readiness

SEVERITIES: tuple[Severity, ...] = ("deep", "flesh")  # the worst is seen to first


@dataclass(frozen=True)
class Treated(InSight):
    """First aid has been given."""

    medic: Character
    patient: Character
    severity: Severity
    skill: str
    check: Check
    threshold: int

    def named(self) -> Mentions:
        return self.medic, self.patient

    @property
    def stabilised(self) -> bool:
        return self.check.total > self.threshold


class AidPlan(NamedTuple):
    """First aid, worked out up to the dice."""

    medic: Character
    patient: Character
    severity: Severity
    skill: str
    attempt: Attempt
    stake: Stake


class AidCommand(Staked, Command, tag="aid.typed"):
    """/aid, as typed."""

    patient: str
    piece: str | None = None

    def resolve(self, ctx: ActionContext) -> "GiveAid":
        patient = names.placed(ctx, self.patient, Character, "patient")
        medic = names.acting(ctx, self.piece, Character)
        return GiveAid(medic=medic.id, patient=patient.id, **self.options(Staked))


class GiveAid(Staked, Action[AidPlan], tag="hg.aid", command="aid", by="medic"):
    """Try to stabilise the patient's worst wound that hasn't been tried within the hour."""

    medic: PieceId
    patient: PieceId

    def legality(self, table: Table, actor: Actor) -> Legality:
        """A failed try on an enemy would use up their own medic's."""
        return LegalOrder() if len({piece.side for piece in self.pieces(table)}) == 1 else Correction()

    def plan(self, table: Table, actor: Actor) -> AidPlan:
        medic = own_piece(table, actor, self.medic, Character)
        patient = seen_piece(table, actor, self.patient, Character)
        crew.require_able(table, medic)
        severity = _worst_untried(patient)
        if table.round:
            if inside := next((each for each in (medic, patient) if crew.mount(table, each)), None):
                raise Refusal(f"{inside.name} is inside a vehicle. In combat, /dismount comes first.")
            readiness.require_action(table, medic)
        require_beside(table, medic, patient)
        rolls = {name: crew.skill(table, medic, name) for name in ("First Aid", "Medicine")}
        skill = max(rolls, key=lambda name: (rolls[name].level, net(rolls[name].modifiers)))
        attempt = rolls[skill].plus(*multi_action_penalty(table, medic))
        return AidPlan(medic, patient, severity, skill, attempt, self.stake(table, actor, medic, attempt))

    def apply(self, ctx: ActionContext, plan: AidPlan) -> Treated:
        with acting.action(ctx, plan.medic) if ctx.table.round else nullcontext(plan.medic) as medic:
            rolled = check(ctx, "aid", medic, plan.attempt, plan.stake)
        threshold = rules_of(ctx.table).first_aid[plan.severity]
        treated = Treated(medic, plan.patient, plan.severity, plan.skill, rolled, threshold)
        patient, tally = ctx.latest(plan.patient), f"{'stable' if treated.stabilised else 'tried'}_{plan.severity}"
        wounds = patient.wounds.but(**{tally: getattr(patient.wounds, tally) + 1})
        if treated.stabilised:  # they heal together, so from now
            wounds = wounds.but(**{f"{plan.severity}_healing": 0})
        return replace(treated, patient=ctx.put(patient.but(wounds=wounds)))


def _worst_untried(patient: Character) -> Severity:
    wounds = patient.wounds
    if wounds.dead:
        raise Refusal(f"{patient.name} is dead. Only the GM's /heal can change that.")
    for severity in SEVERITIES:
        if wounds.unstable(severity) > getattr(wounds, f"tried_{severity}"):
            return severity
    if any(map(wounds.unstable, SEVERITIES)):
        raise Refusal(f"Each of {patient.name}'s open wounds has been tried this hour. The GM's /rest lets time pass.")
    raise Refusal(f"{patient.name}'s wounds are all stable." if wounds.penalty else f"{patient.name} isn't wounded.")
