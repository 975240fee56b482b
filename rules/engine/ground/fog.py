"""Fog of war: what each side sees, and the contacts left by what it has stopped seeing."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from itertools import groupby
from operator import itemgetter
from typing import Self

from rules.core.piece import Piece, PieceId, Side, is_taken
from rules.core.text import fold_name, name_stem
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event, Reminder, Revealed
from rules.engine.ground.placing import layout, standing
from rules.engine.interfaces.announcements import GroundChanged
from rules.engine.interfaces.ruleset import announce, partners, ruleset_of, rulesets
from rules.engine.models.state import Table
from rules.engine.permissions import is_public
from rules.engine.pieces.stock import Added
from rules.engine.view import TableView
from rules.map.hexes import Hex
from rules.map.layout import EVERYBODY, REFEREE, Contact, Knowledge, LastMove, LastShot, Position

MAX_CONTACTS = 50  # for one side; the oldest are forgotten
MAX_MOVES = 12


@dataclass(frozen=True)
class Spotted(Event):
    """A side has come to see an enemy."""

    by: Side
    piece: Piece
    hex: Hex

    def told_to(self, audience: Audience) -> Self | None:
        view = audience.view
        return self if view.shares([self.by]) and view.knows(self.piece) else None


def update(ctx: ActionContext, before: Table) -> None:
    """Bring the map up to date after any change."""
    if before.fogged and not ctx.table.fogged:
        _name_apart(ctx)
    if ctx.table.map is None:
        return
    announce(ctx, GroundChanged())
    now, pieces = layout(ctx.table), ctx.table.pieces
    if now.positions.keys() - pieces.keys():
        ctx.change(map=now.but(positions={piece: at for piece, at in now.positions.items() if piece in pieces}))
    if before.battle and before.fogged and before.round and layout(before).positions != layout(ctx.table).positions:
        ctx.note_discovery()  # of where the enemy isn't, if nothing else
    _cover_unplaced(ctx, before)
    if _decides_sight(ctx.table) != _decides_sight(before):
        forces = _forces(ctx.table)
        _record(ctx, {side: _detected(ctx.table, own, _enemies(forces, side)) for side, own in forces.items()})


def update_for(ctx: ActionContext, mover: Piece) -> list[Piece]:
    """Update what each side sees after one piece has moved. Returns the enemies that its side didn't see before."""
    announce(ctx, GroundChanged())
    if not (ctx.table.fogged or any(piece.hidden for piece in ctx.table.pieces.values())):
        return []  # there is nothing to find
    table, forces = ctx.table, _forces(ctx.table)
    mover, knowledge = table.latest(mover), layout(table).known_by
    sightings = {
        side: knowledge(side).seen.keys() - {mover.id} | _detected(table, own, [mover])
        for side, own in forces.items()
        if side != mover.side
    }
    enemies, seen = _enemies(forces, mover.side), knowledge(mover.side).seen
    found = _detected(table, [mover], [enemy for enemy in enemies if enemy.id not in seen])
    sightings[mover.side] = found | _detected(table, forces[mover.side], [it for it in enemies if it.id in seen])
    look_round(ctx, mover)
    return [piece for side, piece in _record(ctx, sightings) if side == mover.side]


def is_unplaced(table: Table, piece: Piece) -> bool:
    """Whether the piece is off the map, and fog keeps it from other sides."""
    return table.fogged and piece.id in layout(table).unplaced


def show_unplaced(ctx: ActionContext, piece: Piece) -> Revealed:
    """Let everybody know of a piece that is off the map, under a name that no other has."""
    for partner in partners(ctx.table, piece):
        now, others = layout(ctx.table), (p for p in ctx.table.pieces.values() if p.id != partner.id)
        ctx.change(map=now.but(unplaced=[other for other in now.unplaced if other != partner.id]))
        if is_taken(partner.name, (other for other in others if not other.hidden)):
            _renumbered(ctx, partner)
    return Revealed(ctx.latest(piece))


def look_round(ctx: ActionContext, watcher: Piece) -> None:
    """Forget the contacts whose hexes the watcher can see into."""
    contacts = layout(ctx.table).known_by(watcher.side).contacts
    if contacts and (empty := ruleset_of(watcher).sees_into(ctx.table, watcher, (c.hex for c in contacts))):
        _know(ctx, [watcher.side], contacts=tuple(contact for contact in contacts if contact.hex not in empty))


def out_of_sight(view: TableView, hexes: Iterable[Hex]) -> set[Hex]:
    """Those of the hexes that none of the viewer's own pieces can see into. With no such piece, there are none."""
    own = [piece for piece, _ in standing(view) if piece.side in view.allegiance and not piece.out_of_action]
    unseen = set(hexes) if view.fogged and own else set()
    for piece in own:
        unseen -= ruleset_of(piece).sees_into(view, piece, unseen)
    return unseen


def witnesses(table: Table, piece: Piece) -> frozenset[Side]:
    """The sides that see the piece now, with `EVERYBODY` if all do."""
    public = [EVERYBODY] if is_public(table, table.latest(piece)) else []
    if not table.fogged:
        return frozenset(public)
    seeing = (side for side, knowledge in layout(table).knowledge.items() if piece.id in knowledge.seen)
    return frozenset([*public, *seeing, piece.side, REFEREE])


def record_move(ctx: ActionContext, mover: Piece, path: Sequence[tuple[Hex, Collection[Side]]]) -> None:
    """Remember a move for pictures. Each hex comes with its `witnesses`, and each side keeps the last run it saw."""
    for witness in sorted({witness for _, seeing in path for witness in seeing}):
        steps = [(at, witness in seeing) for at, seeing in path]
        runs = [tuple(at for at, _ in run) for seen, run in groupby(steps, itemgetter(1)) if seen]
        if len(runs[-1]) > 1:
            earlier = moves_this_round(ctx.table, witness)[1 - MAX_MOVES :] if ctx.table.kept else ()
            move = LastMove(side=mover.side, hexes=runs[-1], name=mover.name, round=ctx.table.round)
            if earlier and (earlier[-1].name, earlier[-1].hexes[-1]) == (move.name, move.hexes[0]):
                earlier, move = earlier[:-1], move.but(hexes=(*earlier[-1].hexes, *move.hexes[1:]))
            _know(ctx, [witness], move=move, earlier_moves=earlier)


def moves_this_round(table: Table, witness: Side) -> tuple[LastMove, ...]:
    """The remembered moves, less any of the last round, whose trails stay until the next are drawn."""
    return tuple(move for move in layout(table).known_by(witness).moves if move.round == table.round)


def forget_moves(ctx: ActionContext) -> None:
    """Clear the pictures' trails and shot, as a new group begins."""
    if ctx.table.map:
        _know(ctx, ctx.table.map.knowledge, move=None, earlier_moves=(), shot=None)


def record_shot(ctx: ActionContext, firer: Piece, end: Hex, onlookers: Iterable[Side], *, hit: bool) -> None:
    """Remember a shot for pictures. A firer that an enemy doesn't see leaves it a contact."""
    table, start = ctx.table, layout(ctx.table).positions[firer.id].hex
    _know(ctx, sorted({*witnesses(table, firer), *onlookers}), shot=LastShot(start=start, end=end, hit=hit))
    for side in _forces(table).keys() - witnesses(table, firer) if table.fogged else ():
        others = (c for c in layout(table).known_by(side).contacts if c.piece or c.hex != start)
        _know(ctx, [side], contacts=(*others, Contact(hex=start, round=table.round, side=firer.side))[-MAX_CONTACTS:])


def _cover_unplaced(ctx: ActionContext, before: Table) -> None:
    """Fog keeps a piece that arrives, or comes unseen from another scene, until it is placed or it acts with dice."""
    table, now = ctx.table, layout(ctx.table)
    off_map = [piece for piece in table.pieces.values() if piece.id not in now.positions] if table.fogged else []
    # One from stock was named in the open, and one from another scene or a battle is as it was left.
    left_alone = {event.piece.id for event in ctx.events if isinstance(event, Added)}
    left_alone.update(piece.id for scene in before.off_stage.values() for piece in scene.cast)

    def was_unseen(piece: Piece) -> bool:
        if before.battle or table.battle or piece.hidden or piece.id in left_alone:
            return False
        old = before.pieces.get(piece.id)
        if old is None:
            return True
        return table.scene_name != before.scene_name and not (old.hidden or is_public(before, old))

    unplaced = tuple(piece.id for piece in off_map if piece.id in now.unplaced or was_unseen(piece))
    if unplaced != now.unplaced:
        ctx.change(map=now.but(unplaced=unplaced))
    if any(piece.id in unplaced and piece.id not in before.pieces for piece in ctx.involved):
        ctx.tell(Reminder("Fog is on, so other sides learn of a new piece only by seeing it, or by /map reveal."))
    for piece in ctx.action.performers(table) if isinstance(ctx.action, Action) and ctx.rolls else ():
        if piece.id in unplaced:
            ctx.tell(show_unplaced(ctx, piece))


def _decides_sight(table: Table) -> object:
    """All that a game's detection may read. Whose turn it is, standing orders and chips are no part of it."""
    return table.pieces, table.map, table.games, table.settings, table.round


def _forces(table: Table) -> dict[Side, list[Piece]]:
    """A battle's side is there even with nothing on the map, so that it stops seeing."""
    forces = defaultdict[Side, list[Piece]](list, {side: [] for side in table.forces})
    for piece, _ in standing(table):
        forces[piece.side].append(piece)
    return forces


def _enemies(forces: dict[Side, list[Piece]], side: Side) -> list[Piece]:
    return [piece for other, pieces in forces.items() if other != side for piece in pieces]


def _detected(table: Table, watchers: Sequence[Piece], targets: Sequence[Piece]) -> set[PieceId]:
    """Without fog, only hidden pieces need finding."""
    targets = [target for target in targets if table.fogged or target.hidden]
    found: set[PieceId] = set()
    for game in rulesets() if targets else ():
        if able := [piece for piece in watchers if isinstance(piece, game.kinds) and not piece.out_of_action]:
            found |= game.detected(table, able, targets)
    return found


def _record(ctx: ActionContext, sightings: dict[Side, set[PieceId]]) -> list[tuple[Side, Piece]]:
    """Store what each side now sees, and return what is new to each."""
    before, fogged, placed = layout(ctx.table), ctx.table.fogged, standing(ctx.table)
    fresh = [
        (side, piece)
        for side, found in sightings.items()
        for piece, _ in placed
        if piece.id in found and (piece.hidden or (fogged and piece.id not in before.known_by(side).seen))
    ]
    for _, piece in fresh:
        for partner in partners(ctx.table, piece):
            ctx.reveal(partner, quietly=fogged or partner.id != piece.id)
    if fresh:
        ctx.note_discovery()
    if not fogged:
        _keep_knowledge(ctx, {EVERYBODY: _seeing(before.known_by(EVERYBODY), {})})
        return fresh
    knowledge = before.knowledge | {side: _knowing(ctx.table, placed, side, found) for side, found in sightings.items()}
    common = {
        piece: at.hex
        for piece, at in before.positions.items()
        if (others := sightings.keys() - {ctx.table.pieces[piece].side})
        and all(piece in knowledge[side].seen for side in others)
    }
    _keep_knowledge(ctx, knowledge | {EVERYBODY: _seeing(before.known_by(EVERYBODY), common)})
    told = {(event.by, event.piece.id) for event in ctx.events if isinstance(event, Spotted)}
    for side, piece in fresh:
        if (side, piece.id) not in told:  # a moving piece can lose an enemy and find it again
            ctx.tell(Spotted(side, _told_apart(ctx, side, piece), before.positions[piece.id].hex))
    return fresh


def _seeing(was: Knowledge, seen: dict[PieceId, Hex]) -> Knowledge:
    return was if seen == was.seen else was.but(seen=seen)


def _keep_knowledge(ctx: ActionContext, knowledge: dict[Side, Knowledge]) -> None:
    """A table that doesn't change keeps all that has been worked out from it."""
    if knowledge != layout(ctx.table).knowledge:
        ctx.change(map=layout(ctx.table).but(knowledge=knowledge))


def _knowing(table: Table, placed: Sequence[tuple[Piece, Position]], side: Side, found: set[PieceId]) -> Knowledge:
    was = layout(table).known_by(side)
    seen: dict[PieceId, Hex] = {}
    lost = []
    for piece, at in placed:
        # A wreck stays where it was seen.
        if piece.id in found or (piece.out_of_action and was.seen.get(piece.id) == at.hex):
            seen[piece.id] = at.hex
            if piece.pilot_id:
                seen[piece.pilot_id] = at.hex
        elif piece.id in was.seen and piece.side != side:
            lost.append(
                Contact(hex=was.seen[piece.id], round=table.round, side=piece.side, piece=piece.id, name=piece.name)
            )
    taken = set(seen.values())
    stale = (contact for contact in was.contacts if contact.piece not in seen and contact.hex not in taken)
    return was if seen == was.seen else was.but(seen=seen, contacts=(*stale, *lost)[-MAX_CONTACTS:])


def _told_apart(ctx: ActionContext, side: Side, piece: Piece) -> Piece:
    """Each side numbers its pieces without knowing the others', so one that comes into view may need a new name."""
    table, piece = ctx.table, ctx.latest(piece)
    seen = layout(table).known_by(side).seen
    known = [
        other for other in table.pieces.values() if other.id != piece.id and (other.side == side or other.id in seen)
    ]
    return _renumbered(ctx, piece) if is_taken(piece.name, known) else piece


def _name_apart(ctx: ActionContext) -> None:
    """When the fog lifts, renumber the pieces that share a name."""
    taken = set()
    for piece in [piece for piece in ctx.table.pieces.values() if not piece.hidden]:
        taken.add(fold_name((_renumbered(ctx, piece) if fold_name(piece.name) in taken else piece).name))


def _renumbered(ctx: ActionContext, piece: Piece) -> Piece:
    return ctx.put(piece.but(name=ctx.table.free_name(name_stem(piece.name))))


def _know(ctx: ActionContext, sides: Iterable[Side], **changes: object) -> None:
    now = layout(ctx.table)
    ctx.change(map=now.but(knowledge=now.knowledge | {side: now.known_by(side).but(**changes) for side in sides}))
