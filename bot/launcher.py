"""Adjutant, a Discord referee. Its public surface is the `adjutant` command, not these modules."""

import sys
from pathlib import Path


def main() -> None:
    # The wheel installs this file as adjutant/__init__.py, and the four packages beside it in _app.
    sys.path.insert(0, str(Path(__file__).with_name("_app")))
    from bot.cli import main

    sys.exit(main())
