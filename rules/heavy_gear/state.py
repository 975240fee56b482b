"""Reading and changing Heavy Gear's own part of a table."""

from rules.core.piece import Side
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.heavy_gear.models.battlefield import Battlefield


def battlefield(table: Table) -> Battlefield:
    return table.state(Battlefield)


def change_battlefield(scene: Scene, **changes: object) -> None:
    scene.change_state(Battlefield, **changes)


def change_command(scene: Scene, side: Side, **changes: object) -> None:
    field = battlefield(scene.table)
    change_battlefield(scene, commands=field.commands | {side: field.command(side).but(**changes)})
