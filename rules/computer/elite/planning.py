"""Makes the elite's plan for its force, and says which unit is to begin it."""

from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from rules.computer.appraisal import Appraisal
from rules.computer.elite.field import Field, Play
from rules.computer.elite.plays import Plays
from rules.computer.elite.search import best_plan, with_best, with_play
from rules.core.piece import Piece, PieceId
from rules.engine.interfaces.foresight import Foresight
from rules.engine.interfaces.tactics import Tactics
from rules.engine.request import Request

MOST_UNITS = 7  # in one plan
RECOVERY = 0.2  # the share of a unit that it is worth to get it moving again
HANDING_OVER = 1.5  # the activations that a commander's own buys for others


class Intention(NamedTuple):
    """What a unit means to do with the rest of its activation."""

    play: Play
    target: Piece | None


class Planner:
    """A plan for the units nearest to one, with those that have had their turn standing where they are."""

    def __init__(self, foresight: Foresight[Tactics], unit: Piece) -> None:
        field = self._field = Field(foresight, unit)
        self._numbers = {it.id: number for number, it in enumerate(field.own[: field.afforded(MOST_UNITS)])}
        self._force: dict[PieceId, Plays] = {}

    @cached_property
    def _plan(self) -> list[Play]:
        return best_plan(self._field, [self._plays(unit).roughly() for unit in self._numbers])

    def _plays(self, unit: PieceId) -> Plays:
        if unit not in self._force:
            field = self._field
            idle = unit in field.view.turns.done and unit != field.own[0].id
            self._force[unit] = Plays(field, field.foresight, field.view.pieces[unit], idle=idle)
        return self._force[unit]

    @property
    def urgencies(self) -> dict[PieceId, float]:
        """How much of the enemy each unit's attack would stop. The unit that the plan was made round comes first."""
        plays = zip(self._numbers, self._plan, strict=True)
        return {unit: self._field.prize(play.target) * play.volley.stops for unit, play in plays}

    def first_of(self, ready: Collection[PieceId]) -> Appraisal:
        urgencies = self.urgencies
        first = max((unit for unit in urgencies if unit in ready), key=urgencies.__getitem__)
        return self._plays(first).appraisal

    def intention(self, unit: Piece) -> Intention:
        """Its best play, with the rest of the plan as it stands."""
        field, plays, number = self._field, self._plays(unit.id), self._numbers[unit.id]
        if foregone := plays.foregone():
            play = max(foregone, key=lambda it: field.worth([it]))
        else:
            play = self._improve(number, plays.closely(lambda it: field.worth(with_play(self._plan, number, it))))
            play = self._improve(number, plays.turned(play.course.end.at.hex))
        return Intention(play, None if play.target is None else field.enemies[play.target].piece)

    def _improve(self, number: int, plays: list[Play]) -> Play:
        """Put the best of those in the plan, unless the unit's play there is better."""
        self._plan = with_best(self._field, self._plan, number, [self._plan[number], *plays])
        return self._plan[number]

    def handovers(self, unit: Piece) -> Iterator[Request]:
        """An activation for the friend who can make most of one, if that beats the unit's own play."""
        foresight, gains = self._field.foresight, {}
        for order, friend in foresight.handovers(unit):
            if friend.id in self._numbers:
                afresh = Plays(self._field, foresight.on(foresight.view.with_piece(friend)), friend)
                recovery = RECOVERY * min(1, foresight.delay(friend)) * self._field.value(friend)
                gains[order] = self._gain(friend, afresh.roughly()) + recovery
        if gains and HANDING_OVER * max(gains.values()) > self._gain(unit, [self._plan[self._numbers[unit.id]]]):
            yield max(gains, key=gains.__getitem__)

    def _gain(self, unit: Piece, plays: list[Play]) -> float:
        """How much more the plan is worth with the best of those plays than with the unit standing idle."""
        field, number = self._field, self._numbers[unit.id]
        idle = Plays(field, field.foresight, unit, idle=True).roughly()
        best, least = (field.worth(with_best(field, self._plan, number, each)) for each in (plays, idle))
        return best - least
