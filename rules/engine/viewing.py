"""Makes a person's view of a table, by leaving out all that they don't know."""

from collections.abc import Iterable

from rules.core.memo import memoised
from rules.core.people import UserId
from rules.core.piece import Piece, PieceId, Side
from rules.engine.interfaces.ruleset import partners, ruleset_of, rulesets
from rules.engine.models.session import Seal
from rules.engine.models.state import Scene, Table
from rules.engine.permissions import controls, sees
from rules.engine.turns.waiting import waits
from rules.engine.view import TableView, is_friend
from rules.map.layout import EVERYBODY, REFEREE, Layout

_OBSERVER = "observer"  # nobody's id


def view_of(
    table: Table, viewer: UserId | None = None, also: Iterable[Piece] = (), remembered: Iterable[Piece] = ()
) -> TableView:
    """What the viewer knows, or with none what everybody does.

    `also` are pieces that a private card names. `remembered` ones have just gone out of sight, and have no position.
    """
    named = (partner for piece in also for partner in partners(table, piece))
    key = viewer, _out_of_view(table, viewer, named), _out_of_view(table, viewer, remembered)
    if key not in (made := _views_made(table)):
        made[key] = _view(table, *key)
    return made[key]


def as_view(table: Table, viewer: UserId | None) -> TableView:
    """For a rule that must go by what a player knows, whether it is handed the table or a view of it."""
    return table if isinstance(table, TableView) else view_of(table, viewer)


def _out_of_view(table: Table, viewer: UserId | None, pieces: Iterable[Piece]) -> frozenset[PieceId]:
    present = ((piece.id, table.pieces.get(piece.id)) for piece in pieces)
    return frozenset(piece_id for piece_id, now in present if not (now and sees(table, viewer, now)))


@memoised
def _views_made(table: Table) -> dict[object, TableView]:
    """One step's cards, log entries, frames and panel all need the same few views."""
    return {}


def _view(table: Table, viewer: UserId | None, named: frozenset[PieceId], remembered: frozenset[PieceId]) -> TableView:
    own = {piece.id: piece for piece in table.pieces.values() if controls(table, viewer, piece)}
    seen = {key for key, piece in table.pieces.items() if key in own or key in named or sees(table, viewer, piece)}
    shown = seen | remembered
    own_sides = {piece.side for piece in own.values()}
    known = {
        piece.id: piece
        if piece.id in own or is_friend(table, viewer, piece)
        else _from_outside(table, piece, own_sides)
        for piece in table.pieces.values()
        if piece.id in shown
    }
    allegiance = _allegiance(table, viewer)
    states = (ruleset.seen_state(table, known, allegiance) for ruleset in rulesets())
    sides = {piece.side for piece in known.values()}
    coloured = sides.union(table.forces)
    return TableView(
        viewer=viewer,
        allegiance=allegiance,
        map=_seen_layout(table.map, allegiance, seen, coloured) if table.map else None,
        battle=table.battle and table.battle.without_secrets(table.battle.side_of(viewer), viewer in table.gms),
        scene_name=table.scene_name,
        off_stage={name: Scene() for name in table.off_stage if _knows_scene(table, viewer, name)},
        seals=tuple(Seal(gms=seal.gms, pieces=[key for key in seal.pieces if key in known]) for seal in table.seals),
        game=table.game,
        settings=table.settings,
        rules=table.rules,
        server_rules=table.server_rules,
        session=table.session,
        sessions_played=table.sessions_played,
        names=table.names,
        auto_defenders=table.auto_defenders,
        pieces=known,
        prepared_sides=tuple(side for side in table.prepared_sides if side in sides),
        last_used={user: used for user, used in table.last_used.items() if user == viewer},
        round=table.round,
        rounds_ended=table.rounds_ended,
        games={state.kind: state for state in states},
        decisions=tuple(
            each.seen_by(table, viewer).without_secrets(known)
            for each in table.decisions
            if (viewer in each.deciders(table) if each.secret else shown.issuperset(each.about[:1]))
        ),
        turns=table.turns.known(known, own),
        orders=table.orders.known(own),
        waits=tuple(waits(table, viewer, known)),
    )


def _knows_scene(table: Table, viewer: UserId | None, name: str) -> bool:
    readers = table.keepers(name) or table.gms
    return viewer in readers or not readers


def _from_outside(table: Table, piece: Piece, own_sides: set[Side]) -> Piece:
    seen = ruleset_of(piece).seen_as(table, piece.but(notes="") if piece.notes else piece)
    shared = piece.shared_with_allies if piece.side in own_sides else ()
    return seen.but(**{field: getattr(piece, field) for field in shared}) if shared else seen


def _allegiance(table: Table, viewer: UserId | None) -> tuple[Side, ...]:
    if not table.fogged:
        return (EVERYBODY,)
    if viewer in table.gms and all(controls(table, viewer, piece) or piece.hidden for piece in table.pieces.values()):
        return (REFEREE,)
    return tuple(sorted(table.sides_of(viewer))) or (EVERYBODY,)


def _seen_layout(layout: Layout, allegiance: tuple[Side, ...], seen: set[PieceId], sides: set[Side]) -> Layout:
    """With all that the viewer knows filed as everybody's, since who else knows it is itself a secret."""
    positions = {piece: position for piece, position in layout.positions.items() if piece in seen}
    contacts = tuple(c for side in allegiance for c in layout.known_by(side).contacts if c.piece not in seen)
    knowledge = layout.known_by(allegiance[0])
    named = sides | {contact.side for contact in contacts} | {move.side for move in knowledge.moves}
    colours = [side if side in named else "" for side in layout.sides]
    while colours and not colours[-1]:
        colours.pop()
    return Layout(
        terrain=layout.terrain,
        positions=positions,
        sides=tuple(colours),
        knowledge={
            EVERYBODY: knowledge.but(seen={piece: at.hex for piece, at in positions.items()}, contacts=contacts)
        },
    )


def side_view(table: Table, side: Side) -> TableView:
    """What one side of the battle knows, even if it has no player, or one who knows more."""
    assert table.battle is not None
    for player in table.battle.forces[side].players:
        only_theirs = all(piece.side == side for piece in table.pieces.values() if controls(table, player, piece))
        if only_theirs and player not in table.gms and table.sides_of(player) == {side}:
            return view_of(table, player)
    return view_of(table.but(battle=table.battle.with_force(side, players=(_OBSERVER,))), _OBSERVER)


def whole_view(table: Table) -> TableView:
    """Everything, as it is open to all when a battle is over."""
    knowledge = table.map and {EVERYBODY: table.map.known_by(REFEREE if table.fogged else EVERYBODY)}
    return TableView(**dict(table, map=table.map and table.map.but(knowledge=knowledge)), allegiance=(REFEREE,))
