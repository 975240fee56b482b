import pytest

from rules.actions.session import Join, StartSession
from rules.core.piece import OPPOSITION, PLAYERS, Piece, own_side
from rules.core.refusals import NeedsChoice, Refusal
from rules.engine.context import ActionContext
from rules.engine.models.state import MAX_PIECES, Table
from rules.engine.pieces import names
from rules.heavy_gear.models.character import Character
from tests.support.game import Game, actor


def ctx(game, who):
    return ActionContext(game.table, actor(who), f"{who} {len(game.table.pieces)}", dice=None)


@pytest.fixture
def game():
    game = Game()
    game.add("ann", "Jäger", "Jäger 1")
    game.add("ann", "Soldier", "O'Neil")
    game.add("gm", "Soldier", "Guard 1")
    game.add("gm", "Soldier", "Guard 10")
    game.add("gm", "Soldier", "Lurker", hidden=True)
    return game


@pytest.mark.parametrize(("typed", "name"), [("jager", "Jäger 1"), ("o’neil", "O'Neil"), ("guard 1", "Guard 1")])
def test_a_piece_on_the_table_matches_exactly_and_then_by_prefix(game, typed, name):
    assert names.named(ctx(game, "ann"), typed, Piece) == game[name]


@pytest.mark.parametrize(("typed", "name"), [("iguana", "Iguana 1"), ("New Jager", "Jäger 2")])
def test_a_stock_name_adds_a_numbered_piece(game, typed, name):
    piece = names.acting(ctx(game, "bob"), typed, Piece)
    assert (piece.name, piece.owner, piece.side) == (name, "bob", PLAYERS)


def test_an_unclear_name_is_asked_about(game):
    with pytest.raises(NeedsChoice) as question:
        names.target(ctx(game, "ann"), "guard", Piece, game["O'Neil"])
    assert (question.value.field, list(question.value.options.values())) == ("target", ["Guard 1", "Guard 10"])


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Iguna", "no character called"),
        ("Soldjer", "Did you mean Soldier"),
        ("jager", "Jäger 1 is a Heavy Gear vehicle, and this takes a character"),
        ("new Iguana", "Iguana is a Heavy Gear vehicle"),
        ("#gone", "no longer on the table"),
        ("Guard 10", "belongs to Gm.*new Soldier"),
    ],
)
def test_a_wrong_name_is_refused_with_a_way_out(game, typed, message):
    with pytest.raises(Refusal, match=message):
        names.acting(ctx(game, "ann"), typed, Character)


@pytest.mark.parametrize("typed", ["Lurker", "lur", "Lurkr"])
def test_a_hidden_piece_is_refused_as_if_it_were_not_there(game, typed):
    def refusal(table):
        with pytest.raises(Refusal) as refused:
            names.existing(table, "ann", typed, Piece)
        return str(refused.value)

    without = game.table.but(pieces={key: piece for key, piece in game.table.pieces.items() if not piece.hidden})
    assert refusal(game.table) == refusal(without)


def test_the_actor_is_the_only_fitting_piece_or_the_last_used(game):
    playing = ctx(game, "ann")
    assert names.acting(playing, None, Character).name == "O'Neil"
    names.acting(playing, "jager", Piece)
    assert names.acting(playing, None, Piece).name == "Jäger 1"
    with pytest.raises(NeedsChoice):
        names.acting(ctx(game, "ann"), None, Piece)
    with pytest.raises(Refusal, match=r"You have no character here\. Name a stock one"):
        names.acting(ctx(game, "bob"), None, Character)


def test_a_piece_is_not_its_own_target(game):
    with pytest.raises(Refusal, match="can't be its own target"):
        names.target(ctx(game, "ann"), "O'Neil", Piece, game["O'Neil"])


@pytest.mark.parametrize(("kind", "side", "owner"), [("rpg", OPPOSITION, "gm"), ("tactical", own_side("bob"), "bob")])
def test_a_stock_target_joins_the_opposing_side(kind, side, owner):
    game = Game(kind)
    foe = game.add("ann", "Hunter")
    piece = names.target(ctx(game, "ann"), "Iguana", Piece, foe)
    assert (piece.side, piece.owner) == (side, owner)


def test_a_target_added_before_the_opponent_came_becomes_theirs():
    game = Game()
    game.table = Table()
    game.do("ann", StartSession(play="tactical"))
    foe = game.add("ann", "Hunter")
    assert game.put(names.target(ctx(game, "ann"), "Iguana", Piece, foe)).owner is None
    game.do("bob", Join())
    assert game["Iguana 1"].owner == "bob"


def test_a_full_table_takes_no_more_stock(game):
    for number in range(MAX_PIECES - len(game.table.pieces)):
        game.put(game["Guard 1"].but(id=str(number), name=f"Extra {number}"))
    with pytest.raises(Refusal, match="200 pieces"):
        names.named(ctx(game, "gm"), "new Soldier", Piece)
