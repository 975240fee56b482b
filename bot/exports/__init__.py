"""A session's log as files."""

import asyncio
import zlib
from collections.abc import AsyncIterator
from typing import Literal, TypeAlias, get_args

from bot.entries import LogScope
from bot.exports import final_maps, jsonl, report
from bot.locks import lock_for
from bot.replies.card import CardFile
from bot.store import log
from bot.store.database import Database

LogFormat: TypeAlias = Literal["markdown", "jsonl"]
FORMATS: tuple[LogFormat, ...] = get_args(LogFormat)

_GZIP = 31  # zlib's name for a gzip wrapper
_HELD_BACK = 256 * 1024  # more than a compressor keeps unwritten


async def export(database: Database, scope: LogScope, form: LogFormat, limit: int) -> list[CardFile]:
    async with lock_for(f"exports {scope.table_id}"):  # so that fifty requests cost no more at a time than one
        stem, entries = f"session-{scope.session}", log.entries(database, scope)
        if form == "jsonl":
            return await fitted(stem, "jsonl", jsonl.lines(scope.session, entries), limit)
        parts = report.lines(scope.session, entries), final_maps.lines(database, scope)
        return await fitted(stem, "md", (line for part in parts async for line in part), limit)


async def fitted(stem: str, suffix: str, lines: AsyncIterator[str], limit: int) -> list[CardFile]:
    """One plain file if it fits. Otherwise gzip files, split between lines, that join into one."""
    plain = bytearray()
    async for line in lines:
        plain += f"{line}\n".encode()
        if len(plain) > limit:
            break
    else:
        return [CardFile(f"{stem}.{suffix}", bytes(plain))]
    compressor = zlib.compressobj(level=3, wbits=_GZIP)
    parts = [bytearray(await asyncio.to_thread(compressor.compress, plain))]
    async for line in lines:
        if len(parts[-1]) + len(line) > limit - _HELD_BACK:
            parts[-1] += compressor.flush()
            compressor = zlib.compressobj(level=3, wbits=_GZIP)
            parts.append(bytearray())
        parts[-1] += compressor.compress(f"{line}\n".encode())
    parts[-1] += compressor.flush()
    stems = [f"{stem}-part-{n}" for n in range(1, len(parts) + 1)] if len(parts) > 1 else [stem]
    return [CardFile(f"{name}.{suffix}.gz", bytes(part)) for name, part in zip(stems, parts, strict=True)]
