"""Where pieces stand: on the hex map, or wherever people have typed. Shared rules ask a `Ground`, whichever it is."""

from abc import ABC, abstractmethod

from rules.core.people import Actor
from rules.core.refusals import Refusal
from rules.core.text import listed
from rules.engine.context import ActionContext
from rules.engine.events import Assumed
from rules.engine.ground.placing import layout, require_position
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm
from rules.heavy_gear.models.fighter import Fighter, Pace, SpeedBand, Weapon
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.movement.ranges import Measure
from rules.heavy_gear.sensors import lines, watching
from rules.heavy_gear.sensors.lines import Line, TypedLine
from rules.heavy_gear.units.crew import F


class Ground(ABC):
    """What is known of some pieces' places and speeds. The defaults are for where only the players can tell."""

    how_to_spot: str  # what to do when no friend has detected a target
    how_to_search: str  # and when a target's name finds nothing

    def __init__(self, table: Table) -> None:
        self.table = table

    @abstractmethod
    def line(self, piece: Fighter, target: Fighter) -> Line | TypedLine: ...

    @abstractmethod
    def firing_speed(self, piece: Fighter) -> SpeedBand | Pace:
        """The speed that counts for its attacks."""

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

    @abstractmethod
    def note_range(self, ctx: ActionContext, piece: Fighter, target: Fighter, typed: Measure) -> None:
        """Take note of a range that was typed."""

    @abstractmethod
    def require_overruling(self, actor: Actor, what: str) -> None:
        """Refuse a typed range, arc or obscurement that the actor may not give."""

    @abstractmethod
    def require_sight(self, piece: Fighter, target: Fighter) -> None:
        """Refuse direct fire, or a tag, at a target that the piece doesn't see."""

    @abstractmethod
    def require_arc(self, firer: Fighter, weapon: Weapon, target: Fighter) -> None: ...

    @abstractmethod
    def require_beside(self, piece: Fighter, other: Fighter) -> None: ...


class TypedGround(Ground):
    """No map measures it, so the players' word is taken, and a range holds until either piece moves."""

    how_to_spot = "Use /detect first, in this round, and name the spotter, or /tag it."
    how_to_search = "A hidden piece takes its exact name and a range, and perhaps sweep:True."

    def line(self, piece: Fighter, target: Fighter) -> TypedLine:
        return TypedLine(ranges.between(self.table, piece, target), target.obscurement, target.obscurement)

    def firing_speed(self, piece: Fighter) -> SpeedBand | Pace:
        return piece.firing_speed(mapped=False)

    def note_range(self, ctx: ActionContext, piece: Fighter, target: Fighter, typed: Measure) -> None:
        ranges.remember(ctx, piece, target, typed)

    def require_overruling(self, actor: Actor, what: str) -> None:
        """There is no map to overrule."""

    def require_sight(self, piece: Fighter, target: Fighter) -> None:
        """The players judge sight."""

    def require_arc(self, firer: Fighter, weapon: Weapon, target: Fighter) -> None:
        """The players judge arcs."""

    def require_beside(self, piece: Fighter, other: Fighter) -> None:
        """The players judge who is near."""


class MapGround(Ground):
    """The hex map, which has every piece that it is asked about."""

    how_to_spot = "Bring a friend where it can, or /tag it."
    how_to_search = "/detect sweep:True searches everywhere in line."

    def line(self, piece: Fighter, target: Fighter) -> Line:
        line = lines.between(self.table, piece, target)
        assert line is not None
        return line

    def firing_speed(self, piece: Fighter) -> SpeedBand | Pace:
        return piece.firing_speed(mapped=True)

    def terrain_under(self, piece: Fighter) -> str:
        return layout(self.table).terrain.terrain_at(require_position(self.table, piece).hex)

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

    def require_overruling(self, actor: Actor, what: str) -> None:
        require_gm(self.table, actor, f"overrule the map for {what}")

    def require_sight(self, piece: Fighter, target: Fighter) -> None:
        lines.require_open(piece, self.line(piece, target))
        if not watching.sighting(self.table, piece, target):
            raise Refusal(
                f"{piece.name} hasn't detected {target.name} itself. "
                "/detect shows why: close in, sweep or fire indirectly."
            )

    def require_arc(self, firer: Fighter, weapon: Weapon, target: Fighter) -> None:
        lines.require_arc(firer, weapon, self.line(firer, target))

    def require_beside(self, piece: Fighter, other: Fighter) -> None:
        if not (line := self.line(piece, other)).adjacent:
            it = "it" if other.driven else "them"
            raise Refusal(f"{other.name} is in {line.end.hex}, and {piece.name} must be beside {it}. Move there first.")


def ground_under(table: Table, piece: Fighter, other: Fighter | None = None) -> Ground:
    """The map, if the piece is on it, and so is any other."""
    mapped = table.position(piece) and (other is None or table.position(other))
    return MapGround(table) if mapped else TypedGround(table)


def line_to(table: Table, piece: Fighter, target: Fighter) -> Line | TypedLine:
    return ground_under(table, piece, target).line(piece, target)


def assumed_speeds(*pieces: Fighter) -> list[Assumed]:
    """Say so when a vehicle's speed counts and it has never declared one."""
    unmoved = [
        piece.name for piece in pieces if isinstance(piece, Vehicle) and piece.hexes is None and piece.hexes_moved
    ]
    return [Assumed(f"{listed(unmoved)} at combat speed")] if unmoved else []
