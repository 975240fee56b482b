from bot.store.cache import BUDGET, OVERHEAD, Cache
from bot.store.tables import Stored


def test_the_least_lately_used_tables_make_room_for_a_big_one():
    cache, quarter = Cache(), Stored(state="x" * (BUDGET // 4 - OVERHEAD))
    for table in "abcdd":
        cache.keep(table, quarter)
    cache.get("a")
    cache.keep("e", Stored(state="x" * (BUDGET // 3)))
    assert [table for table in "abcde" if cache.get(table)] == ["a", "d", "e"]
