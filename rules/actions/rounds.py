"""/combat start, round and end. Each game does its own part when it is told of them."""

from collections import Counter
from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.core.text import comma_separated, counted, pick
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.interfaces.announcements import CombatClosing, RoundClosing, RoundOpening
from rules.engine.interfaces.ruleset import announce, partners, rulesets
from rules.engine.legality import Correction
from rules.engine.missions.goals import score_round
from rules.engine.missions.reserves import bring_arrivals
from rules.engine.models.progress import Turns
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm, require_gm_or_player, sees
from rules.engine.pieces import names
from rules.engine.seats import known_sides
from rules.engine.viewing import view_of


@dataclass(frozen=True)
class RoundBegan(OfNoPiece):
    """A new round, and what ended with the last."""

    round: int
    expired: tuple[str, ...] = ()


@dataclass(frozen=True)
class CombatEnded(OfNoPiece):
    """The combat is over."""

    rounds: int


class StartCombatCommand(Command, tag="StartCombat"):
    """/combat start, as typed."""

    sides: str | None = None
    who: str | None = None

    def resolve(self, ctx: ActionContext) -> "StartCombat":
        known = known_sides(ctx.table, ctx.actor.id)
        return StartCombat(
            sides=[known[pick(name, known, "side")] for name in comma_separated(self.sides or "")],
            who=[piece.id for piece in names.all_placed(ctx, self.who, Piece)] if self.who else (),
        )


class StartCombat(Action[None], tag="combat.start", command="combat start"):
    """Begin round 1."""

    # Who takes part from the start; with neither, everybody.
    sides: tuple[Side, ...] = ()
    who: tuple[PieceId, ...] = ()

    def pieces(self, table: Table) -> list[Piece]:
        return []  # its card names nobody who is hidden

    def plan(self, table: Table, actor: Actor) -> None:
        require_gm_or_player(table, actor, "start a combat")
        # An attack or a detection opens round 1 by itself, and initiative can still be rolled in it.
        if table.battle:
            raise Refusal("A battle runs its own rounds. /battle status shows where it stands.")
        if table.round > 1 or table.turns.done or any(state.turns_begun for state in table.games.values()):
            raise Refusal(f"Combat is in round {table.round} already. Use /combat round, or /combat end it.")

    def apply(self, ctx: ActionContext, plan: None) -> RoundBegan:
        ctx.change(round=1)
        bring_arrivals(ctx)
        table, sides = ctx.table, self.sides or (() if self.who else ctx.table.sides)
        named = (piece for piece in table.pieces.values() if piece.side in sides or piece.id in self.who)
        announce(ctx, RoundOpening(tuple(partner.id for piece in named for partner in partners(table, piece))))
        note_moving_on(ctx)
        return RoundBegan(1)


class NextRound(Action[None], tag="NextRound", command="combat round"):
    """End the round and begin the next, or begin round 1."""

    in_battle = Correction()

    after: int | None = None  # how many rounds had ended when the pressed card was posted
    confirmed: bool = False

    def plan(self, table: Table, actor: Actor) -> None:
        require_gm_or_player(table, actor, "advance the round")
        if self.after not in (None, table.rounds_ended):
            raise Refusal("That round is over already. /combat status shows the present one.")
        if table.battle and not table.round:
            raise Refusal("The battle is yet to begin. /battle status shows whom it waits for.")
        untouched = not any(piece.has_acted for piece in table.pieces.values() if sees(table, actor.id, piece))
        if self.after is None and untouched and not self.confirmed and (other := just_moved_on(table, actor)):
            question = f"{other} has just moved on to round {table.round}, and nobody has acted since. End it too?"
            raise NeedsConfirmation(question, f"End round {table.round}")
        _confirm_lapses(table, self.confirmed, "End the round anyway")
        if table.battle:
            last = ", and the battle with it" if table.is_last_round else ""
            require_gm(table, actor, f"end the round now{last}")

    def apply(self, ctx: ActionContext, plan: None) -> RoundBegan:
        table = ctx.table
        if not table.round:
            return StartCombat().apply(ctx, None)
        view = view_of(table)
        expired = [counted(count, f"waiting {noun}") for (noun, _), count in _lapsing(table).items()]
        expired += [phrase for ruleset in rulesets() for phrase in ruleset.expiring(view)]
        announce(ctx, RoundClosing())
        score_round(ctx)
        _close_round(ctx, {piece.id: piece.after_round() for piece in ctx.table.pieces.values()}, table.round + 1)
        bring_arrivals(ctx)
        announce(ctx, RoundOpening())
        note_moving_on(ctx)
        return RoundBegan(ctx.table.round, tuple(expired))


class EndCombat(Action[None], tag="EndCombat", command="combat end"):
    """End the combat. Wounds, damage and ammunition stay."""

    in_battle = Correction()

    confirmed: bool = False

    def plan(self, table: Table, actor: Actor) -> None:
        require_gm_or_player(table, actor, "end the combat")
        if not table.round:
            raise Refusal("No combat is running. /combat start begins one, and so does any attack.")
        _confirm_lapses(table, self.confirmed, "End the combat anyway")
        judged = ", and have the battle judged as it stands" if table.battle else ""
        require_gm(table, actor, f"end the combat{judged}")

    def apply(self, ctx: ActionContext, plan: None) -> CombatEnded:
        rounds = ctx.table.round
        announce(ctx, CombatClosing())
        _close_round(ctx, {piece.id: piece.after_combat() for piece in ctx.table.pieces.values()}, 0)
        return CombatEnded(rounds)


def note_moving_on(ctx: ActionContext) -> None:
    """Where anybody may move the game on, two people can do so at once, each meaning it to happen once."""
    if len(ctx.table.gms) != 1 and not ctx.actor.automatic:
        ctx.change_turns(moved_on_by=ctx.actor.id)


def just_moved_on(table: Table, actor: Actor) -> str | None:
    """The name of whoever else did so last."""
    other = table.turns.moved_on_by
    return None if other in (None, actor.id) or actor.automatic else table.name(other)


def _close_round(ctx: ActionContext, pieces: dict[str, Piece], following: int) -> None:
    ctx.settle(*(decision for decision in ctx.table.decisions if decision.lapses or decision.secret))
    ctx.change(pieces=pieces, round=following, rounds_ended=ctx.table.rounds_ended + 1, turns=Turns())


def _lapsing(table: Table) -> Counter[tuple[str, str]]:
    return Counter(decision.lapses for decision in table.decisions if decision.lapses)


def _confirm_lapses(table: Table, confirmed: bool, answer: str) -> None:
    for (noun, awaited), count in _lapsing(table).items():
        if not confirmed:
            waiting = f"{counted(count, noun)} still {'waits' if count == 1 else 'wait'} for {awaited}"
            raise NeedsConfirmation(f"{waiting}, and would lapse. /combat status has the buttons.", answer)
