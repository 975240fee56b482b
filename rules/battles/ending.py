"""Ends a battle, and restores the table's own pieces and map."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from rules.actions.rounds import EndCombat
from rules.battles.sides import running_battle
from rules.battles.starting import LASTING
from rules.battles.victory import Grounds, Score, scores, verdict
from rules.core.people import Actor
from rules.core.piece import Piece, PieceId, Side
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.consent import Consent
from rules.engine.context import ActionContext
from rules.engine.events import Public
from rules.engine.legality import OpenToAll
from rules.engine.missions.goals import score_round
from rules.engine.models.battle import Battle, is_computer
from rules.engine.models.state import Table
from rules.engine.permissions import manages, people_of, require_gm
from rules.engine.seats import recall_chips
from rules.engine.view import TableView
from rules.engine.viewing import view_of, whole_view

Ending: TypeAlias = Literal["judged", "conceded", "claimed", "called off", "abandoned", "awarded"]


@dataclass(frozen=True)
class BattleEnded(Public):
    """A battle is over, and all of it is open."""

    battle: Battle
    winner: Side | None
    why: Grounds | Ending
    rounds: int
    scores: dict[Side, Score]
    final: TableView = field(compare=False)

    def pieces(self, side: Side) -> dict[PieceId, Piece]:
        """Those on the table, with the side's that never came or have gone out."""
        off_map = self.battle.forces[side].off_map
        return self.final.pieces | {piece.id: piece for absent in off_map for piece in (absent.unit, *absent.crew)}


class EndBattle(Action[Battle], tag="battle.end", command="battle end"):
    """End the battle. Only the referee judges one, and the application says when a win is claimed or awarded."""

    in_battle = OpenToAll("how", "battle", "confirmed")

    needs_session = False  # a new one would be no help

    how: Ending = "called off"
    winner: Side | None = None  # to whom it is awarded
    battle: str = ""
    confirmed: bool = False

    def plan(self, table: Table, actor: Actor) -> Battle:
        battle = running_battle(table, self.battle)
        if self.how in ("conceded", "claimed") and battle.side_of(actor.id) is None:
            raise Refusal("You have no side in this battle. /battle status shows who does.")
        if self.how == "conceded" and not self.confirmed:
            raise NeedsConfirmation(f"Conceding ends {battle.name} at once, as a loss for your side.", "Concede")
        if self.how == "abandoned" and not self.confirmed:
            raise NeedsConfirmation(f"Ending the session ends {battle.name}, as a loss for your side.", "End and lose")
        if self.how == "called off":
            if _is_alone_in_campaign(battle, actor):
                raise Refusal("A campaign's game counts, so it can't be called off. /battle concede gives it up.")
            if not (manages(table, actor) or actor.id == battle.invited):
                require_gm(table, actor, "call the battle off")
            if not self.confirmed and not actor.seconded_by:
                raise NeedsConfirmation(f"That ends {battle.name} at once, with no winner.", "Call it off")
        return battle

    def apply(self, ctx: ActionContext, plan: Battle) -> BattleEnded:
        if self.how == "judged" and ctx.table.is_last_round:
            score_round(ctx)
            ctx.events.clear()  # the closing card has the score
        table, own = ctx.table, plan.side_had(ctx.actor.id)
        assert table.set_aside is not None
        winner, grounds = verdict(table, plan)
        if self.how != "judged":
            other = next(side for side in plan.forces if side != own) if plan.stage != "joining" else None
            winner = {"conceded": other, "abandoned": other, "claimed": own}.get(self.how, self.winner)
        rounds = min(plan.rounds, table.rounds_ended - table.set_aside.rounds_ended + bool(table.round))
        why = grounds if self.how == "judged" else self.how
        ended = BattleEnded(plan, winner, why, rounds, scores(table, plan), final_view(table))
        ctx.settle(*table.waiting(Awaited).values(), *table.waiting(Consent).values())
        (_keep_pieces if plan.own_pieces else _clear_away)(ctx, table.set_aside)
        ctx.change(last_battle=plan)
        recall_chips(ctx)
        return ended


def final_view(table: Table) -> TableView:
    """What everybody may know once the table's battle is over: all of it, unless it was never accepted."""
    return view_of(table) if running_battle(table).stage == "joining" else whole_view(table)


def left_with_the_win(table: Table, actor: Actor) -> Side | None:
    """The side that wins if this player ends or deletes the table, in a game that counts and with nobody to ask."""
    if not ((battle := table.battle) and (own := battle.side_had(actor.id))):
        return None
    enemy = next(side for side in battle.forces if side != own)
    return enemy if _is_alone_in_campaign(battle, actor) or (actor.manager and people_of(table, enemy)) else None


def _is_alone_in_campaign(battle: Battle, actor: Actor) -> bool:
    """Whether the actor plays a league's game against the computer, which would agree to anything."""
    return bool(battle.fixture and not battle.is_official and not actor.automatic and battle.side_had(actor.id))


def _keep_pieces(ctx: ActionContext, earlier: Table) -> None:
    """The table's own pieces keep their damage, and go back to their owners."""
    if ctx.table.round:
        EndCombat().apply(ctx, None)
    for piece in ctx.table.pieces.values():
        owner = earlier.pieces.get(piece.id, piece).owner
        ctx.put(piece.but(owner=None if is_computer(owner) else owner))
    settings = ctx.table.settings.but(turns=earlier.settings.turns, fog=earlier.settings.fog)
    ctx.change(battle=None, set_aside=None, settings=settings, orders=earlier.orders)


def _clear_away(ctx: ActionContext, earlier: Table) -> None:
    table = ctx.table
    ctx.table = earlier.but(
        decisions=(*earlier.decisions, *table.decisions), **{field: getattr(table, field) for field in LASTING}
    )
