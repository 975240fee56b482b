import pytest

from bot.practice.inputs import Impossible
from bot.replies.card import Accent
from tests.support.channels import accent

PLAIN, SUCCESS, FAILURE = Accent.PLAIN, Accent.SUCCESS, Accent.FAILURE
CARDS = [
    ("3+1", {"roll": "6 6 2"}, "Ann rolls 8", PLAIN, ["Silhouette 3+1 · [6] [6] [2] → 7, +1"]),
    ("2+3", {"roll": "1 1"}, "Ann fumbles", FAILURE, ["Silhouette 2+3 · [1] [1] → fumble"]),
    ("unskilled", {"roll": "5 3"}, "Ann rolls 3", PLAIN, ["Silhouette 0 · [5] [3] (unskilled) → 3"]),
    ("1 vs 4 leap", {"roll": "6"}, "Ann succeeds by 2: 6 against 4\n“leap”", SUCCESS, ["Silhouette 1 · [6] → 6"]),
    ("1 vs 4", {"roll": "4"}, "Ann draws: 4 against 4", FAILURE, ["Silhouette 1 · [4] → 4"]),
    (
        "1 vs 2+1",
        {"roll": "4", "against": "5 2"},
        "Ann fails by 2: 4 against 6",
        FAILURE,
        ["Silhouette 1 · [4] → 4", "Against Silhouette 2+1 · [5] [2] → 5, +1"],
    ),
    ("2d8-d4-9", {"roll": "d8 3 7", "roll_2": "d4 2"}, "Ann rolls −1", PLAIN, ["Sum 2d8−d4−9 · [3 7]−[2] −9"]),
    ("4d6kh3", {"roll": "1 5 3 6"}, "Ann rolls 14", PLAIN, ["Sum 4d6kh3 · [6 5 3 ~~1~~]"]),
    (
        "3D6+1",
        {"roll": "1 5 3"},
        "Ann rolls 10",
        PLAIN,
        ["Sum 3d6+1 · [1 5 3] +1", "Added up. For Silhouette, where the highest die counts, roll `3+1`."],
    ),
    (
        "d8 d10 vs d6",
        {"roll": "d8 4", "roll_2": "d10 9", "against": "4"},
        "Ann gets a minor success against 4",
        SUCCESS,
        ["Stargrunt d8 d10 · [4] [9]", "Against Stargrunt d6 · [4]"],
    ),
]


async def test_a_roll_needs_no_session_and_gives_the_result_then_the_working(club):
    await club.play("ann: /roll dice:1")  # the first has the hash of its log's seed too
    for typed, dice, result, colour, working in CARDS:
        reply = await club.play(f"ann: /roll dice:{typed}", **dice)
        assert reply.text == f"### {result}\n" + "".join(f"\n-# {line}" for line in working)
        assert (accent(reply), reply.private) == (colour, False)
    assert (await club.state()).session is None


async def test_a_roll_works_in_a_dm(club):
    club.bot.service.dice_source.script(roll="2 5")
    assert (await club.slash("ann", "roll", where="dm", dice="2")).headline == "Ann rolls 5"


async def test_a_bad_roll_is_refused_in_private_and_leaves_no_entry(rpg):
    for typed, cause in [("9999999d6", "100 dice"), ("banana", "can't read “banana”"), ("dodge", "no character")]:
        reply = await rpg.slash("ann", "roll", dice=typed, chips=1)
        assert reply.private
        assert cause in reply.text
    assert (len(await rpg.entries("ann")), await rpg.chips("ann")) == (3, 1)


@pytest.mark.parametrize("letter", ["*", "@1", "😀"])
async def test_the_largest_roll_with_the_longest_label_fits_one_message(rpg, letter):
    loud, thousands = "_" * 32, "d1000" + " 1000" * 100
    await rpg.slash(loud, "session join")
    rpg.bot.service.dice_source.script(roll=thousands.replace(" 1000", " 1000>1000"), against=thousands)
    largest = "100d1000kh99+1000000"
    reply = await rpg.slash(loud, "roll", dice=largest, vs=largest, label=(letter * 200)[:200], hidden=True)
    rerolled = await rpg.press(loud, "Re-roll a die")
    for card in (reply, rerolled):
        assert card.headline.endswith("draws: 1099000 against 1099000")
        assert not card.files


async def test_the_most_terms_fit_one_message(club):
    reply = await club.slash("_" * 32, "roll", dice="+".join(["3d999k2"] * 25), label="*" * 200)
    assert (reply.text.count("~~]"), reply.files) == (25, {})


async def test_two_labels_share_the_limit(club):
    assert "200 characters" in (await club.slash("ann", "roll", dice="3 " + "a" * 100, label="b" * 100)).text


async def test_a_label_pings_nobody_and_breaks_no_formatting(rpg):
    reply = await rpg.slash("ann", "roll", dice="3", label=f"@everyone `x` ||y|| <@{rpg.id('bob')}>\n# big")
    assert reply.text.splitlines()[1] == (f"“@\u200beveryone \\`x\\` \\|\\|y\\|\\| \\<@\u200b{rpg.id('bob')}> # big”")


async def test_a_roll_is_logged_in_the_public_format(rpg):
    await rpg.play("ann: /roll dice:3 vs 2+1", roll="6 6 2", against="4 1")
    entry = (await rpg.entries("bob"))[-1]
    assert (entry["command"], entry["actor"]) == ("roll", rpg.id("ann"))
    assert entry["result"] == {"total": 7, "fumble": False, "margin": 2}
    assert [(roll["label"], roll["sides"], roll["faces"], roll["rerolls"]) for roll in entry["rolls"]] == [
        ("roll", 6, [6, 6, 2], [0, 0, 0]),
        ("against", 6, [4, 1], [0, 0]),
    ]


async def test_again_rolls_anew_without_the_stake_or_another_piece(rpg):
    await rpg.play("ann: /roll dice:dodge piece:new Soldier chips:1", roll="2 3")
    first = (await rpg.entries("ann"))[-1]
    reply = await rpg.play("ann: [Again]")
    second = (await rpg.entries("ann"))[-1]
    assert "Soldier 1 rolls" in reply.text
    assert (len(second["rolls"][0]["faces"]), len((await rpg.state()).pieces)) == (1, 1)
    assert second["origin"] != first["origin"]


async def test_a_hidden_roll_reaches_only_its_roller_and_the_gm(rpg):
    reply = await rpg.play("ann: /roll dice:3 label:pickpocket hidden:true")
    assert reply.private
    assert (await rpg.play("ann: [Re-roll a die]")).private
    assert (await rpg.play("gm: /undo")).private
    with pytest.raises(Impossible):
        await rpg.press("bob", "Again")

    async def seen_by(who):
        asks = [
            "/log show full:true",
            "/log show search:pick",
            "/log show player:ann",
            "/log export",
            "/log export jsonl",
        ]
        replies = [await rpg.play(f"{who}: {ask}") for ask in asks]
        return ["pickpocket" in f"{reply.text} {reply.files}" for reply in replies]

    assert all(await seen_by("ann") + await seen_by("gm"))
    assert not any(await seen_by("bob") + await seen_by("admin"))
    recap = await rpg.play("gm: /session end")
    assert "pickpocket" not in f"{recap.text} {recap.files}"
    assert all(await seen_by("gm"))

    await rpg.play("bob: /session start")
    assert "pickpocket" not in str(await rpg.entries("bob", session=1))


async def test_a_player_cannot_reroll_what_the_gm_rolled_for_them_in_secret(rpg):
    await rpg.play("ann: /roll dice:dodge piece:Soldier", roll="2>3")
    await rpg.play("gm: /roll dice:notice piece:Soldier 1 label:ambush hidden:true")
    reply = await rpg.play("ann: /chip spend use:reroll")
    assert "ambush" not in reply.text
    assert "re-rolls [2] to [3]" in reply.text


async def test_a_sum_at_a_stargrunt_table_says_how_to_ask_for_stargrunt_dice(club):
    reply = await club.play("ann: /session start game:stargrunt\nann: /roll dice:d8+d10 vs d6")
    assert "Added up. For Stargrunt" in reply.text
