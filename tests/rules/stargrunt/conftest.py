import pytest

from tests.support.game import Game


@pytest.fixture
def game():
    """Ann has the squad Alpha. Bob has the squad Foe, the size 4 Tank and the size 2 Carrier. All are Regular."""
    game = Game("stargrunt")
    game.add("ann", "Regular squad", "Alpha")
    game.add("bob", "Regular squad", "Foe")
    game.add("bob", "Regular tank", "Tank")
    game.add("bob", "Regular APC", "Carrier")
    return game
