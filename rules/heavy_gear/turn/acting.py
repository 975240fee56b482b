"""What happens to a piece as it spends an action."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from rules.engine.action import Action, CutShort, PlanT
from rules.engine.events import InSight
from rules.engine.scene import Scene
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew
from rules.heavy_gear.units.crew import F


@dataclass(frozen=True)
class CutDown(InSight):
    """Saturation fire stopped the piece before it could act."""

    piece: Fighter


class CombatAction(Action[PlanT]):
    """An action that opens combat if none is running, so that there are points to spend on it."""

    def set_up(self, scene: Scene) -> None:
        sequence.open_combat(scene)


@contextmanager
def action(scene: Scene, piece: F) -> Iterator[F]:
    """Spend an action. It yields the piece as it stands once any zone that it is exposed in has had its attack."""
    sequence.open_combat(scene)
    piece = crew.reveal(scene, piece)
    if not sequence.by_leaders(scene.table) and sequence.initiative(scene.table, piece) is None:
        scene.tell(sequence.roll_initiative(scene, piece, late=True))
    zones.ask_first(scene, piece)
    able = not crew.disabled(scene.table, scene.latest(piece))
    zones.forestall(scene, piece)
    if able and crew.disabled(scene.table, scene.latest(piece)):
        raise CutShort(CutDown(scene.latest(piece)))
    yield scene.latest(piece)
    sequence.count_action(scene, piece)
