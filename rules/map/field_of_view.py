"""A cache of the hexes that each watcher sees, as a picture asks it of a whole side after one piece has moved."""

from collections.abc import Callable, Hashable, Iterable
from threading import Lock

from cachetools import LRUCache, cached

from rules.map.hex_map import HexMap
from rules.map.hexes import Hex

CACHE_BYTES = 8 << 20  # 6,000 watchers on maps of 20 × 15
_OVERHEAD = 1000  # bytes for one's key and objects
_UNASKED, _UNSEEN, _SEEN = range(3)


class FieldOfView:
    """The answers so far for one watcher in one place, in a byte for each hex."""

    def __init__(self, hex_map: HexMap) -> None:
        self._width, self._answers = hex_map.width, bytearray(hex_map.width * hex_map.height)
        self.size = len(self._answers) + _OVERHEAD

    def among(self, hexes: Iterable[Hex], sees: Callable[[Hex], bool]) -> set[Hex]:
        """Those that it sees. `sees` is asked only about new ones."""
        answers, seen = self._answers, set()
        for place in hexes:
            index = place.row * self._width + place.column
            if answers[index] == _UNASKED:
                answers[index] = _SEEN if sees(place) else _UNSEEN
            if answers[index] == _SEEN:
                seen.add(place)
        return seen


@cached(LRUCache(CACHE_BYTES, lambda field: field.size), lambda hex_map, watcher: (hex_map.id, watcher), Lock())
def field_of_view(hex_map: HexMap, watcher: Hashable) -> FieldOfView:
    """`watcher` must hold everything but the map on which its sight depends."""
    return FieldOfView(hex_map)
