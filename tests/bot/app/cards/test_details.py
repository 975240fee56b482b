"""Long dice go behind Details, which reads them from the log as the presser may."""

from tests.support.battles import scenario_text

MANY = "/roll dice:20x 6+1 vs 4"
WALLED = "\n".join(["........."] * 6 + ["xxxx.....", "...x.....", "...x....."])  # nobody sees into A8-C9


async def test_a_short_card_keeps_its_dice(rpg):
    reply = await rpg.play("ann: /roll dice:2+1", roll="3 5")
    assert "[3] [5]" in reply.text and "Details" not in reply.controls


async def test_a_long_cards_dice_are_behind_details_even_after_a_restart_and_its_session(rpg):
    card = await rpg.play(f"cy: {MANY}")
    assert "→" not in card.text and "No. 20" in card.text
    await rpg.play("bob: /roll dice:1 label:later\ngm: /session end\nrestart\ngm: /session start")
    details = await rpg.press("eve", "Details", on=card)
    assert details.private and details.text.count("→") == 20 and "later" not in details.text


async def test_dice_that_no_log_holds_stay_on_the_card(club):
    reply = await club.slash("ann", "roll", where="dm", dice="20x 6+1 vs 4")
    assert reply.text.count("→") == 20 and list(reply.controls) == ["Again"]


async def test_details_say_so_once_the_log_is_gone(rpg):
    card = await rpg.play(f"ann: {MANY}")
    await rpg.play("admin: /privacy purge")
    await rpg.press("admin", next(iter(rpg.replies[-1].controls)))
    await rpg.play("gm: /session start")
    assert "no longer holds" in (await rpg.press("ann", "Details", on=card)).text


async def test_the_computers_dice_are_behind_details_without_what_it_did_unseen(club):
    text = scenario_text("North Mammoth E3 S", "South Jäger E5 N", "South Iguana A9 N", terrain=WALLED)
    await club.slash("ann", "battle start", file=("test.toml", text), computer="rookie")
    await club.play("ann: /orders initiative:level first:them defend:hold")
    if not any("has played" in post for post in club.posts("table")):
        await club.play("ann: /combat next")
    report = next(post for post in club.posts("table") if "has played" in post)
    assert "Jäger 1" in report and "→ " not in report.replace("→ **", "")
    details = await club.play("ann: [Details]")
    assert "Mammoth 1" in details.text and "] → " in details.text and "Iguana" not in details.text


async def test_each_defence_in_the_computers_turn_can_be_picked_for_a_reroll(club):
    pieces = ("North Mammoth E1 S", "South Jäger E7 N", "South Jäger D7 N")
    text = scenario_text(*pieces, settings='{ chips = "on" }')
    await club.slash("ann", "battle start", file=("test.toml", text), computer="rookie")
    await club.play("ann: /orders initiative:level first:them defend:hold")
    _, menu = club.replies[-1].controls["Re-roll a die…"]
    assert [option["label"] for option in menu["options"]] == ["Mammoth 1's defence"] * 2
    assert [option["description"][:7] for option in menu["options"]] == ["Jäger 2", "Jäger 1"]
    reply = await club.play("ann: [Re-roll a die…]")
    assert "Ann re-rolls" in reply.text and "Jäger 2" in reply.texts[0]


async def test_the_first_roll_before_any_session_can_be_rerolled(club):
    card = await club.play("ann: /roll dice:1+1", roll="2>6")
    assert list(card.controls) == ["Re-roll a die", "Again"]
    assert (await club.play("ann: [Re-roll a die]\nann: [Start as player]")).headline == "Ann rolls 7"


async def test_a_reroll_button_names_the_roll(rpg):
    await rpg.play("ann: /add character name:Vale profile:Soldier")
    assert "Re-roll a die: Vale's roll" in (await rpg.play("ann: /roll dice:dodge")).controls


async def test_details_show_nothing_of_a_log_that_has_taken_a_purged_ones_place(club):
    card = await club.play(f"gm: /session start\n{MANY}")
    await club.play("admin: /privacy purge")
    await club.press("admin", next(iter(club.replies[-1].controls)))
    await club.wait(2)
    fresh = await club.play(f"gm: /session start\n{MANY}")
    assert "no longer holds" in (await club.press("ann", "Details", on=card)).text
    assert (await club.press("ann", "Details", on=fresh)).text.count("→") == 20
