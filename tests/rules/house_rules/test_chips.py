from rules.actions.chips import AwardChips, SpendChips
from rules.actions.reroll import PayForReroll
from rules.actions.session import EndSession, Join, StartSession
from rules.core.refusals import Refusal
from rules.engine.chip_rules import ChipRules
from tests.support.game import Game, person
from tests.support.house_rules import Probes

probes = Probes(ChipRules)


@probes("starting")
def chips_on_joining(rules):
    return Game(rules=rules).table.seat("ann").chips


@probes("kept")
def chips_in_a_second_session(rules):
    game = Game(rules=rules)
    game.do("gm", AwardChips(player=person("ann")))
    game.do("gm", EndSession())
    game.do("gm", StartSession())
    game.do("ann", Join())
    return game.table.seat("ann").chips


@probes("dice")
def dice_for_a_chip(rules):
    game = Game(rules=rules)
    game.do("ann", SpendChips(use="dice"))
    return game.table.seat("ann").bought_dice


@probes("command_points")
def points_for_a_chip(rules):
    game = Game(rules=rules)
    game.do("ann", SpendChips(use="command"))
    return game.table.seat("ann").points


@probes("reroll_cost")
def whether_one_chip_rerolls(rules):
    try:
        Game(rules=rules).do("ann", PayForReroll(pay="chip", count=1, player="ann", piece=None))
    except Refusal:
        return False
    return True


def test_no_key_is_dead():
    assert probes.dead_keys() == []
