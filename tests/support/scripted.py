"""Dice that a test dictates."""

from bot.app.seeds import DiceSource


class ScriptedDice:
    """Fails on a die of the wrong size, a missing die or a leftover one.

    Rolls are given by label: attack="6 6 2" is three d6, and quality="d8 5" one d8. A face written
    "1>6" shows 1, and 6 once re-rolled. Underscores stand for spaces, and dice rolled inside
    `Scene.scope` are called "scoped_<label>". Initiative that isn't scripted shows 3s.
    """

    def __init__(self, rolls):
        self.rolls = {label.replace("_", " "): str(script).split() for label, script in rolls.items()}
        self.used = set()
        self.scoped = {}

    def faces(self, label, sides, rerolls, *, secret):
        key = self._key(label)
        if key.startswith("initiative") and key not in self.rolls:
            return (3,) * len(rerolls)
        assert key in self.rolls, f"unscripted roll {key!r}: {len(rerolls)}d{sides}"
        size, *faces = self.rolls[key] if self.rolls[key][0].startswith("d") else ["d6", *self.rolls[key]]
        assert (size, len(faces)) == (f"d{sides}", len(rerolls)), f"{key!r} is {len(rerolls)}d{sides}"
        self.used.add(key)
        return tuple(int(face.split(">")[times]) for face, times in zip(faces, rerolls, strict=True))

    def assert_spent(self):
        assert self.used == set(self.rolls), f"never rolled: {set(self.rolls) - self.used}"

    def _key(self, label):
        name, scoped, _ = label.partition("@")
        if not scoped:
            return label
        earlier = self.scoped.setdefault(name, {})
        number = earlier.setdefault(label, len(earlier) + 1)
        return f"scoped {name}" + (f" {number}" if number > 1 else "")


class ScriptedDiceSource(DiceSource):
    """Seeded dice, except for an action that a test has scripted. Its replays get the same script."""

    def __init__(self):
        self.scripts = {}
        self.waiting = None

    def seeds(self):
        return super().seeds()._replace(public=b"p" * 32, secret=b"s" * 32)

    def script(self, **rolls):
        """Dictate the dice of the next action."""
        self.waiting = ScriptedDice(rolls)
        return self.waiting

    def dice(self, seeds, origin):
        if self.waiting and origin not in self.scripts:
            self.scripts[origin], self.waiting = self.waiting, None
        return self.scripts.setdefault(origin, None) or super().dice(seeds, origin)
