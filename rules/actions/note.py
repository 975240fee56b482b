"""/log note: a line in the log, and nothing else."""

from dataclasses import dataclass

from rules.core.people import UserId
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.scene import Scene


@dataclass(frozen=True)
class Noted:
    by: UserId
    text: str


class Note(Action, tag="Note"):
    text: str

    @property
    def command(self) -> str:
        return "log note"

    def run(self, scene: Scene) -> Noted:
        if not self.text:
            raise Refusal("That note is empty. Type what the log should say.")
        return Noted(scene.actor.id, self.text)
