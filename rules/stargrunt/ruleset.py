"""Stargrunt II, as the engine sees it."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from rules.core.piece import Piece, PieceId, Side
from rules.engine.action import Action
from rules.engine.decisions import activations
from rules.engine.events import CombatClosing, Event
from rules.engine.ruleset import Ruleset
from rules.engine.scene import Scene
from rules.engine.state import Decision, GameState, Table
from rules.engine.view import TableView
from rules.stargrunt.combat.assault import Assault
from rules.stargrunt.combat.overrun import Overrun
from rules.stargrunt.models import stock
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.spot import Breaches
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.rallying import Rally, TakePosition, Unsuppress
from rules.stargrunt.movement import MoveUnit
from rules.stargrunt.recovery import Repair, Treat


class Stargrunt(Ruleset[Unit]):
    """Squads and fighting vehicles. As on a real table, the markers and armor of a unit in view are open to all."""

    kinds = (Squad, Afv)
    game = "stargrunt"

    def profiles(self) -> Iterable[Unit]:
        return stock.profiles()

    def on(self, scene: Scene, event: Event) -> None:
        if isinstance(event, CombatClosing):
            scene.change_state(Breaches, spots={})

    def due(self, table: Table) -> Iterable[Decision]:
        return activations(table.every(Unit)) if table.round else []

    def actions(self, view: TableView, piece: Unit) -> Iterator[Action[Any]]:
        """Fire and breaching aren't listed, as they need a range or a wall that only the players know."""
        yield from (order(unit=piece.id) for order in (MoveUnit, Unsuppress, Rally, Treat))
        yield from (TakePosition(squad=piece.id), Repair(vehicle=piece.id))
        for foe in view.every(Unit):
            if foe.side != piece.side:
                yield from (Assault(squad=piece.id, vehicle=foe.id), Overrun(vehicle=piece.id, target=foe.id))

    def seen_state(self, table: Table, known: Mapping[PieceId, Piece], allegiance: Sequence[Side]) -> GameState:
        return table.state(Breaches)
