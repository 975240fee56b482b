import pytest

from rules.core.refusals import Refusal
from rules.stargrunt.combat.assault import AssaultCommand
from rules.stargrunt.combat.fire import FireAtCommand
from rules.stargrunt.morale.witnesses import NameWitnessesCommand
from rules.stargrunt.movement.move import MoveUnitCommand

NO_RESULT = {"reaction": "d8 8", "quality": "d8 1", "size": "d6 1", "defence": "d8 4"}
MINOR = NO_RESULT | {"quality": "d8 5"}
MAJOR = MINOR | {"size": "d6 5"}
KILL = MAJOR | {"impact": "d8 8", "armor": "d12 1", "occupants": "d4 4 4"}


def assault(game, dice, vehicle="Carrier", **options):
    return game.do("ann", AssaultCommand(squad="Alpha", vehicle=vehicle, **options), **dice)


@pytest.mark.parametrize(("size", "die", "for_size"), [(1, 4, 0), (2, 6, 0), (3, 8, 1), (4, 10, 1), (5, 12, 2)])
@pytest.mark.parametrize(("confidence", "for_nerve"), [("Confident", 0), ("Steady", 1), ("Shaken", 3)])
def test_the_reaction_test_adds_confidence_and_size(game, confidence, for_nerve, size, die, for_size):
    squad, target = game.edit("Alpha", confidence=confidence, in_position=True), 2 + for_nerve + for_size
    game.edit("Carrier", size=size)
    assert assault(game, {"reaction": f"d8 {target}"}).outcome == "balked"
    assert (game["Alpha"].suppression, game["Alpha"].confidence, game["Alpha"].in_position) == (1, confidence, True)
    game.put(squad)
    assert assault(game, NO_RESULT | {"reaction": f"d8 {target + 1}", "size": f"d{die} 1"}).outcome == "none"
    assert (game["Alpha"].suppression, game["Alpha"].in_position) == (1, False)


@pytest.mark.parametrize(
    ("crew", "options", "squad", "dice"),
    [
        ({}, {"terrain": "open"}, "Regular", (8, 8, 8)),
        ({}, {"moved": True}, "Regular", (8, 8, 10)),
        ({"turn_moved": True}, {}, "Regular", (8, 8, 10)),
        ({"turn_moved": True}, {"moved": False}, "Regular", (8, 8, 8)),
        ({}, {"terrain": "urban"}, "Regular", (8, 8, 4)),
        ({}, {"terrain": "wooded"}, "Regular", (8, 8, 4)),
        ({}, {"terrain": "rough", "moved": True}, "Regular", (8, 8, 6)),
        ({"suppression": 2}, {}, "Regular", (8, 8, 6)),
        ({"suppression": 1}, {"terrain": "urban"}, "Regular", (8, 10, 4)),
        ({"suppression": 1, "quality": "Untrained"}, {"terrain": "urban"}, "Green", (6, 12, 4)),
        ({"suppression": 1, "quality": "Untrained"}, {"terrain": "urban"}, "Veteran", (10, 12, 4)),
        ({"quality": "Elite"}, {"moved": True}, "Regular", (8, 6, 12)),
        ({"quality": "Elite"}, {"moved": True}, "Untrained", (4, 4, 12)),
    ],
)
def test_the_crews_shifts_are_open_and_move_only_the_quality_die(game, crew, options, squad, dice):
    game.edit("Carrier", **crew)
    game.edit("Alpha", quality=squad)
    rolls = {label: f"d{sides} 4" for label, sides in zip(("reaction", "quality", "defence"), dice, strict=True)}
    assert assault(game, NO_RESULT | rolls, **options).outcome == "none"


def test_two_short_moves_end_it_with_no_marker(game):
    assert assault(game, {"reaction": "d8 8", "move": 2, "move_2": 2}, distance=9).outcome == "short"
    assert (game["Alpha"].suppression, game["Alpha"].turn.moved) == (0, True)


@pytest.mark.parametrize("moves", [{"move": 4}, {"move": 3, "move_2": 1}])
def test_the_second_move_is_rolled_only_if_needed(game, moves):
    assert assault(game, NO_RESULT | moves, distance=8).outcome == "none"


@pytest.mark.parametrize(
    ("success", "impact", "armor", "hull"),
    [
        (MINOR, 4, 4, "intact"),
        (MINOR, 5, 4, "disabled"),
        (MINOR, 8, 4, "disabled"),
        (MINOR, 7, 3, "destroyed"),
        (MAJOR, 2, 4, "intact"),
        (MAJOR, 4, 4, "disabled"),
        (MAJOR, 5, 4, "destroyed"),
    ],
)
def test_a_major_doubles_the_impact_and_only_destruction_lifts_the_squad(game, success, impact, armor, hull):
    game.edit("Alpha", confidence="Steady")
    rest = {"glance": 3} if hull == "intact" else {"occupants": "d4 4 4"}
    assault(game, success | {"impact": f"d8 {impact}", "armor": f"d12 {armor}"} | rest)
    assert game["Carrier"].hull == hull
    assert (game["Alpha"].confidence, game["Alpha"].suppression) == (
        "Confident" if hull == "destroyed" else "Steady",
        0,
    )


@pytest.mark.parametrize(("cells", "die"), [({"anti_tank": "specialized"}, 12), ({"improvised_impact": "d6"}, 6)])
@pytest.mark.parametrize(("facing", "armor"), [(None, 10), ("rear", 10), ("front", 15)])
def test_the_weapon_gives_the_die_and_hits_side_armor_unless_told(game, cells, die, facing, armor):
    game.edit("Alpha", **cells)
    dice = MINOR | {"size": "d10 1", "impact": f"d{die} 6", "armor": "d12 5", "glance": 4}
    pierced = assault(game, dice, "Tank", facing=facing).penetration.pierced
    assert (pierced.impact, pierced.armor) == (6, armor)


@pytest.fixture
def friends(game):
    for name in ("Bravo", "Charlie"):
        game.add("ann", "Regular squad", name, confidence="Shaken")
    return lambda: (game["Bravo"].confidence, game["Charlie"].confidence)


def test_witnesses_gain_a_level_on_5_or_more(game, friends):
    assault(game, KILL | {"witness": 5, "witness_2": 4}, witnesses="Bravo, Charlie, bravo, Alpha")
    assert friends() == ("Steady", "Shaken")
    with pytest.raises(Refusal, match="check once"):
        game.do("ann", NameWitnessesCommand(squad="Alpha", witnesses=("Charlie",)))


def test_witnesses_can_be_named_afterwards_but_once(game, friends):
    assault(game, KILL)
    late = NameWitnessesCommand(squad="Alpha", witnesses=("Charlie",))
    game.do("ann", late, witness=6)
    assert friends() == ("Shaken", "Steady")
    with pytest.raises(Refusal, match="check once"):
        game.do("ann", late)


def test_nobody_cheers_a_vehicle_that_is_only_disabled(game, friends):
    assault(game, KILL | {"armor": "d12 8"}, witnesses="Bravo")
    assert friends() == ("Shaken", "Shaken")


@pytest.mark.parametrize(("witness", "why"), [("Foe", "isn't on Alpha's side"), ("Bravo", "give it away")])
def test_witnesses_are_friendly_and_in_the_open(game, friends, witness, why):
    game.edit("Bravo", hidden=True)
    with pytest.raises(Refusal, match=why):
        assault(game, {}, witnesses=witness)


def test_an_assault_is_the_squads_only_action(game):
    game.do("ann", MoveUnitCommand(squad="Alpha", combat=False))
    with pytest.raises(Refusal, match="only action"):
        assault(game, {})
    game.put(game["Alpha"].after_round())
    assault(game, KILL)
    for order in (MoveUnitCommand(squad="Alpha"), FireAtCommand(shooter="Alpha", target="Foe", range=5)):
        with pytest.raises(Refusal, match="whole activation"):
            game.do("ann", order)


@pytest.mark.parametrize(
    ("cells", "why"),
    [
        ({"anti_tank": "none"}, "no close-assault weapon"),
        ({"suppression": 1}, "is suppressed"),
        ({"confidence": "Broken"}, "is Broken"),
        ({"confidence": "Routed"}, "is Routed"),
    ],
)
def test_refusals(game, cells, why):
    game.edit("Alpha", **cells)
    with pytest.raises(Refusal, match=why):
        assault(game, {})
