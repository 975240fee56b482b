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
from rules.engine.turns.activation import ActivationEnded
from rules.engine.turns.waiting import awaited
from rules.engine.viewing import view_of
from rules.map.hexes import Hex
from rules.map.layout import EVERYBODY, Knowledge, LastMove
from tests.support.game import actor
from tests.support.kept import KeptGame
from tests.support.mapped import MappedGame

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
    table = game.table.but(map=game.table.map.but(knowledge={EVERYBODY: Knowledge(move=move)}))
    card = describe(ActivationEnded(move.side, (), group_is_done=True), view_of(table))
    assert list(card.lines) == ["Tank: H6 to H8 and back"]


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
