"""Telling the table that its log is copied elsewhere. The copying is the bot's affair."""

from dataclasses import dataclass

from rules.core.people import UserId
from rules.engine.action import Action
from rules.engine.permissions import require_gm
from rules.engine.scene import Scene


@dataclass(frozen=True)
class MirrorAnnounced:
    by: UserId
    channel: str | None


class AnnounceMirror(Action, tag="AnnounceMirror"):
    channel: str | None = None  # its name; None stops the mirror

    @property
    def command(self) -> str:
        return "log channel"

    @property
    def seats_actor(self) -> bool:
        return False  # with no change to the table, /undo can't seem to take the mirror back

    def run(self, scene: Scene) -> MirrorAnnounced:
        require_gm(scene, f"mirror the log to #{self.channel}" if self.channel else "stop mirroring the log")
        return MirrorAnnounced(scene.actor.id, self.channel)
