import pytest

from rules.core.piece import OPPOSITION, PLAYERS


@pytest.fixture
async def cast(rpg):
    """Ann has O'Neil. The GM has Jäger 1, and Lurker, who is hidden."""
    await rpg.play("""
        ann: /roll dice:1 piece:Soldier
        /edit piece:soldier field:name value:O'Neil
        gm: /roll dice:1 piece:Jäger
        /roll dice:1 piece:Soldier
        /edit piece:soldier field:hidden value:yes
        /edit piece:soldier field:name value:Lurker
    """)
    return rpg


async def test_a_correction_is_public_and_logged(cast):
    reply = await cast.play("ann: /edit piece:o’neil field:AGI value:−1")
    assert (reply.text, reply.private) == ("### Corrected: O'Neil's agi, 0 → -1", False)
    await cast.play("gm: /edit piece:o field:dodge value:+3")
    assert "Dodge, 1 → 3" in (await cast.entries("bob"))[-1]["text"]
    assert (await cast.play("ann: /roll dice:dodge", roll="2 5 3")).headline == "O'Neil rolls 4"


async def test_a_bad_correction_names_its_cause_and_changes_nothing(cast):
    before = await cast.state()
    for line, cause in [
        ("bob: /edit piece:o field:agi value:1", "belongs to Ann"),
        ("ann: /edit piece:o field:agi value:high", "agi must be a whole number"),
        ("ann: /edit piece:o field:agi value:99", "at most"),
        ("ann: /edit piece:o field:dogde value:2", "Did you mean Dodge"),
        ("ann: /edit piece:o field:owner value:1", "no field called"),
        ("ann: /edit piece:o field:name value:jager 1", "is taken"),
        ("ann: /edit piece:o field:name value:" + "x" * 33, "1 to 32 characters"),
        ("ann: /remove jager", "belongs to Gm"),
        ("ann: /assign piece:jager player:ann", "Only the GM"),
        ("gm: /assign piece:jager", "a player, a side or both"),
    ]:
        reply = await cast.play(line)
        assert (cause in reply.text, reply.private) == (True, True), reply.text
    assert await cast.state() == before


async def test_a_removed_piece_comes_back_on_undo(cast):
    piece = await cast.piece("O'Neil")
    await cast.play("ann: /remove o'neil")
    assert piece.id not in (await cast.state()).pieces
    await cast.play("ann: /undo")
    assert await cast.piece("O'Neil") == piece


async def test_the_gm_assigns_an_owner_a_side_or_both(cast):
    for options, owner, side in [
        ("player:cy", "cy", PLAYERS),
        ("side:opposition", "cy", OPPOSITION),
        ("player:bob side:Rovers", "bob", "Rovers"),
    ]:
        await cast.play(f"gm: /assign piece:jager {options}")
        piece = await cast.piece("Jäger 1")
        assert (piece.owner, piece.side) == (cast.id(owner), side)


async def test_what_is_done_to_a_hidden_piece_is_hidden(cast):
    for line in ["/edit piece:lur field:agi value:1", "/assign piece:lur side:Ghosts", "/roll dice:dodge piece:lur"]:
        assert (await cast.play(f"gm: {line}")).private
    assert await cast.suggest("ann", "assign", "side") == [PLAYERS, OPPOSITION]
    assert (await cast.play("gm: /remove lur")).private
    assert (await cast.play("gm: /undo")).private
    assert "Lurker" not in str(await cast.entries("ann"))


async def test_autocomplete_offers_only_what_the_caller_may_use(cast):
    assert await cast.suggest("ann", "assign", "piece") == ["Players", "Opposition", "Jäger 1", "O'Neil"]
    assert await cast.suggest("ann", "edit", "piece") == ["O'Neil"]
    assert await cast.suggest("gm", "edit", "piece", "LUR") == ["Lurker"]
    assert await cast.suggest("ann", "show", "piece", "jag") == ["Jäger 1", "new Jäger", "new Jaguar"]
    assert "Dodge" in await cast.suggest("ann", "edit", "field", "dod", piece="o’n")
    assert await cast.suggest("ann", "edit", "value", piece="o", field="HIDDEN") == ["no", "yes"]
    for piece in ["Jäger 1", "Lurker"]:
        assert await cast.suggest("ann", "edit", "value", piece=piece, field="name") == []


async def test_show_gives_the_whole_card_only_to_those_who_act_for_the_piece(cast):
    cards = [await cast.play(f"{who}: /show o’neil") for who in ("ann", "gm", "bob")]
    assert [("Small Arms" in card.text, card.private) for card in cards] == [(True, True), (True, True), (False, True)]
    assert cards[2].text.startswith("### O'Neil\n-# Side Players, played by Ann")
    assert "no piece called" in (await cast.play("ann: /show Lurker")).text


async def test_show_gives_a_stock_profile_without_adding_it(cast):
    before = await cast.state()
    for typed, name in [("iguana", "Iguana"), ("New Jager", "Jäger")]:
        assert (await cast.play(f"cy: /show {typed}")).text.startswith(f"### {name}\n-# Stock profile")
    assert await cast.state() == before


async def test_a_name_in_fancy_letters_is_found_by_plain_ones(rpg):
    await rpg.slash("ann", "add character", name="𝐊𝐚𝐢")
    assert "𝐊𝐚𝐢" in (await rpg.play("ann: /show piece:kai")).headline


async def test_commands_take_a_side_or_a_list_as_one_entry(bar):
    await bar.play(
        "gm: /add character name:Ortiz, Jr. profile:Soldier\n/add character name:#3 Gear\n/add character name:New Hope"
    )
    await bar.play("gm: /edit piece:Vale field:submachine ammo value:1\n/edit piece:Okoro field:rifle ammo value:1")
    await bar.play("gm: /heal piece:Players\n/reload piece:Players\n/assign piece:Ortiz, Jr., New Hope player:bob")
    vale, okoro, ortiz = [await bar.piece(name) for name in ("Vale", "Okoro", "Ortiz, Jr.")]
    assert (vale.weapons[0].ammo, okoro.weapons[0].ammo, okoro.wounds.flesh, ortiz.side) == (50, 30, 0, "Players")
    assert "belongs to" in (await bar.play("bob: /remove piece:New Hope, Vale")).text
    await bar.play("gm: /remove piece:#3 Gear, Opposition")
    assert await bar.piece_names() == ["Vale", "Okoro", "Ortiz, Jr.", "New Hope"]
    await bar.play("gm: /undo")
    assert len(await bar.piece_names()) == 6


async def test_a_blank_piece_says_so_and_offers_the_nearest_profile(rpg):
    assert "blank" in (await rpg.play("gm: /add vehicle name:Huntr")).text
    await rpg.play("[Use Hunter's values]")
    assert ((await rpg.piece("Huntr")).walk.top, (await rpg.piece("Huntr")).profile) == (7, "Hunter")


async def test_edits_can_be_made_to_wait_for_the_gm(bar):
    await bar.play("gm: /settings name:edits value:approved\nann: /edit piece:Vale field:agi value:3")
    assert "Gm must agree" in (await bar.play("bob: [Agree]")).text
    assert (await bar.piece("Vale")).agi == 2
    await bar.play("gm: [Agree]")
    assert (await bar.piece("Vale")).agi == 3
    assert "asks to give Vale Dodge 5" in (await bar.play("ann: /add skill piece:Vale name:Dodge level:5")).text
