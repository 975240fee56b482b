"""A table played through the pure rules, with no bot."""

from itertools import count

import rules.catalog  # noqa: F401
from rules.actions.session import Join, StartSession
from rules.core.people import Actor, Person
from rules.core.piece import Piece
from rules.engine.context import ActionContext
from rules.engine.interfaces.ruleset import rulesets
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.models.state import Table
from rules.engine.pieces import fields, stock
from rules.engine.running import perform, preview
from rules.engine.seats import side_of
from rules.map.layout import dumped
from tests.support.scripted import ScriptedDice

KINDS = {kind.kind_name(): kind for ruleset in rulesets() for kind in ruleset.kinds}


def reloaded(table):
    state, maps = dumped(table)
    return Table.model_validate_json(state, context=maps)


def person(name):
    return Person(id=name, name=name.title())


def actor(name, **rights):
    return Actor(id=name, name=name.title(), **rights)


class Game:
    """`rpg` has gm, ann and bob; the wargames have ann and bob, and no GM. People's ids are their names."""

    def __init__(self, game="rpg", rules=STOCK_RULES, **settings):
        self.table = Table(rules=rules)
        self._origins = count(1)
        starter, *others = ["gm", "ann", "bob"] if game == "rpg" else ["ann", "bob"]
        self.do(starter, StartSession(play=game))
        self.table = self.table.but(settings=self.table.settings.but(**settings))
        for other in others:
            self.do(other, Join())

    def do(self, who, action, /, **rolls):
        """Perform the action with exactly these dice, and return its result."""
        dice = ScriptedDice(rolls)
        doer = who if isinstance(who, Actor) else actor(who)
        self.outcome = perform(action, ActionContext(self.table, doer, str(next(self._origins)), dice))
        dice.assert_spent()
        self.table = self.outcome.table
        assert reloaded(self.table) == self.table
        return self.outcome.result

    def forecast(self, who, action):
        return preview(action, self.table, actor(who))[0].chances

    def events(self, kind):
        """The last action's events of that kind."""
        return [event for event in self.outcome.events if isinstance(event, kind)]

    def add(self, who, profile, name=None, /, side=None, **cells):
        """Put a stock piece on the table, with some values changed by the names that /edit uses."""
        name = name or profile
        piece = stock.profile(self.table.rules, profile, Piece).but(name=name, id=f"p{next(self._origins)}")
        self.put(piece.but(owner=who, side=side or side_of(self.table, who)))
        return self.edit(name, **cells)

    def edit(self, name, /, **cells):
        piece = self[name]
        return self.put(fields.edited(piece, {fields.find_cell(piece, key): v for key, v in cells.items()}))

    def put(self, piece):
        self.table = self.table.but(pieces=self.table.pieces | {piece.id: piece})
        return piece

    def __getitem__(self, name):
        return next(piece for piece in self.table.pieces.values() if piece.name == name)
