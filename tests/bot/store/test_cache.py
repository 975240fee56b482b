from bot.store.cache import BUDGET, OVERHEAD, table_cache
from bot.store.tables import Stored


def test_the_least_lately_used_tables_make_room_for_a_big_one():
    cache, quarter = table_cache(), Stored(size=BUDGET // 4 - OVERHEAD)
    for table in "abcdd":
        cache[table] = quarter
    cache.get("a")
    cache["e"] = Stored(size=BUDGET // 3)
    assert [table for table in "abcde" if cache.get(table)] == ["a", "d", "e"]
