"""What others can see of Heavy Gear's pieces and battlefield."""

from collections.abc import Mapping

from rules.core.piece import Piece, PieceId
from rules.engine import stock
from rules.engine.state import Table
from rules.heavy_gear.command import leaders
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.models.battlefield import SeenBattlefield
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.seen import SeenCharacter, SeenVehicle
from rules.heavy_gear.models.vehicle import Damage, Vehicle
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.units import crew

# Plain to the eye, or announced to the table as it happens.
_OPEN = ("id", "name", "side", "owner", "hidden", "profile", "obscurement", "initiative", "turn")
_OPEN_ON_FOOT = (*_OPEN, "wounds", "pace", "cover", "prone")
_OPEN_IN_VEHICLES = (*_OPEN, "pilot", "mode", "hexes", "active_sensors", "ecm_state", "eccm_state")


def assumed_profile(piece: Fighter) -> Fighter:
    """The stock profile whose values stand in for the piece's own."""
    kind, usual = (Vehicle, "Hunter") if isinstance(piece, Vehicle) else (Character, "Soldier")
    profiles = stock.profiles(kind)
    return profiles.get(piece.profile, profiles[usual])


def from_outside(piece: Fighter) -> Fighter:
    values = vars(assumed_profile(piece)) | {"down": piece.out_of_action}
    if isinstance(piece, Vehicle):
        damage = Damage(armor=piece.damage.armor, immobilised=piece.damage.immobilised)
        return SeenVehicle(**values | {name: getattr(piece, name) for name in _OPEN_IN_VEHICLES} | {"damage": damage})
    return SeenCharacter(**values | {name: getattr(piece, name) for name in _OPEN_ON_FOOT})


def seen_battlefield(table: Table, known: Mapping[PieceId, Piece]) -> SeenBattlefield:
    field, sides = battlefield(table), {piece.side for piece in known.values()}

    def if_known(piece: PieceId | None) -> PieceId | None:
        return piece if piece in known else None

    def those_known(pieces: tuple[PieceId, ...]) -> tuple[PieceId, ...]:
        return tuple(piece for piece in pieces if piece in known)

    chiefs = {side: chief.piece.id for side in sides if (chief := leaders.commander(table, side))}
    noise = {side: spectrum.interference(table, side) for side in sides}
    return SeenBattlefield(
        zones=tuple(
            zone.but(
                firer=if_known(zone.firer) or "",
                weapon=zone.weapon.reloaded(),
                **{group: those_known(getattr(zone, group)) for group in ("exposed", "covered", "attacked", "pinned")},
            )
            for zone in zones.live(table)
        ),
        commands={
            side: command.but(
                leader=command.leader and (if_known(command.leader) or ""),
                assistant=if_known(command.assistant),
                unreached=those_known(command.unreached),
            )
            for side, command in field.commands.items()
            if side in sides
        },
        distances=tuple(distance for distance in field.distances if known.keys() >= set(distance.between)),
        sightings=tuple(seen for seen in field.sightings if known.keys() >= {seen.spotter, seen.target}),
        active=if_known(field.active),
        turns_over=field.turns_over,
        first_choice=field.first_choice,
        signals=spectrum.signals(table, named=sides),
        jammed=tuple(
            vehicle.id
            for vehicle in table.every(Vehicle)
            if vehicle.id in known
            and not crew.disabled(table, vehicle)
            and not spectrum.open_comms(table, vehicle, noise[vehicle.side])
        ),
        commanders={side: if_known(chief) for side, chief in chiefs.items()},
    )
