"""The log as an after-action report, in markdown."""

from collections import Counter
from collections.abc import AsyncIterator
from datetime import datetime

from bot.replies import markup
from bot.store.log import Entry
from rules.core.text import counted, listed


def _md(text: str) -> str:
    return markup.markdown(text, for_discord=False).replace("&", "&amp;")


async def lines(session: int, entries: AsyncIterator[Entry]) -> AsyncIterator[str]:
    yield f"# After-action report: session {session}"
    heading, day = None, None
    names: dict[str, str] = {}
    tally: Counter[str] = Counter()
    async for entry in entries:
        time = datetime.fromisoformat(entry["time"])
        if time.date() != day:
            day = time.date()
            yield f"\n*{day:%A} {day.day} {day:%B %Y}. Times are UTC.*"
        section = f"Round {entry['round']}" if entry["round"] else "After the fight" if tally["round"] else "Opening"
        if section != heading:
            heading = section
            tally["round"] += bool(entry["round"])
            yield f"\n## {section}\n"
        headline, *working = entry["text"].split("\n")
        hidden = " *(hidden)*" if entry.get("hidden") else ""
        yield f"- `{entry['seq']} · {time:%H:%M}` {_md(headline)}{hidden}"
        for line in working:
            yield f"  - {_md(line)}"
        names[entry["actor"]] = entry["actor_name"]
        tally.update(entries=1, rerolls="replaces" in entry, undone="undoes" in entry)
    figures = [
        counted(tally["round"], "round") + " of combat",
        counted(tally["entries"], "entry", "entries"),
        counted(tally["rerolls"], "re-roll"),
        counted(tally["undone"], "change") + " taken back",
    ]
    yield f"\n## In all\n\nPresent: {_md(listed(names.values()))}.\n\n{listed(figures)}."
