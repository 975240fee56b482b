"""Heavy Gear's sheets and command points, as the shared rolls use them."""

from dataclasses import replace

from rules.engine.checks import NamedRoll, Skills
from rules.engine.scene import Scene
from rules.engine.state import Table
from rules.heavy_gear.command import points
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.turn.sequence import multi_action_penalty
from rules.heavy_gear.units import crew, skills


class FighterSkills(Skills[Fighter]):
    """Lets /roll, /odds and re-rolls read a character's or vehicle's sheet and spend its points."""

    kind = Fighter

    def is_skill(self, words: str) -> bool:
        return skills.is_skill(words)

    def roll_named(self, table: Table, piece: Fighter, words: str) -> NamedRoll:
        found = skills.by_name(table, piece, words)
        return replace(found, attempt=found.attempt.plus(*multi_action_penalty(table, piece)))

    def has_dice_points(self, table: Table, piece: Fighter) -> bool:
        return points.buys_dice(table) and piece.side in battlefield(table).commands

    def dice_points(self, table: Table, piece: Fighter) -> int:
        return sum(points.available(table, piece)) if points.buys_dice(table) else 0

    def require_dice_points(self, table: Table, piece: Fighter, count: int) -> None:
        points.require_dice_points(table, piece, count)

    def pay_points(self, scene: Scene, piece: Fighter, count: int) -> int:
        return points.pay_points(scene, piece, count)

    def dice_bought(self, table: Table, piece: Fighter) -> int:
        return crew.operator(table, piece).turn.bought_dice

    def use_dice(self, scene: Scene, piece: Fighter, count: int) -> None:
        holder = crew.operator(scene.table, piece)
        scene.put(holder.this_turn(bought_dice=holder.turn.bought_dice - count))
