"""Says what each hex of a menu is good for, and what it risks. The game's `Tactics` answer, from the side's view."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from cogs.shared.dice import whole_percent
from cogs.turns.choices import Caption
from rules.battles.deployment import Deployment
from rules.computer.appraisal import Appraisal
from rules.computer.shortlist import Aim, best_aim, shortlist, worst_reply
from rules.engine.ground.placing import layout
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.interfaces.tactics import Stance
from rules.engine.missions.goals import holders
from rules.engine.models.battle import EDGE_NAMES
from rules.engine.orders.listing import Turn
from rules.engine.turns.waiting import turn_rules
from rules.map.hexes import Hex
from rules.map.layout import Position

_LIES = {"front": "a shot at {}", "flank": "flanks {}", "rear": "behind {}"}
_SUFFERS = {"hit": "are hit", "suppress": "are suppressed"}


class Outlook(NamedTuple):
    """What can be said of a place."""

    ground: str
    reasons: Sequence[str]  # to go there
    exchange: str  # the odds of fire given and taken there


class Survey:
    """The places that the unit in hand is offered."""

    def __init__(self, turn: Turn, places: Sequence[Position]) -> None:
        view, unit = turn.view, turn.unit
        assert unit is not None
        if isinstance(turn.decision, Deployment):
            view = turn.decision.drafted(view).with_position(unit, places[len(places) // 2])
        tactics = turn_rules(view).tactics(view)
        self._view, self._unit, self._appraisal = view, unit, Appraisal(tactics, unit)
        self._staying = tactics.staying(unit)
        self.stances = [tactics.arriving(unit, at) if view.round else self._staying._replace(at=at) for at in places]

    def shortlist(self, allowed: Callable[[Hex], object], *, may_stay: bool) -> list[Stance]:
        return shortlist(self._appraisal, self.stances, self._staying if may_stay else None, allowed)

    def caption(self, number: int, stance: Stance, way: Caption | None) -> Caption:
        """`way` is what the order says of getting there. Staying has none."""
        place, (ground, reasons, exchange) = stance.at.hex, self.outlook(stance)
        label = ", ".join([f"{place} {ground}", *([] if way else ["stay here"]), *reasons])
        notes = [way and way.odds, exchange, way and way.text]
        return Caption(f"{number} · {label}", " · ".join(note for note in notes if note), hex=place)

    def outlook(self, stance: Stance | None = None) -> Outlook:
        """That of a place, or with none of staying."""
        stance = stance or self._staying
        place, hex_map = stance.at.hex, layout(self._view).terrain
        covered = ruleset_of(self._unit).gives_cover(self._view, self._unit, place)
        ground = "road" if hex_map.has_road(place) and not covered else hex_map.terrain_at(place)
        aim = best_aim(self._appraisal, stance) if self._view.round else None
        reasons = [*self._uses(stance.at), *([_LIES[aim.shot.arc].format(aim.target.name)] if aim else [])]
        return Outlook(ground, reasons or self._heading(place), ", ".join(self._exchange(stance, aim)))

    def _exchange(self, stance: Stance, aim: Aim | None) -> Iterator[str]:
        """Each is an estimate, as an enemy's card is secret."""
        if aim:
            yield f"you {aim.shot.effect} {whole_percent(aim.shot.chance, estimate=True)}"
        if self._view.round and self._appraisal.enemies:
            reply = worst_reply(self._appraisal, stance)
            suffers = "are out of direct fire"
            if reply:
                suffers = f"{_SUFFERS[reply.effect]} {whole_percent(reply.chance, estimate=True)}"
            yield suffers if aim else f"you {suffers}"

    def _uses(self, at: Position) -> list[str]:
        """To hold is only ever an estimate, as an enemy that nobody has seen may be there too."""
        if not self._unit.fighting_strength:
            return []
        uses = self._appraisal.objectives.uses(at.hex)
        held = holders(self._view.with_position(self._unit, at)) if uses.holds else {}
        return [
            *(f"at the {EDGE_NAMES[edge]} exit" for edge in uses.leaves),
            *(f"reaches the wounded at {place}" for place in uses.fetches),
            *(f"{'~holds' if held[goal] == self._unit.side else 'contests'} objective {goal}" for goal in uses.holds),
        ]

    def _heading(self, place: Hex) -> list[str]:
        """For a hex with nothing better to be said for it."""
        start, goal = self._staying.at.hex, self._appraisal.goal
        threats = [at for _, at in self._appraisal.enemies]
        if not self._view.round or place == goal:
            return []
        errand, to_go = self._appraisal.objectives.errand, self._appraisal.to_go
        way_out = errand and errand.edge and f"the {EDGE_NAMES[errand.edge]} exit"
        if place.distance(goal) < start.distance(goal):
            return [f"toward {way_out or goal}"]
        if threats and min(map(place.distance, threats)) > min(map(start.distance, threats)):
            return ["falls back"]
        return [f"a way round to {way_out}"] if way_out and to_go(place) < to_go(start) else []
