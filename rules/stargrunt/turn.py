"""What a unit must be fit for before it acts, and what acting costs it."""

from dataclasses import dataclass
from typing import ClassVar

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Action, Assumed, Command, PlanT, Reminder
from rules.engine.events import ensure_combat
from rules.engine.permissions import (
    own_piece,
    seen_piece,
)
from rules.engine.scene import Scene
from rules.engine.settings import Game
from rules.engine.state import Table
from rules.stargrunt.hindrances import Deed, hindrances
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Cover, U, Unit

ACTIONS = 2


class OrderCommand(Command):
    """A Stargrunt command, as typed."""

    game: ClassVar[Game] = "stargrunt"


class Order(Action[PlanT]):
    """A Stargrunt action."""

    game: ClassVar[Game] = "stargrunt"


@dataclass(frozen=True)
class UnitStatus:
    """How a unit is left, and so what it has to do next."""

    unit: Unit


def report(scene: Scene, unit: Unit) -> None:
    scene.tell(UnitStatus(scene.latest(unit)))


def assumed(assumptions: dict[str, bool]) -> list[Assumed]:
    """Those that hold, in one line."""
    made = [what for what, holds in assumptions.items() if holds]
    return [Assumed(" · ".join(made))] if made else []


def own_unit(table: Table, actor: Actor, unit: PieceId, kind: type[U]) -> U:
    """A unit of the actor's that is still in the fight."""
    return in_play(own_piece(table, actor, unit, kind))


def enemy_unit(table: Table, actor: Actor, unit: PieceId, kind: type[U]) -> U:
    return in_play(seen_piece(table, actor, unit, kind))


def friendly_fire(attacker: Unit, target: Unit) -> list[Reminder]:
    return [Reminder(f"{target.name} is on the same side as {attacker.name}.")] if target.side == attacker.side else []


def in_play(unit: U) -> U:
    if unit.out_of_action:
        raise Refusal(
            f"{unit.name} is {unit.out_of_action}. Name another unit, or bring it back with /edit or /roster reset."
        )
    return unit


def as_reported(unit: U, *, moved: bool | None = None, cover: Cover | None = None, defences: bool | None = None) -> U:
    """Miniatures move by hand, so what a player says of one replaces what was last known."""
    if moved and not (unit.turn.moved or unit.turn.actions):
        unit = unit.having_moved()  # it hasn't acted here this turn, so it left whatever position it had
    if moved is not None:
        unit = unit.this_turn(moved=moved)
    if cover is not None:
        unit = unit.but(cover=cover)
    if isinstance(unit, Squad):
        dug_in = unit.defences and cover in (None, "hard") if defences is None else defences
        return unit.but(defences=dug_in)
    if defences:
        raise Refusal(f"Field defences are for infantry. Give {unit.name} cover:hard instead.")
    return unit


def require_able(unit: Unit, deed: Deed) -> None:
    require_actions(unit)
    for state, bars, way_out in hindrances(unit):
        if deed in bars:
            raise Refusal(f"{unit.name} can't {deed} while {state}. {way_out}")


def require_actions(unit: Unit) -> None:
    if unit.turn.assaulted:
        raise Refusal(f"{unit.name}'s assault took its whole activation. /combat round starts the next turn.")


def activate(scene: Scene, unit: U, actions: int = 1) -> U:
    """Spend its actions, which gives away a hidden unit. More than two is the players' business."""
    ensure_combat(scene)
    unit = scene.reveal(unit)
    if unit.turn.actions + actions > ACTIONS:
        scene.tell(Reminder(f"{unit.name} had already used its {ACTIONS} actions. /combat round starts a new turn."))
    return scene.put(unit.this_turn(actions=unit.turn.actions + actions))
