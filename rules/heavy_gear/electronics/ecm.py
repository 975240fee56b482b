"""/ecm and /eccm: switching, boosting and maintaining."""

from dataclasses import dataclass, replace
from itertools import product
from typing import Literal

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.dice.silhouette import Attempt, Check
from rules.engine.action import Action, Command
from rules.engine.checks import NO_STAKE, Stake, Staked, check
from rules.engine.context import ActionContext
from rules.engine.events import OfUnit
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import is_public
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Jammer
from rules.heavy_gear.models.skill import INFORMATION_WARFARE
from rules.heavy_gear.models.vehicle import JAMMERS, Vehicle
from rules.heavy_gear.models.vehicle_parts import Emission
from rules.heavy_gear.turn import acting, sequence
from rules.heavy_gear.units import crew, finding, readiness

Switching = Literal["on", "off", "boost", "maintain"]


@dataclass(frozen=True)
class Jamming(OfUnit[Vehicle]):
    """A unit's ECM or ECCM has changed."""

    jammer: Jammer
    move: Switching
    value: int
    check: Check | None = None


@dataclass(frozen=True)
class BoostFaded(OfUnit[Vehicle]):
    """A boost has dropped or lapsed with the round."""

    jammer: Jammer
    was: int
    now: int | None  # None when only the automated value, or nothing, is left


class JamCommand(Staked, Command, tag="Jam"):
    """/ecm or /eccm, as typed."""

    jammer: Jammer
    move: Switching
    unit: str | None = None

    def resolve(self, ctx: ActionContext) -> "Jam":
        unit = finding.own_with(ctx, self.unit, self.jammer)
        return Jam(jammer=self.jammer, move=self.move, unit=unit.id, **self.options(Staked))


class Jam(Staked, Action[tuple[Vehicle, Stake]], tag="hg.jam", by="unit"):
    """Switch ECM or ECCM on or off for free, or spend an action to boost or maintain it."""

    in_battle = LegalOrder()

    jammer: Jammer
    move: Switching
    unit: PieceId

    @property
    def command(self) -> str:
        return f"{self.jammer} {self.move}"

    def is_for_opening(self, table: Table) -> bool:
        return self.move in ("on", "off") and table.settings.ecm == "tactical" and sequence.by_leaders(table)

    def performers(self, table: Table) -> list[Piece]:
        return [] if self.is_for_opening(table) else super().performers(table)

    def out_of_turn(self, table: Table, actor: Actor) -> None:
        if self.is_for_opening(table):
            raise Refusal(f"Passive {self.jammer.upper()} is switched in a round's opening. Wait for the next.")

    def set_up(self, ctx: ActionContext) -> None:
        if self.move == "boost":
            sequence.open_combat(ctx)

    def plan(self, table: Table, actor: Actor) -> tuple[Vehicle, Stake]:
        unit = readiness.require_system(readiness.own_unit(table, actor, self.unit), self.jammer)
        if self.move == "maintain":
            self._require_boost(table, unit)
        if self.move in ("boost", "maintain"):
            readiness.require_action(table, unit)
        return unit, self.stake(table, actor, unit, self._attempt(table, unit)) if self.move == "boost" else NO_STAKE

    def apply(self, ctx: ActionContext, plan: tuple[Vehicle, Stake]) -> Jamming:
        (unit, stake), rolled = plan, None
        match self.move:
            case "on":
                ctx.put(unit.emitting(self.jammer, unit.emission(self.jammer).but(on=True)))
            case "off":
                ctx.put(unit.emitting(self.jammer, Emission()))
            case "boost":
                rolled = self._boost(ctx, unit, stake)
            case "maintain":
                with acting.action(ctx, unit) as unit:
                    ctx.put(unit.emitting(self.jammer, unit.emission(self.jammer).but(kept_up=True)))
        unit = ctx.latest(unit)
        passive = spectrum.passive(ctx.table, unit, self.jammer) if self.move == "on" else None
        value = spectrum.value(ctx.table, unit, self.jammer) if passive is None else passive
        return Jamming(unit, self.jammer, self.move, value or 0, rolled)

    def _boost(self, ctx: ActionContext, unit: Vehicle, stake: Stake) -> Check:
        with acting.action(ctx, unit) as unit:
            rolled = check(ctx, "skill", unit, self._attempt(ctx.table, unit), stake)
            old = unit.emission(self.jammer)
            best = max(rolled.total, (old.boost or 0) if old.kept_up else 0)  # of this round's tries
            on = old.on or ctx.table.settings.ecm == "addenda"
            ctx.put(ctx.latest(unit).emitting(self.jammer, Emission(on=on, boost=best, kept_up=True)))
        return rolled

    def _require_boost(self, table: Table, unit: Vehicle) -> None:
        emission = unit.emission(self.jammer)
        if table.settings.ecm == "tactical":
            raise Refusal(f"Under the tactical rules it is rolled anew each round. Use /{self.jammer} boost.")
        if emission.boost is None:
            raise Refusal(f"{unit.name} has no boost to maintain. Roll one with /{self.jammer} boost.")
        if emission.kept_up:
            raise Refusal(f"{unit.name}'s boost is safe for this round already. Maintain it in the next.")

    def _attempt(self, table: Table, unit: Vehicle) -> Attempt:
        specialties = ["ECM", "Jamming" if self.jammer == "ecm" else "ECCM"]
        skill = crew.skill(table, unit, INFORMATION_WARFARE, specialties)
        rating = unit.rating(self.jammer) or 0
        if table.settings.ecm == "tactical":
            rated = replace(skill, rating_dice=rating * rules_of(table).ecm.dice_per_rating)
        else:
            rated = skill.plus((rating, "rating"))
        return rated.plus(*sequence.multi_action_penalty(table, unit))


def fade(ctx: ActionContext) -> None:
    """At a round's end a boost that was left alone decays. Under the tactical rules every boost lapses."""
    for unit, jammer in product(ctx.table.every(Vehicle), JAMMERS):
        was = unit.emission(jammer)
        if was.boost is None:
            continue
        left = was.boost if was.kept_up else was.boost - rules_of(ctx.table).ecm.boost_decay
        lapses = ctx.table.settings.ecm == "tactical" or left <= spectrum.automated(ctx.table, unit, jammer)
        now = Emission(on=was.on, boost=None if lapses else left)
        ctx.put(ctx.latest(unit).emitting(jammer, now))
        if now.boost != was.boost and is_public(ctx.table, unit):
            ctx.tell(BoostFaded(unit, jammer, was.boost, now.boost))
