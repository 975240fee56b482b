"""The browser that tests and screenshots use: the first on the PATH, or else the one named by $CHROMIUM."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), os.environ.get("CHROMIUM"))
# No name resolves, so the browser can reach nothing but the page.
_FLAGS = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@asynccontextmanager
async def tab(width, height):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=_FLAGS)
        yield await browser.new_page(viewport={"width": width, "height": height})
