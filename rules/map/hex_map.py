"""A map: the ground, without anything that moves on it."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

from rules.core.refusals import Refusal
from rules.map.hexes import MAX_SIZE, Hex, Hexside, hexside
from rules.map.terrain import BY_KEY, IN_SPACE, KEYS, ON_THE_GROUND, WATERS, Terrain

MAX_LEVEL = 99  # above or below 0
MAX_SCALE = 10_000
SPACE_SCALE = 500  # metres across a hex of space, unless its map says


@dataclass(frozen=True, eq=False, repr=False)
class HexMap:
    """An immutable map. Two are equal when their ids are. Look-ups expect a hex that is on the map."""

    name: str
    terrain: tuple[tuple[Terrain, ...], ...]  # by row, then column
    levels: tuple[tuple[int, ...], ...]
    roads: frozenset[Hexside] = frozenset()  # the hexsides that a road crosses
    walls: Mapping[Hexside, str] = field(default_factory=dict)  # the structure of each
    scale: float | None = None  # metres a hex; None leaves it to the game
    background: str | None = None  # the id of a picture that is stored elsewhere
    space: bool = False

    def __post_init__(self) -> None:
        if self.scale is not None and not 0 < self.scale <= MAX_SCALE:
            raise Refusal(f"A map's scale is the metres across a hex: more than 0, and at most {MAX_SCALE:,}.")
        if strays := set().union(*self.terrain).difference(IN_SPACE if self.space else ON_THE_GROUND):
            place = next(place for place in self.hexes() if self.terrain_at(place) in strays)
            why = "this map is in space. Use dust, debris, rocks or clear" if self.space else "that is only for space"
            raise Refusal(f"{place} would be {self.terrain_at(place)}, and {why}.")
        if self.space and (self.roads or self.walls or any(map(any, self.levels))):
            raise Refusal("A map in space has no levels, roads or walls. Use dust, debris and rocks.")

    @classmethod
    def blank(
        cls, width: int, height: int, *, name: str = "Map", scale: float | None = None, background: str | None = None
    ) -> "HexMap":
        """Clear, level ground."""
        check_size(width, height)
        terrain, levels = ((Terrain.CLEAR,) * width,) * height, ((0,) * width,) * height
        return cls(name, terrain, levels, scale=scale, background=background)

    @cached_property
    def width(self) -> int:
        return len(self.terrain[0])

    @cached_property
    def height(self) -> int:
        return len(self.terrain)

    @property
    def middle(self) -> Hex:
        return Hex(self.width // 2, self.height // 2)

    @cached_property
    def id(self) -> str:
        """A digest of everything in it."""
        return hashlib.sha256(self.to_json().encode()).hexdigest()[:32]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, HexMap) and self.id == other.id

    def __hash__(self) -> int:
        return hash(self.id)

    def __repr__(self) -> str:
        return f"<HexMap {self.name!r}, {self.width} × {self.height}>"

    def __contains__(self, place: Hex) -> bool:
        return 0 <= place.column < self.width and 0 <= place.row < self.height

    def require(self, *places: Hex) -> None:
        """Refuse any hex that is off the map."""
        for place in places:
            if place not in self:
                raise Refusal(f"{place} is off the map, which runs from A1 to {Hex(self.width - 1, self.height - 1)}.")

    def hexes(self) -> Iterator[Hex]:
        """Every hex, row by row."""
        return (Hex(column, row) for row in range(self.height) for column in range(self.width))

    def neighbours(self, place: Hex) -> list[Hex]:
        return [other for other in place.neighbours() if other in self]

    def within(self, place: Hex, radius: int) -> list[Hex]:
        """The hexes at most `radius` from this one, itself included."""
        return [other for other in place.within(min(radius, self.width + self.height)) if other in self]

    def terrain_at(self, place: Hex) -> Terrain:
        return self.terrain[place.row][place.column]

    def level_at(self, place: Hex) -> int:
        return self.levels[place.row][place.column]

    def road_between(self, a: Hex, b: Hex) -> bool:
        return a in self._road_hexes and hexside(a, b) in self.roads

    def is_wet(self, place: Hex) -> bool:
        """Whether the hex is water with no bridge."""
        return self.terrain_at(place) in WATERS and not self.has_road(place)

    def has_road(self, place: Hex) -> bool:
        return place in self._road_hexes

    @cached_property
    def _road_hexes(self) -> frozenset[Hex]:
        return frozenset(place for side in self.roads for place in side)

    def wall_between(self, a: Hex, b: Hex) -> str | None:
        """The structure of the wall there, if there is one."""
        return self.walls.get(hexside(a, b)) if self.walls else None

    def to_json(self) -> str:
        """The stored form. The id is its digest, so the same map must always give the same text."""
        return self._json

    def __reduce__(self) -> tuple[object, tuple[str]]:
        """Pickle as that text: as objects, a big map's roads and walls would hold up every thread."""
        return _unpickled, (self._json,)

    @cached_property
    def _json(self) -> str:
        stored = {
            "name": self.name,
            "terrain": ["".join(KEYS[terrain] for terrain in row) for row in self.terrain],
            "levels": self.levels,
            "roads": [f"{a}-{b}" for a, b in sorted(self.roads)],
            "walls": {f"{a}-{b}": structure for (a, b), structure in sorted(self.walls.items())},
            "scale": self.scale and float(self.scale),
            "background": self.background,
            **({"space": True} if self.space else {}),
        }
        return json.dumps(stored, separators=(",", ":"))

    @classmethod
    def from_json(cls, text: str | bytes) -> "HexMap":
        """Read what `to_json` wrote, which is trusted."""
        stored = json.loads(text)
        hex_map = cls(
            stored["name"],
            tuple(tuple(BY_KEY[key] for key in row) for row in stored["terrain"]),
            tuple(map(tuple, stored["levels"])),
            frozenset(map(_hexside, stored["roads"])),
            {_hexside(name): structure for name, structure in stored["walls"].items()},
            stored["scale"],
            stored["background"],
            stored.get("space", False),
        )
        vars(hex_map)["_json"] = text if isinstance(text, str) else text.decode()
        return hex_map


@lru_cache(maxsize=8)  # a worker is sent the same map for each tap, and a big one is slow to read
def _unpickled(text: str) -> HexMap:
    return HexMap.from_json(text)


def check_size(width: int, height: int) -> None:
    if not (1 <= width <= MAX_SIZE and 1 <= height <= MAX_SIZE):
        raise Refusal(f"A map is from 1 × 1 to {MAX_SIZE} × {MAX_SIZE} hexes, and that would be {width} × {height}.")


def check_level(level: int, place: Hex) -> None:
    if abs(level) > MAX_LEVEL:
        raise Refusal(f"The level of {place} must be from −{MAX_LEVEL} to {MAX_LEVEL}.")


def _hexside(name: str) -> Hexside:
    a, b = map(Hex.named, name.split("-"))
    return a, b
