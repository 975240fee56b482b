"""Options that Heavy Gear's commands share."""

from collections.abc import Iterable

from discord.app_commands import Namespace, Range, Transform

from cogs.shared.options import Groups, Pieces, Suggested, Words, piece_given
from rules.engine.view import TableView
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import zone_name
from rules.heavy_gear.units import crew


class _Weapons(Suggested):
    tried = True

    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        piece = piece_given(view, given.attacker or given.piece, Fighter)
        return [weapon.name for weapon in weapons.carried(crew.unit(view, piece))] if piece else []


OwnFighter = Transform[str, Pieces(Fighter, own=True)]
OwnCharacter = Transform[str, Pieces(Character, own=True)]
OwnVehicle = Transform[str, Pieces(Vehicle, own=True)]
AnyFighter = Transform[str, Pieces(Fighter)]
PlacedFighter = Transform[str, Pieces(Fighter, new=False)]
CharacterGroup = Transform[str, Groups(Character, new=False)]
WeaponName = Transform[str, _Weapons]
Distance = Transform[str, Words(ranges.BANDS)]
Rating = Range[int, -10, 10]
Level = Range[int, 0, 10]
Amount = Range[int, 0, 9999]
Obscurement = Range[int, 0, 99]


class _Zones(Suggested):
    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        return [zone_name(view, zone) for zone in zones.laid(view)]


ZoneName = Transform[str, _Zones]
