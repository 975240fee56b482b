"""Weighs each place by what a unit could do there, and what could be done to it. The veteran and the menus share it."""

from collections.abc import Callable, Iterable
from functools import cache, cached_property

from rules.computer import budget
from rules.computer.objectives import Objectives
from rules.core.piece import Piece, PieceId
from rules.engine.ground.placing import layout, require_position
from rules.engine.ground.threats import enemies_seen, points_of_interest
from rules.engine.interfaces.ruleset import strength
from rules.engine.interfaces.tactics import Stance, Strike, Tactics
from rules.engine.missions.goals import in_action
from rules.map.hexes import Hex
from rules.map.layout import EVERYBODY

# All in units of average strength.
CAUTION = 0.5  # an enemy has other targets, and may fall before it fires
UNSEEN = 0.4  # how much of that a contact counts for
PULL = 0.12  # for each round's travel toward the fighting
COMPANY = 0.01  # for each hex from its nearest friend, beyond `CLOSE`
CLOSE = 3
GAUNTLET = 0.5  # for a way that leads through fire
PERIL = 3  # for a move that would wreck it: more than any place is worth
WORTHWHILE = 0.005  # the least that a move or an attack must gain


class Appraisal:
    """The field as it matters to one unit."""

    def __init__(self, tactics: Tactics, unit: Piece) -> None:
        view = tactics.view
        self.tactics, self.unit = tactics, unit
        own = [piece for piece in in_action(view) if piece.side == unit.side]
        self._strength = strength(view.rules, unit)
        self._average = max(1, sum(strength(view.rules, piece) for piece in own) / max(1, len(own)))
        friends = budget.pieces(view, unit, (piece for piece in own if piece.id != unit.id))
        self._friends = [at.hex for piece in friends if (at := view.position(piece))]
        self.objectives = Objectives(tactics, unit)
        self.enemies = enemies_seen(view, unit)
        self._weighed = budget.enemies(view, unit)
        self._places = {enemy.id: place for enemy, place in self.enemies}
        self._prizes: dict[PieceId, float] = {}
        contacts = (it for it in layout(view).known_by(EVERYBODY).contacts if it.round >= view.round - 1)
        recent = budget.near(view, unit, contacts, lambda it: it.hex)
        # After the last round only those who are yet to act can do any harm.
        spent = () if self.objectives.rounds_left else view.turns.done
        self._threats = [(enemy, place, 1.0) for enemy, place in self._weighed if enemy.id not in spent]
        self._threats += [(unit, contact.hex, UNSEEN) for contact in recent]  # for want of better, one like itself

    @cached_property
    def goal(self) -> Hex:
        """Where its own work or the mission wants the unit, or else where the fighting is."""
        view = self.tactics.view
        start = require_position(view, self.unit).hex
        wanted = self.tactics.bound_for(self.unit) or self.objectives.assigned
        return wanted or min(points_of_interest(view, self.unit), key=start.distance)

    @cached_property
    def to_go(self) -> Callable[[Hex], float]:
        """The rounds from any hex to the goal."""
        return cache(self.tactics.rounds_to(self.unit, self.goal))

    def strikes(self) -> list[Strike]:
        """The attacks that are worth making, best first."""
        gains = [(self.gain(strike.share, strike.target), strike) for strike in self.tactics.strikes(self.unit)]
        return [strike for gain, strike in sorted(gains, key=lambda each: -each[0]) if gain > WORTHWHILE]

    def gain(self, share: float, enemy: Piece) -> float:
        """What it is worth to put that share of the enemy out of action."""
        if enemy.id not in self._prizes and (place := self._places.get(enemy.id)):
            worth = strength(self.tactics.view.rules, enemy) / self._average
            self._prizes[enemy.id] = worth + self.objectives.bounty(enemy, place)
        return share * self._prizes.get(enemy.id, 0)

    def promise(self, stance: Stance) -> float:
        """What a place is worth, before the danger there."""
        place = stance.at.hex
        apart = max(0, min(map(place.distance, self._friends), default=0) - CLOSE)
        gain = max((self.gain(self.tactics.firepower(stance, enemy), enemy) for enemy, _ in self._weighed), default=0)
        ground = self.objectives.worth(place, self.to_go)
        way = GAUNTLET * stance.under_fire + PERIL * self.tactics.peril(stance)
        return gain + ground - PULL * self.to_go(place) - COMPANY * apart - way

    def risk(self, stance: Stance) -> float:
        """What the danger there takes from its promise."""
        return self._stake(stance) * self.exposure(stance)

    def best(
        self,
        promising: Iterable[tuple[float, Stance]],
        staying: Stance | None,
        allowed: Callable[[Hex], object] = lambda place: True,
    ) -> Stance | None:
        """The best of some places, which come with their promise, the greatest first. A move must beat staying."""
        best = staying
        merit = self.promise(staying) - self.risk(staying) + WORTHWHILE if staying else float("-inf")
        # Exposure only ever subtracts, so working it out stops as soon as a place can't win.
        for most, stance in promising:
            if most <= merit:
                break
            stake = self._stake(stance)
            net = most - stake * self.exposure(stance, enough=(most - merit) / stake if stake else 1)
            if net > merit and allowed(stance.at.hex):
                best, merit = stance, net
        return best

    def by_promise(self, stances: Iterable[Stance]) -> list[tuple[float, Stance]]:
        return sorted(((self.promise(stance), stance) for stance in stances), key=lambda each: -each[0])

    def exposure(self, stance: Stance, enough: float = 1) -> float:
        """The share of itself that it would lose if every enemy fired on it, or any share that is over `enough`."""
        left = 1.0
        for enemy, place, weight in sorted(self._threats, key=lambda threat: stance.at.hex.distance(threat[1])):
            left *= 1 - weight * self.tactics.exposure(stance, enemy, place)
            if 1 - left > enough:
                break
        return 1 - left

    def _stake(self, stance: Stance) -> float:
        """What losing the whole unit there counts for."""
        return CAUTION * (self._strength / self._average + self.objectives.bounty(self.unit, stance.at.hex))
