"""The contents of one map picture, as plain data that can be compared or sent to another process."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from rules.map.hex_map import HexMap
from rules.map.hexes import Facing, Hex, Hexside
from rules.map.lines import Blocker


@dataclass(frozen=True)
class Token:
    """A piece that is seen."""

    hex: Hex
    side: int  # its place in the picture's `sides`, which gives it a shape and a colour
    label: str  # from `token_labels`
    facing: Facing | None = None
    kind: str = "vehicle"  # its silhouette; one that data/silhouettes.toml lacks leaves the token bare
    damage: float = 0  # from 0 to 1
    acted: bool = False
    out_of_action: bool = False
    hull_down: bool = False
    active: bool = False  # ringed, as the one now acting
    drift: tuple[int, int] | None = None  # the columns and half rows that it will go by itself, drawn as an arrow


@dataclass(frozen=True)
class Marker:
    """A side's mark on a hex: a contact, or a zone."""

    hex: Hex
    side: int


@dataclass(frozen=True)
class Area:
    """Hexes that mean something to a side, such as a minefield or an exit. They are outlined, and get one badge."""

    hexes: tuple[Hex, ...]
    side: int
    symbol: str  # the badge's silhouette
    turned: int = 0  # degrees clockwise, for a symbol that points


@dataclass(frozen=True)
class Trail:
    """The hexes of a move, the start first."""

    hexes: tuple[Hex, ...]
    side: int


@dataclass(frozen=True)
class Shot:
    """An attack. One that hit ends in a burst."""

    start: Hex
    end: Hex
    hit: bool = False


@dataclass(frozen=True)
class SightLine:
    """A line of sight, which is dotted beyond its blocker."""

    start: Hex
    end: Hex
    blocker: Blocker | None = None


@dataclass(frozen=True)
class MapPicture:
    """A map and all that is drawn on it. Every hex must be on the map."""

    map: HexMap
    sides: tuple[str, ...] = ()  # their names; an empty one is left out of the legend
    scale: float | None = None  # the game's metres a hex, for a map with no scale of its own
    tokens: tuple[Token, ...] = ()
    contacts: tuple[Marker, ...] = ()
    zones: tuple[Marker, ...] = ()
    areas: tuple[Area, ...] = ()
    smoke: Collection[Hex] = ()
    objectives: Collection[Hex] = ()
    breaches: Collection[Hexside] = ()  # walls with a hole in them
    trails: tuple[Trail, ...] = ()
    shots: tuple[Shot, ...] = ()
    sight: SightLine | None = None
    reach: Collection[Hex] = ()  # highlighted
    numbered: Sequence[Hex] = ()  # the hexes of a menu's entries: 1 is drawn on the first
    marked: Collection[Hex] = ()  # what the card is about
    marked_walls: Collection[Hexside] = ()
    dimmed: Collection[Hex] = ()
    night: bool = False
    key: bool = False  # the legend also lists the terrains and the scale, and so may make it taller than wide
    around: Collection[Hex] = ()  # the hexes to crop around; without them, only a big map is cropped, to its action
    background: bytes | None = field(default=None, repr=False)  # the picture that the map's `background` names


@dataclass(frozen=True)
class Still:
    """One frame of an animation."""

    picture: MapPicture
    caption: str
