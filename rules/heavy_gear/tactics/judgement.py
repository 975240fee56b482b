"""Heavy Gear's moves, shots and dangers, as the computer weighs them."""

from collections.abc import Callable, Iterable, Iterator, Sequence, Set
from functools import cache, lru_cache
from itertools import groupby, islice
from typing import Any

from rules.computer import budget
from rules.core.piece import Piece, PieceId
from rules.engine.action import Action
from rules.engine.awaited import Awaited
from rules.engine.ground.placing import require_position
from rules.engine.interfaces.tactics import Prospect, Stance, Strike, Tactics
from rules.engine.orders.listing import with_plans
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.aspect import Aspect
from rules.heavy_gear.combat.attack import Attack, attacks
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.kinds.conduct import Conduct, Gait, conduct
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import speeds
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.sensors.landscape import landscape_of
from rules.heavy_gear.tactics import combined_arms, on_foot, ploys
from rules.heavy_gear.tactics.gunnery import Gunnery, Posture
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew
from rules.map.distances import costs_from
from rules.map.hexes import Facing, Hex
from rules.map.layout import Position
from rules.map.paths import UNLIMITED, HexPath

FARTHEST = 12  # of a vehicle's hexes: a shot from beyond that isn't worth weighing
SPOTTERS_SHOT = 0.1  # the share that a friend gives up by calling fire before it has had its own turn

position = lru_cache(maxsize=2048)(Position)  # each choice goes over much the same ground as the last


class HeavyGearTactics(Tactics):
    """For vehicles and characters alike."""

    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self._rules, self._landscape = rules_of(view), landscape_of(view)
        self._under_fire = zones.under_fire(view)
        # No cache refers to `self`, or each choice would leave its view for the garbage collector to find.
        self.gunnery = cache(lambda attacker, target: Gunnery(view, _fighter(view, attacker), _fighter(view, target)))
        self._reply = cache(lambda enemy, unit: Gunnery(view, _at_next_turn(view, enemy), _fighter(view, unit)))
        self.posture = cache(lambda unit: Posture(view, _fighter(view, unit)))
        self._actions = cache(lambda unit: sequence.actions_left(view, _fighter(view, unit)))
        self._at_rest = cache(lambda unit: Posture(view, speeds.at_rest(view, _fighter(view, unit))))
        self._conducts: dict[PieceId, Conduct[Any]] = {}
        self._gaits: dict[PieceId, Sequence[Gait]] = {}
        self._found: dict[tuple[PieceId, int], dict[Hex, Stance]] = {}
        self._paths: dict[tuple[PieceId, Hex], HexPath] = {}
        self._shots: dict[tuple[Hex, Facing | None, Posture, PieceId], Prospect | None] = {}

    def staying(self, unit: Piece) -> Stance:
        return Stance(unit, require_position(self.view, unit), self._at_rest(unit.id))

    def moves(self, unit: Piece, most: int = UNLIMITED) -> Iterator[Stance]:
        return (stance for stance in self._stances(unit, most).values() if not stance.under_fire)

    def arriving(self, unit: Piece, at: Position) -> Stance:
        return self._stances(unit, UNLIMITED)[at.hex]

    def _stances(self, unit: Piece, most: int) -> dict[Hex, Stance]:
        if (unit.id, most) in self._found:
            return self._found[unit.id, most]
        stances = self._found[unit.id, most] = {}
        postures: dict[int, Posture] = {}  # by the piece's identity, which the posture keeps alive
        for path, after in self.conduct_of(unit).ways(self.view, most):
            if id(after) not in postures:
                postures[id(after)] = Posture(self.view, after)
            at, safe = position(hex=path.end, facing=path.facing), self._under_fire.isdisjoint(path.hexes[1:])
            stances[path.end] = Stance(unit, at, postures[id(after)], under_fire=not safe)
            self._paths[unit.id, path.end] = path
        return stances

    def path_to(self, stance: Stance) -> HexPath:
        """The way to one of a unit's `moves`."""
        return self._paths[stance.unit.id, stance.at.hex]

    def move_order(self, stance: Stance) -> Action[Any]:
        return self.conduct_of(stance.unit).order_for(stance.at.hex, stance.at.facing, stance.motion.piece)

    def rounds_to(self, unit: Piece, goal: Hex) -> Callable[[Hex], float]:
        ways = [(costs_from(costs, goal), speed) for costs, speed in self._gaits_of(unit) if speed]

        def rounds(place: Hex) -> float:
            """A goal that can't be reached is still worth getting near."""
            times = [cost / speed for costs, speed in ways if (cost := costs.get(place)) is not None]
            return min(times) if times else place.distance(goal)

        return rounds

    def stride(self, unit: Piece) -> float:
        return max((speed for _, speed in self._gaits_of(unit)), default=0)

    def _gaits_of(self, unit: Piece) -> Sequence[Gait]:
        if unit.id not in self._gaits:
            self._gaits[unit.id] = self.conduct_of(unit).gaits()
        return self._gaits[unit.id]

    def strikes(self, unit: Piece) -> Iterator[Strike]:
        assert isinstance(unit, Fighter)
        foes = budget.pieces(self.view, unit, crew.foes(self.view, unit))
        yield from self._fire_at(unit, foes)
        if isinstance(unit, Character) and self._actions(unit.id):
            yield from on_foot.throws(self.view, unit, foes)
        yield from combined_arms.strikes(self.view, unit, foes)

    def weapons_fire(self, unit: Piece) -> Iterator[Strike]:
        assert isinstance(unit, Fighter)
        return self._fire_at(unit, crew.foes(self.view, unit))

    def _fire_at(self, unit: Fighter, foes: Sequence[Fighter]) -> Iterator[Strike]:
        options = attacks(self.view, unit, foes) if self._actions(unit.id) else ()
        for attack, shot in self._fullest(options):
            damage, share, *_ = prospects.of_shot(self.view, shot)
            yield Strike(attack, shot.target, damage, share - self._cost(shot))

    def hazards(self, unit: Piece) -> Set[Hex]:
        return self._under_fire

    def _fullest(self, options: Iterable[Attack]) -> Iterator[tuple[Attack, Shot]]:
        """A single shot does no more than a burst, so it is planned only if the burst is refused."""
        for _, rates in groupby(options, lambda it: (it.target, it.weapon, it.indirect, it.range)):
            yield from islice(with_plans(self.view, sorted(rates, key=lambda it: -it.rof)), 1)

    def is_settled(self, unit: Piece) -> bool:
        """It declares actions, evades and goes on overwatch only once it is where it wants to be."""
        assert isinstance(unit, Fighter)
        firing = unit.turn.actions > 1 and self._actions(unit.id) > 0
        return firing or unit.turn.evasive or unit.id in self.view.turns.overwatch

    def peril(self, stance: Stance) -> float:
        return self.conduct_of(stance.unit).peril(stance.at.hex, stance.motion.piece)

    def necessities(self, unit: Piece) -> Iterable[Request]:
        assert isinstance(unit, Fighter)
        yield from combined_arms.necessities(self.view, unit)
        yield from on_foot.reloads(unit) if isinstance(unit, Character) else ()

    def firepower(self, stance: Stance, target: Piece) -> float:
        near = self.is_near(stance.at.hex, require_position(self.view, target).hex)
        acts = self._actions(stance.unit.id) or ploys.has_only_bid(stance.motion.piece)
        return _share(self._shot(stance, target)) if near and acts else 0

    def shot(self, stance: Stance, target: Piece) -> Prospect | None:
        return self._shot(stance, target) if self._actions(stance.unit.id) else None

    def _shot(self, stance: Stance, target: Piece) -> Prospect | None:
        unit, at, posture, _ = stance
        if not (posture.piece.is_steady and isinstance(target, Fighter)):
            return None
        if (key := (at.hex, at.facing, posture, target.id)) not in self._shots:
            line = lines.over(self._landscape, at, require_position(self.view, target), target)
            self._shots[key] = self.gunnery(unit.id, target.id).along(line, posture.speed, self.posture(target.id))
        return self._shots[key]

    def return_fire(self, stance: Stance, enemy: Piece) -> Prospect | None:
        if not isinstance(enemy, Fighter):
            return None
        place = position(hex=require_position(self.view, enemy).hex)
        line = lines.over(self._landscape, place, stance.at, stance.motion.piece)
        still = speeds.attack_at(self._rules, "stationary" if enemy.vehicle_scale else "still")
        return self._reply(enemy.id, stance.unit.id).along(line, still, stance.motion)

    def exposure(self, stance: Stance, enemy: Piece, place: Hex) -> float:
        """The worse of a shot from a standstill, and a guess at one after it has closed in. It may turn to fire."""
        unit, at, posture, _ = stance
        if not (isinstance(enemy, Fighter) and self.is_near(place, at.hex)):
            return 0
        line = lines.over(self._landscape, position(hex=place), at, posture.piece)
        gunnery, own = self.gunnery(enemy.id, unit.id), line.own - line.as_cover
        if not isinstance(enemy, Vehicle):
            if not line.blocker:
                return _share(gunnery.along(line, self.posture(enemy.id).speed, posture))
            round_the_corner = Aspect(line.metres, line.struck_arc, line.between + own)
            return _share(gunnery.best(line, speeds.attack_at(self._rules, "jog"), round_the_corner, posture)) / 2
        advance = enemy.closing_speed * 2 // 3 - bool(line.blocker)
        width = self._rules.hex.metres
        nearer = max(width, line.metres - advance * width)
        left_between = (line.between + bool(line.blocker)) * (nearer - width) // max(line.metres, width)
        closed_in = Aspect(nearer, line.struck_arc, left_between + own)
        return max(
            _share(gunnery.along(line, speeds.attack_at(self._rules, "stationary"), posture)),
            _share(gunnery.best(line, speeds.attack_at(self._rules, "combat speed"), closed_in, posture)),
        )

    def answers(self, decision: Awaited) -> Iterable[Request]:
        yield from ploys.answers(self, decision)
        yield from combined_arms.rides(self.view, decision)

    def before_moving(self, unit: Piece) -> Iterable[Request]:
        assert isinstance(unit, Fighter)
        return ploys.before_moving(self.view, unit)

    def before_striking(self, unit: Piece, best: Strike | None) -> Iterable[Request]:
        assert isinstance(unit, Fighter)
        return ploys.before_striking(self, unit, best)

    def before_ending(self, unit: Piece, exposure: Callable[[Stance], float]) -> Iterable[Request]:
        assert isinstance(unit, Fighter)
        staying = self.staying(unit)
        evading = staying._replace(motion=Posture(self.view, staying.motion.piece.this_turn(evasive=True)))
        return ploys.before_ending(self, unit, exposure, evading)

    def _cost(self, shot: Shot) -> float:
        """A friend's action, for calling the shot, and a little for ammunition that is short."""
        spotter = shot.call.spotter if shot.call else None
        calls = spotter and spotter.id not in self.view.turns.done and shot.target.id not in spotter.turn.observed
        return SPOTTERS_SHOT * bool(calls) + (shot.burst.shots / shot.weapon.ammo / 100 if shot.weapon.ammo else 0)

    def is_near(self, one: Hex, other: Hex) -> bool:
        return self._landscape.metres(one.distance(other)) <= FARTHEST * self._rules.hex.metres

    def conduct_of(self, unit: Piece) -> Conduct[Any]:
        if unit.id not in self._conducts:
            self._conducts[unit.id] = conduct(_fighter(self.view, unit.id), self.view)
        return self._conducts[unit.id]


def _fighter(view: TableView, unit: PieceId) -> Fighter:
    piece = view.pieces[unit]
    assert isinstance(piece, Fighter)
    return piece


def _at_next_turn(view: TableView, unit: PieceId) -> Fighter:
    """One that has had its turn fires next round, free of this one's penalties."""
    return _fighter(view, unit).after_round() if unit in view.turns.done else _fighter(view, unit)


def _share(shot: Prospect | None) -> float:
    return shot.share if shot else 0
