"""Logs that a channel was linked to the table, or unlinked."""

from dataclasses import dataclass

from rules.core.people import Actor, Person
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.legality import OpenToAll
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm_or_player


@dataclass(frozen=True)
class LinkAnnounced(OfNoPiece):
    """A channel has been linked to the table, or unlinked."""

    by: Person
    channel: str
    home: str | None  # the table's own channel; None when unlinked


class AnnounceLink(Action[None], tag="session.link"):
    """Put a link in the log. The application makes it."""

    in_battle = OpenToAll("home")

    needs_session = False

    channel: str
    home: str | None = None

    @property
    def command(self) -> str:
        return "session link" if self.home else "session unlink"

    def plan(self, table: Table, actor: Actor) -> None:
        if self.home and table.session is None:
            raise Refusal(f"No session is running in #{self.home}. Start one there, then link to it.")
        if table.session and not actor.manager:
            require_gm_or_player(table, actor, "link a channel" if self.home else "unlink a channel")

    def apply(self, ctx: ActionContext, plan: None) -> LinkAnnounced:
        return LinkAnnounced(ctx.actor, self.channel, self.home)
