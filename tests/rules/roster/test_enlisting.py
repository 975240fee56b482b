import pytest

from rules.core.refusals import Refusal
from rules.engine.context import ActionContext
from rules.engine.models.battle import Battle, Force
from rules.engine.permissions import NeedsAgreement
from rules.roster import files
from rules.roster.actions import ImportRoster
from rules.roster.enlisting import enlist
from tests.support.game import actor, person
from tests.support.mapped import MappedGame, strip


def recruits(rows):
    return files.read(rows.encode(), "csv")


def places(game):
    return {piece.name: game.where(piece.name) for piece in game.table.pieces.values()}


def test_copies_spread_out_round_pieces_that_name_their_hex():
    game = MappedGame(strip("..~..."))
    game.do("ann", ImportRoster(recruits=recruits("name,count,hex,facing\nHunter,3,A1,s\nCheetah,,A2,N\nJaguar,,,")))
    assert places(game) == {
        "Hunter 1": "A1 S",
        "Hunter 2": "A4 S",
        "Hunter 3": "A5 S",
        "Cheetah 1": "A2 N",
        "Jaguar 1": "None",
    }


@pytest.mark.parametrize("rows", ["Vale,Soldier,,\nGear,Hunter,Vale,A6", "Gear,Hunter,Vale,\nVale,Soldier,,A6"])
def test_a_pilot_and_a_vehicle_share_a_hex_and_by_default_face_the_middle(rows):
    game = MappedGame(strip("......"))
    game.do("ann", ImportRoster(recruits=recruits(f"name,profile,pilot,hex\n{rows}")))
    assert places(game) == {"Vale": "A6", "Gear": "A6 N"}


@pytest.mark.parametrize(
    ("rows", "says"),
    [
        ("A,Hunter,A9", "Row 2, column “hex”: A9 is off the map"),
        ("A,Soldier,A2", "Row 2, column “hex”: A2 is impassable"),
        ("A,Hunter,A3", "Row 2, column “hex”: A3 is water, which would flood it"),
        ("\n".join(f"G{n},Hunter,A1" for n in range(6)), "Row 7, column “hex”: A1 is full"),
        ("A,Hunter,A1 A2", "Row 2, column “hex”: “A1 A2” is more than one hex"),
        ("A,Hunter,A1,east", "Row 2, column “facing”: Hexes have no side due east"),
        ("A,Hunter,,N", "Row 2, column “facing”: It needs a hex"),
        ("A,Hunter,A1,,B\nB,Soldier,A4", "Row 2, column “pilot”: B must be in the vehicle's hex, A1"),
    ],
)
def test_a_bad_place_is_refused_with_its_row(rows, says):
    with pytest.raises(Refusal) as refused:
        MappedGame(strip(".x~.")).do("ann", ImportRoster(recruits=recruits(f"name,profile,hex,facing,pilot\n{rows}")))
    assert says in str(refused.value)


def test_a_hex_full_of_unseen_enemies_isnt_given_away_by_a_refusal():
    game = MappedGame(strip("."))
    game.do("bob", ImportRoster(recruits=recruits("name,count,hex,hidden\nJäger,5,A1,yes")))
    game.do("ann", ImportRoster(recruits=recruits("name,hex,facing\nHunter,A1,N")))
    assert game.where("Hunter 1") == "A1 N"


def test_enlisting_gives_each_side_its_owner_and_every_piece_a_name_of_its_own():
    game = MappedGame(settings={"fog": "on"})
    game.add("bob", "Soldier", "Vale", side="South", hidden=True)
    ctx = ActionContext(game.table, actor("ann"), "start")
    rows = "name,profile,side,count,pilot,hex,hidden\nVale,Soldier,North\nGear,Hunter,North,,Vale,A1\n"
    pieces = enlist(ctx, recruits(f"{rows},Jäger,South,2,,C3\n,Jäger,South,2,,,yes"), {"North": "ann"})
    assert [(piece.name, piece.side, piece.owner) for piece in pieces] == [
        ("Vale 1", "North", "ann"),
        ("Gear", "North", "ann"),
        *((f"Jäger {mark}", "South", None) for mark in "12AB"),
    ]
    pilot, gear, first, second, *waiting = pieces
    assert (gear.pilot, str(ctx.table.position(pilot))) == (pilot.id, "A1")
    assert ctx.table.position(first).hex.distance(ctx.table.position(second).hex) == 1
    assert not any(map(ctx.table.position, waiting))


def test_during_a_battle_the_other_side_must_agree():
    game, more = MappedGame(), ImportRoster(recruits=recruits("name,side\nHunter,North"))
    forces = {"North": Force(players=("ann",)), "South": Force(players=("bob",))}
    game.table = game.table.but(battle=Battle(id="1", name="Duel", stage="fighting", rounds=5, forces=forces))
    with pytest.raises(NeedsAgreement, match="bring more pieces into this battle"):
        game.do("ann", more)
    game.do(actor("ann", seconded_by=person("bob")), more)
    assert game["Hunter 1"].side == "North"
