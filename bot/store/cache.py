"""The most recently used tables, within a fixed budget of memory."""

from cachetools import LRUCache

from bot.store.tables import Stored

BUDGET = 19_000_000  # characters of stored state: about 450 battles
OVERHEAD = 8000  # what even an empty table counts for, with its views
PER_HEX = 4  # of a map


def table_cache() -> LRUCache[str, Stored]:
    return LRUCache(BUDGET, getsizeof=_size)


def _size(stored: Stored) -> int:
    hexes = sum(each.width * each.height for each in stored.maps.values())
    return OVERHEAD + stored.size + PER_HEX * hexes
