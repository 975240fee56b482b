"""Forces that last. A Hunter costs 380 points, and a Regular squad of eight 400."""

from collections import Counter

import pytest

import rules.catalog  # noqa: F401
from rules.computer.matches import plays
from rules.core.people import Actor, Person
from rules.core.refusals import Refusal
from rules.engine.models.battle import Fixture
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.models.state import Table
from rules.engine.viewing import view_of
from rules.house_rules.campaign import CampaignRules
from rules.leagues import season
from rules.leagues.campaigner import Campaigner
from rules.leagues.contingent import Contingent
from rules.leagues.fielding import battlefield, enlisted, with_scenarios
from rules.leagues.league import League, Terms
from rules.leagues.reports import Fate, Report
from rules.roster.forces import SavedForce, total
from tests.support.house_rules import Probes

probes = Probes(CampaignRules)


def terms(scenario="skirmish", points=1200, rules=STOCK_RULES):
    return with_scenarios(
        Terms(scenarios=(), points=points, clock=60, campaign=True, table=Table(rules=rules)), scenario, ""
    )


def saved(*profiles, more=""):
    rows = (
        f'[[piece]]\nname = "Unit {letter}"\nprofile = "{it}"\n' for letter, it in zip("ABCDEF", profiles, strict=False)
    )
    return SavedForce(name="Ours", roster="".join(rows) + more)


def force(*profiles, more=""):
    return Contingent(name="Ours", units=Campaigner.enlisted(saved(*profiles, more=more).pieces(STOCK_RULES)))


def fought(force, *changes, kills=0, rules=STOCK_RULES):
    """After a battle that did that to each of its first units."""
    fates = [Fate(piece=change(it.unit), kills=kills) for it, change in zip(force.units, changes, strict=False)]
    return force.but(fielded=range(len(fates))).after_battle(rules, "Round 1", fates)


def unharmed(piece):
    return piece


def dented(gear):
    """A fifth of its armor of 15, and one system: three tenths in all."""
    return gear.damaged(armor=3, sensors=1, shaken_rounds=2).with_weapon(gear.weapons[0].spending(5))


def wrecked(gear):
    return gear.damaged(destroyed=True)


def test_damage_lasts_into_the_next_battle_and_ammunition_is_reloaded():
    worn = fought(force("Hunter", "Hunter", "Hunter"), dented)
    scenario, _ = battlefield(terms(), 1, [worn, None], "seed")
    gear = scenario.forces["North"].pieces[0].piece
    assert (gear.name, gear.current_armor, gear.rating("sensors"), gear.damage.shaken_rounds) == ("Unit A", 12, -1, 0)
    assert gear.weapons[0].ammo == gear.weapons[0].capacity


def test_a_repair_costs_half_the_lost_share_and_a_replacement_the_whole_price():
    worn = fought(force("Hunter", "Hunter", "Hunter"), dented, wrecked, unharmed)
    assert worn.needs(STOCK_RULES) == {0: 57, 1: 380}
    assert [unit.history for unit in worn.units] == [(f"Round 1: {it}",) for it in ("damaged", "lost", "unharmed")]


def test_a_squad_loses_its_dead_but_its_wounded_and_its_nerve_come_back():
    def mauled(squad):
        return squad.but(dead=(1, 2), wounded=(3,), confidence="Routed", fled=True, suppression=3)

    worn = fought(force("Regular squad"), mauled)
    squad = worn.units[0].unit
    assert (squad.fit, squad.confidence, squad.suppression, squad.fled) == ((3, 4, 5, 6, 7, 8), "Confident", 0, False)
    assert worn.needs(STOCK_RULES) == {0: 50}


@pytest.mark.parametrize(("outcome", "supply"), [("win", 240), ("draw", 240), ("loss", 360)])
def test_supply_is_a_fifth_of_the_limit_or_three_tenths_after_a_loss(outcome, supply):
    assert force("Hunter").supplied(terms(), outcome) == force("Hunter").but(supply=supply)


def test_refit_for_me_repairs_first_and_keeps_what_it_cannot_spend():
    worn = fought(force("Hunter", "Hunter"), wrecked, dented).supplied(terms(), "loss")
    assert not worn.ready
    refitted = worn.refitted(STOCK_RULES)
    assert (refitted.supply, refitted.needs(STOCK_RULES), refitted.ready) == (303, {0: 380}, True)
    with pytest.raises(Refusal, match="would take 380 supply, and you have 303"):
        refitted.with_refit(STOCK_RULES, 0)
    assert refitted.supplied(terms(), "win").refitted(STOCK_RULES).supply == 163


def test_a_crew_rises_at_3_8_and_15_and_its_replacement_starts_again():
    gears, crews = force("Hunter"), []
    for _ in range(8):
        gears = fought(gears, unharmed, kills=1)
        crews.append(gears.units[0].unit.crew)
    assert crews == ["Qualified", *["Veteran"] * 2, *["Elite"] * 4, "Legendary"]
    [new] = fought(gears, wrecked).but(supply=380).refitted(STOCK_RULES).units
    assert (new.unit.name, new.unit.crew, new.experience, len(new.history)) == ("Unit A", "Qualified", 0, 9)


def test_experience_is_priced_so_somebody_stays_behind():
    veterans = fought(force("Hunter", "Hunter", "Hunter"), unharmed, unharmed, unharmed, kills=2)
    scenario, [marching, _] = battlefield(terms(), 1, [veterans, None], "seed")
    price = veterans.units[0].price(STOCK_RULES)
    assert price > 400 and len(marching.fielded) == 1200 // price
    assert 1000 < total(STOCK_RULES, scenario.forces["North"].pieces) <= 1200  # the room that is left isn't wasted


def test_a_pilot_and_their_gear_go_and_are_lost_together():
    crewed = force("Hunter", more='pilot = "Vale"\n[[piece]]\nname = "Vale"\nprofile = "Sergeant"')
    scenario, [marching, _] = battlefield(terms(), 1, [crewed, None], "seed")
    gear, pilot, *lent = (it.piece for it in scenario.forces["North"].pieces)
    fates = [Fate(piece=it) for it in (gear, pilot.but(wounds=pilot.wounds.but(dead=True)), *lent)]
    assert [unit.is_lost for unit in marching.after_battle(STOCK_RULES, "", fates).units] == [True]


def test_a_force_that_is_wiped_out_is_lent_pieces_which_it_does_not_keep():
    scenario, [marching, _] = battlefield(terms(), 1, [fought(force("Hunter"), wrecked), None], "seed")
    lent = scenario.forces["North"].pieces
    assert 0 < total(STOCK_RULES, lent) <= 960
    assert marching.after_battle(STOCK_RULES, "", [Fate(piece=it.piece) for it in lent]) == marching


def test_a_missions_sides_keep_their_shares_of_the_limit():
    league = terms("skirmish, convoy", 1500)
    usual, _ = battlefield(terms("convoy", 0), 1, [None, None], "seed")
    scenario, _ = battlefield(league, 2, [force("Hunter", "Hunter", "Hunter"), None], "seed")
    most = max(side.points for side in usual.forces.values())
    for side, brought in scenario.forces.items():
        assert total(STOCK_RULES, brought.pieces) <= brought.points == usual.forces[side].points * 1500 // most


@pytest.mark.parametrize(
    ("scenario", "refusal"),
    [
        ("duel", "Leave out campaign"),
        ("skirmish, meeting", "different games"),
        (",", "from 1 to 12"),
        ("zzz", "no stock"),
    ],
)
def test_scenarios_that_do_not_suit_are_refused(scenario, refusal):
    with pytest.raises(Refusal, match=refusal):
        terms(scenario)


@pytest.mark.parametrize("name", ["skirmish", "meeting"])
def test_a_whole_battle_credits_kills_in_secret_and_reports_every_piece(name):
    league = terms(name)
    scenario, marching = battlefield(league, 1, [enlisted(league, None, it) for it in "ab"], "seed")
    fixture = Fixture(league=1, title="Test", campaign=True)
    *_, last = (it.outcome for it in plays(scenario, ("veteran", "rookie"), "seed", fixture=fixture))
    final, report = last.before, Report.of(last.result)
    fallen = Counter(piece.side for piece in final.pieces.values() if piece.out_of_action not in (None, "in flight"))
    assert [sum(fate.kills for fate in fates) for fates in report.fates] == [fallen["South"], fallen["North"]]
    assert not view_of(final, final.battle.forces["North"].players[0]).battle.kills
    assert fallen
    for force, fates in zip(marching, report.fates, strict=True):
        home = force.after_battle(STOCK_RULES, "Round 1", fates)
        assert [it.unit.name for it in home.units] == [it.unit.name for it in force.units]
        assert all(len(it.history) == 1 for it in home.units)
        assert battlefield(league, 2, [home, None], "seed")[1][0].fielded == home.lineup(STOCK_RULES, 1200)


@probes("supply", "losers_supply")
def supplies(rules):
    return [force("Hunter").supplied(terms(rules=rules), outcome).supply for outcome in ("win", "loss")]


@probes("repair")
def cost_of_a_repair(rules):
    return fought(force("Hunter"), dented).needs(rules)


@probes("least")
def points_fielded_by_one_hunter(rules):
    scenario, _ = battlefield(terms(points=2500, rules=rules), 1, [force("Hunter"), None], "seed")
    return total(rules, scenario.forces["North"].pieces)


@probes("survival", "kill")
def experience(rules):
    return fought(force("Hunter"), unharmed, kills=1, rules=rules).units[0].experience


@probes("rise.*")
def crews_by_kills(rules, _):
    return [fought(force("Hunter"), unharmed, kills=kills, rules=rules).units[0].unit.crew for kills in range(16)]


@probes("solo_games")
def length_of_a_campaign_alone(rules):
    league = League(id=1, guild="", channel="", name="Solo", organiser="ann", terms=terms(rules=rules))
    return season.started(season.joined(league, Person(id="ann", name="Ann")), Actor(id="ann", name="Ann")).rounds


def test_no_key_is_dead():
    assert probes.dead_keys() == []
