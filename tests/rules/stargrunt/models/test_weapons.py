import pytest

from rules.core.refusals import Refusal
from rules.engine.viewing import view_of
from rules.roster import files
from rules.roster.exporting import records
from rules.stargrunt.combat.fire import FireAtCommand
from rules.stargrunt.combat.shot import Line, shot
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from tests.rules.stargrunt.conftest import RULES

FOE, TANK = Squad(name="Foe"), Afv(name="Tank", armor=3)


def armed(profile, weapons):
    [recruit] = files.read(f'name,profile,weapons\nA,{profile},"{weapons}"'.encode(), "csv")
    return recruit.piece


def dice(unit, target, inches, weapon=None):
    battery = shot(RULES, unit, target, Line(inches), weapon).battery
    return [die.sides for die in battery.dice], battery.impact.die.sides


def test_a_weapon_of_ones_own_fires_with_its_values(game):
    game.edit("Alpha", support="SAW, HMG (impact: d12, die 10)")
    assert game["Alpha"].support == ("SAW", "HMG (die 10, impact 12)")
    assert game["Alpha"].called(7) == "HMG gunner 7"
    fire = FireAtCommand(shooter="Alpha", target="Carrier", range=5, weapon="hmg")
    game.do("ann", fire, quality="d8 1", support="d10 9", range="d4 2", impact="d12 3", armor="d12 9", glance="4")


def test_values_change_a_stock_weapon_and_a_remark_doesnt():
    assert dice(armed("Regular squad", "IAVR (die 6)"), TANK, 1) == ([6], 12)
    assert armed("Regular squad", "SAW (D8)").support == ("SAW",)


def test_mixed_small_arms_add_up_as_far_as_each_reaches():
    squad = armed("Regular squad", "2 SMG, hunting rifle").but(figures=5, support=())
    assert dice(squad, FOE, 8) == ([10], 8)  # 2 × 3 + 3 × 1, and the SMGs give the most
    assert dice(squad, FOE, 9) == ([4], 10)
    assert dice(squad.with_health(1, "dead"), FOE, 8) == ([6], 8)  # a tie takes the lower impact


def test_a_vehicle_takes_the_names_that_players_write_and_its_own():
    tank = armed("Regular tank", "DFFG/3 (multiple 2), HKP/2, RFAC/1, 20 mm M2 (impact 8, class 2), GMS/H")
    mounts = [("fusion gun", 12, 2, 3), ("gauss cannon", 12, 1, 2), ("autocannon", 10, 1, 1), ("20 mm M2", 8, 1, 2)]
    assert (tank.mounts(RULES), tank.missile) == (mounts, "heavy")
    assert shot(RULES, tank, TANK, Line(1), "DFFG").hit.impact_score(5) == 30


@pytest.mark.parametrize("form", ["csv", "toml"])
def test_own_weapons_survive_an_export(game, form):
    game.edit("Alpha", support="HMG (die 10, impact 12), SAW", other_arms="needler (firepower 3, impact 6, bands 2)")
    game.add("ann", "Regular tank", "Mine", weapon="M2 (impact 12)", more_weapons="HEL (class 2)")
    squad, tank = (it.piece for it in files.read(files.write(records(view_of(game.table, "ann")), form), form))
    assert squad.detached() == game["Alpha"].detached() and tank.detached() == game["Mine"].detached()


@pytest.mark.parametrize(
    ("weapon", "said"),
    [
        ("HMG", r"HMG \(die 10, impact 12\)"),
        ("HMG (die 10)", "your own with its values"),
        ("HMG (die 7, impact 12)", "die is 4, 6, 8, 10 or 12"),
        ("HMG (die 8, impact 12, range 9)", "only die and impact"),
        ("HMG (die big, impact 12)", "a number after each"),
        ("missile (die 8, impact 12)", "plain name"),
    ],
)
def test_a_bad_weapon_is_refused_with_its_fault(game, weapon, said):
    with pytest.raises(Refusal, match=said):
        game.edit("Alpha", support=weapon)
