"""What each enemy could do to a unit in its next activation, by the rules as they would be for the enemy."""

from collections.abc import Sequence
from itertools import islice
from statistics import fmean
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
ENOUGH = 2  # of those that have an attack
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
        return tuple(
            fmean([self._threat(enemy.piece.id, it) for it in _met_as(enemy, stance, later)]) for enemy in self._enemies
        )

    def _threat(self, enemy: PieceId, target: Stance) -> float:
        worst = 0.0
        for places in self._closing_on(enemy, target.at):
            for share in islice(filter(None, (self.theirs.threat(place, target) for place in places)), ENOUGH):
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


def _met_as(enemy: Enemy, now: Stance, later: Stance) -> list[Stance]:
    """The unit as that enemy will find it. One that isn't seen may have had its turn, or not."""
    if enemy.seen or later.motion is now.motion:
        return [later if enemy.done else now]
    return [now, later]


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
