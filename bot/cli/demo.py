"""`adjutant demo`: the real cogs at a practice table, with a database that is thrown away."""

import asyncio
import hashlib
import tempfile
from collections.abc import Callable, Iterator
from functools import cache, partial
from importlib.util import find_spec
from pathlib import Path

import data
from bot.app.seeds import DiceSource
from bot.cli import Failure
from bot.store.tables import Seeds

if find_spec("simcord") is None:
    raise Failure('The demo needs an extra. In the project\'s folder, run: pip install ".[demo]"')

from simcord import SetupError

from bot.practice import terminal
from bot.practice.browser import page
from bot.practice.inputs import Impossible
from bot.practice.script import HOW, PAUSE, Script
from bot.practice.table import PracticeTable

GAMES = data.FOLDER / "demos"


class SeededDiceSource(DiceSource):
    """The same dice for the same word and the same commands."""

    def __init__(self, word: str) -> None:
        self._seed = word.encode()

    def seeds(self) -> Seeds:
        self._seed = hashlib.sha256(self._seed).digest()
        return Seeds(self._seed, self._seed[::-1])


def main(script: str | None, seed: str | None, browser: bool, port: int | None, files: Path | None) -> None:
    if port and not browser:
        raise Failure("--port is for the page, so add --browser.")
    lines = _read(script) if script else None

    async def play(database: Path) -> None:
        async with PracticeTable.open(database, SeededDiceSource(seed) if seed else None) as table:
            folder = cache(partial(_folder, files))
            if lines is not None:
                await _play_script(Script(table), lines, folder)
            if browser:
                await _serve(table, port)
            elif lines is None:
                await _play_at_keyboard(Script(table), folder)

    with tempfile.TemporaryDirectory() as scratch:
        try:
            asyncio.run(play(Path(scratch) / "practice.db"))
        except TimeoutError:
            raise Failure(
                "The simulator gave up waiting for the bot. Try again when this machine is less busy."
            ) from None


def _read(script: str) -> list[str]:
    shipped = {path.stem: path for path in sorted(GAMES.glob("*.txt"))}
    try:
        return shipped.get(script, Path(script)).read_text(encoding="utf-8-sig").splitlines()
    except OSError:
        raise Failure(f"I can't open {script}. Give a file's path, or a shipped game: {', '.join(shipped)}.") from None
    except UnicodeError:
        raise Failure(f"I can't read {script}. Save it as UTF-8 text.") from None


def _folder(wanted: Path | None) -> Path:
    """Where to save files. It outlasts the demo, so that a script's pictures can be opened."""
    if wanted is None:
        return Path(tempfile.mkdtemp(prefix="adjutant-demo-"))
    try:
        wanted.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise Failure(f"I can't save files in {wanted}: {error.strerror}.") from None
    return wanted


async def _play_script(script: Script, lines: list[str], folder: Callable[[], Path]) -> None:
    for number, line in enumerate(lines, start=1):
        if line.strip():
            print(f"\n> {line.strip()}")
        try:
            if reply := await script.play(line):
                terminal.show(script.table, reply, folder)
        except Impossible as error:
            raise Failure(f"Line {number}: {error}") from None


async def _play_at_keyboard(script: Script, folder: Callable[[], Path]) -> None:
    print(f"A practice table: nothing here reaches Discord or is kept. Try /play, and leave with quit.\n\n{HOW}")
    for line in _typed(script):
        try:
            if reply := await script.play(line):
                terminal.show(script.table, reply, folder)
        except Impossible as error:
            print(error)


def _typed(script: Script) -> Iterator[str]:
    try:
        while (line := input(f"\n{script.speaker}> ")).strip() not in ("quit", "exit"):
            yield line
    except EOFError:
        print()


async def _serve(table: PracticeTable, port: int | None) -> None:
    await table.wait(PAUSE)  # for the board to catch up with the script
    try:
        async with page(table, port) as preview:
            print(f"\nThe practice table is at {preview.url}")
            print("Type / there for the commands, and change player under Viewing as. Ctrl+C ends it.", flush=True)
            await preview.wait_closed()
    except SetupError as error:
        raise Failure(f"I can't serve the page: {error}. Try another --port, or none.") from None
