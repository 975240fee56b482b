"""How much of each objective's worth a unit can expect to win, by how far it has to go."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import exp

from rules.computer.objectives import travel
from rules.computer.stakes import Stakes
from rules.core.piece import Piece, PieceId, Side
from rules.engine.ground.placing import require_position
from rules.engine.interfaces.foresight import Foresight
from rules.engine.interfaces.tactics import Tactics
from rules.map.hexes import Hex

SLACK = 0.65  # the share of the rounds to come that a unit counts on for travel
DOUBT = 0.2  # the rounds by which that may be out, and again for each round that it looks ahead
AT_ONCE = 3  # how much more points count when they are scored every round, as contested ones make margins small
LATER = 0.75  # what a point counts for, for each round that it lies ahead


class Claims:
    """A battle's objectives, for one side."""

    def __init__(self, foresight: Foresight[Tactics], stakes: Stakes, side: Side) -> None:
        battle = foresight.view.battle
        rounds_left = battle.rounds - foresight.view.round if battle else 0
        self._foresight, self._stakes, self._rounds_left = foresight, stakes, rounds_left
        self.hexes = list(stakes.at_the_end)
        rounds = sum(LATER**ahead for ahead in range(rounds_left + 1))
        self.worths = [stakes.at_the_end[goal] + AT_ONCE * stakes.each_round[goal] * rounds for goal in self.hexes]
        scorers = [{it.side for it in stakes.goals if goal in it.hexes} for goal in self.hexes]
        self._scores = [(side in sides or not sides, sides != {side}) for sides in scorers]  # for it, and its enemy
        self._to_go: dict[PieceId, list[Callable[[Hex], float]]] = {}

    def lead(self, ours: Sequence[float], theirs: Sequence[float]) -> float:
        """The points that the side gains on its enemy, from each one's chances of having nobody at each objective."""
        return sum(
            worth * (we_score * (1 - we) * they - they_score * (1 - they) * we)
            for worth, (we_score, they_score), we, they in zip(self.worths, self._scores, ours, theirs, strict=True)
        )

    def of(self, unit: Piece, place: Hex, *, yet_to_move: bool = False) -> list[float]:
        """For each objective, the share of its worth that the unit would win by making for it from there."""
        foresight, stakes = self._foresight, self._stakes
        if unit.id not in self._to_go:
            self._to_go[unit.id] = [foresight.tactics.rounds_to(unit, goal) for goal in self.hexes]
        delay = foresight.delay(unit) if place == require_position(foresight.view, unit).hex else 0
        claims = []
        for goal, worth, to_go in zip(self.hexes, self.worths, self._to_go[unit.id], strict=True):
            rounds = travel(to_go, place, goal)
            last, every = _arrivals(max(0, rounds + delay - yet_to_move) if rounds else 0, self._rounds_left)
            claims.append((stakes.at_the_end[goal] * last + AT_ONCE * stakes.each_round[goal] * every) / worth)
        return claims


def in_time(rounds: float, ahead: int, slack: float = SLACK, doubt: float = DOUBT) -> float:
    """The chance that a journey of so many rounds is over when `ahead` more have been played."""
    return 1 / (1 + exp(min(30, (rounds - slack * ahead) / (doubt * (1 + ahead)))))


@lru_cache(4096)
def _arrivals(rounds: float, rounds_left: int) -> tuple[float, float]:
    """The chance of being there as the last round ends, and the sum of those chances for every round."""
    chances = [0 if rounds else 1, *(in_time(rounds, ahead) for ahead in range(1, rounds_left + 1))]
    return chances[-1], sum(chance * LATER**ahead for ahead, chance in enumerate(chances))
