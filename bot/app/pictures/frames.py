"""Recording a battle for its replay, in the same commit as each of its steps."""

from collections.abc import Iterator
from functools import singledispatch

from bot.pictures.map.picture import MapPicture
from bot.replies.card import describe
from bot.store import frames, log
from bot.store.database import Statement
from bot.store.frames import Moment
from rules.battles.ending import final_view
from rules.core.piece import Side
from rules.engine.history import Timeline
from rules.engine.models.battle import Battle
from rules.engine.models.state import Table
from rules.engine.running import Outcome
from rules.engine.view import TableView
from rules.engine.viewing import side_view, view_of
from rules.map.layout import EVERYBODY, REFEREE


class FinalPosition:
    """Where everything stood when a battle ended."""


@singledispatch
def pictured(view: object) -> MapPicture:
    """What a view has on its map, with the sides by id. A cog registers it, as it does for `describe`."""
    raise TypeError(f"nothing pictures {type(view).__name__}")


def recorded(at: Moment, outcome: Outcome) -> Iterator[Statement]:
    """What a step adds to its battle's record. These follow the statements that log the step."""
    before, table = outcome.before, outcome.table
    if before.battle and not (table.battle and table.battle.id == before.battle.id):
        position = describe(FinalPosition(), final_view(before)).text if before.map else ""
        yield from frames.finish(at.table_id, before.battle, position)
        if before.battle.stage != "joining":
            yield from log.lift_fog(at.table_id, before.battle.id)
    if table.battle and _drawn_from(table) != _drawn_from(before):
        yield frames.begin(at, table.battle)
        for viewpoint, view in _views(table, table.battle) if table.map else ():
            yield frames.append(at, table.battle, viewpoint, table.round, pictured(view))


def rerecorded(since: Moment, present: Table, timeline: Timeline) -> Iterator[Statement]:
    """The same for a timeline that takes the place of the steps from `since` on."""
    tables = (present, timeline.start, *(outcome.table for outcome in timeline.outcomes))
    for battle_id in {table.battle.id for table in tables if table.battle}:
        yield from frames.drop_since(since, battle_id)
    for step, outcome in zip(timeline.steps, timeline.outcomes, strict=True):
        yield from recorded(since._replace(seq=step.seq), outcome)


def _drawn_from(table: Table) -> object:
    """All of a table that a frame can show."""
    return table.battle, table.pieces, table.map, table.games, table.settings, table.round, table.turns.done


def _views(table: Table, battle: Battle) -> Iterator[tuple[Side, TableView]]:
    yield REFEREE, final_view(table)
    yield EVERYBODY, view_of(table)
    yield from ((side, side_view(table, side)) for side in battle.forces)
