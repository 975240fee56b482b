"""Two battles that differ only in South's secrets look the same to North and to an onlooker, whatever they try.

A secret may rightly show once it throws dice, as a crew does when it defends, or once the battle is over.
"""

import re
from difflib import unified_diff
from pprint import pformat
from typing import get_args

import pytest

from bot.app.caller import Caller
from bot.app.cards import folding
from bot.app.turns import computer
from bot.practice.reply import controls, parts
from bot.practice.script import PAUSE
from rules.computer.players import choose
from rules.dice.source import SeededDice
from rules.engine.consent import Consent
from rules.engine.models.battle import Level
from rules.engine.turns.waiting import awaited
from rules.engine.viewing import view_of
from tests.support.battles import scenario_text
from tests.support.cheat import Cheat
from tests.support.computer import driving, in_this_process

GROUND = "\n".join(["........."] * 6 + ["xxxx.....", "...x.....", "...x....."])  # nobody sees into A8-C9
WOODS = GROUND.replace("...x.....", "wwwx.....")
LURKER = "Zyxor"
GEARS = ("North Hunter E3 S", "North Cheetah D2 S")
# For each game: North's pieces, then each twin's values for South's piece in view, and for its hidden one.
FORCES = {
    "tactical": (
        GEARS,
        {"profile": "Jäger", "crew": ("Rookie", "Veteran"), "LAC_ammo": (11, 50)},
        {"profile": ("Iguana", "Black Mamba"), "hex": ("A9", "C8"), "crew": ("Veteran", "Rookie")},
    ),
    "rpg": (
        ("North Machine_gunner E3", "North Sergeant E2"),
        {"profile": "Soldier", "weapons": ("assault rifle, knife", "assault rifle, fragmentation grenade")},
        {"profile": ("Soldier", "Sergeant"), "hex": ("A9", "C8"), "skills": "First Aid 3"},
    ),
    "stargrunt": (
        ("North Regular_squad E3", "North Regular_tank D3 S"),
        {"profile": "Regular squad", "missile": ("light", "portable")},
        {"profile": ("Regular squad", "Elite squad"), "hex": ("A9", "C8"), "dummy": ("C8", "A9"), "figures": (5, 7)},
    ),
}
# The same, with a sniper for the hidden piece, and mines in ground that North can't reach.
FORCES["specialists"] = (
    *FORCES["stargrunt"][:2],
    {"profile": ("Regular sniper", "Elite sniper"), "hex": ("A9", "B9"), "dummy": ("B9", "A9"), "more_dummies": "C9"},
)
MINES = ("bob: /mines lay hex:A9 kind:anti-vehicle", "bob: /mines lay hex:B9")
STANDING = ("bob: /orders fire:hold defend:hold", "bob: /orders fire:free defend:free charged:fall back")
SEALED = {
    "deploying": ("bob: /map place piece:Mammoth hex:I2", "bob: /map place piece:Mammoth hex:I8"),
    "opening": ("bob: /sensors on unit:Foe", "bob: /saturate attacker:Foe hex:E4"),
}
STAGES = [
    *(("tactical", stage) for stage in ("deploying", "opening", "North", "South")),
    ("rpg", "North"),
    ("stargrunt", "North"),
    ("specialists", "North"),
]
# Times, and the ids of threads and saved questions, which are made from them.
CLOCK = re.compile(
    r'\d{4}-\d\d-\d\d[T ][\d:.+Z]+|\d\d:\d\d(:\d\d)?|<t:\d+|channels/[\d/]+|"at":\d+|(Resume|consent[\w.]*)\{"id":"\w+'
)


def scenario_file(game, stage, twin):
    north, seen, hidden = FORCES[game]
    unplaced = ("North Hunter", "South Mammoth") if stage == "deploying" else ()
    keys = {"game": "stargrunt", "support": "{ South = { mines = 1 } }"} if game == "specialists" else {"game": game}
    ground = WOODS if keys["game"] == "stargrunt" else GROUND
    text = scenario_text(*north, *unplaced, terrain=ground, edges='{ North = "N", South = "E" }', **keys).decode()
    # A leader's skill is shown by its bid, so that is the same in both.
    leader = [{"profile": "Jäger", "hex": "G7", "crew": "Elite"}] if game == "tactical" else []
    for piece in (*leader, {"name": "Foe", "hex": "E6"} | seen, {"name": LURKER, "hidden": "true"} | hidden):
        cells = (f'{key} = "{value[twin] if isinstance(value, tuple) else value}"' for key, value in piece.items())
        text += "\n".join(["", "[[piece]]", 'side = "South"', *cells])
    return "twin.toml", text.encode()


async def reach(club, game, stage, twin):
    """Play up to the stage, which is a side's name for that side's turn to act."""
    await club.slash("bob", "battle start", file=scenario_file(game, stage, twin), side="South", opponent="ann")
    await club.play(f"ann: [Accept]\n{STANDING[twin]}")
    if game == "specialists":
        await club.play(MINES[twin])
    if stage in SEALED:
        before = await club.state()
        reply = await club.play(SEALED[stage][twin])
        assert (await club.state()).decisions != before.decisions, reply.text
        return
    for who, side in (("ann", "North"), ("bob", "South")):
        await club.play(f"{who}: /orders first:{'me' if side == stage else 'them'}")
    while not ((wait := awaited(await club.state())[0]).task == "act" and wait.side == stage):
        await club.play(f"{'ann' if wait.side == 'North' else 'bob'}: /combat next")


def content(reply):
    """All that a reply holds: its texts, its controls with their ids and options, its form and its files."""
    found = [part for message in reply.messages for part in parts(message.components) if "custom_id" in part]
    texts = [*reply.texts, *(f"{control | {'id': 0}}" for control in found), str(reply.form)]
    pictures = [hash(data) for data in reply.files.values() if b"\0" in data]
    texts += [data.decode() for data in reply.files.values() if b"\0" not in data]
    return [line for text in texts for line in CLOCK.sub("", text).splitlines()], pictures


def differences(what, *versions):
    lines = (pformat(version, width=200).splitlines() for version in versions)
    return "\n".join([what, *unified_diff(*lines, n=0, lineterm="")])


async def press_details(club, replies):
    """North and an onlooker press every Details button that they can see."""
    pressed = []
    for reply in replies:
        for message in reply.messages:
            if button := dict(controls(message)).get("Details"):
                for who in (who for who in ("ann", "eve") if who == reply.to or not message.ephemeral):
                    click = club.person(who).click(message, custom_id=button["custom_id"])
                    pressed.append(await club.record(who, click))
    return pressed


class Witness:
    """Tries everything from one position, and keeps what came of each thing with the dice that it threw."""

    def __init__(self, club, thrown):
        self.club, self.thrown, self.shown = club, thrown, {}
        self.cheat = Cheat(club, "ann", ())

    async def note(self, what, doing):
        club = self.club
        service, table_id = club.bot.service, str(club.channel("table").id)
        before, earlier = await service.stored(table_id), len(club.replies)
        self.thrown.clear()
        await doing
        after = await service.stored(table_id)
        if after.table.battle and after.table != before.table and not after.table.waiting(Consent):
            await club.play("ann: /turn\nann: /log show\neve: /log show")
        await press_details(club, club.replies[earlier:])
        shown = [content(reply) for reply in club.replies[earlier:]]
        self.shown[what] = (list(self.thrown), shown) if after.table.battle else None
        del club.replies[earlier:]
        if (after.table, after.seq) != (before.table, before.seq):
            await self.cheat.rewind()

    async def commands(self):
        # The computer plays in another process, with dice that `thrown` can't reach. Its choice is compared apart.
        for command in (command for command in self.club.commands if command != "battle computer"):
            for given, option in await self.cheat.attempts(command, "Foe"):
                named = {option: LURKER} if given.get(option) == "Foe" else {}
                if named or option in ("", "preview", "format", "hex", "to"):
                    for options in [given, given | named] if named else [given]:
                        await self.note(f"/{command} {options}", self.cheat.send(command, options))
            for name, option in self.club.options(command).items():
                for who in ("ann", "eve") if option.get("autocomplete") else ():
                    self.shown[f"{who}: /{command} {name}:"] = [], await self.club.suggest(who, command, name)

    async def onlooker(self):
        for line in ("/turn", "/map show", "/battle status", "/battle replay", "/combat status", "/log export"):
            await self.note(f"eve: {line}", self.club.play(f"eve: {line}"))

    async def panel(self):
        """Every page of the panel, and the first order of each of its menus."""
        panel = await self.club.play("ann: /turn")
        for label, (_, part) in panel.controls.items():
            options = part.get("options", [{"label": "", "value": ""}])
            pages = [option for option in options if option["value"].startswith(">") or label == "Another unit…"]
            for choice in dict.fromkeys(option["label"] for option in [options[0], *pages]):
                await self.note(f"[{label}] {choice}", self._tap(label, choice))

    async def _tap(self, label, choice):
        await self.club.wait(PAUSE)
        await self.club.press("ann", label, choice, on=await self.club.play("ann: /turn"))


@pytest.fixture
def thrown(club, monkeypatch):
    """The dice that are thrown. Both twins get the same dice and ids, as those are made from a count of calls."""
    dice, faces = [], SeededDice.faces

    def noting(self, label, sides, rerolls, *, secret):
        dice.append((label, sides, len(rerolls)))
        return faces(self, label, sides, rerolls, secret=secret)

    monkeypatch.setattr(SeededDice, "faces", noting)
    monkeypatch.setattr(Caller, "next_origin", property(lambda call: f"{len(club.replies)}.{len(call.origins)}"))
    return dice


@pytest.mark.heavy
@pytest.mark.parametrize(("game", "stage"), STAGES)
async def test_no_secret_changes_what_the_other_side_gets(club, thrown, monkeypatch, game, stage):
    for room in ("ROOM", "ROOM_UNDER_A_PICTURE"):  # so that every card with dice has Details
        monkeypatch.setattr(folding, room, 0)
    club.channel("table")
    start, twins = Cheat(club, "ann", ()), []
    for twin in (0, 1):
        await start.rewind()
        club.replies.clear()
        await reach(club, game, stage, twin)
        witness, view = Witness(club, thrown), view_of(await club.state(), club.id("ann"))
        witness.shown["the channel"] = (
            [],
            [
                text
                for reply in club.replies
                for message, text in zip(reply.messages, reply.texts, strict=True)
                if reply.to == "ann" or not message.ephemeral
            ],
        )
        witness.shown["its details"] = [], list(map(content, await press_details(club, list(club.replies))))
        if stage != "South":
            witness.shown["the computer"] = [], [choose(level, view, "seed") for level in get_args(Level)]
        await witness.commands()
        await witness.onlooker()
        await witness.panel()
        twins.append(witness.shown)
    one, other = twins
    alike = [what for what in one if one[what] and other.get(what) and one[what][0] == other[what][0]]
    leaks = [differences(what, one[what], other[what]) for what in alike if one[what] != other[what]]
    assert not leaks, "\n\n".join(leaks)
    assert one.keys() == other.keys() and len(alike) > 0.9 * len(one)
    assert stage != "North" or any("### Details" in str(one[what]) for what in alike)


@pytest.mark.parametrize("game", ["tactical", "rpg", "stargrunt"])
async def test_no_secret_changes_what_the_computer_is_said_to_be_doing(club, thrown, monkeypatch, game):
    in_this_process(monkeypatch)
    club.channel("table")
    start, twins = Cheat(club, "ann", ()), []
    # A Stargrunt marker that moved would be shown, so there it stays where it is.
    for twin, lurking in enumerate(("A9", "C8") if game == "stargrunt" else ("B9", "B8")):
        await start.rewind()
        club.replies.clear()
        await reach(club, game, "South", twin)
        monkeypatch.setattr(computer, "choose", driving({LURKER: lurking, "Foe": "E8"}))
        reply = await club.play("bob: /battle computer side:South\nbob: [Hand South over]")
        told = [text for message, text in zip(reply.messages, reply.texts, strict=True) if not message.ephemeral]
        while not (await club.state()).position(await club.piece("Foe")).hex.row > 5:  # Stargrunt's sides alternate
            told += (await club.play("ann: /combat next")).texts
        assert str((await club.state()).position(await club.piece(LURKER)).hex) == lurking
        twins.append(told)
    assert twins[0] == twins[1] and "It is pulling Foe back." in str(twins[0])


@pytest.mark.parametrize("game", FORCES)
async def test_no_secret_changes_a_hint(club, thrown, monkeypatch, game):
    in_this_process(monkeypatch)
    club.channel("table")
    start, twins = Cheat(club, "ann", ()), []
    for twin in (0, 1):
        await start.rewind()
        club.replies.clear()
        await reach(club, game, "North", twin)
        await club.play("bob: /battle computer side:South\nbob: [Hand South over]\nann: /turn")
        thrown.clear()
        hint = await club.play("ann: [Hint]")
        assert hint.headline.startswith("Hint") and not thrown
        twins.append(content(hint))
    assert twins[0] == twins[1], differences("Hint", *twins)
