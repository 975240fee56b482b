import pytest

from rules.engine.models.house_rules import STOCK_RULES
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.movement.move import MoveUnitCommand
from tests.support.game import Game
from tests.support.kept import KeptGame
from tests.support.mapped import OPEN

RULES = STOCK_RULES.section(StargruntRules)


@pytest.fixture
def game():
    """Ann has the squad Alpha. Bob has the squad Foe, the size 4 Tank and the size 2 Carrier. All are Regular."""
    game = Game("stargrunt")
    game.add("ann", "Regular squad", "Alpha")
    game.add("bob", "Regular squad", "Foe")
    game.add("bob", "Regular tank", "Tank")
    game.add("bob", "Regular APC", "Carrier")
    return game


class Field(KeptGame):
    """Stargrunt on a map. Ann is North and Bob is South."""

    def __init__(self, terrain=OPEN, turns="free", **keys):
        super().__init__(terrain, **keys)
        self.table = self.table.but(game="stargrunt", settings=self.table.settings.but(turns=turns))

    def unit(self, who, profile, name, where, **values):
        self.put(self.add(who, profile, name, side="North" if who == "ann" else "South").but(**values))
        self.place(name, where)
        return self[name].id

    def march(self, name, to, rolls=None, **options):
        return self.do(self[name].owner, MoveUnitCommand(squad=name, to=to, **options), **rolls or {})


@pytest.fixture
def field():
    return Field
