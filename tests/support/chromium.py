"""The browser that tests and screenshots use: the first on the PATH, or else the one named by $CHROMIUM."""

import os
import shutil

_NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = next(filter(None, map(shutil.which, _NAMES)), os.environ.get("CHROMIUM"))
# No name resolves, so the browser can reach nothing but the page.
FLAGS = ["--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
