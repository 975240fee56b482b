"""How a mission reads: its goals and score, a side's secrets, and pieces that come and go."""

from bot.replies.card import Accent, Card, describe
from cogs.shared.wording import side_does
from cogs.turns.choices import MAIN_BUTTON, Caption, offered
from rules.core.text import listed
from rules.engine.battle import EDGE_NAMES, GoalKind
from rules.engine.goals import Scored
from rules.engine.leaving import Exit, LeaveMap, LeftTheMap
from rules.engine.reserves import Arrived
from rules.engine.view import TableView

_SCORED_FOR: dict[GoalKind, str] = {"hold": "the ground held", "exit": "getting through", "evacuate": "the wounded"}


def in_points(points: float) -> str:
    """As in "2.5 points"."""
    return f"{round(points, 1):g} point{'s' * (round(points, 1) != 1)}"


def _leaving(order: LeaveMap, way: Exit, view: TableView) -> Caption:
    return Caption("Leave the map", f"scores {in_points(way.points)}" if way.points else "")


offered(LeaveMap, MAIN_BUTTON, _leaving)


@describe.register
def _left(left: LeftTheMap, view: TableView) -> Card:
    return Card(headline=f"{left.unit.name} leaves by the {EDGE_NAMES[left.edge]} edge", facts={"left": left.unit.name})


@describe.register
def _arrived(arrived: Arrived, view: TableView) -> Card:
    known = [unit for unit in arrived.units if view.knows(unit)]
    names = listed((f"{view.latest(unit).name} at {at.hex}" for unit in known if (at := view.position(unit))), most=8)
    return Card([side_does(view, arrived.side, f"brings on {names}.")] if names else [])


@describe.register
def _scored(scored: Scored, view: TableView) -> Card:
    deed = f"scores {in_points(scored.points)} for {_SCORED_FOR[scored.kind]}"
    return Card(headline=side_does(view, scored.side, deed), accent=Accent.of(scored.side))
