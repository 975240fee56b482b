"""`adjutant demo`: the real cogs at a practice table, with a database that is thrown away."""

import asyncio
import hashlib
import re
import sys
import tempfile
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path

import data
from bot.app.seeds import DiceSource
from bot.cli import Failure
from bot.store.tables import Seeds

if find_spec("simcord") is None:
    raise Failure('The demo needs an extra. In the project\'s folder, run: pip install ".[demo]"')

from bot.practice.script import HOW, Script
from bot.practice.table import Impossible, PracticeTable, Reply, controls

GAMES = data.FOLDER / "demos"
_STYLES = {"**": "1", "~~": "9", "*": "3", "`": "36"}
_FORMATTED = re.compile(r"\\(.)|(\*\*|~~|\*|`)((?:\\.|.)+?)\2|^-# ", re.MULTILINE)


class SeededDiceSource(DiceSource):
    """The same dice for the same word and the same commands."""

    def __init__(self, word: str) -> None:
        self._seed = word.encode()

    def seeds(self) -> Seeds:
        self._seed = hashlib.sha256(self._seed).digest()
        return Seeds(self._seed, self._seed[::-1])


def main(script: str | None, seed: str | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(_play(Path(folder), _read(script) if script else None, SeededDiceSource(seed) if seed else None))


def _read(script: str) -> list[str]:
    shipped = {path.stem: path for path in sorted(GAMES.glob("*.txt"))}
    try:
        return shipped.get(script, Path(script)).read_text(encoding="utf-8-sig").splitlines()
    except OSError:
        raise Failure(f"I can't open {script}. Give a file's path, or a shipped game: {', '.join(shipped)}.") from None
    except UnicodeError:
        raise Failure(f"I can't read {script}. Save it as UTF-8 text.") from None


async def _play(folder: Path, lines: list[str] | None, dice_source: DiceSource | None) -> None:
    async with PracticeTable.open(folder / "practice.db", dice_source) as table:
        script = Script(table)
        for number, line in enumerate(_typed(script) if lines is None else lines, start=1):
            if lines is not None and line.strip():
                print(f"\n> {line.strip()}")
            try:
                reply = await script.play(line)
            except Impossible as error:
                if lines is not None:
                    raise Failure(f"Line {number}: {error}") from None
                print(error)
            else:
                if reply:
                    _show(table, reply, None if lines is not None else folder)


def _typed(script: Script) -> Iterator[str]:
    print(f"A practice table: nothing here reaches Discord or is kept. Try /help, and leave with quit.\n\n{HOW}")
    try:
        while (line := input(f"\n{script.speaker}> ")).strip() not in ("quit", "exit"):
            yield line
    except EOFError:
        print()


def _show(table: PracticeTable, reply: Reply, folder: Path | None) -> None:
    earlier = {(m.id, text) for old in table.replies[:-1] for m, text in zip(old.messages, old.texts, strict=True)}
    for message in reply.messages:
        if (message.id, message.content) in earlier:  # it has only lost its buttons
            continue
        text = re.sub(r"<@(\d+)>", lambda found: f"@{table.name(found[1])}", message.content)
        print(f"(only {reply.to} sees this)\n" * message.ephemeral + _styled(text))
        for label, part in controls(message):
            options = " | ".join(option["label"] for option in part.get("options", []))
            print(f"[{label}] {options}" if options else f"[{label}]", end="\n" if options else " ")
        print(end="\n" if message.components else "")
    for name, content in reply.files.items():
        if folder:
            (folder / name).write_bytes(content)
        print(f"<{folder / name if folder else name}, {len(content):,} bytes>")


def _styled(markdown: str) -> str:
    def style(found: re.Match[str]) -> str:
        escaped, mark, text = found.groups()
        if not mark:
            return escaped or ""
        if sys.stdout.isatty():
            return f"\x1b[{_STYLES[mark]}m{_styled(text)}\x1b[0m"
        return f"~~{_styled(text)}~~" if mark == "~~" else _styled(text)  # the one style that changes the meaning

    return _FORMATTED.sub(style, markdown)
