"""Opening a combat, which the first combat command does by itself."""

from dataclasses import dataclass

from rules.engine.scene import Scene


@dataclass(frozen=True)
class CombatBegan:
    pass


def ensure_combat(scene: Scene) -> None:
    if not scene.table.round:
        scene.change(round=1)
        scene.tell(CombatBegan())
