import pytest

KILL = {"reaction": "d8 8", "quality": "d8 8", "size": "d10 9", "defence": "d10 2"} | {
    "impact": "d8 8",
    "armor": "d12 3",
    "occupants": "d4 1 3 4",
    "fate": "2",
}
MISS = {"quality": "d8 1", "firepower": "d12 1", "support": "d8 1", "range": "d4 1"}


async def test_an_overrun_needs_nothing_set_up(club):
    await club.play("ann: /overrun vehicle:Veteran tank target:Regular squad")
    reply = await club.play("ann: [Start as player]")
    assert "Veteran tank 1 joins from stock" in reply.text
    assert (await club.state()).game == "stargrunt"
    await club.play("bob: /session join")
    assert (await club.piece("Regular squad 1")).owner == club.id("bob")


async def test_an_overrun_shows_each_dies_size_and_what_the_squad_must_do(war):
    await war.play("ann: /squad position squad:Alpha cover:soft", reaction="d8 5")
    dice = {"reaction": "d8 4", "quality": "d10 7", "size": "d10 6", "defence": "d12 5", "remainder": "d12 2"}
    dice |= {"impact": "d10 5", "armor": "4", "figure": "d8 1", "leader": "2", "confidence": "d8 3"}
    reply = await war.play("bob: /overrun vehicle:Tank target:Alpha", **dice)
    assert reply.text.splitlines() == [
        "### Tank overruns Alpha: 1 wounded",
        "**Wounded:** leader 1",
        "New leader: LV 2 → **LV 3**, a worse one",
        "Alpha's confidence drops from Confident to **Shaken**.",
        "**Alpha**: Shaken, suppressed ×2, 7 fit, 1 wounded, in position, soft cover, 1 action used",
        "-# It can't move, fire, breach or assault while it is suppressed.",
        "",
        "-# Alpha's reaction test: **4** on d8 (Regular) beats 3 (LV 2, +1 size 4).",
        "-# Tank rolls **7** on d10 (Veteran) and **6** on d10 (size 4).",
        "-# Alpha rolls **5** on d12 (d8 for Regular, +1 in position, +1 hasn't moved).",
        "-# 2 dice beat that: a major success.",
        "-# They total 13, and each full 12 is a hit: 1 hit. The 1 left over adds none, as a d12 rolls 2.",
        "-# Each hit rolls impact d10 (size 4) against armor d6 (partial light). 5 against 4 wounds.",
        "-# A d8 picks who falls: 1.",
        "-# The new leader rolls **2** on d6. The loss adds a suppression marker.",
        "-# Alpha's confidence test: **3** on d8 (Regular) doesn't beat 6 (LV 3, +3 leader lost).",
        "-# *clear ground · within reach · no field defences · Alpha hasn't moved, assumed*",
    ]
    assert list(reply.controls) == ["Unsuppress Alpha", "Treat Alpha", "Rally Alpha"]
    entry = (await war.entries("ann"))[-1]
    assert (entry["command"], entry["result"]["outcome"]) == ("overrun", "major")
    assert [roll["label"] for roll in entry["rolls"]] == list(dice)


async def test_an_assault_then_its_witnesses_and_the_passengers(war):
    await war.play("ann: /add squad name:Bravo")
    await war.play("ann: /squad confidence squad:Bravo threat:2", confidence="d8 3")
    reply = await war.play("ann: /assault squad:Alpha vehicle:Tank", **KILL)
    assert reply.headline == "Alpha assaults Tank: destroyed"
    assert "Impact is **16**: 8 on d8 (improvised), doubled for the major success." in reply.text
    assert "Armor is **6**: 3 on d12 (side) times class 2." in reply.text
    assert (await war.entries("bob"))[-1]["result"]["outcome"] == "major"

    assert "belongs to Ann" in (await war.play("bob: [Which friends] Bravo")).text
    reply = await war.play("ann: [Which friends] Bravo", witness="5")
    assert "Bravo sees it, and rises from Steady to **Confident**" in reply.text

    assert (await war.play("bob: [Passengers bail out]")).private
    reply = await war.play("bob: [Choose one] Foe", occupants="3 3 3 3 3 3 3 2", fate="4", confidence="d8 8")
    assert reply.headline == "Foe bails out of Tank: 1 wounded"


async def test_a_hit_on_a_damaged_vehicle_says_what_it_still_cant_do(war):
    hit = {"quality": "d8 2", "support": "d8 1", "range": "d4 1", "impact": "d10 9", "armor": "d12 9"}
    fire = "ann: /fire shooter:Alpha target:Tank range:8"
    assert (await war.play(fire, **hit, glance="1", suspension="d10 8")).headline.endswith(": immobilised")
    assert (await war.play(fire, **hit, glance="6")).headline.endswith(": systems out")
    reply = await war.play(fire, **hit, glance="3")
    assert reply.headline == "Alpha fires at Tank: armor holds"
    assert "move or overrun while it is immobilised, nor move, fire or overrun while its systems are out" in reply.text


async def test_field_defences_take_the_place_of_the_cover_last_seen(war):
    reply = await war.play("ann: /squad move squad:Alpha combat:false cover:soft defences:true")
    assert "**Alpha**: Confident, 8 fit, field defences, has moved, 1 action used" in reply.text


async def test_a_breach_is_remembered_over_a_restart_and_again_widens_it(war):
    breach = "ann: /breach squad:Alpha structure:brick spot:north *side*"
    reply = await war.play(breach, impact="d12 7", armor="d12 3")
    assert reply.text.startswith("### Alpha weakens the brick wall at “north \\*side\\*”\nA small hole.")
    assert await war.suggest("ann", "breach", "spot", structure="brick") == ["north *side*"]
    assert await war.suggest("ann", "breach", "spot", structure="bunker") == []
    reply = await war.play("restart\nann: [Again]", impact="d12 6", armor="d12 3")
    assert "It was class 2, and 1 small hole made it class 1." in reply.text
    assert [entry["result"]["hole"] for entry in (await war.entries("ann"))[-2:]] == ["small", "full"]


async def test_a_preview_is_private_and_changes_nothing_until_it_is_rolled(war):
    before = await war.state()
    reply = await war.play("ann: /fire shooter:Alpha target:Foe range:8 preview:true")
    # No result on a d4's 1, 2, 3 or 4: (1 + 8 + 27 + 64) / (4 × 8 × 12 × 8).
    assert reply.private and "**3.3%** no result" in reply.text
    assert await war.state() == before
    assert "-# Advanced assault rifles + SAW at 8″." in (await war.play("ann: [Roll it]", **MISS)).text


async def test_a_hidden_unit_cant_be_found_or_previewed_until_it_acts(war):
    await war.play("bob: /add squad name:Snipers hidden:true")
    assert "Snipers" not in await war.suggest("ann", "fire", "target")
    reply = await war.play("ann: /fire shooter:Alpha target:Snipers range:8 preview:true")
    assert "There is no Stargrunt unit called" in reply.text
    reply = await war.play("bob: /fire shooter:Snipers target:Alpha range:8", **MISS)
    assert not reply.private and "Snipers is no longer hidden." in reply.text


async def test_a_refusal_is_private_and_adds_no_stock(war):
    before = await war.state()
    reply = await war.play("ann: /fire shooter:new Regular squad target:Foe range:41")
    assert reply.private and "Get within 40″" in reply.text
    assert await war.state() == before


async def test_undoing_an_attack_takes_the_other_players_agreement(war):
    before = await war.state()
    await war.play("ann: /assault squad:Alpha vehicle:Tank", **KILL)
    await war.play("ann: /undo\nbob: [Agree]")
    assert (await war.state()).pieces == before.pieces


async def test_a_chip_reroll_takes_a_marker_back(rpg):
    await rpg.play("ann: /add squad name:Alpha")
    dice = {"reaction": "d8 8", "quality": "d8 5", "size": "d10 1", "defence": "d10 2>9", "confidence": "d8 1"}
    await rpg.play("gm: /overrun vehicle:Regular tank target:Alpha", **dice)
    assert (await rpg.piece("Alpha")).confidence == "Shaken"
    reply = await rpg.play("ann: [Re-roll a die]\nann: [Choose one] defence")
    squad = await rpg.piece("Alpha")
    assert reply.headline.endswith("no result") and (squad.suppression, squad.confidence) == (0, "Confident")


async def test_suggestions_follow_the_unit_named(war):
    await war.play("ann: /add squad name:Bravo count:2\nann: /add squad name:Secret hidden:true")
    assert await war.suggest("ann", "fire", "weapon", shooter="Alpha") == ["advanced assault rifle", "SAW"]
    assert await war.suggest("ann", "fire", "weapon", shooter="Tank") == []
    assert await war.suggest("ann", "assault", "witnesses", squad="Alpha") == ["Bravo 1", "Bravo 2"]
    assert await war.suggest("ann", "assault", "witnesses", "Bravo 1, Bravo 2", squad="Alpha") == ["Bravo 1, Bravo 2"]


async def test_a_new_turn_frees_an_assaulter_and_only_the_combats_end_mends_walls(war):
    await war.play("ann: /assault squad:Alpha vehicle:Tank", **KILL)
    breach = "ann: /breach squad:Alpha structure:brick spot:north"
    assert "/combat round starts the next round" in (await war.play(breach)).text
    await war.play(f"bob: /combat round\n{breach}", impact="d12 7", armor="d12 3")
    await war.play("bob: /combat round")
    assert await war.suggest("ann", "breach", "spot") == ["north"]
    await war.play("ann: /combat end\nbob: [Agree]")
    assert await war.suggest("ann", "breach", "spot") == []


@pytest.mark.parametrize(
    ("preview", "secrets"),
    [
        ("/fire Alpha target:Tank weapon:missile", "Tank field:ecm value:superior; Tank field:decoys value:yes"),
        (
            "/squad close-assault squad:Alpha target:Foe distance:14",
            "Foe field:close combat value:flamer; Foe field:support value:none; Foe field:motivation value:low",
        ),
    ],
)
async def test_a_preview_doesnt_give_away_an_enemys_kit(war, preview, secrets):
    await war.play("ann: /edit piece:Alpha field:missile value:portable\nbob: [Agree]")
    before = await war.play(f"ann: {preview} preview:true")
    assert "~" in before.text
    for secret in secrets.split("; "):
        stored = (await war.state()).pieces
        await war.play(f"bob: /edit piece:{secret}\nann: [Agree]")
        assert (await war.state()).pieces != stored
    assert (await war.play(f"ann: {preview} preview:true")).text == before.text
