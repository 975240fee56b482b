"""The log's public format: a header line, then one entry a line."""

import json
from collections.abc import AsyncIterator

from bot.entries import Entry
from bot.replies import markup

FORMAT, VERSION = "adjutant-log", 1


def public(entry: Entry) -> Entry:
    shown = entry | {"text": markup.plain(entry["text"])}
    shown.pop("deeds", None)
    return shown


async def lines(session: int, entries: AsyncIterator[Entry]) -> AsyncIterator[str]:
    yield json.dumps({"format": FORMAT, "version": VERSION, "session": session})
    async for entry in entries:
        yield json.dumps(public(entry), ensure_ascii=False)
