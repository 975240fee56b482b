"""The event loop that the bot runs on: uvloop, which answers sooner, wherever it exists."""

import asyncio
import sys
from typing import Any

if sys.platform == "win32":
    Loop = asyncio.ProactorEventLoop
else:
    import uvloop

    class Loop(uvloop.Loop):
        async def getaddrinfo(self, host: Any, port: Any, **hints: int) -> Any:
            """Announce a lookup as Python's own does, so that an audit hook can still fence the bot in."""
            sys.audit("socket.getaddrinfo", host, port, *(hints.get(hint, 0) for hint in ("family", "type", "proto")))
            return await super().getaddrinfo(host, port, **hints)
