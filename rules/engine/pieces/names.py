"""Finds a piece by a typed name. Matching is forgiving, but a near miss is never guessed."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rules.core.people import UserId
from rules.core.piece import Piece, PieceId, Side, is_taken
from rules.core.refusals import NeedsChoice, NeedsConfirmation, Refusal
from rules.core.text import comma_separated, fold_name, listed, matching, suggestion
from rules.engine.context import ActionContext
from rules.engine.models.state import P, Table
from rules.engine.permissions import Gone, controls, require_control, sees
from rules.engine.pieces import stock
from rules.engine.seats import known_sides, opponent, side_of, take_seat
from rules.map.hexes import Hex
from rules.map.names import parse_hex

REMEMBERED = 8


class NoSuchPiece(Refusal):
    """Nothing that the actor sees has that name. `near` suggests any that are close."""

    def __init__(self, typed: str, noun: str, near: str) -> None:
        hint = near or " Pick one from the list as you type, or make it with /add."
        super().__init__(f"There is no {noun} called “{typed}” here.{hint}")
        self.near = near


def visible(table: Table, viewer: UserId | None, kind: type[P]) -> list[P]:
    return [piece for piece in table.every(kind) if sees(table, viewer, piece)]


def existing(table: Table, viewer: UserId | None, typed: str, kind: type[P], field: str = "piece") -> P:
    """A piece that is already on the table. `field` is the request's own name for it."""
    return _one(_matches(table, viewer, typed, kind), field) or _missing(table, viewer, typed, kind)


def placed(ctx: ActionContext, typed: str, kind: type[P], field: str = "piece") -> P:
    """Anybody's piece that is already on the table."""
    return existing(ctx.table, ctx.actor.id, typed, kind, field)


def acting(
    ctx: ActionContext,
    typed: str | None,
    kind: type[P],
    field: str = "piece",
    fits: Callable[[P], bool] = lambda piece: True,
) -> P:
    """The piece that the actor acts with: the one named, a new one from stock, or the obvious one."""
    table, user = ctx.table, ctx.actor.id
    if typed:
        found = _matches(table, user, typed, kind)
        own = [piece for piece in found if controls(table, user, piece)]
        piece = _one(own or found[:1], field) or _added(ctx, typed, kind, side_of(table, user), user)
    else:
        piece = _obvious(table, user, kind, field, fits)
    require_control(ctx.table, ctx.actor, piece)
    remember(ctx, piece)
    return ctx.involve(piece)


def target(ctx: ActionContext, typed: str, kind: type[P], foe: Piece, field: str = "target") -> P:
    """The piece that `foe` acts against. A new one from stock joins the opposing side."""
    table, user = ctx.table, ctx.actor.id
    found = _matches(table, user, typed, kind)
    others = [piece for piece in found if piece.id != foe.id]
    if found and not others and not stock.profile(table.rules, typed, kind):
        raise Refusal(f"{foe.name} can't be its own {field}. Name another piece.")
    if (
        not (others or table.battle) and table.fogged and stock.profile(table.rules, typed, kind)
    ):  # it may have gone out of sight
        raise Refusal(f"You see no {typed}. /map show has what you do see, and “new {typed}” adds one.")
    piece = _one(others, field) or _added(ctx, typed, kind, *opponent(table, foe.side, user))
    return ctx.involve(piece)


def named(ctx: ActionContext, typed: str, kind: type[P], field: str = "piece") -> P:
    """Anybody's piece. A new one from stock is the actor's."""
    table, user = ctx.table, ctx.actor.id
    found = _one(_matches(table, user, typed, kind), field)
    return ctx.involve(found or _added(ctx, typed, kind, side_of(table, user), user))


def several(ctx: ActionContext, typed: str, kind: type[P]) -> list[P]:
    """The pieces in a list with commas."""
    found: dict[str, P] = {}
    for name in listed_names(ctx.table, ctx.actor.id, typed):
        with _in_a_list(name):
            piece = named(ctx, name, kind)
        found[piece.id] = piece
    return list(found.values())


def listed_names(table: Table, viewer: UserId | None, typed: str) -> list[str]:
    """The items of a list with commas. Those that together are a piece's name, as in "Ortiz, Jr.", stay together."""
    items, found = comma_separated(typed), []
    known = {tuple(comma_separated(fold_name(p.name))): p.name for p in visible(table, viewer, Piece) if "," in p.name}
    while items:
        runs = (tuple(map(fold_name, items[:length])) for length in range(len(items), 0, -1))
        run = next((run for run in runs if run in known), None) if known else None
        found.append(known[run] if run else items[0])
        del items[: len(run) if run else 1]
    return found


def is_group(table: Table, viewer: UserId | None, typed: str, kind: type[P]) -> bool:
    """Whether the text names a side or a list, and not one piece."""
    return len(listed_names(table, viewer, typed)) > 1 or side_named(table, viewer, typed, kind) is not None


def all_placed(ctx: ActionContext, typed: str, kind: type[P]) -> list[P]:
    """One piece that is on the table, or those of a list of pieces and sides."""
    table, user = ctx.table, ctx.actor.id
    if not is_group(table, user, typed, kind):
        return [placed(ctx, typed, kind)]
    found: dict[PieceId, P] = {}
    for name in listed_names(table, user, typed):
        if (side := side_named(table, user, name, kind)) is None:
            with _in_a_list(name):
                members = [placed(ctx, name, kind)]
        elif not (members := [piece for piece in visible(table, user, kind) if piece.side == side]):
            raise Refusal(f"Side {name} has no {kind.noun} here. /roster list shows who is.")
        found |= {piece.id: piece for piece in members}
    return list(found.values())


@contextmanager
def _in_a_list(name: str) -> Iterator[None]:
    """A menu's answer would take the whole list's place."""
    try:
        yield
    except NeedsConfirmation:
        raise
    except NeedsChoice as choice:
        could_be = listed(choice.options.values(), "or", most=6)
        raise Refusal(f"“{name}” could be {could_be}. Type more of the name.") from None


def side_named(table: Table, viewer: UserId | None, typed: str, kind: type[P]) -> Side | None:
    """The side that the text names, unless a piece of that kind which the viewer sees has that very name."""
    if is_taken(typed, visible(table, viewer, kind)):
        return None
    return {fold_name(name): side for name, side in known_sides(table, viewer).items()}.get(fold_name(typed))


def side_or_several(ctx: ActionContext, typed: str, kind: type[P]) -> list[P]:
    """The pieces of a side that the actor acts for, or else those in a list."""
    table, user = ctx.table, ctx.actor.id
    if (side := side_named(table, user, typed, kind)) is None:
        return several(ctx, typed, kind) if "," in typed and typed.strip(", ") else [named(ctx, typed, kind)]
    if own := [piece for piece in table.every(kind) if piece.side == side and controls(table, user, piece)]:
        return own
    raise Refusal(f"You have no piece on side {typed}. Name one of yours.")


def hex_named(table: Table, viewer: UserId | None, typed: str) -> Hex | None:
    """The hex of the table's map that the text names, unless a piece that the viewer sees has that very name."""
    if table.map is None or is_taken(typed, visible(table, viewer, Piece)):
        return None
    try:
        place = parse_hex(typed)
    except Refusal:
        return None
    table.map.terrain.require(place)
    return place


def from_stock(table: Table, typed: str, kind: type[P]) -> P | None:
    """The stock profile that "Iguana" or "new Iguana" names."""
    return stock.profile(table.rules, fold_name(typed).removeprefix("new "), kind)


def remember(ctx: ActionContext, piece: Piece, user: UserId | None = None) -> None:
    """Make the piece the user's default, or else the actor's."""
    user = user or ctx.actor.id
    recent = ctx.table.last_used.get(user, ())
    if recent[:1] != (piece.id,):
        recent = (piece.id, *(other for other in recent if other != piece.id))[:REMEMBERED]
        ctx.change(last_used=ctx.table.last_used | {user: recent})


def _matches(table: Table, viewer: UserId | None, typed: str, kind: type[P]) -> list[P]:
    pieces = visible(table, viewer, kind)
    if by_ref := [piece for piece in pieces if piece.ref == typed]:
        return by_ref
    names = set(matching(typed, (piece.name for piece in pieces))) if fold_name(typed) else set()
    if fold_name(typed).startswith("new ") and from_stock(table, typed, kind):  # only that very name stands in its way
        names = {name for name in names if fold_name(name) == fold_name(typed)}
    return [piece for piece in pieces if piece.name in names]


def _one(pieces: list[P], field: str) -> P | None:
    if len(pieces) > 1:
        raise NeedsChoice(f"Which {field} do you mean?", field, {piece.ref: piece.name for piece in pieces})
    return pieces[0] if pieces else None


def _obvious(table: Table, user: UserId, kind: type[P], field: str, fits: Callable[[P], bool]) -> P:
    usable = {piece.id: piece for piece in table.every(kind) if controls(table, user, piece)}
    recent = [usable[used] for used in table.last_used.get(user, ()) if used in usable]
    owned = [piece for piece in usable.values() if piece.owner == user]

    def able(pieces: list[P]) -> list[P]:
        return [piece for piece in pieces if fits(piece) and not piece.out_of_action]

    # An unfit piece comes last, as the procedure itself says best why it won't do.
    if likeliest := _one(able(recent)[:1] or able(owned) or owned, field):
        return likeliest
    example = next((name for name, piece in stock.profiles(table.rules, kind).items() if fits(piece)), None)
    lack = f"You have no {kind.noun} here."
    if table.battle:
        raise Refusal(f"{lack} /battle status shows who plays.")
    if example is None:
        raise Refusal(f"{lack} Make your own with /add.")
    hint = f"Name a stock one, as in {field}:{example}, or make your own with /add."
    raise NeedsConfirmation(f"{lack} {hint}", f"Use a stock {example}", field, f"new {example}")


def _added(ctx: ActionContext, typed: str, kind: type[P], side: Side, owner: UserId | None) -> P:
    piece = from_stock(ctx.table, typed, kind)
    if piece is None or ctx.table.battle:
        return _missing(ctx.table, ctx.actor.id, typed, kind)
    take_seat(ctx, ctx.actor)  # even for a /roll, which otherwise needs no session
    meant = ctx.stock_confirmed or fold_name(typed).startswith("new ")
    return stock.add_named(ctx, piece, side, owner, meant=meant)


def _missing(table: Table, viewer: UserId | None, typed: str, kind: type[P]) -> P:
    if typed.startswith("#") and typed[1:].isalnum():
        raise Gone
    other = next(iter(_matches(table, viewer, typed, Piece)), None) or from_stock(table, typed, Piece)
    if other and not isinstance(other, kind):
        raise Refusal(f"{other.name} is a {other.noun}, and this takes a {kind.noun}. Name one of those.")
    if other and table.battle:
        raise Refusal(f"You see no {other.name} in this battle. /map show has what you do see.")
    if other:
        raise Refusal(f"No {other.name} is on the table yet. Put one there with /add.")
    names = [
        *(piece.name for piece in visible(table, viewer, kind)),
        *(() if table.battle else stock.profiles(table.rules, kind)),
    ]
    raise NoSuchPiece(typed, kind.noun, suggestion(typed, names))
