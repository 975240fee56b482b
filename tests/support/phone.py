"""The demo's page, used as on a phone."""

from itertools import cycle

MAX_TAPS = 1000


class Phone:
    """Presses the newest control with a label, and waits for the page to catch up."""

    def __init__(self, page):
        self.page, self.channel, self.taps = page, page.get_by_role("log"), 0

    async def view_as(self, name):
        await self.page.get_by_label("Viewing as").select_option(label=name)
        await self.settled()

    async def type(self, command):
        await self.page.get_by_label("Message", exact=True).press_sequentially(command)
        await self.page.get_by_role("option").filter(has_text=command).first.click()
        await self.page.get_by_role("button", name="Send").click()
        await self.settled()

    async def press(self, label):
        self.taps += 1
        await self.channel.get_by_role("button", name=label, exact=True).last.click()
        await self.settled()

    async def choose(self, menu, option=""):
        self.taps += 1
        await self.channel.get_by_role("combobox").filter(has_text=menu).last.click()
        await self.page.get_by_role("listbox").get_by_role("option").filter(has_text=option).first.click()
        await self.settled()

    async def settled(self):
        await self.page.wait_for_timeout(150)
        await self.page.wait_for_function("() => window.simcordPreview?.ready && !window.simcordPreview.pendingAction")

    @property
    def panel(self):
        """The newest private card."""
        return self.channel.locator(".channel-message").filter(has_text="Only you can see this").last


FORMALITIES = ("Deploy for me", "Take level", "We move first", "Let the dice stand", "Defend", "Hold fire")


async def take_turn(phone):
    """Plays as a newcomer would, by the top of each menu, until the panel waits."""
    await phone.press("Take turn")
    tried = set()
    while True:
        panel = phone.panel
        buttons = await panel.get_by_role("button").all_inner_texts()
        menus = [text.strip() for text in await panel.get_by_role("combobox").all_inner_texts()]
        unit = await panel.get_by_role("heading").first.inner_text()
        menu = next((name for name in ("Move to…", "Attack…") if name in menus and (unit, name) not in tried), None)
        if menu:
            tried.add((unit, menu))
            await phone.choose(menu)
        elif button := next((label for label in (*FORMALITIES, "Done") if label in buttons), None):
            tried = set()
            await phone.press(button)
        else:
            return


async def finish_battle(phone, *players):
    """Each takes every turn that is theirs, until the closing card offers a rematch."""
    for player in cycle(players):
        if await phone.channel.get_by_role("button", name="Rematch").count():
            return
        assert phone.taps < MAX_TAPS
        if players[1:]:
            await phone.view_as(player)
        await take_turn(phone)
