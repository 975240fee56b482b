import pytest

from rules.actions.chips import AwardChips, GiveChips, RevokeChips, SpendChips
from rules.actions.roll import RollDiceCommand
from rules.actions.session import ChangeGm, EndSession, Join, StartSession
from rules.actions.stories import MAX_STORIES, AnswerStory, AskStory
from rules.core.refusals import Refusal
from tests.support.game import Game, person

ANN, BOB = person("ann"), person("bob")


@pytest.fixture
def game():
    return Game()


def test_each_player_starts_with_one_and_the_gm_with_none(game):
    assert game.table.session.balances == {"ann": 1, "bob": 1}
    assert game.table.seat("gm").chips == 0


def test_chips_are_awarded_pooled_and_revoked(game):
    game.do("gm", AwardChips(player=ANN, count=4))
    game.do("ann", GiveChips(player=BOB, count=2))
    game.do("gm", RevokeChips(player=BOB))
    assert game.table.session.balances == {"ann": 3, "bob": 2}


def test_bought_dice_go_to_the_next_silhouette_roll_only(game):
    game.do("ann", SpendChips(use="dice"))
    game.do("bob", SpendChips(use="dice", player=ANN))
    game.do("ann", RollDiceCommand(dice="d20"), roll="d20 7")
    assert game.do("ann", RollDiceCommand(dice="2"), roll="1 2 6 6").roll.total == 7
    game.do("ann", RollDiceCommand(dice="2"), roll="1 2")
    assert game.table.session.balances == {"ann": 0, "bob": 0}


def test_one_bought_die_makes_an_unskilled_roll_a_one_die_roll(game):
    assert game.do("ann", RollDiceCommand(dice="0", chips=1), roll="5").roll.total == 5


def test_chips_become_command_points_one_for_one(game):
    game.do("bob", GiveChips(player=ANN))
    game.do("ann", SpendChips(use="command", count=2))
    assert (game.table.seat("ann").chips, game.table.seat("ann").points) == (0, 2)


@pytest.mark.parametrize(("who", "accept", "left"), [("gm", True, 0), ("gm", False, 1), ("ann", False, 1)])
def test_a_story_costs_its_chips_unless_declined_or_withdrawn(game, who, accept, left):
    answer = AnswerStory(story=game.do("ann", AskStory(note="a rope")).story.id, accept=accept)
    game.do(who, answer)
    assert game.table.seat("ann").chips == left
    with pytest.raises(Refusal, match="answered already"):
        game.do(who, answer)


@pytest.mark.parametrize(("judge", "who"), [("gm", "ann"), ("gm", "bob"), ("bob", "ann"), ("bob", "cy")])
def test_a_story_is_accepted_by_the_gm_or_else_another_player(game, judge, who):
    if judge != "gm":
        game.do("gm", ChangeGm(player=person("gm"), change="remove"))
    answer = AnswerStory(story=game.do("ann", AskStory()).story.id, accept=True)
    with pytest.raises(Refusal, match=r"Only|another player"):
        game.do(who, answer)
    assert game.do(judge, answer).accepted


def test_story_requests_cannot_pile_up(game):
    game.do("gm", AwardChips(player=ANN, count=MAX_STORIES))
    for _ in range(MAX_STORIES):
        game.do("ann", AskStory())
    with pytest.raises(Refusal, match="waiting already"):
        game.do("ann", AskStory())


def test_chips_and_what_they_bought_expire(game):
    game.do("gm", AwardChips(player=ANN, count=5))
    game.do("ann", SpendChips(use="dice"))
    game.do("ann", SpendChips(use="command"))
    game.do("gm", EndSession())
    game.do("gm", StartSession())
    game.do("ann", Join())
    seat = game.table.seat("ann")
    assert (seat.chips, seat.bought_dice, seat.points) == (1, 0, 0)


@pytest.mark.parametrize(
    ("who", "action", "cause"),
    [
        ("ann", SpendChips(use="dice", count=2), "You have 1 chip, and that takes 2"),
        ("ann", RollDiceCommand(dice="2", chips=2), "You have 1 chip, and that takes 2"),
        ("ann", RollDiceCommand(dice="30", chips=1), "30 dice at most"),
        ("ann", RollDiceCommand(dice="2d6", chips=1), "Silhouette rolls only"),
        ("ann", GiveChips(player=ANN), "yours already"),
        ("ann", GiveChips(player=person("gm")), "for players"),
        ("gm", GiveChips(player=ANN), "/chip award"),
        ("gm", AwardChips(player=person("gm")), "for players"),
        ("gm", RevokeChips(player=ANN, count=2), "Ann has 1 chip"),
        ("bob", RevokeChips(player=ANN), "Only the GM"),
    ],
)
def test_refusals_name_their_cause(game, who, action, cause):
    with pytest.raises(Refusal, match=cause):
        game.do(who, action)


def test_the_wargames_have_no_chips():
    game = Game("tactical")
    assert game.table.seat("ann").chips == 0
    with pytest.raises(Refusal, match="off at this table"):
        game.do("ann", SpendChips(use="dice"))
