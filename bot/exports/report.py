"""The log as an after-action report, in markdown: the story round by round, then the outcome and the figures."""

from collections import Counter, defaultdict
from collections.abc import AsyncIterator, Iterator
from datetime import date, datetime, timedelta
from itertools import compress

from bot.entries import Entry, secrecy
from bot.exports.hindsight import with_hindsight
from bot.replies import markup
from rules.core.text import counted


async def lines(session: int, entries: AsyncIterator[Entry]) -> AsyncIterator[str]:
    story, figures = _Story(session), _Figures()
    async for entry, fate in with_hindsight(entries):
        figures.count(entry, fate)
        for line in story.tell(entry, fate):
            yield line
    for line in figures.lines(story.rounds):
        yield line


class _Story:
    def __init__(self, session: int) -> None:
        self.session = session
        self.rounds = 0
        self._fights = 0
        self._round: int | None = None
        self._day: date | None = None

    def tell(self, entry: Entry, fate: str) -> Iterator[str]:
        headline, *rest = entry["text"].split("\n")
        working = [line for line in rest if not markup.advises(line)]
        prose = (f"\n{escaped(line)}" for line in [headline, *working] if not markup.is_small(line))
        time = datetime.fromisoformat(entry["time"])
        if not self._day:  # the first entry, which is a roll if that came before the session
            opening = entry["command"] == "session start"
            title = next(iter(markup.quotations(headline) if opening else ()), f"session {self.session}")
            yield from (f"# After-action report: {escaped(title)}", *self._dateline(time))
            if opening:
                yield from prose
                return
        if entry["command"] == "session end":
            yield from ("\n## Outcome", *prose)
            return
        if entry["round"] != self._round and (not fate or self._round is None):
            yield f"\n## {self._enter(entry['round'])}"
        yield from self._dateline(time)
        marks = ", ".join(filter(None, [f"{time:%H:%M}", f"entry {entry['seq']}", secrecy(entry), fate]))
        if entry["command"] == "log note":
            yield f"\n> {escaped(headline)} *({marks})*"
        elif fate:
            yield f"\n{escaped(markup.struck(markup.plain(headline)))} *({marks})*"
        else:
            yield f"\n{escaped(headline)} *({marks})*"
            yield from (f"- {escaped(line)}" for line in working)

    def _dateline(self, time: datetime) -> Iterator[str]:
        if time.date() != self._day:
            self._day = time.date()
            yield f"\n*{time:%A} {time.day} {time:%B %Y}. Times are UTC.*"

    def _enter(self, number: int) -> str:
        """Move on to that round, which is 0 outside combat, and give its heading."""
        self._fights += bool(number and not self._round)
        self._round = number
        if not number:
            return "After the fight" if self._fights else "Opening"
        self.rounds += 1
        return f"Round {number}" if self._fights == 1 else f"Fight {self._fights}, round {number}"


class _Figures:
    COLUMNS = ("Entries", "Rolls", "Re-rolls", "Taken back")

    def __init__(self) -> None:
        self._names: dict[str, str] = {}
        self._tallies: dict[str, Counter[str]] = defaultdict(Counter)
        self._seeds: dict[str, str] = {}
        self._first = self._last = datetime.min

    def count(self, entry: Entry, fate: str) -> None:
        self._names[entry["actor"]] = entry["actor_name"]
        self._last = datetime.fromisoformat(entry["time"])
        self._first = self._first if self._tallies else self._last
        self._seeds |= {key: entry["result"][key] for key in ("seed_hash", "seed") if key in entry["result"]}
        reroll = "replaces" in entry
        counts = (1, bool(entry["rolls"]) and not reroll, reroll, fate == "taken back")
        self._tallies[entry["actor"]].update(compress(self.COLUMNS, counts))

    def lines(self, rounds: int) -> Iterator[str]:
        hours, minutes = divmod((self._last - self._first) // timedelta(minutes=1), 60)
        span = (f"{counted(hours, 'hour')} and " if hours else "") + counted(minutes, "minute")
        combat = f", with {counted(rounds, 'round')} of combat" if rounds else ""
        yield f"\n## In figures\n\n{span} of play{combat}.\n"
        yield f"| Who | {' | '.join(self.COLUMNS)} |\n|---|{'--:|' * len(self.COLUMNS)}"
        for user, tally in self._tallies.items():
            yield f"| {escaped(self._names[user])} | {' | '.join(str(tally[column]) for column in self.COLUMNS)} |"
        if "seed_hash" in self._seeds:
            yield f"\nThe dice came from a seed whose hash was posted at the start: `{self._seeds['seed_hash']}`."
        if "seed" in self._seeds:
            yield f"The seed was `{self._seeds['seed']}`."


def escaped(text: str) -> str:
    """Our own markup, as markdown for a file."""
    return markup.markdown(text, for_discord=False).replace("&", "&amp;")
