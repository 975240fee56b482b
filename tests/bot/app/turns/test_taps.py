from bot.app.turns import taps
from rules.engine.orders.listing import Turn
from rules.engine.turns.activation import EndActivation
from rules.engine.viewing import view_of
from tests.support.kept import turn_of_north


def test_a_key_finds_its_own_order_even_if_the_list_has_shifted_and_never_another():
    turn = Turn(view_of(turn_of_north("North Hunter E1 S", "South Jäger E8 N").table, "ann"))
    order = list(taps.on_panel(turn))[5]
    assert taps.picked(turn, taps.key(order, 5)) == taps.picked(turn, taps.key(order, 6)) == order
    assert taps.picked(turn, taps.key(EndActivation(units=("gone",)), 5)) is None
