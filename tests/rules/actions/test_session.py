import pytest

from rules.actions.chips import AwardChips, SpendChips
from rules.actions.note import Note
from rules.actions.roll import RollDiceCommand
from rules.actions.session import ChangeGm, EndSession, Join, SeatPlayer, StartSession, UnseatPlayer
from rules.actions.settings import ChangeSetting
from rules.core.refusals import Refusal
from rules.engine.models.state import Table
from rules.engine.permissions import NeedsAgreement
from rules.engine.seats import MAX_SEATS
from tests.support.game import Game, actor, person

ADMIN = actor("admin", manager=True)


@pytest.mark.parametrize(
    ("play", "role", "gms"),
    [("rpg", None, ["bob"]), ("rpg", "player", []), ("tactical", None, []), ("stargrunt", "gm", ["bob"])],
)
def test_the_game_or_the_role_decides_whether_the_starter_is_gm(play, role, gms):
    game = Game()
    game.table = Table()
    game.do("bob", StartSession(play=play, role=role))
    assert (game.table.gms, game.table.session.seated) == (gms, ["bob"])


def test_a_game_command_or_an_award_seats_and_a_plain_roll_does_not():
    game = Game()
    game.do("cy", RollDiceCommand(dice="1"), roll="3")
    assert "cy" not in game.table.session.seats
    game.do("cy", RollDiceCommand(dice="dodge", piece="Soldier"), roll="3")
    game.do("di", Note(text="here"))
    game.do("gm", AwardChips(player=person("ed")))
    assert game.table.session.balances == {"ann": 1, "bob": 1, "cy": 1, "di": 1, "ed": 2}


@pytest.mark.parametrize(
    "action", [Join(), Note(text="let me in"), RollDiceCommand(dice="dodge"), SpendChips(use="dice")]
)
def test_an_unseated_player_stays_out(action):
    game = Game()
    game.add("ann", "Soldier")
    game.do("gm", UnseatPlayer(player=person("ann")))
    with pytest.raises(Refusal, match="You were unseated"):
        game.do("ann", action)


def test_no_change_of_seat_gives_a_second_starting_chip():
    game = Game()
    game.do("ann", SpendChips(use="dice"))
    for player in map(person, ["ann", "bob"]):
        game.do("gm", UnseatPlayer(player=player))
        game.do("gm", SeatPlayer(player=player))
        game.do("gm", ChangeGm(player=player))
        assert game.table.seat(player.id).chips == 0
        game.do("gm", ChangeGm(player=player, change="remove"))
    game.do("gm", ChangeSetting(name="chips", value="off"))
    game.do("gm", ChangeSetting(name="chips", value="on"))
    assert game.table.session.balances == {"ann": 0, "bob": 1}


def test_a_handover_passes_on_one_seat_and_its_opposition():
    game = Game()
    game.add("gm", "Soldier")
    game.do("gm", ChangeGm(player=person("bob")))
    game.do("gm", ChangeGm(player=person("ann"), change="handover"))
    assert (game.table.gms, game["Soldier"].owner, game.table.seat("gm").chips) == (["ann", "bob"], "ann", 1)


def test_manage_channels_takes_over_or_ends_any_table():
    game = Game()
    game.do("gm", ChangeGm(player=person("bob")))
    game.do(ADMIN, ChangeGm(player=person("admin"), change="handover"))
    assert game.table.gms == ["admin"]
    game = Game()
    game.do(ADMIN, EndSession())
    assert game.table.session is None


GM_ONLY = [
    ChangeGm(player=person("ann")),
    SeatPlayer(player=person("cy")),
    UnseatPlayer(player=person("bob")),
    AwardChips(player=person("ann")),
    ChangeSetting(name="night", value="on"),
]


@pytest.mark.parametrize("action", [*GM_ONLY, EndSession()])
def test_a_player_is_sent_to_the_gm(action):
    with pytest.raises(Refusal, match=r"Only the GM can .* Ask Gm"):
        Game().do("ann", action)


@pytest.mark.parametrize("action", GM_ONLY)
def test_with_no_gm_another_player_must_agree(action):
    game = Game("tactical", chips="on")
    with pytest.raises(NeedsAgreement):
        game.do("ann", action)
    before = game.table
    game.do(actor("ann", seconded_by=person("bob")), action)
    assert game.table != before


def test_with_no_gm_any_player_but_no_outsider_ends_the_session():
    game = Game("tactical")
    with pytest.raises(Refusal, match="Only somebody at this table"):
        game.do("cy", EndSession())
    game.do("bob", EndSession())
    assert game.table.session is None


def test_a_lone_player_needs_no_agreement():
    game = Game()
    game.do("gm", EndSession())
    game.do("ann", StartSession(play="tactical", role="player"))
    game.do("ann", ChangeGm(player=person("ann")))
    assert game.table.gms == ["ann"]


@pytest.mark.parametrize(
    ("who", "action", "cause"),
    [
        ("ann", Join(), "already have a seat"),
        ("ann", StartSession(), "already running"),
        ("gm", SeatPlayer(player=person("ann")), "already has a seat"),
        ("gm", UnseatPlayer(player=person("gm")), "is a GM"),
        ("gm", ChangeGm(player=person("gm")), "already the GM"),
        ("gm", ChangeGm(player=person("ann"), change="remove"), "not a GM"),
    ],
)
def test_a_change_that_changes_nothing_is_refused(who, action, cause):
    with pytest.raises(Refusal, match=cause):
        Game().do(who, action)


def test_seats_run_out():
    game = Game()
    for number in range(MAX_SEATS - 3):
        game.do(f"player {number}", Join())
    for who, action in [("cy", Join()), ("gm", UnseatPlayer(player=person("cy")))]:
        with pytest.raises(Refusal, match="50 seats"):
            game.do(who, action)


def test_pieces_outlast_a_session_and_settings_last_until_another_game():
    game = Game(night="on")
    game.add("ann", "Soldier")
    for play, night in [("rpg", "on"), ("tactical", "off")]:
        game.do("gm", EndSession())
        game.do("gm", StartSession(play=play))
        assert (game.table.settings.night, game["Soldier"].owner) == (night, "ann")
