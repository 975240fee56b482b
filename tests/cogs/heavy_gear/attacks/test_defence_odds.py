"""What a defender is offered: the odds of each defence, and a re-roll."""

from rules.engine.viewing import view_of
from rules.heavy_gear.combat.defending import Defend
from rules.heavy_gear.saturation.zones import ZoneDefence
from tests.support.club_battles import begin
from tests.support.kept import begun
from tests.support.panels import words


async def test_each_way_to_defend_says_what_it_is_likely_to_roll(club):
    await begin(club, "North Hunter E1 S", "South Jäger E3 N", settings='{ fog = "off" }')
    await club.play("bob: /orders defend:ask\nann: /attack target:Jäger weapon:LAC")
    text = (await club.play("bob: /turn")).text.replace("\\~", "~")
    # Two dice show a 5 or a 6 in 20 rolls of 36. Until it has moved, a Jäger counts as at combat speed: −1.
    assert "Defend: ~56% to roll 4 or more" in text
    assert "Defend at +2, for a point: ~56% to roll 6 or more" in text


async def test_a_long_reroll_label_keeps_whose_roll_it_is(rpg):
    await rpg.play("ann: /add character name:Maximiliana Vale profile:Soldier")
    assert "Re-roll: Maximiliana Vale's roll" in (await rpg.play("ann: /roll dice:dodge")).controls


def test_against_fire_that_is_already_rolled_a_defence_gives_its_chance_to_escape():
    battle = begun("tactical", "North Hunter E1 S", "South Jäger E3 N")
    fire = ZoneDefence(id="fire", target=battle["Hunter 1"].id, source="Zone 1", zone="1", threshold=4)
    view, order = view_of(battle.table.but(decisions=(fire,)), "ann"), Defend(attack="fire")
    # At −1 for its speed it needs a 5 or a 6, which two dice show in 20 rolls of 36.
    assert words(order, order.plan(view, view.actor), view) == "Defend · ~56% to escape it"
