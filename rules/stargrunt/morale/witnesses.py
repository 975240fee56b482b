"""The lift in confidence for infantry who destroy a vehicle, and for friends who see that or an evacuation."""

from collections.abc import Sequence
from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions, OfUnit
from rules.engine.models.state import Table
from rules.engine.permissions import is_public, own_piece, seen_piece
from rules.engine.pieces import names
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Confidence, Unit
from rules.stargrunt.turn.acting import Order, OrderCommand, in_play


@dataclass(frozen=True)
class Heartened(OfUnit[Unit]):
    """A unit's confidence after a vehicle was destroyed by its side."""

    face: int | None  # a witness's roll
    was: Confidence
    now: Confidence


@dataclass(frozen=True)
class Witnessed(InSight):
    """Friends who saw a kill have checked their confidence."""

    squad: Squad
    witnesses: tuple[Heartened, ...]

    def named(self) -> Mentions:
        return self.squad, *(witness.unit for witness in self.witnesses)


def onlookers(table: Table, squad: Unit) -> list[Unit]:
    """Those who could be named as its witnesses."""
    friends = (unit for unit in table.every(Unit) if unit.side == squad.side and unit.id != squad.id)
    return [unit for unit in friends if is_public(table, unit) and not unit.out_of_action]


def friends_named(ctx: ActionContext, typed: str) -> tuple[PieceId, ...]:
    return tuple(unit.id for unit in names.several(ctx, typed, Unit))


def fit_witnesses(table: Table, actor: Actor, squad: Squad, named: Sequence[PieceId]) -> tuple[Unit, ...]:
    friends = tuple(in_play(seen_piece(table, actor, unit, Unit)) for unit in named if unit != squad.id)
    for unit in friends:
        if unit.side != squad.side:
            raise Refusal(f"{unit.name} isn't on {squad.name}'s side. Name only friendly units as witnesses.")
        if unit.wounded:
            raise Refusal(f"{unit.name} has untreated wounded, so it takes no heart from this. Leave it out.")
        if not is_public(table, unit):
            raise Refusal(f"Naming {unit.name} as a witness would give it away. Leave it out while it is hidden.")
    return friends


def celebrate(ctx: ActionContext, squad: Squad, witnesses: Sequence[Unit]) -> None:
    was = ctx.latest(squad)
    lifted = ctx.put(was.heartened(rules_of(ctx.table).assault.confidence))
    ctx.tell(Heartened(lifted, None, was.confidence, lifted.confidence))
    call_witnesses(ctx, squad, witnesses)


def call_witnesses(ctx: ActionContext, squad: Unit, witnesses: Sequence[Unit]) -> None:
    """Off the map, with no witnesses named, the player may still name them this round."""
    ctx.put(ctx.latest(squad).this_turn(unwitnessed_kill=not (witnesses or ctx.table.position(squad))))
    for witness in witnesses:
        ctx.tell(_look_on(ctx, witness))


class NameWitnessesCommand(OrderCommand, tag="NameWitnesses"):
    """The menu under a kill."""

    squad: str
    witnesses: tuple[str, ...] = ()

    def resolve(self, ctx: ActionContext) -> "NameWitnesses":
        squad = names.acting(ctx, self.squad, Squad, "squad")
        return NameWitnesses(squad=squad.id, witnesses=friends_named(ctx, ",".join(self.witnesses)))


class NameWitnesses(Order[tuple[Squad, tuple[Unit, ...]]], tag="sg.witnesses", command="assault"):
    """Say who saw a squad destroy a vehicle this round."""

    squad: PieceId
    witnesses: tuple[PieceId, ...]

    def plan(self, table: Table, actor: Actor) -> tuple[Squad, tuple[Unit, ...]]:
        squad = own_piece(table, actor, self.squad, Squad)
        if not squad.turn.unwitnessed_kill:
            raise Refusal("Witnesses check once, in the round that it happens, and that chance has passed.")
        return squad, fit_witnesses(table, actor, squad, self.witnesses)

    def apply(self, ctx: ActionContext, plan: tuple[Squad, tuple[Unit, ...]]) -> Witnessed:
        squad, friends = plan
        ctx.put(squad.this_turn(unwitnessed_kill=False))
        return Witnessed(squad, tuple(_look_on(ctx, friend) for friend in friends))


def _look_on(ctx: ActionContext, witness: Unit) -> Heartened:
    was, face = ctx.latest(witness), ctx.die("witness", 6, piece=witness)
    lifted = ctx.put(was.heartened(int(face >= rules_of(ctx.table).assault.witness_roll), past_fatigue=True))
    return Heartened(lifted, face, was.confidence, lifted.confidence)
