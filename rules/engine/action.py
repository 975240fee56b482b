"""An action is a request that changes the table, as a pure function."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import ClassVar, NamedTuple

from rules.core.people import Actor, UserId
from rules.core.piece import Piece
from rules.core.refusals import NoSession
from rules.dice.source import Roll
from rules.engine.request import Request
from rules.engine.scene import Assumed, Reminder, Scene
from rules.engine.seats import take_seat
from rules.engine.state import Table


class Action(Request):
    repeatable: ClassVar[bool] = False  # its card offers Again

    @property
    @abstractmethod
    def command(self) -> str:
        """The slash command's full name, for the log."""

    @property
    def needs_session(self) -> bool:
        return True

    @property
    def seats_actor(self) -> bool:
        return self.needs_session

    @abstractmethod
    def run(self, scene: Scene) -> object:
        """Carry out the procedure and return its result. Every refusal comes before the first die."""


@dataclass(frozen=True)
class Forecast:
    """The exact chance of each way in which an action can turn out."""

    subject: object  # the set-up, for a renderer to describe
    chances: dict[str, Fraction]  # by outcome, as a player would say it
    asides: tuple[Assumed | Reminder, ...] = ()


class Previewable(Action):
    preview: bool = False

    @abstractmethod
    def forecast(self, scene: Scene) -> Forecast:
        """Refuse as `run` would, roll nothing, and reveal nothing that the actor may not see."""


class CutShort(Exception):
    """What has happened stands, but the action goes no further."""

    def __init__(self, result: object) -> None:
        self.result = result


class Outcome(NamedTuple):
    table: Table
    result: object
    events: tuple[object, ...]
    rolls: tuple[Roll, ...]
    involved: tuple[Piece, ...]
    secret: bool
    confidants: tuple[UserId, ...]  # who shares the secret, beside the actor and the GM


class _NoDice:
    def faces(self, label: str, sides: int, rerolls: tuple[int, ...], *, secret: bool) -> tuple[int, ...]:
        raise RuntimeError(f"a forecast rolled {label}")


def preview(action: Previewable, table: Table, actor: Actor) -> tuple[Forecast, Table]:
    """The forecast, and the table as it would be set up. Nothing of it is kept."""
    scene = Scene(table, actor, "forecast", _NoDice())
    _admit(action, scene)
    forecast = action.forecast(scene)
    return replace(forecast, asides=tuple(e for e in scene.events if isinstance(e, Assumed | Reminder))), scene.table


def _admit(action: Action, scene: Scene) -> None:
    if action.needs_session and scene.table.session is None:
        raise NoSession
    if action.seats_actor:
        take_seat(scene, scene.actor)


def perform(action: Action, scene: Scene) -> Outcome:
    _admit(action, scene)
    try:
        result = action.run(scene)
    except CutShort as cut:
        result = cut.result
    return Outcome(
        scene.table,
        result,
        tuple(scene.events),
        tuple(scene.rolls),
        tuple(scene.involved),
        scene.secret,
        scene.confidants,
    )
