import pytest

from rules.core.refusals import NeedsChoice, Refusal
from rules.stargrunt.recovery import BailOutCommand, RepairCommand, TreatCommand
from tests.support.mapped import strip


@pytest.mark.parametrize(
    ("cells", "options", "dead", "stabilised"),
    [
        ({}, {}, (1, 2), (3, 4, 5)),
        ({"medic": True}, {}, (1,), (2, 3, 4)),
        ({}, {"medic": True}, (1,), (2, 3, 4)),
        ({"medic": True, "dead": "7"}, {}, (1, 2, 7), (3, 4, 5)),
    ],
)
def test_treatment_and_what_a_fit_medic_adds(game, cells, options, dead, stabilised):
    game.edit("Alpha", wounded="1, 2, 3, 4, 5, 6", **cells)
    game.do("ann", TreatCommand(squad="Alpha", **options), treatment="1 2 3 4 5 6")
    squad = game["Alpha"]
    assert (squad.dead, squad.stabilised, squad.wounded, 6 in squad.fit) == (dead, stabilised, (), True)


def test_a_leader_who_recovers_doesnt_lead_again(game):
    game.edit("Alpha", wounded="1", leader=2)
    game.do("ann", TreatCommand(squad="Alpha"), treatment=6)
    assert game["Alpha"].led_by == 2


def test_a_squad_with_nobody_fit_is_treated_by_another_and_its_medic(game):
    game.edit("Alpha", figures=2, wounded="1, 2")
    game.add("ann", "Regular squad", "Bravo", medic=True)
    with pytest.raises(Refusal, match="can't treat its own"):
        game.do("ann", TreatCommand(squad="Alpha"))
    game.do("ann", TreatCommand(squad="Alpha", by="Bravo"), treatment="2 5")
    squad = game["Alpha"]
    assert (squad.stabilised, squad.led_by, squad.turn.actions, game["Bravo"].turn.actions) == ((1,), 2, 0, 1)


def test_a_wrecks_crew_are_treated_by_a_squad(game):
    game.edit("Tank", hull="disabled", wounded="2")
    with pytest.raises(Refusal, match="can't treat its own"):
        game.do("bob", TreatCommand(squad="Tank"))
    game.do("bob", TreatCommand(squad="Tank", by="Foe"), treatment=3)
    assert (game["Tank"].stabilised, game["Tank"].out_of_action) == ((2,), "disabled")


def test_a_repair_takes_a_5(game):
    game.edit("Tank", systems_out=True)
    for face, still_out in [(4, True), (5, False)]:
        game.do("bob", RepairCommand(vehicle="Tank"), repair=face)
        assert game["Tank"].systems_out == still_out


def test_passengers_take_the_same_occupant_roll_and_then_morale(game):
    game.edit("Carrier", hull="destroyed", holed_by_class=2)
    dice = {"occupants": "5 4 5 5 5 5 5 1", "fate": "6 1", "confidence": "d8 3"}
    game.do("bob", BailOutCommand(squad="Foe", vehicle="Carrier"), **dice)
    assert (game["Foe"].wounded, game["Foe"].dead, game["Foe"].confidence) == ((2,), (8,), "Steady")


def test_only_the_wrecks_player_is_asked_who_was_aboard(game):
    game.edit("Carrier", hull="disabled")
    with pytest.raises(NeedsChoice) as asked:
        game.do("bob", BailOutCommand(vehicle="Carrier"))
    assert list(asked.value.options.values()) == ["Foe"]
    with pytest.raises(Refusal, match="no squad that could be aboard Carrier"):
        game.do("ann", BailOutCommand(vehicle="Carrier"))


@pytest.mark.parametrize(
    ("order", "why"),
    [
        (TreatCommand(squad="Foe"), "no untreated wounded"),
        (RepairCommand(vehicle="Tank"), "systems are working"),
        (BailOutCommand(squad="Foe", vehicle="Tank"), "isn't knocked out"),
    ],
)
def test_refusals(game, order, why):
    with pytest.raises(Refusal, match=why):
        game.do("bob", order)


def test_no_squad_treats_another_through_a_wall(field):
    game = field(strip("...."), scale=20, walls={"brick": ["A3-A4"]})
    game.unit("ann", "Regular squad", "Alpha", "A3", wounded=(1,))
    game.unit("ann", "Regular squad", "Bravo", "A4")
    with pytest.raises(Refusal, match="no wall between"):
        game.do("ann", TreatCommand(squad="Alpha", by="Bravo"))
    game.place("Bravo", "A2")
    game.do("ann", TreatCommand(squad="Alpha", by="Bravo"), treatment=3)
    assert game["Alpha"].stabilised == (1,)
