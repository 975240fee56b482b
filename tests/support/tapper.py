"""A player who only taps, at random, and checks everything that it is shown."""

from random import Random

from bot.practice.reply import controls, text_of
from bot.practice.script import PAUSE
from rules.engine.permissions import sees
from rules.engine.turns.waiting import awaited

AVOIDED = ("Concede", "Details", "Other hex", "Re-roll", "Refresh", "Standing orders")
WEIGHTS = {"Another unit…": 0.5, "Back": 0.5, "Attack…": 8, "Done": 5}  # or it would spend its time looking about
MAX_TAPS = 5000


class Tapper:
    """Plays the club's battle to its end. Anybody whom it waits for presses Take turn, and then only their panel."""

    def __init__(self, club, seed, restarts=0.01):
        self.club, self.random, self.restarts = club, Random(seed), restarts
        self.panels, self.taps, self.used = {}, 0, set()
        self.ever_seen = {}

    async def finish(self):
        """Returns the closing card's text."""
        while (table := await self.club.state()).battle:
            assert self.taps < MAX_TAPS
            waiting = [user for decision in awaited(table) for user in decision.players(table)]
            assert waiting, "the battle waits for nobody"
            teams = [user for force in table.battle.forces.values() for user in force.players if user.isdecimal()]
            user = self.random.choice(teams if self.random.random() < 0.05 else waiting)
            await self.tap(self.club.name(user).lower())
            if self.random.random() < self.restarts:
                await self.club.restart()
        return next(text for reply in reversed(self.club.replies) for text in reply.texts if "of its strength" in text)

    async def tap(self, who):
        await self.club.wait(PAUSE)
        self.taps += 1
        before = await self.club.state()
        panel, drawn_from = self.panels.get(who, (None, None))
        if drawn_from == before:
            reply = await self._use(who, panel)
        else:
            reply = await self.club.press(who, "Take turn")
        table, panel = await self.club.state(), reply.messages[0]
        if table.battle:
            assert panel.ephemeral and list(controls(panel)), f"a dead end or a refusal: {reply.text}"
            assert "out of date" not in reply.text
            self._check_secrets(before, table, who, reply)
        overtaken = "Over to the computer" in text_of(panel)  # its turn has followed the panel
        self.panels[who] = (panel, None if overtaken else table)

    async def _use(self, who, panel):
        offered = []
        for label, part in controls(panel):
            choices = [option for option in part.get("options", ()) if not option["label"].startswith(AVOIDED)]
            if choices or not ("options" in part or label.startswith(AVOIDED)):
                offered.append((label, part, choices))
        if not offered:
            return await self.club.press(who, "Take turn")
        [(label, part, choices)] = self.random.choices(offered, [WEIGHTS.get(label, 2) for label, _, _ in offered])
        self.used.add(label)
        person = self.club.person(who)
        if choices:
            value = self.random.choice(choices)["value"]
            return await self.club.record(who, person.select(panel, [value], custom_id=part["custom_id"]))
        return await self.club.record(who, person.click(panel, custom_id=part["custom_id"]))

    def _check_secrets(self, before, table, who, reply):
        """No message names a piece that its readers have never seen. One that was seen in passing leaves a contact."""
        for message in reply.messages:
            reader = self.club.id(who) if message.ephemeral else None
            known = self.ever_seen.setdefault(reader, set())
            known |= {p.name for each in (before, table) for p in each.pieces.values() if sees(each, reader, p)}
            known |= {name for goal in table.battle.goals for name in goal.pieces}  # both sides are told the goals
            sides = table.sides_of(reader) or [""]
            for knowledge in map(table.map.known_by, sides):
                known |= {mark.name for mark in (*knowledge.contacts, *knowledge.moves)}
            shown = f"{text_of(message)} {message.components}"
            leaks = [piece.name for piece in table.pieces.values() if piece.name not in known and piece.name in shown]
            assert not leaks, shown
