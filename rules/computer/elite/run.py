"""What a place is worth to a unit that must get off the map by an edge."""

from rules.computer.appraisal import Appraisal
from rules.computer.elite.claims import in_time
from rules.computer.errands import Errand
from rules.map.hexes import Hex

SLACK = 0.85  # the share of the rounds to come that it counts on for travel, as it stops for nothing
DOUBT = 0.12
STEPPING_OFF = 0.2  # rounds
HASTE = 0.12  # the share of its points that each round of travel costs, as a danger that is put off is no smaller


class Run:
    """One unit's race for its edge."""

    def __init__(self, appraisal: Appraisal, errand: Errand) -> None:
        self._appraisal, self._errand, self.value = appraisal, errand, errand.value

    def ends_at(self, place: Hex) -> bool:
        return self._errand.edge in self._appraisal.objectives.uses(place).leaves

    def chance(self, place: Hex, *, yet_to_move: bool = False) -> float:
        """That it gets off in time from there."""
        ahead = self._appraisal.objectives.rounds_left + yet_to_move
        return in_time(self._rounds(place) + self._errand.spare, ahead, SLACK, DOUBT) if ahead else 0

    def worth(self, place: Hex) -> float:
        unescorted = self._appraisal.objectives.unescorted(place)
        return self.value * (self.chance(place) - HASTE * self._rounds(place) - unescorted)

    def _rounds(self, place: Hex) -> float:
        return self._appraisal.to_go(place) + STEPPING_OFF
