"""What a teaching battle tells a newcomer, at the moment when it matters."""

import data
from cogs.turns.choices import tip
from rules.core.piece import Piece
from rules.engine.orders import with_plans
from rules.engine.turns.activation import KeptActivation
from rules.engine.turns.first_move import FirstMove
from rules.engine.view import TableView
from rules.heavy_gear.combat.attack import attacks
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.turn.opening import Opening
from rules.heavy_gear.units import crew


def _said(name: str) -> str:
    return str(data.load("help")["tips"][name])


@tip.register
def _opening(decision: Opening, view: TableView, unit: Piece | None) -> str:
    return _said("opening" if view.round == 1 else "opening again")


@tip.register
def _first_move(decision: FirstMove, view: TableView, unit: Piece | None) -> str:
    return _said("first move")


@tip.register
def _activation(decision: KeptActivation, view: TableView, unit: Piece | None) -> str:
    if not isinstance(unit, Vehicle):
        return ""
    foes = crew.foes(view, unit)
    can_fire = any(with_plans(view, attacks(view, unit, foes)))
    if not sequence.actions_left(view, unit):
        return _said("spent")
    if unit.turn.moved:
        return _said("fire" if can_fire else "no shot")
    if view.battle and view.round == view.battle.rounds:
        return _said("last round")
    return _said("move or fire" if can_fire else "move")
