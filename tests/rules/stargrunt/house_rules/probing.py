"""Single plays under given house rules, cheap enough to make one for every key."""

from dataclasses import fields, is_dataclass
from functools import cache

from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.running import perform
from rules.map.layout import Layout, Position
from rules.map.names import parse_hex
from rules.map.toml_file import read_table
from rules.stargrunt.artillery.landing import Offset
from rules.stargrunt.combat.casualties import Blast
from rules.stargrunt.combat.penetration import Pierced
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.morale.trials import Tried
from rules.stargrunt.movement.advance import Advance
from rules.stargrunt.movement.move import UnitMoved
from rules.stargrunt.movement.retreat import Retreated
from tests.support.game import Game, actor

EMPTY = Game("stargrunt").table

# What a card says of each of these, beside its dice.
_FIGURES = {
    Tried: lambda tried: tried.trial.target,
    Pierced: lambda pierced: (pierced.impact, pierced.armor),
    Blast: lambda blast: blast.force,
    Advance: lambda advance: advance.inches,
    UnitMoved: lambda moved: moved.route and moved.route.cost,
    Retreated: lambda retreated: retreated.inches,
    Offset: tuple,
}


class LoadedDice:
    """Each die shows the face given for its purpose, or else its highest. A tuple has one for each die of a roll."""

    def __init__(self, given):
        self.given = {purpose.replace("_", " "): face for purpose, face in given.items()}

    def faces(self, label, sides, rerolls, *, secret):
        face = self.given.get(label, self.given.get(label.partition("@")[0].rstrip(" 0123456789"), sides))
        return tuple(min(sides, each) for each in (face if isinstance(face, tuple) else [face] * len(rerolls)))


def unit(kind, name, at, values):
    """Ann's units have names that begin with A, and the others are Bob's."""
    owner, side = ("ann", "North") if name.startswith("a") else ("bob", "South")
    place, _, facing = (at or "").partition(" ")
    position = Position(hex=parse_hex(place), facing=facing or None) if at else None
    return kind(id=name, name=name, owner=owner, side=side, **values), position


def squad(name, at=None, **values):
    return unit(Squad, name, at, values)


def afv(name, at=None, **values):
    return unit(Afv, name, at, values)


@cache
def land(keys, roads=None):
    """A map at an inch to the hex. With no line breaks it is one hex wide, and runs south from A1."""
    terrain = keys if "\n" in keys else "\n".join(keys)
    return read_table({"terrain": terrain, "scale": 10} | ({"roads": [roads]} if roads else {}))


def play(rules, units, *orders, on=None, **faces):
    """All that came of Ann's orders: the dice, the sums on the cards, and the table. An order may be made from it."""
    layout = on and Layout(terrain=on, positions={piece.id: at for piece, at in units if at})
    table = EMPTY.but(rules=rules, map=layout, pieces={piece.id: piece for piece, _ in units})
    told = []
    for number, order in enumerate(orders):
        ctx = ActionContext(table, actor("ann"), str(number), LoadedDice(faces))
        try:
            outcome = perform(order(table) if callable(order) else order, ctx)
        except Refusal:
            return "refused"
        table = outcome.table
        told += [[roll.sides for roll in outcome.rolls], list(_figures((outcome.result, outcome.events)))]
    return told, table.pieces, table.games, table.map and table.map.positions


def _figures(value):
    if read := _FIGURES.get(type(value)):
        yield read(value)
    if is_dataclass(value):
        yield from _figures([getattr(value, field.name) for field in fields(value) if field.name != "plan"])
    elif isinstance(value, tuple | list):
        for part in value:
            yield from _figures(part)
