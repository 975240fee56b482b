"""Where minefields lie, whom they threaten, and who knows of them."""

from collections.abc import Container, Sequence
from itertools import pairwise
from typing import Any

from rules.core.piece import Side
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.stargrunt.ground.markers import deploying
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.state import Minefield, MineKind, StargruntState
from rules.stargrunt.models.unit import Unit


def extent(table: Table, field: Minefield) -> list[Hex]:
    return list(table.map.terrain.within(field.hex, rules_of(table).mines.radius)) if table.map else []


def threatens(kind: MineKind, unit: Unit) -> bool:
    return kind != ("anti-personnel" if unit.driven else "anti-vehicle")


def known_to(table: Table, sides: Container[Side]) -> list[Minefield]:
    return [field for field in table.state(StargruntState).minefields if field.shown or field.side in sides]


def entered(table: Table, unit: Unit, hexes: Sequence[Hex], *, dismounting: bool = False) -> list[Minefield]:
    """The fields that a unit comes into along those hexes, hidden ones among them. A passenger was in none."""
    radius, fields = rules_of(table).mines.radius, table.state(StargruntState).minefields

    def comes_into(field: Minefield) -> bool:
        inside = [field.hex.distance(place) <= radius for place in hexes]
        return (False, True) in pairwise([inside[0] and not dismounting, *inside[1:]])

    return [field for field in fields if threatens(field.kind, unit) and comes_into(field)]


def known_on(table: Table, unit: Unit, hexes: Sequence[Hex]) -> tuple[MineKind, ...]:
    """The mines that its side knows would attack it on that way."""
    known = known_to(table, [unit.side])
    return tuple(field.kind for field in entered(table, unit, hexes, dismounting=unit.riding) if field in known)


def known_danger(table: Table, unit: Unit, start: Hex) -> frozenset[Hex]:
    """The hexes where its side knows that it would be attacked. A field that it stands in has had its chance."""
    extents = (extent(table, field) for field in known_to(table, [unit.side]) if threatens(field.kind, unit))
    return frozenset(place for hexes in extents if unit.riding or start not in hexes for place in hexes) - {start}


def may_meet_hidden_mines(view: TableView, unit: Unit) -> bool:
    return view.position(unit) is not None and any(side != unit.side for side in view.state(StargruntState).mining)


def as_seen(table: Table, sides: Container[Side]) -> dict[str, Any]:
    """What a view holds of the minefields, for somebody who knows what those sides do."""
    fields = () if deploying(table) else table.state(StargruntState).minefields
    return {"minefields": known_to(table, sides), "mining": sorted({it.side for it in fields if not it.shown})}
