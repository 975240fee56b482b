"""Speed bands, by which a move's length bears on an attack. Vehicles, squads and spacecraft share them."""

from typing import get_args

from rules.heavy_gear.models.fighter import SpeedBand

_SLOWEST_FIRST: tuple[SpeedBand, ...] = get_args(SpeedBand)


def band_of(moved: int, combat: int) -> SpeedBand:
    if moved == 0:
        return "stationary"
    return "half combat speed" if 2 * moved <= combat else "combat speed" if moved <= combat else "top speed"


def faster(band: SpeedBand, other: SpeedBand | None) -> SpeedBand:
    return max(band, other or band, key=_SLOWEST_FIRST.index)


def points_within(held_to: SpeedBand | None, combat: int) -> int:
    """How much of its combat speed a piece may use, once an attack holds it to that band."""
    return {"stationary": 0, "half combat speed": combat // 2}.get(held_to or "", combat)
