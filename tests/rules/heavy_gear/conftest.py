import pytest

from tests.support.game import Game


@pytest.fixture
def firefight():
    """Ann's Vale against the GM's Foe: two stock Soldiers, who attack on 2 dice and dodge on 1 at −1."""
    game = Game()
    game.add("ann", "Soldier", "Vale")
    game.add("gm", "Soldier", "Foe")
    return game


@pytest.fixture
def gears():
    """Under the addenda: Ann's Hunter against the GM's Jäger, both at walking combat speed (4 hexes, defence −1)."""
    game = Game()
    game.add("ann", "Hunter")
    game.add("gm", "Jäger")
    return game


@pytest.fixture
def duel():
    """Under the tactical rules, with no GM: Ann's Hunter against Bob's Jäger."""
    game = Game("tactical")
    game.add("ann", "Hunter")
    game.add("bob", "Jäger")
    return game
