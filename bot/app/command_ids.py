"""The ids that Discord gave the commands at their last sync. With its id, a command on a card can be tapped."""

import json
from collections.abc import Mapping

from bot.app.tables import TableService
from bot.replies import markup
from bot.store import key_values

_KEY = "command ids"


async def remember(service: TableService, ids: Mapping[str, int]) -> None:
    await key_values.remember(service.database, _KEY, json.dumps(ids))


async def recall(service: TableService) -> dict[str, int]:
    """By the name of each top-level command or group."""
    return dict(json.loads(await key_values.recall(service.database, _KEY) or "{}"))


def tappable(name: str, ids: Mapping[str, int]) -> str:
    """A command, by its full name. Without an id it is plain text."""
    found = ids.get(name.partition(" ")[0])
    return markup.command(name, str(found)) if found else markup.code(f"/{name}")
