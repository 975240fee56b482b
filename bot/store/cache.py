"""The most recently used tables, within a fixed budget of memory."""

from cachetools import LRUCache

from bot.store.tables import Stored

BUDGET = 8_000_000  # characters of stored state
OVERHEAD = 4000  # what even an empty table counts for


def table_cache() -> LRUCache[str, Stored]:
    return LRUCache(BUDGET, getsizeof=lambda stored: OVERHEAD + len(stored.state or ""))
