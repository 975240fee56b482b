"""Where minefields lie, whom they threaten, and who knows of them."""

from collections.abc import Container
from typing import Any

from rules.core.piece import Side
from rules.engine.state import Table
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.stargrunt.ground.markers import deploying
from rules.stargrunt.house_rules import rules_of
from rules.stargrunt.models.state import Minefield, MineKind, StargruntState
from rules.stargrunt.models.unit import Unit


def extent(table: Table, field: Minefield) -> list[Hex]:
    return list(table.map.terrain.within(field.hex, rules_of(table).mines.radius)) if table.map else []


def threatens(kind: MineKind, unit: Unit) -> bool:
    return kind != ("anti-personnel" if unit.driven else "anti-vehicle")


def known_to(table: Table, sides: Container[Side]) -> list[Minefield]:
    return [field for field in table.state(StargruntState).minefields if field.shown or field.side in sides]


def entered(table: Table, unit: Unit, near: Hex, far: Hex) -> list[Minefield]:
    """The fields that would attack the unit for that step, hidden ones among them."""
    radius, fields = rules_of(table).mines.radius, table.state(StargruntState).minefields
    return [it for it in fields if threatens(it.kind, unit) and it.hex.distance(far) <= radius < it.hex.distance(near)]


def known_danger(table: Table, unit: Unit, start: Hex) -> frozenset[Hex]:
    """The hexes where its side knows that it would be attacked. A field that it stands in has had its chance."""
    extents = (extent(table, field) for field in known_to(table, [unit.side]) if threatens(field.kind, unit))
    return frozenset(place for hexes in extents if start not in hexes for place in hexes)


def may_meet_hidden_mines(view: TableView, unit: Unit) -> bool:
    return view.position(unit) is not None and any(side != unit.side for side in view.state(StargruntState).mining)


def as_seen(table: Table, sides: Container[Side]) -> dict[str, Any]:
    """What a view holds of the minefields, for somebody who knows what those sides do."""
    fields = () if deploying(table) else table.state(StargruntState).minefields
    return {"minefields": known_to(table, sides), "mining": sorted({it.side for it in fields if not it.shown})}
