"""/force, and bringing a force to a battle."""

import json
import re

import pytest

from bot.app.caller import Caller
from bot.practice.reply import controls
from cogs.shared.sheets import sheet_of
from rules.engine.viewing import view_of
from tests.support.battles import scenario_text
from tests.support.cheat import Cheat

SHEET = b"""Name,Type,Side,Count,Crew,Threat,Hex,Hidden,Group
Lead,Jaguar,North,,,1,C4,yes,First
,Hunter,North,4,,1,,,Second
"""
LIMITS = "{ North = 2500, South = 1800 }"


def roster(*rows, header="profile,count"):
    return "force.csv", "\n".join([header, *rows]).encode()


def mission(*pieces, **keys):
    return "mission.toml", scenario_text(*pieces, forces=LIMITS, **keys)


def names(table, side):
    return [piece.name for piece in table.pieces.values() if piece.side == side]


async def test_a_force_of_2500_points_is_built_by_a_few_taps_and_fought_with(club):
    taps = """
        ann: [My forces]
        ann: [New force]
        ann: {Name: Wolves}
        ann: [Add…] Jaguar
        ann: [Add…] Hunter
        ann: [Change a piece…] Hunter 2
        ann: [Add a weapon…] MAC
        ann: [Take off a weapon…] LAC
        ann: [Crew…] Rookie
        ann: [Combat group…] Bravo
        ann: [Back]
        ann: [Fill for me]
        ann: [Done]"""
    assert len(taps.strip().splitlines()) < 20
    done = await club.play("ann: /play" + taps)
    total = int(re.fullmatch(r"Wolves: ([\d,]+) of 2,500 points", done.headline)[1].replace(",", ""))
    assert done.private and 2400 <= total <= 2500
    await club.play("restart\nann: /play\n[Challenge]\n[Pick a battle…] Skirmish\n[The computer]")
    await club.play("ann: [Bring a force…] Wolves")
    hunter = await club.piece("Hunter 2")
    assert (hunter.side, hunter.crew, hunter.group) == ("North", "Rookie", "Bravo")
    assert [weapon.name for weapon in hunter.weapons] == ["LRP/24", "APGL", "grenade", "vibroblade", "MAC"]
    assert names(await club.state(), "South")


async def test_a_stargrunt_squad_changes_its_quality_and_its_name_with_it(club):
    await club.play("ann: /force new name:Grunts game:stargrunt points:500\n[Add…] Regular squad\n[Change a piece…]")
    assert (await club.play("ann: [Quality…] Elite")).headline.startswith("Elite squad 1: ")
    assert "SAW, rocket" in (await club.play("ann: [Add a weapon…] rocket")).text
    assert "over" in (await club.play("ann: [Add another]")).headline
    assert "over its limit already" in (await club.play("ann: [Fill for me]")).text
    assert "Elite squad 1" not in (await club.play("ann: [Change a piece…] Elite squad 1\n[Remove]")).text
    await club.play("ann: /force new name:Full game:stargrunt points:450\n[Add…] Regular squad")
    assert "No more pieces fit" in (await club.play("ann: [Fill for me]")).text


async def test_a_spreadsheet_is_a_force_in_one_command_and_comes_back_the_same(club):
    reply = await club.slash("ann", "force import", file=("Iron_Wolves.csv", SHEET))
    assert reply.private and reply.headline == "Iron Wolves: 2,148 of 2,500 points"  # 628 + 4 × 380
    for form in ("csv", "toml"):
        [(name, content)] = (await club.slash("ann", "force export", name="iron", format=form)).files.items()
        assert not re.search(rb"North|C4|hidden|threat", content)
        assert (await club.slash("bob", "force import", file=(name, content))).text == reply.text
    await club.play("ann: /battle start scenario:skirmish force:iron computer:rookie")
    lead = await club.piece("Lead")
    assert (lead.hidden, lead.threat, lead.group) == (False, 628, "First")


async def test_a_squad_stays_aboard_through_a_change_of_name(club):
    sheet = roster("Regular APC 1,Regular APC,", "Rifles,Regular squad,Regular APC 1", header="name,profile,aboard")
    await club.slash("bob", "force import", file=sheet, name="Riders")
    await club.play("bob: [Edit]\n[Change a piece…] Regular APC\n[Quality…] Veteran")
    await club.slash("bob", "battle start", file=mission(game="stargrunt"), side="South", force="Riders")
    assert (await club.piece("Rifles")).aboard == (await club.piece("Veteran APC A")).id


@pytest.mark.parametrize(
    ("game", "vehicle", "squad"),
    [("stargrunt", "Regular APC", "Regular squad"), ("tactical", "Infantry carrier", "Infantry squad")],
)
async def test_a_squad_is_put_aboard_and_its_vehicle_renamed_by_taps(club, game, vehicle, squad):
    await club.play(f"ann: /force new name:Riders game:{game}\n[Add…] {vehicle}\n[Add…] {squad}\n[Add…] {squad}")
    await club.play(f"ann: [Change a piece…] {squad} 2\n[Start aboard…] {vehicle} 1\n[Back]")
    assert "Start aboard…" not in (await club.play(f"ann: [Change a piece…] {squad} 3")).controls  # it is full
    renamed = await club.play(f"ann: [Back]\n[Change a piece…] {vehicle} 1\n[Rename]\n{{Name: Bess}}")
    assert renamed.headline.startswith("Bess: ")
    await club.slash("ann", "battle start", file=mission(game=game), force="Riders", computer="rookie")
    await club.play("ann: /turn\n[Deploy for me]")
    table, bess, rider = await club.state(), await club.piece("Bess"), await club.piece(f"{squad} 2")
    assert table.round and rider.aboard == bess.id
    assert "aboard" in " ".join(sheet_of(rider).condition(view_of(table, club.id("ann"))))
    again = await club.play(f"ann: /force edit name:Riders\n[Change a piece…] {squad} 2\n[Start aboard…] On foot")
    assert "aboard" not in again.text


@pytest.mark.parametrize(
    ("name", "why"), [("hunter 2", "called hunter 2 already"), ("Jaguar", "stock profile's"), ("x" * 33, "characters")]
)
async def test_a_name_that_will_not_do_is_refused_and_changes_nothing(club, name, why):
    await club.play("ann: /force new name:Wolves\n[Add…] Hunter\n[Add…] Hunter\n[Change a piece…] Hunter 1")
    assert why in (await club.play(f"ann: [Rename]\n{{Name: {name}}}")).text
    assert "**Hunter 1**" in (await club.play("ann: /force show name:Wolves")).text


async def test_a_pilot_comes_with_the_vehicle_and_is_priced_in_it(club):
    sheet = roster("Vale,Soldier,,Gunnery 4", "Bess,Hunter,Vale,", header="name,profile,pilot,skills")
    assert "**Vale** · pilot" in (await club.slash("bob", "force import", file=sheet, name="Ace")).text
    await club.play("bob: /battle start scenario:skirmish force:Ace")
    assert (await club.piece("Bess")).pilot == (await club.piece("Vale")).id


async def test_a_file_is_refused_with_all_its_faults(club):
    reply = await club.slash("ann", "force import", file=roster("Hunter,20", "Regular squad,1"))
    assert "21 pieces, and a force has 20 at most" in reply.text
    assert "Regular squad can't fight in a Heavy Gear battle" in reply.text
    assert (await club.play("ann: /force list")).headline == "You have no forces yet"


async def test_a_faulty_row_hides_no_fault_of_the_rest(club):
    reply = await club.slash("ann", "force import", file=roster("Hunter,20", "Regular squad,1", "Jäger,lots"))
    assert all(fault in reply.text for fault in ("not “lots”", "21 pieces", "Regular squad can't fight"))


async def test_the_builder_spells_out_only_weapons_that_arent_as_issued(club):
    sheet = roster("Grizzly,", "Grizzly,HAC (dm 13)", header="profile,weapons")
    reply = await club.slash("ann", "force import", file=sheet)
    assert re.findall(r"\w+ \(.*?\)", reply.text) == ["HAC (dm 13)"]
    offers = (await club.play("ann: [Edit]")).controls["Add…"][1]["options"]
    assert not [offer["description"] for offer in offers if "(" in offer["description"]]


async def test_forces_are_a_persons_own_and_are_exported_and_forgotten(rpg):
    await rpg.slash("ann", "force import", file=roster("Hunter,2"), name="Vale")
    await rpg.play("ann: /add character name:Vale\nann: /character save")
    assert (await rpg.play("ann: /character list")).headline == "Your shelf: 1 of 50"
    assert "760" in (await rpg.slash("ann", "force list", where="elsewhere")).text
    assert await rpg.suggest("ann", "battle start", "force") == ["Vale"]
    assert "You have no forces" in (await rpg.play("bob: /force show name:Vale")).text
    [content] = (await rpg.play("ann: /privacy export")).files.values()
    assert [it["force"]["name"] for it in map(json.loads, content.splitlines()) if "force" in it] == ["Vale"]
    asked = await rpg.play("ann: /privacy forget")
    await rpg.press("ann", next(iter(asked.controls)))
    assert (await rpg.play("ann: /force list")).headline == "You have no forces yet"


async def test_replacing_or_deleting_by_part_of_a_name_is_confirmed(club):
    await club.slash("ann", "force import", file=roster("Hunter,2"), name="Wolves")
    await club.slash("ann", "force import", file=roster("Hunter,3"), name="wolves")
    assert "760" in (await club.play("ann: /force show name:wolves")).headline
    assert "1,140" in (await club.play("ann: [Replace Wolves]")).headline
    assert (await club.play("ann: /force edit name:wol points:1000")).headline.endswith("1,000 points, 140 over")
    assert (await club.play("ann: /force delete name:wol\n[Delete]")).headline == "wolves is deleted"
    assert "no force called wolves any more" in (await club.play("ann: [Add…] Hunter")).text


async def test_a_force_that_cant_be_played_starts_nothing(club):
    await club.slash("ann", "force import", file=roster("Regular squad,7"), name="Grunts")
    reply = await club.play("ann: /battle start scenario:skirmish force:Grunts")
    assert reply.private and "2,800 points, which is 300 over the limit of 2,500" in reply.text
    assert "Regular squad 7 can't fight in a Heavy Gear battle" in reply.text
    assert (await club.state()).session is None
    await club.slash("bob", "force import", file=roster("Hunter,5"), name="Big")
    assert "pieces are fixed" in (await club.play("bob: /battle start scenario:duel force:Big")).text
    await club.slash("ann", "battle start", file=mission(), opponent="bob")
    assert "being kept for Bob" in (await club.play("eve: [Accept]")).text
    reply = await club.play("bob: [Accept]\n[Bring a force…] Big")
    assert reply.private and "1,900 points, which is 100 over the limit of 1,800" in reply.text
    assert (await club.state()).battle.stage == "joining"
    await club.play("bob: [Pick for me]")
    assert (await club.state()).battle.stage == "deploying"


async def test_a_battle_takes_copies_and_its_end_shows_both_in_full(club):
    await club.slash("ann", "force import", file=roster("Hunter,2"), name="Wolves")
    await club.slash("bob", "force import", file=roster("Hunter,22,HAC", header="profile,armor,weapons"), name="Ox")
    await club.slash("ann", "battle start", file=mission("South Iguana E5"), force="Wolves", opponent="bob")
    await club.play("bob: /battle take side:South\n[Bring a force…] Ox")
    await club.play("ann: /force delete name:Wolves\nbob: /force edit name:Ox\n[Add…] Naga")
    table = await club.state()
    assert (names(table, "North"), names(table, "South")) == (["Hunter 1", "Hunter 2"], ["Iguana 1", "Hunter A"])
    await club.play("ann: /turn\n[Deploy for me]\nbob: /turn\n[Deploy for me]")
    closing = (await club.play("bob: /battle concede\n[Concede]")).text
    assert "brought 760 of 2,500 points\n2 × Hunter · Qualified · 380\n-# LAC, LRP/24" in closing
    assert "HAC · armor 22" in closing and "Naga" not in closing
    asked = await club.play("bob: [Rematch]")
    assert asked.private and asked.headline == "Which force do you bring? Up to 2,500 points"
    await club.play("bob: [Pick for me]")
    assert (await club.state()).battle.forces["North"].players == (club.id("bob"),)


@pytest.mark.parametrize("secretive", ["ann", "bob"])
async def test_twins_that_differ_in_one_sides_force_look_the_same_to_everybody_else(club, monkeypatch, secretive):
    """From the challenge, which a GM must agree to, until both have deployed out of each other's sight."""
    monkeypatch.setattr(Caller, "next_origin", property(lambda call: f"{len(club.replies)}.{len(call.origins)}"))
    monkeypatch.setattr("cogs.battle.commands.secret_seed", lambda service: "the same")
    other, wall = {"ann": "bob", "bob": "ann"}[secretive], "\n".join(["....x...."] * 9)
    await club.play("gm: /session start\nann: /session join\nbob: /session join")
    await club.slash(other, "force import", file=roster("Hunter,2"), name="Force")
    start, twins = Cheat(club, "ann", ()), []
    for force in (roster("Hunter,4"), roster("Hunter,Zyxor,30", header="profile,name,armor")):
        await start.rewind()
        await club.slash(secretive, "force delete", name="Force")
        await club.slash(secretive, "force import", file=force, name="Force")
        club.replies.clear()
        await club.slash("ann", "battle start", file=mission(terrain=wall), force="Force", opponent="bob")
        views = []
        for line in (
            "gm: [Agree]",
            "bob: /turn\n[Bring a force]\n[Bring a force…]",
            "ann: /combat next\nbob: /combat next",
        ):
            await club.play(line)
            views.append(view_of(await club.state(), club.id(other)).but(session=None))
            for who in (other, "eve"):
                for look in ("/battle status", "/roster list", "/log show", "/show piece:Zyxor", "/turn"):
                    await club.play(f"{who}: {look}")
        shown = [
            (re.sub(r"<t:\d+|\d\d:\d\d", "", text), [label for label, _ in controls(message)])
            for reply in club.replies
            for message, text in zip(reply.messages, reply.texts, strict=True)
            if reply.to in (other, "eve") or not message.ephemeral
        ]
        twins.append((shown, views))
    assert (await club.state()).battle.stage == "fighting" and await club.piece("Zyxor")
    assert twins[0] == twins[1]
