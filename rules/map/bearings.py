"""Bearings from centre to centre. They use only whole numbers, so a hex on an arc's edge is always on it."""

from functools import lru_cache

from rules.map.hexes import Facing, Hex

# Half rows north per column east, along the bearings 30°, 60°, 90°, 120° and 150°.
_SLOPES = (3, 1, 0, -1, -3)


def bearing(origin: Hex, facing: Facing, target: Hex) -> int:
    """Degrees to the right of the facing, from −165 to 180. The same hex is 0.

    A multiple of 30 is exact, and anything between two is given as their middle. So comparing the result with a
    multiple of 30 is always right.
    """
    return _bearing(target.column - origin.column, origin.half_row - target.half_row, facing)


@lru_cache(maxsize=4096)
def _bearing(east: int, north: int, facing: Facing) -> int:
    return 180 - (180 - _compass(east, north) + 60 * facing.number) % 360 if east or north else 0


def _compass(east: int, north: int) -> int:
    if east == 0:
        return 0 if north > 0 else 180
    reached = sum(north <= slope * abs(east) for slope in _SLOPES)
    passed = sum(north < slope * abs(east) for slope in _SLOPES)
    return 15 * (1 + reached + passed) * (1 if east > 0 else -1)


def in_arc(origin: Hex, facing: Facing, target: Hex, start: int, end: int) -> bool:
    """Whether the target lies clockwise from `start` to `end`, which are multiples of 30° from the facing.

    The edges are inside, and so is the origin. The front half is −90 to 90, and the rear half 90 to 270.
    """
    return origin == target or (bearing(origin, facing, target) - start) % 360 <= end - start


def facing_toward(origin: Hex, target: Hex) -> Facing:
    """The facing that points most nearly at the target; of two, the clockwise one."""
    return Facing.N.turned((bearing(origin, Facing.N, target) + 30) // 60)


@lru_cache(maxsize=1024)  # a side's pieces all ask about the same hexes and targets
def facing_nearest(origin: Hex, targets: tuple[Hex, ...]) -> Facing:
    """The facing toward whichever of the targets is nearest."""
    return facing_toward(origin, min(targets, key=origin.distance))
