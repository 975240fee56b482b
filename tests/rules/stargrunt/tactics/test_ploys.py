"""The veteran uses the house rules where they pay, and only there."""

import pytest

from rules.actions.rounds import StartCombatCommand
from rules.computer.players import choose
from rules.engine.turns.first_move import ChooseFirst
from rules.engine.viewing import view_of
from rules.stargrunt.combat.assault import Assault
from rules.stargrunt.combat.fire import FireAt
from rules.stargrunt.combat.overrun import Overrun
from tests.support.mapped import strip


def first_order(game):
    game.do("ann", StartCombatCommand(), **{"roll-off": "6 1"})
    game.do("ann", ChooseFirst(side="North"))
    return choose("veteran", view_of(game.table, "ann"), "")


def test_a_tank_that_has_fired_overruns_a_squad_in_the_open(field):
    game = field(strip("." * 6), turns="kept", scale=20)
    game.unit("ann", "Regular tank", "Tank", "A1 S", turn={"actions": 1, "done": ["fired its high-velocity cannon"]})
    game.unit("bob", "Regular squad", "Foe", "A3", support=())
    assert isinstance(first_order(game), Overrun)


@pytest.mark.parametrize(("support", "order"), [((), Assault), (("rocket",), FireAt)])
def test_a_squad_assaults_a_vehicle_unless_it_has_a_better_shot(field, support, order):
    game = field(strip("ww...."), turns="kept", scale=20)
    game.unit("ann", "Veteran squad", "Hunters", "A2", support=support, anti_tank="specialized")
    game.unit("bob", "Regular APC", "Carrier", "A3 N")
    assert isinstance(first_order(game), order)
