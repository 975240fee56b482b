"""Lines of play, as a person types them at the practice table."""

import re

from bot.practice.inputs import Impossible
from bot.practice.reply import Reply
from bot.practice.table import PracticeTable

HOW = """\
/roll dice:3+1 label:snap shot    a command, as typed in Discord (dice="3+1" works too)
ann: /session join                as somebody else, who stays at the keyboard
[Re-roll a die]                   press the newest such button
[Exposed] Soldier 1, Vale         choose from a menu
{Name: Mule; Weapons: LAC}        fill in the form that has just opened
restart                           restart the bot"""

_SPEAKER = re.compile(r"(\w+):\s*(.*)")
_PRESS = re.compile(r"\[(.+?)\]\s*(.*)")
_FORM = re.compile(r"\{(.*)\}")
_COMMAND = re.compile(r"/([a-z-]+)(\s+[a-z-]+(?![\w-]*[:=]))?(.*)", re.IGNORECASE)
_OPTION = re.compile(r"""(?:^|\s)([a-z-]+)[:=]\s*("[^"]*"(?=\s|$))?""", re.IGNORECASE)
PAUSE = 3  # seconds between lines, so that two presses are never a double click


class Script:
    """Plays typed lines at a practice table, and remembers who is at the keyboard."""

    def __init__(self, table: PracticeTable) -> None:
        self.table = table
        self.speaker = "gm"

    async def play(self, line: str) -> Reply | None:
        line = line.strip()
        if spoken := _SPEAKER.fullmatch(line):
            self.speaker, line = spoken[1].lower(), spoken[2]
        if not line or line.startswith("#"):
            return None
        if line == "restart":
            await self.table.restart()
            return None
        await self.table.wait(PAUSE)
        if press := _PRESS.fullmatch(line):
            return await self.table.press(self.speaker, press[1], press[2])
        if form := _FORM.fullmatch(line):
            pairs = (pair.partition(":") for pair in form[1].split(";") if pair.strip())
            return await self.table.submit(self.speaker, {label.strip(): value.strip() for label, _, value in pairs})
        if command := _COMMAND.fullmatch(line):
            return await self._command(command[1].lower(), command[2] or "", command[3])
        raise Impossible(f"I can't read that line. You can type:\n{HOW}")

    async def _command(self, root: str, word: str, rest: str) -> Reply:
        try:
            name = " ".join([root, *word.lower().split()])
            declared = self.table.options(name)
        except Impossible:  # as in "/roll dodge", where the second word is a value
            name, declared, rest = root, self.table.options(root), word + rest
        # A word with a colon is only text unless it names an option, but one with = is surely meant as one.
        marks = [m for m in _OPTION.finditer(rest) if m[1].lower() in declared or "=" in m[0] or not m.start()]
        ends = [mark.start() for mark in marks] + [len(rest)]
        first = rest[: ends[0]].strip()
        given = {next(iter(declared), first): first} if first else {}
        for mark, end in zip(marks, ends[1:], strict=True):
            if mark[1].lower() in given:
                raise Impossible(f"That line gives {mark[1]} twice.")
            given[mark[1].lower()] = mark[2][1:-1] if mark[2] else rest[mark.end() : end].strip()
        return await self.table.send(self.speaker, name, "table", given)
