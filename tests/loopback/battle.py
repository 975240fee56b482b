"""A battle that is played over the wire, by taps, from nothing but what the panels show."""

from tests.loopback.payloads import EPHEMERAL, parts


class TappedBattle:
    """Ann against Bob or the computer. Each unit moves, fires if it can, and is done."""

    def __init__(self, discord, place, chance, *, computer=False):
        self.discord, self.place, self.chance = discord, place, chance
        self.people = ["ann"] if computer else ["ann", "bob"]
        self.last = None  # the latest exchange of whoever is first in `people`
        self.doing = ""  # what the latest tap was
        self._moved = None

    async def start(self):
        other = {"opponent": "@bob"} if self.people[1:] else {"computer": "veteran"}
        await self.discord.slash("ann", "battle start", self.place, scenario="patrol", **other)
        if self.people[1:]:
            await self.discord.slash("bob", "battle take", self.place, side="South")

    async def find_turn(self):
        """Open the panel of somebody whom the battle waits for. False if it is over."""
        for _ in self.people:
            self.last = await self.discord.slash(self.people[0], "turn", self.place)
            if "I keep no turns" in self.last.text:
                return False
            if all(part.get("label") != "Refresh" for part in parts(self.last.messages[0]["components"])):
                return True
            self.people.reverse()
        raise AssertionError(f"the battle at {self.place} waits for nobody: {self.last.text}")

    async def tap(self):
        """Send the next tap, without waiting for its answer."""
        self.last = await self.discord.send(self._next())
        return self.last

    def _next(self):
        panel = next((sent for sent in self.last.messages if sent["flags"] & EPHEMERAL), None) if self.last else None
        shown = list(parts(panel["components"])) if panel else []
        controls = {part.get("label") or part["placeholder"]: part for part in shown if "custom_id" in part}
        unit = next((part["content"].partition("\n")[0] for part in shown if "content" in part), "")
        buttons = sorted(
            (label for label in controls if "options" not in controls[label]),
            key=lambda label: controls[label]["style"],
        )
        self.doing, choice = "looking", None
        if waiting := controls.keys() & {"Refresh", "Send orders"}:
            self.people.reverse()
        if waiting or not buttons:
            return self.discord.command(self.people[0], "turn", self.place)
        if "Move to…" in controls and self._moved != unit:
            label, self.doing, self._moved = "Move to…", "a move", unit
            choice = self.chance.choice(controls[label]["options"][:4])["value"]
        elif "Attack…" in controls:
            label, self.doing, choice = "Attack…", "an attack", controls["Attack…"]["options"][0]["value"]
        else:
            label = "Take level" if "Take level" in controls else buttons[0]
            self.doing = {"Take level": "a sealed opening", "Take turn": "looking"}.get(label, "another order")
            self._moved = None
        return self.discord.click(self.people[0], label, self.last, self.place, choice)
