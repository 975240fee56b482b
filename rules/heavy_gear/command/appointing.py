"""/cp leader: naming a side's leader."""

from dataclasses import dataclass

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action, Command
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.legality import Correction, Legality, LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import controls, is_public, require_control, require_gm, seen_piece
from rules.heavy_gear.command import leaders
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.state import battlefield, change_command
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew, finding


@dataclass(frozen=True)
class LeaderNamed(InSight):
    """A side has a new leader."""

    leader: Fighter
    assistant: Fighter | None

    def named(self) -> Mentions:
        return self.leader, self.assistant


class NameLeaderCommand(Command, tag="NameLeader"):
    """/cp leader, as typed."""

    piece: str
    assistant: str | None = None

    def resolve(self, ctx: ActionContext) -> "NameLeader":
        leader = finding.named(ctx, self.piece, "piece")
        assistant = finding.named(ctx, self.assistant, "assistant") if self.assistant else None
        return NameLeader(leader=leader.id, assistant=assistant.id if assistant else None)


class NameLeader(Action[LeaderNamed], tag="hg.leader", command="cp leader"):
    """Name a leader and, under the tactical rules, an assistant."""

    leader: PieceId
    assistant: PieceId | None = None

    def legality(self, table: Table, actor: Actor) -> Legality:
        leader = _member(table, actor, self.leader)
        return Correction() if _out_of_succession(table, leader) else LegalOrder("assistant")

    def plan(self, table: Table, actor: Actor) -> LeaderNamed:
        leader = _member(table, actor, self.leader)
        assistant = _member(table, actor, self.assistant) if self.assistant else None
        if assistant and not sequence.by_leaders(table):
            raise Refusal(
                "The addenda have no assistant leader. Leave assistant out, or name a new leader when needed."
            )
        if assistant and (assistant.side != leader.side or assistant.id == leader.id):
            raise Refusal(f"The assistant is another piece on {leader.name}'s side. Name one.")
        if _out_of_succession(table, leader):
            require_gm(table, actor, f"make {leader.name} the leader in mid-combat, outside the line of succession")
        return LeaderNamed(leader, assistant)

    def apply(self, ctx: ActionContext, plan: LeaderNamed) -> LeaderNamed:
        table, leader, assistant = ctx.table, plan.leader, plan.assistant
        # A pilot stays the leader when they dismount.
        chief = crew.operator(table, leader).id
        second = crew.operator(table, assistant).id if assistant else battlefield(table).command(leader.side).assistant
        change_command(ctx, leader.side, leader=chief, assistant=None if second == chief else second)
        if table.round:
            leaders.draw_tactical_points(ctx)
        for side, enemy in battlefield(ctx.table).commands.items():  # who bid against a lesser leader's Tactics
            if enemy.bid is not None:
                earned = max(0, enemy.bid - leaders.enemy_tactics(ctx.table, side))
                change_command(ctx, side, icp=min(enemy.icp, earned))
        if assistant and is_public(table, leader) and not is_public(table, assistant):
            ctx.overlook(assistant)
            return LeaderNamed(leader, None)
        return plan


def _out_of_succession(table: Table, leader: Fighter) -> bool:
    drawn = battlefield(table).command(leader.side).tcp is not None
    return sequence.by_leaders(table) and drawn and not leaders.leads(table, leader)


def _member(table: Table, actor: Actor, piece_id: PieceId) -> Fighter:
    """A group names its leader, so anybody with a piece on that side may."""
    piece = seen_piece(table, actor, piece_id, Fighter)
    if not any(controls(table, actor.id, member) for member in crew.units(table, piece.side)):
        require_control(table, actor, piece)
    crew.require_able(table, piece)
    return piece
