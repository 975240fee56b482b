"""`adjutant demo --browser`, as a real process, in a real Chromium."""

import re
import signal
from contextlib import asynccontextmanager

import pytest
from playwright.async_api import expect

from tests.loopback.exchange import PATIENCE, until
from tests.loopback.host import ADJUTANT
from tests.support.chromium import CHROMIUM, tab
from tests.support.phone import Phone, finish_battle

ADDRESS = re.compile(r"http://127\.0\.0\.1:\S+")
pytestmark = pytest.mark.skipif(
    not CHROMIUM, reason="the demo's page needs Chromium on the PATH, or its path in $CHROMIUM"
)


@asynccontextmanager
async def demo_page(host, size, *arguments):
    """The demo's page in a tab of that size. Ctrl+C must then stop the demo."""
    demo = await host.launch(*ADJUTANT, "demo", "--browser", *arguments, DISCORD_TOKEN="")
    await until(lambda: ADDRESS.search(demo.output) or demo.child.returncode is not None)
    async with tab(*size) as page:
        await page.goto(ADDRESS.search(demo.output)[0])
        yield page
    assert await demo.stop(signal.SIGINT) == 130


async def test_a_player_uses_a_button_a_command_its_form_and_the_same_entry_of_a_menu_twice(host):
    (host.folder / "game.txt").write_text("gm: /session start\ngm: /board")
    expect.set_options(timeout=PATIENCE * 1000)
    async with demo_page(host, (1100, 1100), "game.txt") as page:
        channel = page.get_by_role("log")

        await page.get_by_label("Viewing as").select_option(label="Ann")
        await page.wait_for_function("() => window.simcordPreview.ready")
        await channel.get_by_role("button", name="Join").click()
        await expect(channel).to_contain_text("Ann takes a seat")
        await expect(channel).to_contain_text("Action Chips · Ann 1")  # the board has caught up

        await page.get_by_label("Message", exact=True).press_sequentially("/add vehicle")
        await page.get_by_role("option").filter(has_text="/add vehicle").first.click()
        await page.get_by_role("button", name="Send").click()

        form = page.get_by_role("dialog")
        await form.get_by_label("Name").fill("Mule")
        await form.get_by_label("Weapons").fill("LAC\nfield gun (dm 14, range 4, capacity 12)")
        await form.get_by_role("button", name="Submit").click()
        await expect(channel).to_contain_text("Mule joins the table")
        await expect(channel).to_contain_text("Mule · undamaged")
        await channel.get_by_role("button", name="Show card").click()
        await expect(channel).to_contain_text("field gun 12/12")

        phone = Phone(page)
        await phone.type("/play")
        await phone.press("Roll dice")
        for _ in range(2):
            await phone.choose("Ordinary dice", "d20")
        await expect(channel.get_by_role("heading", name="Ann rolls")).to_have_count(2)


async def test_a_newcomer_finishes_a_duel_against_the_computer_on_a_phone(host):
    async with demo_page(host, (380, 800), "--seed", "duel") as page:
        phone = Phone(page)
        await phone.settled()
        await phone.press("Learn to play")
        await finish_battle(phone, "Gm")
        await expect(phone.channel).to_contain_text("of its strength")
