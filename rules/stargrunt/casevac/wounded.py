"""Handing the wounded over: to a friendly squad that carries them, or to a casevac."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import controls, seen_piece
from rules.engine.pieces import names
from rules.engine.turns.activation import now_acting
from rules.engine.view import TableView
from rules.stargrunt.ground.markers import show
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.unit import Patient, Unit
from rules.stargrunt.turn.acting import Order, OrderCommand, activate, in_play, own_unit, require_actions, require_calm


class Stretcher(NamedTuple):
    """One wounded figure, who is a unit's own or else in its care."""

    patient: Patient
    figure: int | None


class Handover(NamedTuple):
    """Who takes which wounded from whom."""

    source: Unit
    carrier: Unit
    taken: tuple[Stretcher, ...]
    left: int  # for want of room


@dataclass(frozen=True)
class WoundedTaken(InSight):
    """Wounded have been picked up, or loaded."""

    handover: Handover

    def named(self) -> Mentions:
        return self.handover.source, self.handover.carrier, *(each.patient.squad for each in self.handover.taken)


def stretchers(unit: Unit) -> list[Stretcher]:
    """The wounded who are with a unit, the stabilised first."""
    own = [
        Stretcher(Patient(squad=unit.id, stable=health == "stabilised"), figure)
        for health in ("stabilised", "wounded")
        for figure in (unit.who_is(health) if unit.wounded or unit.stabilised else ())
    ]
    every = [] if unit.fled else [*own, *(Stretcher(patient, None) for patient in unit.patients)]
    return sorted(every, key=lambda it: not it.patient.stable)


def wounded_with(unit: Unit) -> Mapping[PieceId, int]:
    return Counter(it.patient.squad for it in stretchers(unit))


def takeable(source: Unit, carrier: Unit) -> list[Stretcher]:
    """A vehicle takes only the stabilised, and gives up nobody until it is wrecked."""
    if source.driven and not source.out_of_action:
        return []
    return [it for it in stretchers(source) if it.patient.stable or not carrier.driven]


class TakeWoundedCommand(OrderCommand, tag="sg.take-wounded-typed"):
    """/casevac load, as typed. The action is that of whichever can best spare it."""

    squad: str
    vehicle: str | None = None

    def resolve(self, ctx: ActionContext) -> "TakeWounded":
        table, source = ctx.table, names.placed(ctx, self.squad, Unit, "squad")
        if self.vehicle:
            carrier = names.placed(ctx, self.vehicle, Unit, "vehicle")
        else:
            carrier = names.acting(ctx, None, Unit, "vehicle", lambda it: it.driven and it.berths(rules_of(table)) > 0)
        acting = now_acting(table)

        def fitness(unit: Unit) -> tuple[bool, ...]:
            ready = bool(unit.actions_left) and unit.id not in table.turns.done
            return not unit.out_of_action, controls(table, ctx.actor.id, unit), unit == acting, ready

        return TakeWounded(source=source.id, carrier=carrier.id, by=max((source, carrier), key=fitness).id)


class TakeWounded(Order[Handover], tag="sg.take-wounded", command="casevac load", by="by"):
    """Move wounded between two friendly units in contact, for an action of either."""

    in_battle = LegalOrder()

    source: PieceId
    carrier: PieceId
    by: PieceId

    def plan(self, table: Table, actor: Actor) -> Handover:
        source, carrier = (seen_piece(table, actor, unit, Unit) for unit in (self.source, self.carrier))
        if source.side != carrier.side or source.id == carrier.id or self.by not in (source.id, carrier.id):
            raise Refusal(
                f"{source.name}'s wounded can go only to another unit of its side. Name a casevac or a squad."
            )
        if not (room := in_play(carrier).berths(rules_of(table))):
            raise Refusal(f"{carrier.name} has no room for wounded. Name a casevac or a squad that has.")
        if not (wounded := takeable(source, carrier)):
            treat = " A casevac takes only the stabilised, so /squad treat them." if source.wounded else ""
            raise Refusal(f"{source.name} has no wounded that {carrier.name} can take.{treat}")
        doer = own_unit(table, actor, self.by, Unit)
        require_actions(table, doer)
        require_calm(table, doer)
        if rider := next((unit for unit in (source, carrier) if unit.riding), None):
            raise Refusal(f"{rider.name} is aboard a vehicle. Get it out with /squad disembark.")
        if not ground_under(table, source, carrier).in_contact(source, carrier):
            raise Refusal(f"{carrier.name} must be next to {source.name}, with no wall between. Move one of them.")
        return Handover(source, carrier, tuple(wounded[:room]), len(wounded[room:]))

    def apply(self, ctx: ActionContext, plan: Handover) -> WoundedTaken:
        activate(ctx, plan.source if self.by == plan.source.id else plan.carrier)
        source, carrier = show(ctx, plan.source), show(ctx, plan.carrier)
        kept = list(source.patients)
        for patient, figure in plan.taken:
            if figure:
                source = source.with_health(figure, "evacuated")
            else:
                kept.remove(patient)
        ctx.put(source.but(patients=kept))
        ctx.put(carrier.but(patients=(*carrier.patients, *(it.patient for it in plan.taken))))
        return WoundedTaken(plan)


def handovers(view: TableView, unit: Unit) -> Iterator[TakeWounded]:
    """Those that the unit might spend an action on: taking wounded in, and loading its own."""
    for friend in (friend for friend in view.every(Unit) if friend.side == unit.side and friend.id != unit.id):
        if stretchers(friend):
            yield TakeWounded(source=friend.id, carrier=unit.id, by=unit.id)
        if friend.driven and stretchers(unit):
            yield TakeWounded(source=unit.id, carrier=friend.id, by=unit.id)
