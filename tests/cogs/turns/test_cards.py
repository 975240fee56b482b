"""The cards of kept turns say only what is so."""

import pytest

import cogs
from bot.app.corrections import RerollDie
from bot.app.turns import reports
from bot.app.turns.computer import ComputersTurn
from bot.replies.card import Card, CardButton, Drawing, describe
from bot.replies.deeds import Move, NewRound, Strike
from bot.replies.markup import plain
from cogs.shared.wording import side_does
from rules.engine.orders.standing import GiveOrdersCommand
from rules.engine.turns.activation import ActivationEnded, EndActivation
from rules.engine.turns.waiting import awaited
from rules.engine.viewing import view_of
from rules.heavy_gear.command.spending import SpendPointsCommand
from rules.heavy_gear.movement.passage import SeenMoving
from rules.map.hexes import Hex
from rules.map.layout import LastMove
from tests.support.game import actor
from tests.support.kept import KeptGame, pass_until, turn_of_north
from tests.support.mapped import MappedGame, strip

cogs.load()


async def test_a_side_isnt_done_for_the_round_when_one_of_its_characters_is(club):
    await club.play("ann: /battle start scenario:checkpoint\nbob: [Join]")
    table = await club.state()
    first = "ann" if awaited(table)[0].side == "Raiders" else "bob"
    await club.play(f"{first}: /combat next")
    [said] = [entry["text"] for entry in await club.entries("eve") if entry["command"] == "combat next"]
    assert f"{awaited(table)[0].side} end the turn" in said


def test_a_move_that_ends_where_it_began_says_how_far_it_went():
    game = KeptGame()
    game.deploy("ann", "Hunter", "H6 S")
    move = LastMove(side=game["Hunter"].side, name="Tank", hexes=map(Hex.named, ["H6", "H7", "H8", "H7", "H6"]))
    card = describe(ActivationEnded(move.side, (), group_is_done=True, moves=(move,)), view_of(game.table))
    assert list(card.lines) == ["Tank: H6 to H8 and back"]


def recap(game, name, to=None):
    """The lines of the card that ends the unit's turn, in which it has moved there."""
    if to:
        game.move(name, to)
    ended = game.do(game[name].owner, EndActivation(units=(game[name].id,)))
    return list(describe(ended, view_of(game.table)).lines)


@pytest.mark.parametrize(("to", "lines"), [("A3", ["Hunter 1: A2 to A3"]), (None, [])])
def test_a_turn_out_of_sequence_retells_no_move_of_another_round_or_unit(to, lines):
    game = turn_of_north("North Hunter A1 S", "North Cheetah C1 S", "South Jäger I9 N", settings='{ fog = "off" }')
    game.do("ann", GiveOrdersCommand(first="them"))
    game.do("bob", GiveOrdersCommand(first="me"))
    pass_until(game, lambda: game.table.round == 2 and game.waiting == [("ann", "act")])
    game.do("ann", GiveOrdersCommand(initiative="ask"))
    recap(game, "Hunter 1", "A2")
    assert recap(game, "Cheetah 1", "C2") == ["Hunter 1: A1 to A2", "Cheetah 1: C1 to C2"]
    for name in ("Hunter 1", "Cheetah 1"):
        game.do("ann", SpendPointsCommand(use="early", piece=name))
    pass_until(game, lambda: game.waiting == [("ann", "act out of sequence")])
    assert recap(game, "Hunter 1", to) == lines
    assert recap(game, "Cheetah 1", "C3") == ["Cheetah 1: C2 to C3"]


def test_an_evading_unit_is_said_to_have_no_attack_only_if_it_has_bought_no_action():
    for bought, attack in ((0, "No attack"), (1, "Attack +2")):  # for standing still
        game = turn_of_north("North Hunter A1 S", "South Jäger I9 N")
        game.put(game["Hunter 1"].this_turn(bought_actions=bought))
        [line] = describe(game.move("Hunter 1", evasive=True), view_of(game.table, "ann")).lines
        assert line.startswith(f"{attack}, ")


def test_going_hull_down_says_so():
    game = turn_of_north("North Hunter A1 S", "South Jäger A4 N", terrain=strip("r..."))
    cards = [describe(game.move("Hunter 1", hull_down=down), view_of(game.table, "ann")) for down in (True, False)]
    assert [card.headline for card in cards] == [f"Hunter 1 {it} at A1, facing S" for it in ("is hull-down", "stands")]


def report(*steps):
    return describe(ComputersTurn(actor("computer"), steps), view_of(MappedGame(settings={"fog": "on"}).table))


def test_the_computers_turn_went_unseen_only_if_there_is_nothing_to_report():
    assert report().headline.endswith("acts out of sight")
    text = report(Card(headline="Mortar fire lands on H6")).text
    assert "out of sight" not in text and "lands on H6" in text


@pytest.mark.parametrize(
    ("strikes", "upshot"),
    [
        ([("Vale", "ann", "none")], "attacks, to no effect"),
        ([("Vale", "ann", "suppressed"), ("Moss", "ann", "hurt"), ("Moss", "ann", "hurt")], "hits Moss"),
        (
            [("Vale", "ann", "hurt"), ("Moss", "ann", "out"), ("Rook", "computer", "out")],
            "knocks out Moss, losing Rook",
        ),
        ([("Rook", "computer", "hurt")], "takes a turn"),
    ],
)
def test_the_computers_turn_leads_with_the_worst_that_it_did(strikes, upshot):
    card = report(*(Card(headline="A shot", working=["Its dice"], deeds=[Strike(*strike)]) for strike in strikes))
    assert plain(card.headline) == f"Computer {upshot}"
    assert "Its dice" not in card.text and card.abridged


def test_the_computers_move_in_legs_is_one_line():
    legs = (Move("Rook", list(map(Hex.named, leg))) for leg in (["A1", "A2"], ["A2", "A3", "A4"]))
    card = report(*(Card(headline="A leg", deeds=[leg], quiet=True) for leg in legs))
    assert (plain(card.headline), card.lines) == ("Computer moves Rook", ["Rook moves from A1 to A4."])


@pytest.mark.parametrize(("moved", "lines"), [(True, ["Jäger moves to C3."]), (False, [])])
def test_the_computers_move_is_told_even_if_only_its_last_hex_was_seen(moved, lines):
    game = MappedGame()
    game.deploy("bob", "Jäger", "C3 N")
    at = game.table.position(game["Jäger"])
    step = describe(SeenMoving(game["Jäger"], (at.hex,), at, moved), view_of(game.table))
    assert list(report(step).lines) == lines


def test_a_side_with_a_plural_name_takes_a_plural_verb():
    table = MappedGame().table
    said = [side_does(table, *each) for each in [("Guards", "has won"), ("Guards", "passes"), ("Empress", "wins")]]
    assert said == ["Guards have won", "Guards pass", "Empress wins"]


def test_a_new_round_is_told_on_the_turn_card_and_not_under_the_last_moves():
    moves = Card(headline="North has moved", drawing=Drawing(list, list))
    first, second = reports.gathered(
        [moves, Card(headline="Round 2", deeds=[NewRound(2)])], Card(headline="South to act")
    )
    assert (first, plain(second.text)) == (moves, "South to act\nRound 2")


def test_a_reports_rerolls_are_one_menu_that_names_each_roll():
    steps = [
        Card(
            headline=f"{foe} misses Vale", controls=[CardButton("Re-roll a die: Vale's defence", RerollDie(entry=foe))]
        )
        for foe in ("Kestrel", "Moss")
    ]
    [menu] = reports.merged(steps).controls
    assert list(menu.options.items()) == [("Moss", "Vale's defence"), ("Kestrel", "Vale's defence")]
    assert menu.notes == {"Moss": "Moss misses Vale", "Kestrel": "Kestrel misses Vale"}
