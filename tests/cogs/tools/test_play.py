"""/play leads everywhere by taps."""

import pytest


async def test_the_lesson_is_a_duel_against_the_rookie_and_play_leads_back_to_it(club):
    assert (await club.play("ann: /play")).private
    await club.play("ann: [Learn to play]")
    battle = (await club.state()).battle
    assert battle.coached
    assert [force.level for force in battle.forces.values()] == [None, "rookie"]

    card = await club.play("ann: /play")
    assert list(card.controls) == ["Back to the battle", "Challenge", "My games", "Roll dice", "Help"]
    assert "Take level" in (await club.play("ann: [Back to the battle]")).controls
    assert "Duel at the pump house" in (await club.play("bob: /play\nbob: [Watch]")).headline


async def test_a_challenge_picks_the_battle_and_the_person_who_alone_may_accept(club):
    await club.play("ann: /play\n[Challenge]\n[Pick a battle] patrol\n[Pick a person] bob")
    table = await club.state()
    assert (table.battle.name, table.battle.invited) == ("Patrol at Saltmarket", club.id("bob"))
    assert table.name(club.id("bob")) == "Bob"
    await club.play("bob: /play\n[See the challenge]\n[Accept]")
    assert (await club.state()).battle.side_of(club.id("bob"))


@pytest.mark.parametrize(
    ("person", "why"), [("ann", "You can't be your own opponent."), ("robot", "Bots don't play. Name a person.")]
)
async def test_a_challenge_to_nobody_is_refused_and_the_menu_stays(club, person, why):
    refused = await club.play(f"ann: /play\n[Challenge]\n[Pick a battle] duel\n[Pick a person] {person}")
    assert (refused.text, refused.private) == (why, True)
    await club.play("ann: [The computer]")
    assert [force.level for force in (await club.state()).battle.forces.values()] == [None, "veteran"]


@pytest.mark.parametrize(
    "way",
    [
        "/play\n[Challenge]\n[Pick a battle] duel\n[Pick a computer] Elite",
        "/battle start scenario:duel\nrestart\nann: [Pick a computer] Elite",
        "/battle start scenario:duel computer:elite",
        "/battle start scenario:duel\n/battle computer side:South level:elite",
    ],
)
async def test_every_way_to_the_computer_offers_the_elite(club, way):
    await club.play(f"ann: {way}")
    assert [force.level for force in (await club.state()).battle.forces.values()] == [None, "elite"]


async def test_a_thread_has_a_battle_of_its_own_while_its_channel_is_busy(club):
    await club.play("ann: /play\n[Learn to play]")
    await club.slash("bob", "play", where="table/side")
    await club.press("bob", "Learn to play")
    assert (await club.state("table/side")).battle.side_of(club.id("bob"))


async def test_an_rpg_evening_goes_from_no_session_to_a_skill_roll(club):
    await club.play("gm: /play\n[RPG evening]\n[Start as GM]\n[Take a character] Soldier")
    rolled = await club.play(
        "ann: /play\n[RPG evening]\n[Take a character] Sergeant\n[Show card]\n[Roll a skill] Tactics"
    )
    assert "Tactics" in rolled.text
    assert (await club.state()).gms == [club.id("gm")]
    assert [(await club.piece(name)).side for name in ("Soldier", "Sergeant")] == ["Opposition", "Players"]
    assert (await club.play("ann: /play\n[RPG evening]\n[Open a character] Sergeant")).headline == "Sergeant"


async def test_dice_are_rolled_from_menus_and_from_a_form(club):
    await club.play("ann: /play\n[Roll dice]")
    await club.play("ann: [A Heavy Gear skill] 3 dice", roll="6 6 2")
    await club.play("ann: [Ordinary dice] 2d6", roll="3 5")
    await club.play("ann: [Another roll]\n{Dice: 2+1; What: luck}", roll="4 1")
    assert [entry["result"]["total"] for entry in await club.entries("ann")] == [7, 8, 5]
