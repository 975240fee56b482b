"""What each enemy could do to a unit in its next activation, by the rules as they would be for the enemy."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from rules.core.piece import Piece, PieceId
from rules.engine.ground.placing import layout, position_for
from rules.engine.interfaces.foresight import Foresight
from rules.engine.interfaces.tactics import Stance, Tactics
from rules.engine.models.progress import Turns
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.map.layout import Position

PLAYER = "enemy"  # of them all, in the view that is made for them
TRIED = 3  # of the places that an enemy could attack from, the nearest to its target's back
FAINT = 0.05  # a threat that one hex more or less won't make into much


class Enemy(NamedTuple):
    """One that is seen or guessed at."""

    piece: Piece
    hex: Hex
    seen: bool
    chance: float  # that it is there
    done: bool  # for this round


class Reply:
    """The enemy's next activations, on one side's view."""

    def __init__(self, own: Foresight[Tactics], enemies: Sequence[Enemy]) -> None:
        self._own, self._enemies = own, enemies
        self.theirs = own.on(_their_turn(own.view, enemies))
        self._reach: dict[PieceId, list[Sequence[Stance]]] = {}
        self._nearest: dict[tuple[PieceId, Hex], list[list[Stance]]] = {}

    def threats(self, stance: Stance) -> tuple[float, ...]:
        """The share of the unit that each enemy would take there."""
        later = self._own.next_round(stance)
        # One that isn't seen may have had its turn or not, so a guard that lapses with the round is half a guard.
        exposed = 1 if later.motion is stance.motion else 0.5
        return tuple(
            self._threat(enemy, later if enemy.done else stance) if enemy.seen else exposed * self._threat(enemy, later)
            for enemy in self._enemies
        )

    def _threat(self, enemy: Enemy, target: Stance) -> float:
        worst, groups = 0.0, self._closing_on(enemy.piece.id, target.at)
        enough = self._own.temper.approaches
        if not enemy.seen:  # a guess isn't worth more than its best approach
            groups = [min(groups, key=lambda places: places[0].at.hex.distance(target.at.hex))[:enough]]
        for places in groups:
            for share in islice(filter(None, (self.theirs.threat(place, target) for place in places)), enough):
                worst = max(worst, share)
                if share < FAINT:
                    break
        return worst

    def _closing_on(self, enemy: PieceId, at: Position) -> list[list[Stance]]:
        if enemy not in self._reach:
            self._reach[enemy] = list(self.theirs.threatening(self.theirs.view.pieces[enemy]))
        back = behind(at)
        if (key := (enemy, back)) not in self._nearest:
            self._nearest[key] = [
                sorted(stances, key=lambda it: back.distance(it.at.hex))[:TRIED] for stances in self._reach[enemy]
            ]
        return self._nearest[key]


def behind(at: Position) -> Hex:
    """The hex at a unit's back, or its own if it has no facing."""
    return at.hex.neighbour(at.facing.turned(3)) if at.facing else at.hex


def _their_turn(view: TableView, enemies: Sequence[Enemy]) -> TableView:
    """The view as if the enemy knew all that it holds, and had each of its units yet to play."""
    pieces = {it.piece.id: (it.piece.after_round() if it.done else it.piece).but(owner=PLAYER) for it in enemies}
    guessed = {it.piece.id: position_for(view, it.piece, it.hex, None) for it in enemies if not it.seen}
    battle, ground = view.battle, layout(view)
    if battle and enemies:
        battle = battle.with_force(enemies[0].piece.side, players=(PLAYER,))
    return view.without_fog().but(
        viewer=PLAYER,
        battle=battle,
        seals=(),
        pieces=view.pieces | pieces,
        map=ground.but(positions=ground.positions | guessed),
        turns=Turns(),
    )
