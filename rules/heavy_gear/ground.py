"""What Heavy Gear's rules ask of the ground, which is the hex map or whatever people have typed."""

from collections.abc import Sequence

from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.engine.context import ActionContext
from rules.engine.events import Assumed
from rules.engine.ground.measuring import Ground, MapGround
from rules.engine.ground.placing import layout, require_position
from rules.engine.ground.threats import known_enemies
from rules.engine.models.state import Table
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter, Pace, SpeedBand, Weapon
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.movement.ranges import Measure
from rules.heavy_gear.sensors import lines, watching
from rules.heavy_gear.sensors.landscape import landscape_of
from rules.heavy_gear.sensors.lines import Line, TypedLine
from rules.heavy_gear.units.crew import F
from rules.map.hexes import Hex

MAX_RADIUS = 8  # hexes, for a menu of them; a typed hex may be farther


class TypedGround(Ground):
    """No map measures it, so the players' word is taken, and a range holds until either piece moves."""

    # What to do when no friend has detected a target, and when a name finds nothing.
    how_to_spot = "Use /detect first, in this round, and name the spotter, or /tag it."
    how_to_search = "A hidden piece takes its exact name and a range, and perhaps sweep:True."

    def line(self, piece: Fighter, target: Fighter) -> TypedLine:
        return TypedLine(ranges.between(self.table, piece, target), target.obscurement, target.obscurement)

    def firing_speed(self, piece: Fighter) -> SpeedBand | Pace:
        """The speed that counts for its attacks."""
        return piece.firing_speed(mapped=False)

    def terrain_under(self, piece: Fighter) -> str | None:
        return None

    def held(self, piece: F, named: SpeedBand | None = None) -> F:
        """The piece once it attacks."""
        return piece

    def at_last_speed(self, piece: F) -> F:
        """The piece for a shot out of turn."""
        return piece

    def at_rest(self, piece: F) -> F:
        """The piece once its turn or the round is over."""
        return piece

    def assumed_speeds(self, firer: Fighter, *targets: Fighter) -> list[Assumed]:
        return assumed_speeds(firer, *targets)

    def note_range(self, ctx: ActionContext, piece: Fighter, target: Fighter, typed: Measure) -> None:
        """Take note of a range that was typed."""
        ranges.remember(ctx, piece, target, typed)

    def require_sight(self, piece: Fighter, target: Fighter) -> None:
        """The players judge sight."""

    def require_arc(self, firer: Fighter, weapon: Weapon, target: Fighter) -> None:
        """The players judge arcs."""

    def may_reach(self, firer: Fighter, weapon: Weapon, target: Fighter) -> bool:
        """Whether the target may be within the weapon's range and arc."""
        return True

    def aim_points(self, firer: Fighter, weapon: Weapon, band: str) -> Sequence[Hex | None]:
        """The places for a menu to offer as targets, out to that range band."""
        return [None]


class HexGround(MapGround):
    """The hex map, which measures ranges, arcs and speeds."""

    how_to_spot = "Bring a friend where it can, or /tag it."
    how_to_search = "/detect sweep:True searches everywhere in line."

    def line(self, piece: Fighter, target: Fighter) -> Line:
        line = lines.between(self.table, piece, target)
        assert line is not None
        return line

    def firing_speed(self, piece: Fighter) -> SpeedBand | Pace:
        return piece.firing_speed(mapped=True)

    def terrain_under(self, piece: Fighter) -> str:
        return layout(self.table).terrain.terrain_at(self.hex_of(piece))

    def held(self, piece: F, named: SpeedBand | None = None) -> F:
        return piece.held(named)

    def at_last_speed(self, piece: F) -> F:
        return piece if piece.turn.moved or piece.id in self.table.turns.done else piece.at_last_speed()

    def at_rest(self, piece: F) -> F:
        return piece if piece.turn.moved else piece.at_rest()

    def assumed_speeds(self, firer: Fighter, *targets: Fighter) -> list[Assumed]:
        """The map knows how far the firer has moved this round."""
        return assumed_speeds(*targets)

    def note_range(self, ctx: ActionContext, piece: Fighter, target: Fighter, typed: Measure) -> None:
        """It overrules the map for one order only."""

    def require_sight(self, piece: Fighter, target: Fighter) -> None:
        """Refuse direct fire, or a tag, at a target that the piece doesn't see."""
        lines.require_open(piece, self.line(piece, target))
        if not watching.sighting(self.table, piece, target):
            raise Refusal(
                f"{piece.name} hasn't detected {target.name} itself. "
                "/detect shows why: close in, sweep or fire indirectly."
            )

    def require_arc(self, firer: Fighter, weapon: Weapon, target: Fighter) -> None:
        lines.require_arc(firer, weapon, self.line(firer, target))

    def may_reach(self, firer: Fighter, weapon: Weapon, target: Fighter) -> bool:
        line = self.line(firer, target)
        in_range = ranges.within_reach(rules_of(self.table), firer, weapon, line.metres)
        return bool(in_range) and lines.bears(weapon, line.start, line.end.hex)

    def aim_points(self, firer: Fighter, weapon: Weapon, band: str) -> Sequence[Hex]:
        table, at = self.table, require_position(self.table, firer)
        if firer.driven:
            metres = ranges.Ranging.of(rules_of(table), firer, weapon).limit(band)
            in_range = self.places_near(firer, min(int(metres / landscape_of(table).scale), MAX_RADIUS))
            return [place for place in in_range if lines.bears(weapon, at, place)]
        # A rifle reaches most of a character's map, so only the ground round known enemies is offered.
        near = (place for enemy in known_enemies(table, firer) for place in layout(table).terrain.within(enemy, 1))
        return list(dict.fromkeys(near))


def ground_under(table: Table, piece: Fighter, other: Fighter | None = None) -> TypedGround | HexGround:
    """The map, if the piece is on it, and so is any other."""
    mapped = table.position(piece) and (other is None or table.position(other))
    return HexGround(table) if mapped else TypedGround(table)


def line_to(table: Table, piece: Fighter, target: Fighter) -> Line | TypedLine:
    return ground_under(table, piece, target).line(piece, target)


def require_beside(table: Table, piece: Fighter, other: Fighter) -> None:
    if not ground_under(table, piece, other).in_contact(piece, other):
        it, place = "it" if other.driven else "them", require_position(table, other).hex
        raise Refusal(
            f"{other.name} is in {place}, and {piece.name} must be beside {it}, with no wall between. Move there first."
        )


def assumed_speeds(*pieces: Fighter) -> list[Assumed]:
    """Say so when a vehicle's speed counts and it has never declared one."""
    unmoved = [
        piece.name for piece in pieces if isinstance(piece, Vehicle) and piece.hexes is None and piece.hexes_moved
    ]
    return [Assumed(f"{listed(unmoved)} at combat speed")] if unmoved else []
