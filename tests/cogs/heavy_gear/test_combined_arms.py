"""Infantry, rams and calls for support as players meet them: typed, by taps, and in rosters."""

from tests.support.battles import mission_text

FIELD = (
    "North Infantry_squad B2",
    "North Infantry_carrier B2 S",
    "North Hunter C2 S",
    "South Jäger C4 N",
    "South Mammoth I9 N",
)


async def battle(club):
    text = mission_text(pieces=FIELD, support="{ North = { artillery = 1, air = 1 } }")
    await club.slash("ann", "battle start", file=("arms.toml", text), side="North", opponent="bob")
    await club.play("""
        bob: [Accept]
        ann: /orders first:me initiative:level
        bob: /orders first:them initiative:level""")


async def test_a_squad_is_added_shown_hit_and_fires_back(rpg):
    await rpg.play("gm: /add infantry name:Guard weapons:6 assault rifles, 4 rockets\nann: /add vehicle name:Hunter")
    sheet = (await rpg.play("gm: /show piece:Guard")).text
    assert "Troopers 10" in sheet and "4 × **rocket**" in sheet and "ROF 2" in sheet
    hit = await rpg.play("gm: /damage piece:Guard amount:12", troopers="2")
    assert hit.headline == "Guard: 2 troopers down" and "Troopers [2]: 3 and 4 fall, 5 takes 2" in hit.text
    assert "Wiped out" in (await rpg.play("ann: /attack target:Guard burst:true preview:true")).text
    await rpg.play("ann: /settings name:auto-defend value:on")
    fired = await rpg.play("gm: /attack attacker:Guard target:Hunter", attack="1 1", defence="6 6")
    assert "another weapon in the same action" in fired.text


async def test_a_squad_boards_a_stock_carrier_and_is_thrown_out_of_its_wreck(rpg):
    await rpg.play("gm: /add infantry name:Infantry squad")
    assert (
        await rpg.play("gm: /mount vehicle:Infantry carrier")
    ).headline == "Infantry squad 1 boards Infantry carrier 1"
    assert (
        "Infantry squad 1 was aboard: wiped out"
        in (await rpg.play("gm: /damage piece:Infantry carrier 1 amount:99")).text
    )


async def test_a_squad_comes_back_from_a_roster_as_it_went(rpg):
    row = b'kind,name,crew,armor,weapons,fallen\ninfantry,Guard,Veteran,heavy flak,"8x assault rifle, 2x rocket","3, 4"'
    await rpg.slash("gm", "roster import", file=("guard.csv", row))
    [guard] = (await rpg.state()).pieces.values()
    assert (guard.crew, guard.armor, guard.bearers(guard.weapons[1]), guard.fallen) == (
        "Veteran",
        "heavy flak",
        [9, 10],
        (3, 4),
    )
    exported = await rpg.play("gm: /roster export")
    await rpg.play("gm: /remove piece:Guard")
    await rpg.slash("gm", "roster import", file=next(iter(exported.files.items())))
    [again] = (await rpg.state()).pieces.values()
    assert again.but(id=guard.id) == guard


async def test_a_rams_card_gives_both_parties_damage(rpg):
    await rpg.play("""
        gm: /add vehicle name:Ram profile:Hunter armor:30
        gm: /add vehicle name:Wall profile:Grizzly armor:30 maneuver:0 side:South
        gm: /move piece:Ram hexes:6
        gm: /move piece:Wall hexes:4""")
    assert "Wall: No damage" in (await rpg.play("gm: /ram attacker:Ram target:Wall preview:true")).text
    reply = await rpg.play("gm: /ram attacker:Ram target:Wall", attack="5 2", defence="4 2")
    assert reply.headline == "Ram rams Wall: no damage"
    assert all(words in reply.text for words in ("Head-on at speed 10", "Wall: Damage **16**", "Ram: Damage **18**"))


async def test_artillery_is_called_on_the_map_and_lands_a_round_later(club):
    await battle(club)
    assert "On target" in (await club.play("ann: /support artillery target:C4 caller:Hunter preview:true")).text
    called = await club.play("ann: /support artillery target:C4 caller:Hunter")
    assert "Hunter 1 calls artillery on C4" in called.text and "0 artillery missions left" in called.text
    assert "Artillery · C4 · at the end of round 2" in (await club.play("ann: /combat status")).text
    assert "Artillery" not in (await club.play("bob: /combat status")).text
    await club.play("ann: /support air target:Jäger caller:Infantry squad")
    replies = [await club.play(f"{who}: /combat next") for who in ("ann", "bob") * 2]
    assert "North's air strike comes in on Jäger 1" in replies[1].text and "North's artillery" in replies[3].text


async def test_a_squad_boards_and_gets_out_by_taps(club):
    await battle(club)
    await club.play("ann: /turn\nann: [Board Infantry carrier 1]\nann: /move piece:Infantry carrier to:B3")
    assert "carrying Infantry squad 1" in (await club.play("ann: /map show")).text
    assert "Infantry squad" not in (await club.play("bob: /map show")).text
    new_round = await club.play("ann: /combat next\nbob: /combat next")
    assert not any(message.ephemeral for message in new_round.messages)  # the bids are on the channel's card
    await club.play("ann: /turn\nann: [Get out at B3]")
    table = await club.state()
    assert [str(table.position(it)) for it in table.pieces.values() if it.kind == "infantry"] == ["B3"]


async def test_the_rules_are_found_by_their_usual_words(club):
    assert (await club.play("ann: /rules topic:ram")).headline == "Ram, punch and kick"
    assert "ten troopers" in (await club.play("ann: /rules topic:infantry")).text
