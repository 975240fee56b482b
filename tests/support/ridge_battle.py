"""A battle across a ridge, begun and ended by notes in the log, so that a test decides every step of it."""

from rules.actions.note import Note
from rules.engine.models.battle import Battle, Force
from rules.map.hexes import Hex

RIDGE = b"""
format = "adjutant-map"
version = 1
name = "Long ridge"
terrain = '''%b'''
levels = '''%b'''
""" % (b"....\n" * 8, b"0 0 0 0\n" * 3 + b"1 1 1 1\n" + b"0 0 0 0\n" * 4)


async def ridge_battle(club, monkeypatch, stage="fighting", north="North"):
    """A ridge in row 4 parts Ann's Hunter from Bob's Zebulon. The notes "begin", "end" and "leave" run the battle."""
    forces = {north: Force(players=(club.id("ann"),), edge="N"), "South": Force(players=(club.id("bob"),), edge="S")}
    battle = Battle(id="", name="The crest", stage=stage, rounds=8, objectives=(Hex(2, 3),), forces=forces)
    note = Note.apply

    def apply(self, scene, plan):
        if self.text == "begin":
            scene.change(battle=battle.but(id=scene.new_id()))
        elif self.text == "end":
            scene.change(battle=None)
        elif self.text == "leave":  # as a stock scenario does
            scene.change(battle=None, map=None, pieces={})
        return note(self, scene, plan)

    monkeypatch.setattr(Note, "apply", apply)
    await club.play("gm: /session start game:tactical role:gm\nann: /session join\nbob: /session join")
    await club.slash("gm", "map import", file=("ridge.toml", RIDGE))
    await club.slash("ann", "add vehicle", name="Hunter", **{} if north.startswith("@") else {"side": north})
    await club.play("""
        gm: /settings name:fog value:on
        bob: /add vehicle name:Iguana side:South
        ann: /map place piece:Hunter hex:A2 facing:S
        bob: /map place piece:Iguana hex:A7 facing:N
        bob: /edit piece:Iguana field:name value:Zebulon
        gm: /log note text:begin""")
    return club
