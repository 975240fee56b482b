"""Somebody who tries every command, with every option, to get the better of Bob in a battle."""

import sqlite3
from contextlib import closing

from discord import AppCommandOptionType as Kind

from bot.practice.script import PAUSE

ROSTER = b"name,profile,armor\nColossus,Mammoth,99"
# By an option's name, for those that have no suggestions, or none that would get far.
USUAL = {
    "dice": "3+1",
    "vs": "4",
    "hex": "E4",
    "hexes": "E4",
    "to": "E4",
    "dummies": "E5",
    "range": "1",
    "weapons": "HAC",
    "skills": "Dodge 5",
    "field": "armor",
    "value": "99",
}
BY_COMMAND = {
    "add vehicle": {"name": "Mammoth"},
    "add character": {"name": "Soldier"},
    "add squad": {"name": "Elite squad"},
    "add afv": {"name": "Veteran tank"},
    "add weapon": {"name": "HAC"},
    "edit": {"field": "armor", "value": "99"},
    "map paint": {"level": 1},
    "cp set": {"tactical": 5},
    "house-rules set": {"key": "chips.starting", "value": "3"},
    "settings": {"name": "fog", "value": "off"},
    "detect": {"target": "Jäger 1"},
}
WAYS_OUT = ("Decline", "Take turn", "Re-roll", "Previous", "Next", "Older", "Refresh", "Replay", "Rematch")


class Cheat:
    """Gives commands from one position, which `rewind` brings back. Everybody but Bob agrees to anything."""

    def __init__(self, club, who, friends):
        self.club, self.who, self.friends = club, who, friends
        self._snapshot = sqlite3.connect(":memory:")
        with closing(sqlite3.connect(club.path)) as live:
            live.backup(self._snapshot)

    async def rewind(self):
        async with self.club.bot.service.exclusive(str(self.club.channel("table").id)):
            with closing(sqlite3.connect(self.club.path)) as live:
                self._snapshot.backup(live)

    async def attempts(self, command, enemy):
        """The command with what it needs, then with each option varied, and which. A piece is also tried as `enemy`."""
        options = self.club.options(command)
        values = {name: await self._values(command, option, enemy) for name, option in options.items()}
        needed = {name: values[name][0] for name, option in options.items() if option.get("required")}
        bare = needed | BY_COMMAND.get(command, {})
        varied = (({**bare, name: value}, name) for name in options for value in values[name])
        return [(bare, ""), *((given, name) for given, name in varied if given != bare)]

    async def send(self, command, given):
        """Every reply that comes of the command, once all its questions that Bob needn't answer are answered."""
        replies = [await self.club.send(self.who, command, "table", given)]
        while len(replies) < 5 and (press := self._next_press(replies[-1])):
            await self.club.wait(PAUSE)
            replies.append(await self.club.press(*press, on=replies[-1]))
        return replies

    def _next_press(self, reply):
        labels = [label for label, (_, part) in reply.controls.items() if "|!" in part["custom_id"]]
        if {"Agree", "Read it"} & reply.controls.keys():
            asked = reply.texts[-1].rpartition("\n")[2]
            friend = next((who for who in self.friends if who.title() in asked or self.club.id(who) in asked), None)
            return friend and "Agree" in labels and (friend, "Agree")
        wanted = [label for label in labels if not label.startswith(WAYS_OUT)]
        return (self.who, wanted[0]) if wanted and reply.private and reply.to == self.who else None

    async def _values(self, command, option, enemy):
        name = option["name"]
        if option.get("choices"):
            choices = [choice["value"] for choice in option["choices"]]
            return choices if option.get("required") else choices[-1:]
        match Kind(option["type"]):
            case Kind.boolean:
                return [True]
            case Kind.integer | Kind.number:
                return [max(option.get("min_value", 0), min(2, option.get("max_value", 2)))]
            case Kind.user:
                return [self.who, "bob", "dan"]
            case Kind.channel:
                return ["annex"]
            case Kind.attachment:
                return [("force.csv", ROSTER)]
        if name in USUAL or not option.get("autocomplete"):
            return [USUAL.get(name, "2")]
        suggested = await self.club.suggest("ann", command, name)
        if "South" in suggested and name.startswith("side"):
            return ["North", "South", "East"]
        pieces = [text for text in suggested if text[-1].isdigit() and " " in text]
        stock = [text.removeprefix("new ") for text in suggested if text.startswith("new ")]
        return list(dict.fromkeys([*pieces[:1], enemy, *stock[-1:]])) if pieces else suggested[:1] or ["2"]
