"""Putting new pieces on the table, from stock profiles or otherwise."""

import difflib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, count, product
from string import ascii_uppercase

from rules.core.memo import memoised
from rules.core.people import Actor, UserId
from rules.core.piece import Piece, Side
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.core.text import fold_name, listed, matching
from rules.engine.context import ActionContext
from rules.engine.events import OfPiece
from rules.engine.interfaces.ruleset import Ruleset, rulesets
from rules.engine.models.house_rules import HouseRules, Value
from rules.engine.models.state import MAX_PIECES, P, Table
from rules.engine.permissions import require_gm, require_one_of, sees

REFERENCE = re.compile("#[0-9a-f]{12}")  # a piece's `ref`


@dataclass(frozen=True)
class Added(OfPiece[Piece]):
    """A command named a stock profile, and so a piece has joined the table."""


class NewPieceMeant(NeedsConfirmation):
    """A bare stock name may have been a guess at a piece that is already in play."""

    def __init__(self, profile: str) -> None:
        question = f"You see no {profile} that fits. Add one from stock to your force?"
        super().__init__(question, f"Add a new {profile}", "from_stock")


@memoised
def _stock(rules: HouseRules) -> tuple[Piece, ...]:
    """The games' profiles, and then the club's own, which replace any of the same name."""
    games = (_of_a_game(game, _changes_to(game, rules)) for game in rulesets())
    every = chain(*games, (own.piece for own in rules.profiles))
    return tuple({fold_name(piece.name): piece for piece in every}.values())


def _changes_to(game: Ruleset[Piece], rules: HouseRules) -> tuple[tuple[str, Value], ...]:
    return tuple(change for change in rules.changes.items() if change[0].startswith(f"{game.section.title}."))


@lru_cache(maxsize=32)  # tables with the same numbers share them, as they take as much memory as a battle does
def _of_a_game(game: Ruleset[Piece], changes: tuple[tuple[str, Value], ...]) -> tuple[Piece, ...]:
    return tuple(game.profiles(HouseRules(changes=dict(changes))))


@memoised
def profiles(rules: HouseRules, kind: type[P]) -> Mapping[str, P]:
    return {piece.name: piece for piece in _stock(rules) if isinstance(piece, kind)}


def profile(rules: HouseRules, typed: str, kind: type[P]) -> P | None:
    return next((p for name, p in profiles(rules, kind).items() if fold_name(name) == fold_name(typed)), None)


def meant(rules: HouseRules, typed: str, kind: type[P]) -> str:
    """The name of the profile that `typed` begins, where one is plainer than the rest: "Elite" is the Elite squad."""
    known = profiles(rules, kind)
    ranks = {name: (name.count(" "), type(known[name]) is not kind) for name in matching(typed, known)}
    plainest = sorted(ranks, key=ranks.__getitem__)
    return plainest[0] if plainest[1:] and ranks[plainest[0]] < ranks[plainest[1]] else typed


def identity(piece: Piece) -> dict[str, object]:
    """The fields that say which piece it is and whose, and nothing of what it can do."""
    return {field: getattr(piece, field) for field in Piece.model_fields if field not in ("kind", "profile")}


def is_blank(piece: Piece) -> bool:
    return piece == type(piece).model_validate(identity(piece))


def is_stock(rules: HouseRules, piece: Piece) -> bool:
    """Whether it has a stock profile's values, and no others."""
    base = profile(rules, piece.profile, type(piece))
    return base is not None and base.but(**identity(piece)) == piece


def nearest(rules: HouseRules, piece: Piece) -> str:
    """The profile of its kind whose name is most like its own, or else the first."""
    known = {fold_name(name): name for name in profiles(rules, type(piece))}
    return known[next(iter(difflib.get_close_matches(fold_name(piece.name), known, cutoff=0.5) or known))]


def numbered(table: Table, actor: Actor, name: str, *, hidden: bool = False) -> str:
    """Hidden stock pieces get letters, or the number of the next one in plain view would count them."""
    letters = ("".join(mark) for length in count(1) for mark in product(ascii_uppercase, repeat=length))
    known = [piece for piece in table.pieces.values() if not table.fogged or sees(table, actor.id, piece)]
    return table.free_name(name, letters if hidden and profile(table.rules, name, Piece) else None, known)


def require_free_name(table: Table, actor: Actor, name: str) -> None:
    """Only among pieces that the actor sees, or a refusal would give a hidden one away."""
    if REFERENCE.fullmatch(name):
        raise Refusal(f"{name} is how buttons refer to a piece. Choose another name.")
    namesakes = (piece for piece in table.pieces.values() if fold_name(piece.name) == fold_name(name))
    if any(sees(table, actor.id, piece) for piece in namesakes):
        raise Refusal(f"The name {name} is taken at this table. Choose another.")


def require_room(table: Table, wanted: int) -> None:
    off_stage = sum(len(scene.cast) for scene in table.off_stage.values())
    if len(table.pieces) + off_stage + wanted > MAX_PIECES:
        scenes = ", over all its scenes" if off_stage else ""
        raise Refusal(f"A table holds {MAX_PIECES} pieces at most{scenes}. Make room with /remove.")


def require_may_join(table: Table, actor: Actor, piece: Piece) -> None:
    """Refuse a piece that can't join the table under its name, side and owner."""
    require_room(table, 1)
    require_free_name(table, actor, piece.name)
    if table.battle:
        require_battle_side(table, piece.side)
        require_gm(table, actor, "bring more pieces into this battle")
        return
    holders = {other.owner for other in table.pieces.values() if other.side == piece.side}
    if piece.hidden and not table.gms and holders - {None} and piece.owner not in holders:
        # There it could spend their points unseen.
        require_gm(table, actor, "put a hidden piece on another player's side")


def require_battle_side(table: Table, side: Side) -> None:
    """A third side would have no player, and the game would wait for it for ever."""
    if table.battle and side not in table.battle.forces:
        sides = listed(map(table.side_name, table.battle.forces))
        raise Refusal(f"This battle is between {sides}, and every piece must be on one of those sides.")


def place(ctx: ActionContext, piece: P) -> P:
    """Put a new piece on the table, under an id of its own. In a battle it belongs to its side's player."""
    if (battle := ctx.table.battle) and battle.side_of(piece.owner) != piece.side:
        piece = piece.but(owner=battle.forces[piece.side].players[0])
    return ctx.involve(ctx.put(piece.but(id=ctx.new_id())))


def add_named(ctx: ActionContext, profile: P, side: Side, owner: UserId | None, *, meant: bool) -> P:
    """Add a numbered piece because a command named its profile. `meant` says that the actor asked for a new one."""
    table, actor = ctx.table, ctx.actor
    piece = profile.but(name=numbered(table, actor, profile.name), side=side, owner=owner)
    require_may_join(table, actor, piece)
    force = [other for other in table.pieces.values() if other.side == side]
    if force and side in table.prepared_sides and not table.gms:
        holders = tuple({other.owner: None for other in force if other.owner in table.running.seated})
        if holders and actor.id not in holders:
            wish = f"add a stock {profile.name} to {listed(map(table.name, holders))}'s force"
            require_one_of(holders, actor, wish)
        elif not meant:
            raise NewPieceMeant(profile.name)
    piece = place(ctx, piece)
    ctx.tell(Added(piece))
    return piece
