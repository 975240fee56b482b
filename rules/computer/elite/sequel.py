"""What a unit could do to an enemy in the next round, from where this one leaves it."""

from collections.abc import Callable

from rules.computer.elite.reply import behind
from rules.core.piece import PieceId
from rules.engine.ground.placing import layout
from rules.engine.interfaces.foresight import Foresight
from rules.engine.interfaces.tactics import Stance, Tactics
from rules.engine.models.progress import Turns
from rules.map.hexes import Hex

IN_REACH, OUT_OF_REACH = 0.8, 1.5  # rounds of travel from the enemy's back
STILL_THERE = 0.5  # how much of the attack counts if the enemy has yet to move


class Sequel:
    """One side's next round, with the enemy where it is now."""

    def __init__(self, now: Foresight[Tactics], own: list[PieceId]) -> None:
        view, self._now = now.view, now
        rested = {unit: view.pieces[unit].after_round() for unit in own}
        self._next = now.on(view.but(pieces=view.pieces | rested, turns=Turns()))
        self._attacks: dict[tuple[PieceId, PieceId], tuple[float, Callable[[Hex], float]]] = {}

    def promise(self, dash: Stance, place: Hex, target: Stance) -> float:
        """The share of the target that counts for a unit that waits there, and then moves as fast as in `dash`."""
        if (key := (dash.unit.id, target.unit.id)) not in self._attacks:
            self._attacks[key] = self._from_behind(dash, self._now.next_round(target))
        share, to_go = self._attacks[key]
        return share * max(0, min(1, (OUT_OF_REACH - to_go(place)) / (OUT_OF_REACH - IN_REACH)))

    def _from_behind(self, dash: Stance, target: Stance) -> tuple[float, Callable[[Hex], float]]:
        view = self._now.view
        back = behind(target.at) if behind(target.at) in layout(view).terrain else target.at.hex
        firer = self._next.next_round(dash._replace(at=dash.at.but(hex=back, facing=None)))
        weight = self._now.temper.sequel * (1 if target.unit.id in view.turns.done else STILL_THERE)
        return weight * self._next.volley(firer, target).share, self._now.tactics.rounds_to(dash.unit, back)
