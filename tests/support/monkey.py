"""A player who sends anything, and checks whatever comes back."""

from itertools import count
from random import Random

from bot.replies.card import MESSAGE_LIMIT
from bot.store import leagues, tables
from rules.engine.permissions import controls
from rules.engine.request import Stale
from tests.support import oddities

CASTS = {
    "rpg": {"character": "Machine gunner", "vehicle": "Iguana", "squad": "Regular squad", "afv": "Veteran tank"},
    "tactical": {"vehicle": "Iguana", "character": "Sergeant", "afv": "Green APC", "squad": "Elite squad"},
}
MOST_PRESSES = 4  # in a row, each on the last one's reply
CROWDED = 40
PURGE = "admin: /privacy purge\n[Delete the table]"


class Monkey:
    """The keeper, who in `rpg` is the GM, has hidden pieces and a hidden roll. The outsider has no seat."""

    def __init__(self, club, game, seed, refusals):
        self.club, self.game, self.random, self.refusals = club, game, Random(seed), refusals
        self.cast = {"keeper": "gm" if game == "rpg" else "bob", "player": "ann", "outsider": "cy"}
        self.secrets = {}  # each word, with everybody who has had the right to know it
        self.pressed = set()
        self.carried_out = set()
        self.last = None
        self._numbers = count(100)

    async def set_the_stage(self):
        """Put back what the last commands took away, though a table that has drifted is played at for a while."""
        club, keeper, table = self.club, self.cast["keeper"], await self.club.state()
        seated = table.session.seated if table.session else []
        gms = [club.id(keeper)] * (self.game == "rpg")
        intact = (table.game, table.gms) == (self.game, gms) and {club.id(keeper), club.id("ann")} <= set(seated)
        if seated and (not intact or max(len(seated), len(table.pieces)) > CROWDED) and self.random.random() < 0.3:
            await club.play(PURGE)
            table = await club.state()
        if club.id(self.cast["outsider"]) in seated:
            self.cast["outsider"] = f"cy{next(self._numbers)}"
        if table.session is None:
            await club.play(f"{keeper}: /session start {self.game}\nann: /session join")
            await club.slash(keeper, "roll", dice="3", label=self._new_secret(), hidden=True)
        present = {
            (piece.kind, piece.owner, piece.hidden) for piece in table.pieces.values() if not piece.out_of_action
        }
        for kind, profile in CASTS[self.game].items():
            for who, hidden in [("ann", False), (keeper, False), (keeper, True)]:
                told = hidden and table.battle  # the other side is asked, and so reads its name
                if (kind, club.id(who), hidden) not in present and not told:
                    name = self._new_secret() if hidden else f"{who} {kind} {next(self._numbers)}"
                    await club.slash(who, f"add {kind}", name=name, profile=profile, hidden=hidden)
        await self._review_secrets()

    async def set_up_a_league(self):
        """Unless one is running: a campaign of the keeper's and Ann's, with its first game begun."""
        database, keeper = self.club.bot.service.database, self.cast["keeper"]
        league = await leagues.load(database, await leagues.latest(database, self._table_id))
        if league is None or league.stage == "over":
            await self.club.play(f"""
                {keeper}: /league new name:Ladder format:ladder scenario:skirmish points:750 campaign:true
                {keeper}: /league join force:Pick for me
                ann: /league join force:Pick for me
                {keeper}: /league start
                {keeper}: /league challenge player:ann
                ann: [Accept]""")

    async def clear_the_way(self, command):
        """See that there is a battle or a map if the command is about one, and otherwise that there is neither."""
        club, keeper, table = self.club, self.cast["keeper"], await self.club.state()
        topic = command.split()[0]
        wanted = topic if topic in ("battle", "map") else None
        if wanted != ("battle" if table.battle else "map" if table.map else None):
            await club.play(PURGE)
            if wanted == "battle":
                await club.play(f"{keeper}: /battle start scenario:duel\nann: [Join]")
            if wanted == "map":
                await self.set_the_stage()
                await club.play(f"{keeper}: /map new land:plains width:8 height:8 seed:a")
        if wanted != "battle":
            await self.set_the_stage()

    async def try_command(self, role, command):
        """Send it, press on through its reply, and say whether it was accepted."""
        who, options, given = self.cast[role], self.club.options(command), {}
        for name, option in options.items():
            if option.get("required") or self.random.random() < 1.5 / (len(options) + 1):
                given[name] = await self._value(who, command, option, given)
        reply = await self._checked(f"{who}: /{command} {given}", self.club.send(who, command, "table", given))
        accepted = not self.refusals
        self.carried_out |= {command} if accepted else set()
        await self._press_on(reply, MOST_PRESSES)
        return accepted

    async def try_autocomplete(self, who, command, option, typed, given):
        declared = self.club.options(command)
        texts = {name: value for name, value in given.items() if declared[name].get("autocomplete")}
        self.last = f"{who}: /{command} {texts} typing {typed[:50]!r} in {option}"
        channel = self.club.channel("table")
        choices = await self.club.person(who).autocomplete(channel, command, option, typed, **texts)
        assert len(choices) <= 25
        assert all(1 <= len(choice["name"]) <= 100 for choice in choices)
        self._assert_discreet("\n".join(f"{choice['name']} {choice['value']}" for choice in choices), who)
        return choices

    async def try_an_old_control(self):
        await self._press_on(self.random.choice(self.club.replies[-60:]), 1)

    def guesses(self):
        """The secrets in lower case, so that a refusal may echo what was typed but never the name itself."""
        return [word.lower() for word in self.secrets]

    async def _value(self, who, command, option, given):
        chance, offered = self.random.random(), []
        if option.get("autocomplete") and chance < 0.85:
            choices = await self.try_autocomplete(who, command, option["name"], "", given)
            offered = [choice["value"] for choice in choices]
            on_the_table = [choice["value"] for choice in choices if not choice["name"].startswith("new ")]
            offered = self.guesses() if chance < 0.05 else offered if chance < 0.2 else on_the_table or offered
        return self.random.choice(offered) if offered else oddities.value(self.random, option, plain=chance < 0.75)

    async def _press_on(self, reply, presses):
        """Each kind of control gets a press from each person, and then one now and again."""
        random = self.random
        if reply.form and presses and reply is self.club.replies[-1]:
            await self._fill_in(reply, presses)
        shown = list(reply.controls.items()) if presses else []
        for label, (message, part) in random.sample(shown, len(shown)):
            for who in [reply.to] if message.ephemeral else random.sample(list(self.cast.values()), 3):
                kind = (who.rstrip("0123456789"), label.split()[0], part["custom_id"].split("|")[-1].partition("{")[0])
                wanted = kind not in self.pressed or "|!" in part["custom_id"] or random.random() < 0.1
                if wanted and label in reply.controls:
                    self.pressed.add(kind)
                    _, menu = reply.controls[label]  # an earlier press may have edited it
                    offered = [option["label"] for option in menu.get("options", [])]
                    choices = random.sample(offered, random.randint(1, menu["max_values"])) if offered else []
                    await self.club.wait(3)
                    pressing = self.club.press(who, label, ",".join(choices), on=reply)
                    answer = await self._checked(f"{self.last}\n{who}: [{label}] {choices}", pressing)
                    await self._press_on(answer, presses - 1)

    async def _fill_in(self, opened, presses):
        """Leave the form as it is, but for its name or its dice, and sometimes one odd answer."""
        self._assert_discreet(str(opened.result.modal), opened.to)
        answers = {"Dice": "3+1"} if "Dice" in opened.form else {}
        if "Name" in opened.form:
            answers["Name"] = opened.form["Name"].get("value") or f"{opened.to} piece {next(self._numbers)}"
        typed = [label for label, field in opened.form.items() if label != "Name" and "options" not in field]
        if typed and self.random.random() < 0.6:
            field = self.random.choice(typed)
            odd = self.random.choice(oddities.TEXTS)[: opened.form[field].get("max_length", 4000)]
            answers[field] = odd or answers.get(field, "")
        answer = await self._checked(f"{self.last}\n{answers}", self.club.submit(opened.to, answers))
        await self._press_on(answer, presses - 1)

    async def _checked(self, what, doing):
        self.last = what
        self.refusals.clear()
        before = await self.club.bot.service.stored(self._table_id)
        reply = await doing
        after = await tables.load(self.club.bot.service.database, self._table_id)
        assert after.table == await self.club.state()
        if self.refusals:
            assert not isinstance(self.refusals[0], Stale), "a replay came out differently"
            assert (reply.private, after.table, after.seq) == (True, before.table, before.seq)
        assert "reply.txt" not in reply.files
        if before.table.battle and not after.table.battle:  # its end lifts the fog from all that fought in it
            fought = " ".join(piece.name for piece in before.table.pieces.values())
            self.secrets = {word: knowers for word, knowers in self.secrets.items() if word not in fought}
        await self._review_secrets()
        for message, text in zip(reply.messages, reply.texts, strict=True):
            assert len(text) <= MESSAGE_LIMIT
            self._assert_discreet(f"{text} {message.components}", reply.to if message.ephemeral else None)
        self._assert_discreet(str(reply.files), reply.to if reply.private else None)
        for channel in ["table", "annex"]:
            self._assert_discreet("\n".join(self.club.posts(channel)), None)
        return reply

    @property
    def _table_id(self):
        return str(self.club.channel("table").id)

    def _new_secret(self):
        word = f"Zyx{next(self._numbers)}Q"
        self.secrets[word] = {self.club.id(self.cast["keeper"])}
        return word

    async def _review_secrets(self):
        table = await self.club.state()
        people = [*table.names, *map(self.club.id, self.cast.values())]
        for knowers in self.secrets.values():
            knowers.update(table.gms)
        for piece in table.pieces.values():
            for word in [word for word in self.secrets if word in piece.name]:
                self.secrets[word].update(user for user in people if controls(table, user, piece))
                if not piece.hidden:
                    del self.secrets[word]

    def _assert_discreet(self, text, reader):
        """With no reader, the text is public."""
        user = reader and self.club.id(reader)
        leaked = [word for word, knowers in self.secrets.items() if user not in knowers and word in text]
        assert not leaked, (reader or "everybody", [line for line in text.splitlines() if leaked[0] in line])
