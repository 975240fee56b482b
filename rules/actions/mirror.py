"""Logs that the log's mirror was started or stopped. The bot does the copying."""

from dataclasses import dataclass

from rules.core.people import Actor, UserId
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.legality import OpenToAll
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm


@dataclass(frozen=True)
class MirrorAnnounced(OfNoPiece):
    """The log has begun or stopped being copied to a channel."""

    by: UserId
    channel: str | None


class AnnounceMirror(Action[None], tag="AnnounceMirror", command="log channel"):
    """Say in the log where it is being copied to."""

    in_battle = OpenToAll("channel")

    seats_actor = False  # with no change to the table, /undo can't seem to take the mirror back

    channel: str | None = None  # its name; None stops the mirror

    def plan(self, table: Table, actor: Actor) -> None:
        require_gm(table, actor, f"mirror the log to #{self.channel}" if self.channel else "stop mirroring the log")

    def apply(self, ctx: ActionContext, plan: None) -> MirrorAnnounced:
        return MirrorAnnounced(ctx.actor.id, self.channel)
