"""The tables most lately used, within a fixed budget of memory."""

from collections import OrderedDict

from bot.store.tables import Stored

BUDGET = 8_000_000  # characters of stored state
OVERHEAD = 4000  # what even an empty table counts for


def _weight(stored: Stored) -> int:
    return OVERHEAD + len(stored.state or "")


class Cache:
    def __init__(self) -> None:
        self._tables: OrderedDict[str, Stored] = OrderedDict()
        self._weight = 0

    def get(self, table_id: str) -> Stored | None:
        if table_id in self._tables:
            self._tables.move_to_end(table_id)
        return self._tables.get(table_id)

    def keep(self, table_id: str, stored: Stored) -> Stored:
        self.drop(table_id)
        self._tables[table_id] = stored
        self._weight += _weight(stored)
        while self._weight > BUDGET:
            self.drop(next(iter(self._tables)))
        return stored

    def drop(self, table_id: str) -> None:
        if stored := self._tables.pop(table_id, None):
            self._weight -= _weight(stored)
