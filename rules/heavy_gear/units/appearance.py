"""What others can see of Heavy Gear's pieces and battlefield."""

from collections.abc import Mapping, Sequence

from rules.core.memo import memoised
from rules.core.piece import Piece, PieceId, Side
from rules.engine.models.house_rules import HouseRules
from rules.engine.models.state import Table
from rules.engine.pieces import stock
from rules.heavy_gear.command import leaders
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.models.battlefield import SeenBattlefield, SideCommand
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.seen import seen
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.turn import bidding, sequence
from rules.heavy_gear.turn.bidding import Bidding
from rules.heavy_gear.units import crew
from rules.map.layout import EVERYBODY, REFEREE


def assumed_profile(piece: Fighter, rules: HouseRules) -> Fighter:
    """The stock profile whose values stand in for the piece's own."""
    alike = {name: each for name, each in stock.profiles(rules, Fighter).items() if each.kind == piece.kind}
    return alike.get(piece.profile, alike[piece.stand_in])


@memoised
def from_outside(piece: Fighter, rules: HouseRules) -> Fighter:
    return seen(piece, vars(assumed_profile(piece, rules)) | {"down": piece.out_of_action})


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
            each
            for each in field.sightings
            if known.keys() >= {each.spotter, each.target} and shares(known[each.spotter].side)
        ),
        smoke=field.smoke,
        missions=tuple(it.but(target=if_known(it.target)) for it in field.missions if shares(it.side)),
        bidders=standing.waiting,
        tied=standing.counting,
        active=if_known(field.active),
        turns_over=field.turns_over,
        first_choice=field.first_choice,
        signals=spectrum.heard(table, sides),
        jammed=those_known(_jammed(table)),
        commanders={side: if_known(chief) for side, chief in chiefs.items()},
    )


@memoised
def _jammed(table: Table) -> tuple[PieceId, ...]:
    radios = (unit for unit in table.every(Fighter) if unit.by_radio and not crew.disabled(table, unit))
    return tuple(unit.id for unit in radios if not spectrum.open_comms(table, unit))
