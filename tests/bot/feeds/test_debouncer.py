import asyncio

from bot.feeds import debouncer as debouncing
from bot.feeds.debouncer import Debouncer


async def test_a_back_off_counts_from_the_end_of_a_slow_failure(monkeypatch):
    monkeypatch.setattr(debouncing, "PAUSE", 0.01)
    clock, times, retried = asyncio.get_running_loop().time, [], asyncio.Event()

    async def slow_failure(key):
        if times:
            retried.set()
        else:
            await asyncio.sleep(0.5)
            debouncer.pace(key, 0.4)
            debouncer.ask(key)
        times.append(clock())

    debouncer = Debouncer(slow_failure)
    debouncer.ask("board")
    await retried.wait()
    await debouncer.close()
    assert times[1] - times[0] > 0.2  # a slow machine only lengthens it
