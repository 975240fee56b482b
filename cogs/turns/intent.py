"""Words the computer's apparent aim, from the moves and attacks that the channel was told of."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence, Set
from functools import partial

from bot.replies.card import Card
from bot.replies.deeds import Move, Strike
from rules.core.people import UserId
from rules.core.piece import Piece
from rules.core.text import listed
from rules.engine.ground.placing import layout, standing
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.missions.goals import objectives_at, wounded_for
from rules.engine.missions.leaving import exits
from rules.engine.models.battle import EDGE_NAMES
from rules.engine.view import TableView
from rules.map.edges import from_edge
from rules.map.hexes import Hex
from rules.map.terrain import WATERS

DIRECT = 2 / 3  # of the hexes that a unit has come, the share that must bring it nearer to count as heading there
_PULLING_BACK = "pulling {} back"
_TAKING_COVER = "moving {} into cover"


def intent(steps: Sequence[Card], computer: UserId, view: TableView) -> str:
    """As in "It is making for the bridge at H7, and concentrating on Hunter 1.", or nothing."""
    parts = [part for part in (_manoeuvre(steps, computer, view), _concentration(steps, computer)) if part]
    return f"It is {', and '.join(parts)}." if parts else ""


def _concentration(steps: Sequence[Card], computer: UserId) -> str:
    """It is so when most of its attacks, and more than one, were on the same piece."""
    targets = ({it.target for it in step.deeds if isinstance(it, Strike) and it.owner != computer} for step in steps)
    attacks = list(filter(None, targets))
    for target, count in Counter(name for struck in attacks for name in sorted(struck)).most_common(1):
        if count > max(1, len(attacks) / 2):
            return f"concentrating on {target}"
    return ""


def _manoeuvre(steps: Sequence[Card], computer: UserId, view: TableView) -> str:
    """What most of its units that moved in sight are doing."""
    deeds = [deed for step in steps for deed in step.deeds]
    struck = {deed.target for deed in deeds if isinstance(deed, Strike)}
    placed = standing(view) if view.map else ()
    movers: dict[str, list[str]] = defaultdict(list)
    for unit, at in placed:
        way = [place for deed in deeds if isinstance(deed, Move) and deed.name == unit.name for place in deed.hexes]
        if unit.owner == computer and not unit.out_of_action and way and way[0] != way[-1] == at.hex:
            foes = ((it, there) for it, there in placed if it.side != unit.side)
            enemies = {it.name: there.hex for it, there in foes if not it.out_of_action or it.name in struck}
            if words := _Journey(view, unit, way[0], way[-1], enemies, struck).purpose():
                movers[words].append(unit.name)
    words = max(movers, key=lambda each: len(movers[each]), default="")
    return words.format(listed(movers[words], most=2)) if words in (_PULLING_BACK, _TAKING_COVER) else words


class _Journey:
    """One unit's move, from where it was first seen to where it stands."""

    def __init__(
        self, view: TableView, unit: Piece, start: Hex, end: Hex, enemies: dict[str, Hex], struck: Set[str]
    ) -> None:
        self._view, self._unit, self._start, self._end, self._enemies = view, unit, start, end, enemies
        self._quarries = {name: place for name, place in enemies.items() if name in struck} or enemies

    def purpose(self) -> str:
        view, unit, start, end = self._view, self._unit, self._start, self._end
        for way in exits(view, unit):
            if way.points and self._nears(partial(from_edge, layout(view).terrain, way.edge)):
                return f"making for the {EDGE_NAMES[way.edge]} exit"
        aims = [(place, words) for place, words in self._aims() if self._nears(place.distance)]
        if aims:
            return min(aims, key=lambda aim: end.distance(aim[0]))[1]
        if self._withdraws():
            return _PULLING_BACK
        covered = partial(ruleset_of(unit).gives_cover, view, unit)
        return _TAKING_COVER if covered(end) and not covered(start) else ""

    def _nears(self, distance: Callable[[Hex], int]) -> bool:
        return distance(self._start) - distance(self._end) >= DIRECT * self._start.distance(self._end)

    def _withdraws(self) -> bool:
        """Away from every enemy, and not by driving on past them."""
        view, start, end = self._view, self._start, self._end
        if home := view.battle and view.battle.forces[self._unit.side].edge:
            from_home = partial(from_edge, layout(view).terrain, home)
            if from_home(end) > from_home(start):
                return False
        return bool(self._enemies) and all(end.distance(at) > start.distance(at) for at in self._enemies.values())

    def _aims(self) -> Iterator[tuple[Hex, str]]:
        """The places that it has reason to go to. Of two as near, the earlier is taken."""
        view, hex_map = self._view, layout(self._view).terrain
        goals = view.battle.goals_of(self._unit.side) if view.battle else []
        objectives = view.battle.objectives if view.battle else ()
        if view.battle and view.battle.goals:
            objectives = tuple(place for goal in goals for place in goal.hexes)
        for place in objectives:
            kind = "bridge" if hex_map.terrain_at(place) in WATERS and hex_map.has_road(place) else "objective"
            verb = "moving in on" if place in objectives_at(view, self._end) else "making for"
            yield place, f"{verb} the {kind} at {place}"
        rescues = [goal for goal in goals if goal.kind == "evacuate" and not self._unit.driven]
        for piece, at in standing(view):
            if not piece.fighting_strength and any(wounded_for(view, goal, piece) for goal in rescues):
                yield at.hex, f"making for its wounded at {at.hex}"
        yield from ((place, f"closing in on {name}") for name, place in self._quarries.items())
