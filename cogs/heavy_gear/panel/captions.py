"""What the captions of several of Heavy Gear's orders share."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import accumulate

from cogs.turns.choices import Caption, chance_to
from rules.core.piece import PieceId
from rules.core.text import listed
from rules.engine.ground.placing import layout, standing
from rules.engine.ground.threats import points_of_interest
from rules.engine.view import TableView
from rules.heavy_gear.models.fighter import Fighter
from rules.map.hexes import Hex

FIRE_FIRST, TURN = "Fire, then move…", "Turn on the spot…"
ELECTRONICS, ZONES = "Sensors and ECM…", "Zones of fire…"


def name_of(view: TableView, piece: PieceId) -> str:
    return view.pieces[piece].name if piece in view.pieces else "a lost piece"


def at_hexes(view: TableView, firer: Fighter, verb: str, weapon: str, odds: str, *aims: Hex | None) -> Caption:
    if not (hexes := [place for place in aims if place]):
        return Caption(f"{firer.name} {verb} with its {weapon}", odds)
    there = [piece.name for piece, at in standing(view) if at.hex in hexes]
    ground = listed(there) or layout(view).terrain.terrain_at(hexes[0])
    merit = len(there) - min(map(hexes[0].distance, points_of_interest(view, firer))) - len(hexes) / 2
    return Caption(f"{firer.name} {verb} {listed(map(str, hexes))} ({ground}) · {weapon}", odds, merit, hexes[0])


def likely(verb: str, results: Mapping[str, Fraction], *, estimate: bool = False) -> str:
    """For a roll that sets a number: the highest of the results, which come lowest first, that it will likely reach."""
    at_least = zip(reversed(list(results)), accumulate(reversed(list(results.values()))), strict=True)
    result, chance = next(pair for pair in at_least if pair[1] >= 0.5)
    return chance_to(f"{verb} {result} or more", chance, estimate=estimate)


def likely_total(totals: Mapping[int, Fraction], *, estimate: bool = False) -> str:
    """As in "56% to roll 4 or more"."""
    return likely("roll", {str(total): chance for total, chance in sorted(totals.items())}, estimate=estimate)
