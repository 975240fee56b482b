"""The battle as the elite weighs it: what is at stake, and what a plan for its whole force is worth."""

from collections.abc import Sequence
from functools import cached_property
from math import ceil
from typing import NamedTuple

from rules.computer import budget
from rules.computer.elite.claims import Claims
from rules.computer.elite.guesses import guesses
from rules.computer.elite.reply import Enemy, Reply
from rules.computer.elite.sequel import Sequel
from rules.computer.stakes import Stakes
from rules.core.piece import Piece
from rules.engine.ground.placing import require_position
from rules.engine.ground.threats import enemies_seen
from rules.engine.interfaces.foresight import NO_VOLLEY, Course, Foresight, Volley
from rules.engine.interfaces.ruleset import strength
from rules.engine.interfaces.tactics import Stance, Tactics
from rules.engine.missions.goals import in_action, objectives_at

UNSEEN = 0.25  # how much of its caution is for an enemy that it only guesses at
LEVELLING = 0.7  # the power of its strength that a unit is worth, as even a weak one acts and holds ground
TIE_BREAK = 0.5  # how much strength counts for in the last round
CROWDING = 0.8  # how far one enemy's claim on an objective sends the next elsewhere
MOST_ENEMIES = 8


class Play(NamedTuple):
    """One unit's part in a plan."""

    course: Course
    worth: float  # whatever the rest do
    stake: float  # what losing the whole unit would cost
    threats: tuple[float, ...]  # from each enemy
    firing: Stance | None = None
    target: int | None = None  # among the enemies
    volley: Volley = NO_VOLLEY
    objective: int | None = None  # that it makes for
    claim: float = 0
    quarry: int | None = None  # the enemy that it could best attack in the next round
    promise: float = 0


class Rival(NamedTuple):
    """An enemy's claim on the objective that it is expected to make for."""

    enemy: int
    objective: int
    claim: float
    must_move: bool  # in this very round, so that to stop it is enough


class Field:
    """One side's view, round one of its units. Values are in units of average strength."""

    def __init__(self, foresight: Foresight[Tactics], unit: Piece) -> None:
        view = self.view = foresight.view
        self.foresight, here = foresight, require_position(view, unit).hex
        friends = [it for it in in_action(view) if it.side == unit.side and it.id != unit.id and view.position(it)]
        self.own = [unit, *sorted(friends, key=lambda it: here.distance(require_position(view, it).hex))]
        self._average = max(1, sum(strength(view.rules, it) for it in self.own) / len(self.own))
        self._share = budget.share_for_plans(foresight.tactics)
        enemies = sorted(self._enemies(unit), key=lambda it: (not it.seen, here.distance(it.hex)))
        self.enemies = enemies[: self.afforded(MOST_ENEMIES)]
        self.reply, self.stakes = Reply(foresight, self.enemies), Stakes(view, unit.side)
        self.claims = Claims(foresight, self.stakes, unit.side)
        self._prizes = [self.value(it.piece) + self.stakes.of(it.piece) if it.seen else 0 for it in self.enemies]
        self._dangers = [self._danger(it) for it in self.enemies]
        self._rivals = self._find_rivals(Claims(self.reply.theirs, self.stakes, unit.side))

    @cached_property
    def sequel(self) -> Sequel:
        return Sequel(self.foresight, [it.id for it in self.own])

    def afforded(self, usual: int) -> int:
        """How many of something a plan can take in, if a battle of the usual size allows so many."""
        return ceil(usual * self._share)

    def value(self, unit: Piece) -> float:
        share: float = (strength(self.view.rules, unit) / self._average) ** LEVELLING
        return share * (TIE_BREAK if self.view.is_last_round else 1)

    def prize(self, target: int | None) -> float:
        """What it is worth to put that enemy out of action."""
        return 0 if target is None else self._prizes[target]

    def exposure(self, threats: Sequence[float]) -> float:
        """The share of a unit that all the enemies would take between them, and so it may be over 1."""
        return sum(threat * danger for threat, danger in zip(threats, self._dangers, strict=True))

    def worth(self, plan: Sequence[Play]) -> float:
        """What its attacks gain, less what the enemy's reply costs, and who would then hold the objectives."""
        left, able, holding = ([1.0] * len(self.enemies) for _ in range(3))
        total = 0.0
        for play in plan:
            total += play.worth
            if (target := play.target) is not None:
                total += self._prizes[target] * left[target] * play.volley.share
                left[target] *= 1 - play.volley.share
                able[target] *= 1 - play.volley.stops
                holding[target] *= 1 - play.volley.ousts
        losses, caution = self._losses(plan, able), self.foresight.temper.caution
        ours, theirs = ([1.0] * len(self.claims.worths) for _ in range(2))
        for play, lost in zip(plan, losses, strict=True):
            total -= caution * lost * play.stake
            if (quarry := play.quarry) is not None:
                total += self._prizes[quarry] * left[quarry] * play.promise * (1 - caution * lost)
                left[quarry] *= 1 - play.promise
            if play.objective is not None:
                ours[play.objective] *= 1 - play.claim * (1 - caution * lost)
        for enemy, objective, claim, must_move in self._rivals:
            theirs[objective] *= 1 - claim * (able[enemy] if must_move else holding[enemy])
        return total + self.claims.lead(ours, theirs)

    def _losses(self, plan: Sequence[Play], able: Sequence[float]) -> list[float]:
        """Each enemy attacks the one unit that costs the side most, so units that go in together share the danger."""
        losses = [0.0] * len(plan)
        for enemy, danger in enumerate(self._dangers):
            most, victim = 0.0, 0
            for number, play in enumerate(plan):
                if (cost := play.threats[enemy] * play.stake * (1 - losses[number])) > most:
                    most, victim = cost, number
            losses[victim] += danger * able[enemy] * plan[victim].threats[enemy] * (1 - losses[victim])
        return losses

    def _danger(self, enemy: Enemy) -> float:
        """How much of its threat counts."""
        if not enemy.seen:
            return UNSEEN * enemy.chance
        if not enemy.done:
            return 1
        return 0 if self.view.is_last_round else self.foresight.temper.later

    def _enemies(self, unit: Piece) -> list[Enemy]:
        view = self.view
        found = [
            Enemy(it, place, seen=True, chance=1, done=it.id in view.turns.done)
            for it, place in enemies_seen(view, unit)
        ]
        sides = [side for side in (view.battle.forces if view.battle else view.sides) if side != unit.side]
        if sides and self.foresight.fogged:
            found += guesses(view, self.own, sides[0])
        return found

    def _find_rivals(self, theirs: Claims) -> list[Rival]:
        """Each enemy makes for the objective where it adds most, those that are surest and best placed first."""
        unclaimed, rivals = list(self.claims.worths), []
        enemies = self.enemies if unclaimed else []
        claims = [[it.chance * each for each in theirs.of(it.piece, it.hex, yet_to_move=not it.done)] for it in enemies]
        ranks = [(not it.seen, not it.done, -max(its)) for it, its in zip(enemies, claims, strict=True)]
        for number in sorted(range(len(enemies)), key=ranks.__getitem__):
            gains = [claim * worth for claim, worth in zip(claims[number], unclaimed, strict=True)]
            objective = gains.index(max(gains))
            unclaimed[objective] *= 1 - CROWDING * claims[number][objective]
            away = self.claims.hexes[objective] not in objectives_at(self.view, enemies[number].hex)
            rivals.append(Rival(number, objective, claims[number][objective], away and self.view.is_last_round))
        return rivals
