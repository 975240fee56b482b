"""Locks by name, for work outside a table's transaction that must be done one call at a time."""

import asyncio
from weakref import WeakValueDictionary

_locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()


def lock_for(name: str) -> asyncio.Lock:
    """The same lock for as long as anybody holds it or waits for it."""
    return _locks.setdefault(name, asyncio.Lock())
