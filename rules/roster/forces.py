"""A person's own force: pieces that belong to no table, with their prices and the form in which they are saved."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field

from rules.core.model import FrozenModel
from rules.core.people import Actor
from rules.core.piece import Piece, own_side
from rules.core.refusals import Refusal
from rules.core.text import Name, counted, fold_name, listed, numbered_name
from rules.engine.context import ActionContext
from rules.engine.interfaces.outfitting import Outfitter
from rules.engine.interfaces.ruleset import price, ruleset_for, ruleset_of
from rules.engine.models.house_rules import HouseRules
from rules.engine.models.settings import Game
from rules.engine.models.state import Table
from rules.engine.pieces import stock
from rules.engine.viewing import view_of
from rules.roster import exporting, toml_file
from rules.roster.building import RosterPiece, build_pieces
from rules.roster.columns import differences
from rules.roster.enlisting import enlist
from rules.roster.rows import Place, Record

MAX_PIECES = 20
MIN_POINTS, USUAL_POINTS, MAX_POINTS = 400, 2500, 10_000
GAME_NAMES = {"tactical": "Heavy Gear", "stargrunt": "Stargrunt"}
TIES = ("pilot", "aboard")  # the fields in which one piece names another
_OWNER = Actor(id="owner", name="the owner")
_NUMBER = re.compile(r" ([0-9]{1,2})$")

ForceGame: TypeAlias = Literal["tactical", "stargrunt"]
Points: TypeAlias = Annotated[int, Field(ge=MIN_POINTS, le=MAX_POINTS)]
Pieces: TypeAlias = tuple[RosterPiece, ...]  # each is one piece, with a name of its own and no side or hex


def outfitter(game: Game) -> Outfitter[Piece]:
    return ruleset_for(game).outfitter


class SavedForce(FrozenModel):
    """A force on the shelf. Its pieces are a roster's text, so that they take the rules of the table that they join."""

    name: Name
    game: ForceGame = "tactical"
    points: Points = USUAL_POINTS  # what its owner is building to
    roster: str = ""

    def pieces(self, rules: HouseRules) -> Pieces:
        rows = list(toml_file.read(self.roster))
        for index, row in enumerate(rows):
            # Another club's own profile. The row spells out all its values.
            if not stock.profile(rules, row.values.get("profile", ""), Piece):
                rows[index] = replace(row, values={key: text for key, text in row.values.items() if key != "profile"})
        return tuple(map(_as_new, build_pieces(rules, rows)))

    def holding(self, rules: HouseRules, pieces: Pieces) -> Self:
        return self.but(roster=toml_file.write(records(rules, pieces)))


def imported(rules: HouseRules, name: str, recruits: Sequence[RosterPiece]) -> SavedForce:
    """A roster as a force, of the game that most of it belongs to."""
    if faults := roster_faults(recruits):
        raise Refusal("\n".join(["Nothing was imported.", *faults]))
    pieces = tuple(_as_new(recruit) for recruit in recruits if not recruit.numbered)
    in_order: list[RosterPiece] = []
    for recruit in map(_as_new, recruits):
        for _ in range(recruit.count):
            own_name = _numbered((*pieces, *in_order), recruit.piece.name) if recruit.numbered else recruit.piece.name
            in_order.append(recruit.but(piece=recruit.piece.but(name=own_name), count=1, numbered=False))
    points = min(MAX_POINTS, max(USUAL_POINTS, total(rules, tuple(in_order))))
    return SavedForce(name=name, game=_main_game(recruits), points=points).holding(rules, tuple(in_order))


def roster_faults(recruits: Sequence[RosterPiece]) -> list[str]:
    """All that keeps a roster from being a force."""
    if not recruits:
        return []
    return [*_too_many(sum(it.count for it in recruits)), *_of_other_games(_main_game(recruits), recruits)]


def _main_game(recruits: Sequence[RosterPiece]) -> Game:
    games = [ruleset_of(recruit.piece).outfitter.game for recruit in recruits for _ in range(recruit.count)]
    return max(games, key=games.count)


def records(rules: HouseRules, pieces: Pieces) -> list[Record]:
    """A roster's rows, without the columns in which a piece that is as new differs from its profile."""
    ctx, side, found = ActionContext(Table(rules=rules), _OWNER, ""), own_side(_OWNER.id), []
    enlist(ctx, [recruit.but(side=side) for recruit in pieces], {side: _OWNER.id})
    for recruit, record in zip(pieces, exporting.records(view_of(ctx.table, _OWNER.id)), strict=True):
        profile = stock.profile(rules, recruit.piece.profile, type(recruit.piece))
        stripped = differences(ruleset_of(profile).outfitter.as_new(profile), profile) if profile else {}
        found.append({column: value for column, value in record.items() if column not in stripped})
    return found


def prices(rules: HouseRules, pieces: Pieces) -> list[int]:
    """Each one's. A pilot's is in their vehicle's."""
    by_name, pilots = {each.piece.name: each.piece for each in pieces}, {each.pilot for each in pieces}
    return [0 if it.piece.name in pilots else price(rules, it.piece, by_name.get(it.pilot or "")) for it in pieces]


def total(rules: HouseRules, pieces: Pieces) -> int:
    return sum(prices(rules, pieces))


def faults(rules: HouseRules, game: Game, points: int, pieces: Pieces) -> list[str]:
    """All that keeps the pieces out of a battle of that game and size."""
    found = [*_too_many(len(pieces)), *_of_other_games(game, pieces)]
    if (cost := total(rules, pieces)) > points:
        found.insert(0, f"It costs {cost:,} points, which is {cost - points:,} over the limit of {points:,}.")
    if not any(recruit.piece.fighting_strength for recruit in pieces):
        found.append("It has no piece that can fight.")
    return found


def with_another(pieces: Pieces, piece: Piece) -> Pieces:
    """With that piece last, under its name and the force's next number."""
    if len(pieces) >= MAX_PIECES:
        raise Refusal(f"A force has {MAX_PIECES} pieces at most. Remove one first.")
    named = piece.but(name=_numbered(pieces, _NUMBER.sub("", piece.name)))
    return (*pieces, RosterPiece(place=Place(named.name, "value"), piece=named))


def with_change(pieces: Pieces, old: Piece, new: Piece | None) -> Pieces:
    """With one piece in another's place, or with none. A name that came from its profile follows that."""
    if new and (number := stock_number(old)) and not any(it.piece.name == f"{new.profile} {number}" for it in pieces):
        new = new.but(name=numbered_name(new.profile or old.profile, str(number)))
    kept = (it.but(piece=new) if it.piece is old else it for it in pieces if new or it.piece is not old)
    return renamed(tuple(kept), {old.name: new.name if new else None})


def renamed(pieces: Pieces, names: Mapping[str, str | None]) -> Pieces:
    """With new names for some, wherever they are named. None is for one that has gone."""
    return tuple(
        recruit.but(
            piece=recruit.piece.but(name=names.get(recruit.piece.name, recruit.piece.name)),
            **{tie: names.get(getattr(recruit, tie), getattr(recruit, tie)) for tie in TIES},
        )
        for recruit in pieces
    )


def with_name(rules: HouseRules, pieces: Pieces, piece: Piece, name: str) -> Pieces:
    """With a name of its owner's choice for one of them."""
    if any(fold_name(it.piece.name) == fold_name(name) for it in pieces if it.piece is not piece):
        raise Refusal(f"The force has a piece called {name} already. Choose another name.")
    if name != piece.name and stock.profile(rules, name, Piece):
        raise Refusal(f"{name} is a stock profile's name. Add a number, or choose another.")
    return renamed(pieces, {piece.name: name})


def carriers_for(pieces: Pieces, rider: Piece) -> list[Piece]:
    """The force's vehicles that have room for the piece."""

    def has_room(vehicle: Piece) -> bool:
        others = [it.piece for it in pieces if it.aboard == vehicle.name and it.piece is not rider]
        return vehicle.objection_to_carrying([*others, rider]) is None

    return [it.piece for it in pieces if "aboard" in type(rider).model_fields and has_room(it.piece)]


def with_seat(pieces: Pieces, rider: Piece, vehicle: Piece | None) -> Pieces:
    """With the rider starting aboard that vehicle, or with none on foot."""
    return tuple(it.but(aboard=vehicle and vehicle.name) if it.piece is rider else it for it in pieces)


def stock_number(piece: Piece) -> int | None:
    """The 3 of "Hunter 3", if it has no name but that."""
    found = _NUMBER.search(piece.name)
    return int(found[1]) if found and piece.name[: found.start()] == piece.profile else None


def _as_new(recruit: RosterPiece) -> RosterPiece:
    piece = ruleset_of(recruit.piece).outfitter.as_new(recruit.piece).but(group=recruit.piece.group)
    return recruit.but(piece=piece, side="", position=None)


def _numbered(pieces: Pieces, name: str) -> str:
    """No two of a force have one number, so their tokens differ."""
    used = {int(found[1]) for recruit in pieces if (found := _NUMBER.search(fold_name(recruit.piece.name)))}
    return numbered_name(name, str(next(number for number in count(1) if number not in used)))


def _too_many(pieces: int) -> Iterator[str]:
    if pieces > MAX_PIECES:
        yield f"It has {counted(pieces, 'piece')}, and a force has {MAX_PIECES} at most."


def _of_other_games(game: Game, recruits: Sequence[RosterPiece]) -> Iterator[str]:
    ours = outfitter(game)
    if strays := [it.piece.name for it in recruits if ruleset_of(it.piece).outfitter is not ours]:
        yield f"{listed(strays, most=MAX_PIECES)} can't fight in a {GAME_NAMES[ours.game]} battle."
