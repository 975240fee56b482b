"""Spends a force's points on stock pieces. The same seed word and points always give the same ones."""

import hashlib
from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from rules.core.piece import Piece
from rules.engine.interfaces.ruleset import price
from rules.engine.models.house_rules import HouseRules
from rules.engine.models.settings import Game
from rules.engine.pieces import stock
from rules.engine.turns.activation import GROUP_SIZE
from rules.roster.forces import MAX_PIECES, Pieces, outfitter, total, with_another

GROUPS = ("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Foxtrot")
_DRAWS = 100  # forces, of which the first that is near enough is taken, or else the nearest, with one swap
_NEAR = 0.02  # the share of the points that may be left


class Pick(NamedTuple):
    """A stock piece at one level of crew or quality."""

    profile: str
    level: str
    price: int
    weight: int  # how often it is drawn

    def piece(self, rules: HouseRules, game: Game) -> Piece:
        base = stock.profiles(rules, Piece)[self.profile]
        piece = outfitter(game).levels(rules, base).get(self.level, base)
        return piece.but(name=piece.profile)


def picks(
    rules: HouseRules, game: Game, points: int, seed: str, army: Mapping[str, int] = {}, room: int = MAX_PIECES
) -> list[Pick]:
    """Up to `room` pieces that cost nearly the points, and no more. `army` says how common each profile is."""
    usual, known = outfitter(game).values["picked"], stock.profiles(rules, Piece)
    offers = [
        Pick(name, level, price(rules, piece), weight * usual["levels"].get(level, 0 if level else 10))
        for name, weight in (army or usual["army"]).items()
        if name in known
        for level, piece in (outfitter(game).levels(rules, known[name]) or {"": known[name]}).items()
    ]
    best: list[Pick] = []
    for number in range(_DRAWS):
        best = max(best, _draw(offers, points, room, f"{seed}:{number}"), key=_cost)
        if _cost(best) >= (1 - _NEAR) * points:
            return best
    # A small force has few sums to choose from, and the nearest may need a piece that is seldom drawn.
    swaps = ([*best[:at], pick, *best[at + 1 :]] for at in range(len(best)) for pick in offers if pick.weight)
    return max([best, *(force for force in swaps if _cost(force) <= points)], key=_cost)


def with_picks(rules: HouseRules, game: Game, pieces: Pieces, picked: Sequence[Pick]) -> Pieces:
    """A force that is all picked comes in two or more combat groups."""
    groups = () if pieces else GROUPS[: max(2, ceil(len(picked) / GROUP_SIZE))]
    for index, pick in enumerate(picked):
        group = groups[index * len(groups) // len(picked)] if groups else ""
        pieces = with_another(pieces, pick.piece(rules, game).but(group=group))
    return pieces


def filled(rules: HouseRules, game: Game, points: int, pieces: Pieces, seed: str) -> Pieces:
    picked = picks(rules, game, points - total(rules, pieces), seed, room=MAX_PIECES - len(pieces))
    return with_picks(rules, game, pieces, picked)


def drawn(count: int, purpose: str) -> int:
    """A number below `count`."""
    return int.from_bytes(hashlib.shake_256(purpose.encode()).digest(4)) % count


def _cost(force: Sequence[Pick]) -> int:
    return sum(pick.price for pick in force)


def _draw(offers: Sequence[Pick], points: int, room: int, seed: str) -> list[Pick]:
    """Pieces for as long as they fit. If the room runs out before the points, they rise in level instead."""
    force: list[Pick] = []
    while len(force) < room:
        left = points - _cost(force)
        if not (affordable := [pick for pick in offers if pick.price <= left for _ in range(pick.weight)]):
            return force
        force.append(affordable[drawn(len(affordable), f"{seed}:{len(force)}")])
    for index, pick in enumerate(force):
        most = pick.price + (points - _cost(force)) // (len(force) - index)
        levels = (other for other in offers if other.profile == pick.profile and other.price <= most)
        force[index] = max(levels, key=lambda other: other.price)
    return force
