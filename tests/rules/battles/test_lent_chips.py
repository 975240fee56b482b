"""The chip that a side is lent for a battle."""

import pytest

from rules.actions.chips import GiveChips, SpendChips
from rules.battles.ending import EndBattle
from rules.battles.sides import assign_players, give_to_computer
from rules.battles.starting import StartBattle
from rules.core.people import Person
from rules.engine.context import ActionContext
from tests.support.battles import scenario
from tests.support.game import actor
from tests.support.kept import KeptGame

BOB = Person(id="bob", name="Bob")


def deploying(*, chips):
    """Ann, who has that many, has taken North against the computer. Bob has none."""
    game = KeptGame()
    game.seed = b"any"
    session = game.table.session
    for user, held in (("ann", chips), ("bob", 0)):
        session = session.with_seat(user, session.seat(user).but(chips=held, welcomed=True))
    game.table = game.table.but(session=session)
    chipped = scenario("North Hunter", "South Jäger", settings='{ chips = "on" }')
    game.do("ann", StartBattle(scenario=chipped, computer="veteran"))
    return game


@pytest.mark.parametrize("gift", [GiveChips(player=BOB), SpendChips(use="dice", player=BOB)])
def test_it_is_recalled_from_a_teammate(gift):
    game = deploying(chips=0)
    battle = game.table.battle
    game.table = game.table.but(battle=battle.with_force("North", players=("ann", "bob")))
    game.do("ann", gift)
    assert game.table.seat("bob").chips + game.table.seat("bob").bought_dice == 1
    game.do("ann", EndBattle(how="conceded", confirmed=True))
    assert [(seat.chips, seat.bought_dice) for seat in map(game.table.seat, ("ann", "bob"))] == [(0, 0), (0, 0)]


def test_none_is_lent_for_leaving_a_side_and_coming_back():
    game = deploying(chips=1)
    game.do("ann", SpendChips(use="dice"))
    ctx = ActionContext(game.table, actor("ann"), "swap")
    give_to_computer(ctx, "North", "veteran")
    assign_players(ctx, "North", ("ann",))
    assert (ctx.table.battle.stage, ctx.table.seat("ann").chips) == ("deploying", 0)
