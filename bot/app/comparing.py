"""Comparisons of house rules that people ask for in Discord: one at a time in the whole bot, and not for long."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import partial
from itertools import takewhile
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import data
from bot.app.caller import Caller
from bot.app.house_rules import current_view
from bot.app.tables import TableService
from bot.app.workers import COMPARISONS, WorkerFailed, in_thread
from rules.computer.comparing.report import Report, report
from rules.computer.comparing.trials import Comparison, Game, Trial, varied
from rules.core.people import UserId
from rules.core.refusals import Refusal
from rules.house_rules import keys
from rules.house_rules.layers import in_force

TIME_LIMIT = 12 * 60  # seconds
MAX_WAITING = 4
MAX_GAMES = 1000


class Experiment(NamedTuple):
    """A comparison as somebody has asked for it."""

    asker: UserId
    key: str
    title: str  # the scenario's
    comparison: Comparison
    games: int


class Progress(NamedTuple):
    """How far an experiment has got."""

    ahead: int  # those before it in the queue
    done: int = 0  # games


def proving_ground(key: str) -> str | None:
    """A stock scenario in which the rule can come into play, if there is one."""
    grounds = data.load("proving_grounds")["ground"]
    name: str | None = next(it for it in grounds if any(fnmatchcase(key, each) for each in it["keys"])).get("scenario")
    return name


async def planned(
    service: TableService, caller: Caller, key: str, values: str, scenario: str | None, games: int
) -> Experiment:
    """One key's values, with everything else as at the caller's table. Whatever can't be played is refused."""
    key, rules = await in_thread(partial(keys.find, key, values)), in_force(await current_view(service, caller))
    variants = varied(key, values)
    if not (scenario := scenario or proving_ground(key)):
        raise Refusal(
            f"In the stock scenarios the computer never meets {key}, so a test would show nothing. "
            "If your own profiles bring it into one, name that scenario."
        )
    comparison = Comparison(Trial(scenario, secrets.token_hex(3), under=rules), variants)
    return Experiment(caller.actor.id, key, (await in_thread(comparison.checked)).name, comparison, games)


class Queue:
    """The experiment that is running, and those that wait for it."""

    def __init__(self) -> None:
        self.time_limit: float = TIME_LIMIT
        self._jobs: dict[UserId, asyncio.Task[None]] = {}  # in the order in which they came

    @staticmethod
    def of(service: TableService) -> "Queue":
        return _QUEUES.setdefault(service, Queue())

    def join(self, experiment: Experiment, job: Callable[[], Coroutine[Any, Any, None]]) -> Progress:
        """Start the job, which is to call `run`. It holds a place until it ends."""
        if experiment.asker in self._jobs:
            raise Refusal("You have a test running or waiting already. Start another when its card has the result.")
        if len(self._jobs) > MAX_WAITING:
            raise Refusal(f"{MAX_WAITING} tests are waiting, which is all that I take. Try again in a few minutes.")
        self._jobs[experiment.asker] = task = asyncio.create_task(job())
        task.add_done_callback(lambda _: self._jobs.pop(experiment.asker))
        return Progress(len(self._ahead(experiment)))

    async def stop(self) -> None:
        for task in self._jobs.values():
            task.cancel()
        await asyncio.gather(*self._jobs.values(), return_exceptions=True)

    async def run(
        self, experiment: Experiment, show: Callable[[Progress], Awaitable[None]], within: float | None = None
    ) -> Report | None:
        """Wait for its turn, and report on the games that it has time for, if any. `within` includes the wait."""
        played: list[list[Game]] = []
        with suppress(TimeoutError, WorkerFailed):
            async with asyncio.timeout(within):
                while ahead := self._ahead(experiment):
                    await show(Progress(len(ahead)))
                    await asyncio.wait(ahead[:1])
                async with asyncio.timeout(self.time_limit):
                    for number in range(experiment.games):
                        await show(Progress(0, number))
                        played.append(await COMPARISONS.run(partial(experiment.comparison.play, number)))
        return await in_thread(partial(report, experiment.comparison, played)) if played else None

    def _ahead(self, experiment: Experiment) -> list[asyncio.Task[None]]:
        earlier = takewhile(lambda asker: asker != experiment.asker, self._jobs)
        return [self._jobs[asker] for asker in earlier]


_QUEUES: WeakKeyDictionary[TableService, Queue] = WeakKeyDictionary()
