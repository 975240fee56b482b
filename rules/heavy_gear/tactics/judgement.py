"""Heavy Gear's moves, shots and dangers, as the computer weighs them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache

from rules.core.piece import Piece, PieceId
from rules.engine.awaited import Awaited
from rules.engine.ground.placing import layout, require_position
from rules.engine.orders import with_plans
from rules.engine.request import Request
from rules.engine.tactics import Stance, Strike, Tactics
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.attack import attacks
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import MODES, Vehicle
from rules.heavy_gear.movement import destinations, paces, ranges, speeds, terrain, walking
from rules.heavy_gear.movement.drive import Drive
from rules.heavy_gear.movement.routes import hexes_moved, points_per_mp
from rules.heavy_gear.movement.walking import Walk
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.sensors import lines, visibility, watching
from rules.heavy_gear.sensors.ground import ground_of
from rules.heavy_gear.sensors.visibility import Signature
from rules.heavy_gear.tactics import on_foot, ploys
from rules.heavy_gear.tactics.gunnery import Gunnery, Motion
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew
from rules.map.hexes import Hex
from rules.map.layout import Position
from rules.map.paths import costs_from

AIM = speeds.TABLES["vehicle_movement"]["attack"]
FARTHEST = 12  # of a vehicle's hexes: a shot from beyond that isn't worth weighing
SPOTTERS_SHOT = 0.1  # the share that a friend gives up by calling fire before it has had its own turn


class HeavyGearTactics(Tactics):
    """For vehicles and characters alike."""

    def __init__(self, view: TableView) -> None:
        super().__init__(view)
        self._ground = ground_of(view)
        self._under_fire = {place for zone in zones.live(view) for place in zone.under_fire}
        self._gunnery = cache(lambda attacker, target: Gunnery(view, self._fighter(attacker), self._fighter(target)))
        self._watcher = cache(lambda unit: visibility.watcher(view, self._fighter(unit)))
        self._signature = cache(self._signature_of)
        self._actions = cache(lambda unit: sequence.actions_left(view, self._fighter(unit)))

    def staying(self, unit: Piece) -> Stance:
        assert isinstance(unit, Fighter)
        if isinstance(unit, Character):
            return on_foot.stance(self.view, unit, require_position(self.view, unit).hex, 0)
        hexes = hexes_moved(self.view, unit, unit.driving.entered) if isinstance(unit, Vehicle) else None
        return Stance(unit, require_position(self.view, unit), Motion(hexes, speeds.attacking(self.view, unit)[0]))

    def moves(self, unit: Piece) -> Iterator[Stance]:
        if isinstance(unit, Character):
            safe = (path for path in walking.ways(self.view, unit) if self._under_fire.isdisjoint(path.hexes[1:]))
            yield from (on_foot.stance(self.view, unit, path.end, path.cost) for path in safe)
            return
        assert isinstance(unit, Vehicle)
        for drive, router, path in destinations.ways(self.view, unit):
            if self._under_fire.isdisjoint(path.hexes[1:]):
                spent, entered = unit.driving.spent + router.cost(path), unit.driving.entered + len(path.steps) - 1
                band = speeds.band_of(spent, router.combat_points(on_road=False) or spent)
                aim = AIM[unit.driving.held_to or min(band, "combat speed", key=speeds.BANDS.index)]
                motion = Motion(hexes_moved(self.view, router.vehicle, entered), aim, drive.mode)
                yield Stance(unit, Position(hex=path.end, facing=path.facing), motion)

    def move_order(self, stance: Stance) -> Drive | Walk:
        if not stance.unit.driven:
            return Walk(piece=stance.unit.id, waypoints=(stance.at.hex,))
        return Drive(piece=stance.unit.id, waypoints=(stance.at.hex,), facing=stance.at.facing, mode=stance.motion.mode)

    def rounds_to(self, unit: Piece, goal: Hex) -> Callable[[Hex], float]:
        hex_map = layout(self.view).terrain
        ways: list[tuple[Mapping[Hex, int], float]] = []
        for mode in MODES if isinstance(unit, Vehicle) else ():
            if isinstance(unit, Vehicle) and (speed := unit.speed(mode).combat * points_per_mp(self.view)):
                ways.append(
                    (costs_from(terrain.step_costs(hex_map, unit, mode, frozenset(), roads_only=False), goal), speed)
                )
        if isinstance(unit, Character):
            ways.append(
                (costs_from(terrain.costs_on_foot(hex_map), goal), paces.hex_widths(self.view, unit, "run") or 1)
            )
        # A goal that can't be reached is still worth getting near.
        return lambda place: min(
            (costs[place] / speed for costs, speed in ways if place in costs), default=place.distance(goal)
        )

    def strikes(self, unit: Piece) -> Iterator[Strike]:
        assert isinstance(unit, Fighter)
        foes = [foe for foe in crew.units(self.view) if foe.side != unit.side and not foe.out_of_action]
        for attack, shot in with_plans(self.view, attacks(self.view, unit, foes) if self._actions(unit.id) else ()):
            blows = ((shot.blow(margin), chance) for margin, chance in prospects.margins(self.view, shot).items())
            damage = sum(blow.damage * float(chance) for blow, chance in blows if blow)
            yield Strike(attack, shot.target, damage, prospects.worth(self.view, shot) - self._cost(shot))

        if isinstance(unit, Character) and self._actions(unit.id):
            yield from on_foot.throws(self.view, unit, foes)

    def necessities(self, unit: Piece) -> Iterable[Request]:
        return on_foot.reloads(unit) if isinstance(unit, Character) else ()

    def firepower(self, stance: Stance, target: Piece) -> float:
        unit, at, motion = stance
        there = require_position(self.view, target)
        able = self._actions(unit.id) and not (motion.footing and motion.footing.pace == "sprint")
        if not (able and isinstance(target, Fighter)) or lines.arc_toward(at, there.hex) != "front":
            return 0
        metres, cover = self._ground.metres(at.hex.distance(there.hex)), self._ground.cover(there.hex, target)
        if metres > FARTHEST * ranges.HEX or not self._spots(
            unit, at, self._signature(target.id, None), there.hex, cover
        ):
            return 0
        gunnery, arc = self._gunnery(unit.id, target.id), lines.arc_toward(there, at.hex)
        between, _ = self._ground.crossing(at.hex, there.hex)
        cover = cover if target.driven else 0  # a character's is in their defence
        return gunnery.best(metres, motion.aim - between - cover, gunnery.defence(None, arc), arc == "front")

    def exposure(self, stance: Stance, enemy: Piece, place: Hex) -> float:
        """The worse of a shot from a standstill, and one after it has closed in."""
        unit, at, motion = stance
        metres = self._ground.metres(place.distance(at.hex))
        if metres > FARTHEST * ranges.HEX or not isinstance(enemy, Fighter):
            return 0
        gunnery, arc = self._gunnery(enemy.id, unit.id), lines.arc_toward(at, place)
        between, blocker = self._ground.crossing(place, at.hex)
        cover = 0 if motion.footing else self._ground.cover(at.hex, None)
        defence = gunnery.defence(motion.hexes, arc, motion.evasive, motion.footing)
        if not enemy.driven:  # out of their sight, they must first come round the corner
            shot = gunnery.best(metres, -between - cover + (on_foot.JOGGING if blocker else 0), defence, arc == "front")
            return shot / 2 if blocker else shot
        standing = 0.0
        if self._spots(enemy, Position(hex=place), self._signature(unit.id, motion.hexes), at.hex, cover):
            standing = gunnery.best(metres, AIM["stationary"] - between - cover, defence, arc == "front")
        speed = max(enemy.speed(mode).combat for mode in MODES) if isinstance(enemy, Vehicle) else 0
        nearer = max(ranges.HEX, metres - (speed * 2 // 3 - bool(blocker)) * ranges.HEX)
        left_between = (between + bool(blocker)) * (nearer - ranges.HEX) // max(metres, ranges.HEX)
        return max(standing, gunnery.best(nearer, -left_between - cover, defence, arc == "front"))

    def answers(self, decision: Awaited) -> Iterable[Request]:
        return ploys.answers(self, decision)

    def before_striking(self, unit: Piece, best: Strike | None) -> Iterable[Request]:
        assert isinstance(unit, Fighter)
        return ploys.before_striking(self, unit, best)

    def before_ending(self, unit: Piece, exposure: Callable[[Stance], float]) -> Iterable[Request]:
        assert isinstance(unit, Fighter)
        staying = self.staying(unit)
        evading = staying._replace(motion=staying.motion._replace(evasive=True))
        return ploys.before_ending(self, unit, exposure(staying), exposure(evading))

    def _cost(self, shot: Shot) -> float:
        """A friend's action, for calling the shot, and a little for ammunition that is short."""
        spotter = shot.call.spotter if shot.call else None
        calls = spotter and spotter.id not in self.view.turns.done and shot.target.id not in spotter.turn.observed
        return SPOTTERS_SHOT * bool(calls) + (shot.burst.shots / shot.weapon.ammo / 100 if shot.weapon.ammo else 0)

    def _spots(self, unit: Piece, at: Position, signature: Signature, place: Hex, cover: int) -> bool:
        if isinstance(unit, Vehicle):
            return watching.spots(self._ground, self._watcher(unit.id), at, signature, place, cover)
        return not self._ground.crossing(at.hex, place)[1]

    def _signature_of(self, unit: PieceId, hexes: int | None) -> Signature:
        piece = self._fighter(unit)
        return visibility.signature(
            piece.at_speed(hexes) if isinstance(piece, Vehicle) and hexes is not None else piece
        )

    def _fighter(self, unit: PieceId) -> Fighter:
        piece = self.view.pieces[unit]
        assert isinstance(piece, Fighter)
        return piece
