"""A battle by post, over the wire. Each player comes when the game waits for them, taps, and leaves."""

from collections import Counter

from tests.loopback.exchange import until
from tests.loopback.payloads import EPHEMERAL, id_of, parts

PEOPLE = ("ann", "bob")
MOST_TAPS = 200  # in one sitting


class PostalBattle:
    """Ann challenges Bob in a thread. Each unit takes its first move and the best in sight."""

    def __init__(self, host):
        self.host, self.discord, self.place = host, host.discord, None
        self.sittings = Counter()

    async def start(self, scenario, **options):
        known = set(self.discord.threads)
        await self.discord.slash(
            "ann", "battle start", scenario=scenario, opponent="@bob", pace="rounds", thread=True, **options
        )
        [self.place] = self.discord.threads.keys() - known
        self.sittings["ann"] += 1

    async def finish(self):
        """Returns how many rounds it lasted."""
        while await self.sit():
            pass
        [(rounds,)] = self.host.sql(
            "SELECT json_extract(body, '$.result.rounds') FROM entries WHERE table_id = ? ORDER BY id DESC LIMIT 1",
            id_of(self.place),
        )
        return rounds

    async def sit(self):
        """One sitting of somebody whom the game waits for. False if it is over."""
        if (who := await self.awaited()) is None:
            return False
        if last_tap := await self.draft(who):
            await (await self.discord.send(last_tap))
        return True

    async def awaited(self):
        """Whoever has sat less often, of those for whom /games says that it waits."""
        await until(self.is_at_rest)
        for who in sorted(PEOPLE, key=self.sittings.__getitem__):
            listed = (await self.discord.slash(who, "games", self.place)).text
            if "Your turn" in listed.partition(id_of(self.place))[2].partition("**\n")[0]:
                return who
        [(stage,)] = self.host.sql(
            "SELECT json_extract(state, '$.battle.stage') FROM tables WHERE id = ?", id_of(self.place)
        )
        assert stage in (None, "joining"), "the battle waits for nobody"
        return "bob" if stage else None

    def is_at_rest(self):
        due = "SELECT 1 FROM waits WHERE for_bot OR due <= strftime('%s') + 1"
        return not self.host.sql(f"SELECT 1 FROM outbox WHERE reader IS NULL UNION {due}")

    async def draft(self, who):
        """Tap until the plan is ready, and return the tap that would send it, if it comes to one."""
        self.sittings[who] += 1
        shown, moved = await self.discord.slash(who, "turn", self.place), None
        for _ in range(MOST_TAPS):
            panel = next(message for message in shown.messages if message["flags"] & EPHEMERAL)
            controls = {
                it.get("label") or it["placeholder"]: it for it in parts(panel["components"]) if "custom_id" in it
            }
            blue = [label for label, control in controls.items() if control.get("style") == 1]
            choice = None
            if "Refresh" in controls:
                return None
            if blue == ["Send orders"]:
                return self.discord.click(who, blue[0], shown, self.place)
            if "Move to…" in controls and not moved:
                label, moved = "Move to…", True
            elif "Attack…" in controls:
                label, moved = "Attack…", False
            else:
                assert blue, f"{shown.text}\n{self.host.bot.output}"
                label = blue[0]
            if "options" in controls[label]:
                choice = controls[label]["options"][0]["value"]
            shown = await (await self.discord.send(self.discord.click(who, label, shown, self.place, choice)))
        raise AssertionError(f"{who}'s sitting doesn't end: {shown.text}")
