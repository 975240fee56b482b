"""/call: the GM asks for a roll, and each player makes it when they are ready."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.actions.roll import Rolled, RollPlan, RollScore, rollers_among
from rules.core.model import FrozenModel
from rules.core.people import Actor, UserId
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.dice.expressions import Named
from rules.dice.notation import parse, require_few
from rules.engine.action import Action, Command
from rules.engine.checks import Staked, skills
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.legality import Correction, OpenToAll
from rules.engine.models.state import Decision, Table
from rules.engine.permissions import is_public, own_piece, require_gm_or_player
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.engine.seats import party

MAX_CALLS = 3  # that can be open at once; the oldest lapses


class Called(FrozenModel):
    """A piece that is asked to roll, or a player who has no public piece."""

    name: str  # empty for a player, whose `piece` is then a secret
    player: UserId | None
    piece: PieceId | None = None
    rolled: bool = False
    score: RollScore | None = None


class RollCall(Decision):
    """A roll that has been asked for, with the results so far."""

    kind: Literal["roll call"] = "roll call"
    by: UserId
    dice: str
    vs: str = ""
    subject: str  # what is rolled, in the rules' own words
    goal: str = ""  # and what against
    label: str = ""
    hidden: bool = False
    called: tuple[Called, ...]
    card: tuple[str, str] | None = None  # the channel and message that gather its results, once one is known

    def deciders(self, table: Table) -> list[UserId]:
        return list({each.player: None for each in self.called if each.player and not each.rolled})

    def seen_by(self, table: Table, viewer: UserId | None) -> Self:
        if not self.hidden or viewer in (self.by, *table.gms):
            return self
        called = [each if viewer and each.player == viewer else each.but(score=None) for each in self.called]
        return self.but(dice="", vs="", goal="", called=called)

    def without_secrets(self, known: Container[PieceId]) -> Self:
        return self.but(called=[each if each.piece in known else each.but(piece=None) for each in self.called])


@dataclass(frozen=True)
class RollCalled(OfNoPiece):
    """The GM has asked for a roll."""

    call: str  # its id


class _CallOptions(Request):
    dice: str
    vs: str = ""
    hidden: bool = False


class CallRollCommand(_CallOptions, Command, tag="call.typed"):
    """/call, as typed. With nobody named, it is for every player."""

    who: str | None = None

    def resolve(self, ctx: ActionContext) -> "CallRoll":
        table, kind = ctx.table, skills().kind
        require_gm_or_player(table, ctx.actor, "call for a roll")
        pieces = names.all_placed(ctx, self.who, kind) if self.who else party(table, kind)
        if not self.who:  # a player's spare vehicle has nobody in it to roll
            people = {piece.owner for piece in pieces if not piece.driven}
            pieces = [p for p in pieces if p.owner in table.running.players and not (p.driven and p.owner in people)]
        able = [piece for piece in pieces if not skills().sheet_holder(table, piece).out_of_action]
        # Under fog, that nobody can roll is itself a secret.
        rollers = rollers_among(table, pieces) if able or (pieces and not table.fogged) else []
        called = [Called(name=p.name, player=p.owner, piece=p.id) for p in rollers if is_public(table, p)]
        unseen = {p.owner: p.id for p in reversed(rollers) if not (p.hidden or is_public(table, p))}
        if self.who:
            players = [user for user in table.running.seated if user in unseen]
        else:
            skilled = isinstance(parse(self.dice, self.vs).roll, Named)
            with_pieces = {piece.owner for piece in pieces if is_public(table, piece)}
            players = [u for u in table.running.players if u not in with_pieces and (table.fogged or not skilled)]
        named = {each.player for each in called}
        called += [Called(name="", player=user, piece=unseen.get(user)) for user in players if user not in named]
        return CallRoll(called=called, **self.options(_CallOptions))


class CallRoll(_CallOptions, Action[RollCall], tag="call", command="call"):
    """Ask for a roll."""

    in_battle = Correction()

    called: tuple[Called, ...]

    def plan(self, table: Table, actor: Actor) -> RollCall:
        require_gm_or_player(table, actor, "call for a roll")
        if not self.called:
            raise Refusal("No player has a character in view to roll that. Name some with who, or call for plain dice.")
        require_few(len(self.called))
        reading = parse(self.dice, self.vs)
        if isinstance(reading.against, Named):
            raise Refusal(f"Whose {reading.against.words}? Give a number or dice to beat, as in vs:4 or vs:2+1.")
        # A refusal would tell of an unseen piece, so its sheet isn't read until its owner rolls.
        sheets = [table.pieces.get(each.piece or "") if each.name else None for each in self.called]
        if isinstance(reading.roll, Named) and not any(sheets):
            subject, label = reading.roll.words, reading.label
        else:
            readable = filter(None, sheets) if any(sheets) else [None]
            first, *_ = (RollPlan.of(table, reading, sheet, None, "") for sheet in readable)
            subject, label = first.own.reading, first.label
        vs = "" if reading.against is None else str(reading.against)
        return RollCall(
            by=actor.id,
            dice=self.dice,
            vs=self.vs,
            subject=subject,
            label=label,
            hidden=self.hidden,
            called=self.called,
            goal=vs,
        )

    def apply(self, ctx: ActionContext, plan: RollCall) -> RollCalled:
        ctx.settle(*list(ctx.table.waiting(RollCall).values())[: 1 - MAX_CALLS])
        return RollCalled(ctx.wait_for(plan).id)


class AnswerCall(Staked, Action[RollPlan], tag="call.answer", command="roll"):
    """Make a roll that was asked for."""

    in_battle = OpenToAll("card")

    call: str
    place: Annotated[int, Field(ge=0)]  # among those called
    card: tuple[str, str] | None = None  # the channel and message that were pressed

    def pieces(self, table: Table) -> list[Piece]:
        piece = table.pieces.get(self._called(table).piece or "")
        return [piece] if piece else []

    def plan(self, table: Table, actor: Actor) -> RollPlan:
        call, called = open_call(table, self.call), self._called(table)
        name = called.name or table.name(called.player)
        if actor.id != called.player and (called.piece is None or actor.id not in table.gms):
            raise Refusal(f"That roll is {name}'s. Press the button with your own name on it.")
        if called.rolled:
            raise Refusal(f"{name} has made that roll. A chip or a point can re-roll a die of it.")
        piece = own_piece(table, actor, called.piece, skills().kind) if called.piece else None
        reading = parse(call.dice or "0", call.vs)
        if piece is None and isinstance(reading.roll, Named):
            raise Refusal("You had nobody in action to make that roll when it was called for. /roll makes any roll.")
        return RollPlan.of(table, reading, piece, None, "").staking(table, actor, self)

    def apply(self, ctx: ActionContext, plan: RollPlan) -> Rolled:
        call = open_call(ctx.table, self.call)
        if call.hidden:
            ctx.keep_secret()
        rolled, called = plan.rolled(ctx), list(call.called)
        called[self.place] = called[self.place].but(rolled=True, score=rolled.score)
        ctx.amend(call.but(called=called, card=self.card or call.card))
        return rolled

    def _called(self, table: Table) -> Called:
        return open_call(table, self.call).called[self.place]


def open_call(table: Table, call_id: str) -> RollCall:
    if call := table.waiting(RollCall).get(call_id):
        return call
    raise Refusal("That call has lapsed, with its session or under newer ones. /roll makes any roll.")
