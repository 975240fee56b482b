"""What others can see of Heavy Gear's pieces and battlefield."""

from collections.abc import Mapping, Sequence

from rules.core.memo import memoised
from rules.core.piece import Piece, PieceId, Side
from rules.engine import stock
from rules.engine.state import Table
from rules.heavy_gear.command import leaders
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.models.battlefield import SeenBattlefield, SideCommand
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.seen import SeenCharacter, SeenVehicle
from rules.heavy_gear.models.vehicle import Damage, Vehicle
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.turn import bidding, sequence
from rules.heavy_gear.turn.bidding import Bidding
from rules.heavy_gear.units import crew
from rules.map.layout import EVERYBODY, REFEREE

# Plain to the eye, or announced to the table as it happens.
_OPEN = ("id", "name", "side", "owner", "hidden", "profile", "obscurement", "initiative", "turn")
_OPEN_ON_FOOT = (*_OPEN, "wounds", "pace", "cover", "prone")
_MOTION = ("mode", "hexes", "top_speed", "hull_down", "size", "hover", "amphibious")
_SIGNATURE = ("active_sensors", "sensor_range", "stealth", "large_sensor_profile", "ecm_state", "eccm_state")
_OPEN_IN_VEHICLES = (*_OPEN, *_MOTION, *_SIGNATURE, "pilot")


def assumed_profile(piece: Fighter) -> Fighter:
    """The stock profile whose values stand in for the piece's own."""
    kind, usual = (Vehicle, "Hunter") if isinstance(piece, Vehicle) else (Character, "Soldier")
    profiles = stock.profiles(kind)
    return profiles.get(piece.profile, profiles[usual])


@memoised
def from_outside(piece: Fighter) -> Fighter:
    values = vars(assumed_profile(piece)) | {"down": piece.out_of_action}
    if isinstance(piece, Vehicle):
        damage = Damage(armor=piece.damage.armor, immobilised=piece.damage.immobilised)
        values |= {"damage": damage, "seen_hexes": piece.hexes_moved}
        values |= {name: getattr(piece, name) for name in _OPEN_IN_VEHICLES}
        if piece.rating("sensors") is None:  # they have fallen silent, whatever their switch says
            values["active_sensors"] = False
        return SeenVehicle(**values)
    return SeenCharacter(**values | {name: getattr(piece, name) for name in _OPEN_ON_FOOT})


def seen_battlefield(table: Table, known: Mapping[PieceId, Piece], allegiance: Sequence[Side]) -> SeenBattlefield:
    field, sides = battlefield(table), {piece.side for piece in known.values()}

    def if_known(piece: PieceId | None) -> PieceId | None:
        return piece if piece in known else None

    def those_known(pieces: tuple[PieceId, ...]) -> tuple[PieceId, ...]:
        return tuple(piece for piece in pieces if piece in known)

    def shares(*sides: Side) -> bool:
        """Under fog a side's leaders, its points and what it has detected, are its own."""
        return not table.fogged or REFEREE in allegiance or not {EVERYBODY, *allegiance}.isdisjoint(sides)

    standing = bidding.standing(table) if table.round and sequence.by_leaders(table) else Bidding()
    chiefs = {side: chief.piece.id for side in filter(shares, sides) if (chief := leaders.commander(table, side))}
    noise = {side: spectrum.interference(table, side) for side in sides}
    return SeenBattlefield(
        zones=tuple(
            zone.but(
                firer=if_known(zone.firer) or "",
                weapon=zone.weapon.reloaded(),
                known_to=(),
                **{group: those_known(getattr(zone, group)) for group in ("exposed", "covered", "attacked", "pinned")},
            )
            for zone in zones.laid(table)
            if not zone.hex or shares(*zone.known_to)
        ),
        commands={
            side: command.but(
                leader=command.leader and (if_known(command.leader) or ""),
                assistant=if_known(command.assistant),
                unreached=those_known(command.unreached),
            )
            if shares(side)
            else SideCommand(bid=command.bid, rolled=command.rolled)
            for side, command in field.commands.items()
            if side in sides
        },
        distances=tuple(distance for distance in field.distances if known.keys() >= set(distance.between)),
        sightings=tuple(
            seen
            for seen in field.sightings
            if known.keys() >= {seen.spotter, seen.target} and shares(known[seen.spotter].side)
        ),
        smoke=field.smoke,
        bidders=standing.waiting,
        tied=standing.counting,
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
