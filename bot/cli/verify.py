"""`adjutant verify`: check an exported log's dice against the seed that its session promised."""

import gzip
import re
import zlib
from collections.abc import Iterator, Sequence
from itertools import count, pairwise, takewhile
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BaseModel, Field, NonNegativeInt, ValidationError, model_validator

from bot.cli import Failure
from bot.exports.jsonl import FORMAT, VERSION
from rules.core.text import clean, counted
from rules.dice.source import face, seed_hash
from rules.dice.sums import MAX_SIDES

SHOWN = 10  # wrong dice
_PART = re.compile(r"(.*-part-)[0-9]+(\.jsonl\.gz)")
_EXPORT = "/log export format:jsonl"


class Header(BaseModel):
    """The first line of an exported log."""

    format: str
    version: int


class ExportedRoll(BaseModel, strict=True):
    """Dice of one size and label, as the log shows them."""

    label: str
    sides: Annotated[int, Field(ge=1, le=MAX_SIDES)]
    faces: list[int]
    rerolls: list[NonNegativeInt]

    @model_validator(mode="after")
    def _paired(self) -> Self:
        if len(self.faces) != len(self.rerolls):
            raise ValueError("faces and rerolls differ in length")
        return self


class ExportedEntry(BaseModel, strict=True):
    """What the check needs of a log entry."""

    seq: int
    origin: str
    rolls: list[ExportedRoll]
    result: dict[str, Any]
    hidden: bool = False
    replaces: int | None = None

    @property
    def dice(self) -> int:
        return sum(len(roll.faces) for roll in self.rolls)


def main(log: Path) -> None:
    entries = _entries(log)
    seed = _seed(entries)
    public = [entry for entry in entries if not entry.hidden]
    checked = counted(sum(entry.dice for entry in public), "face")
    if faults := [fault for entry in public for fault in _faults(entry, seed)]:
        raise Failure("\n".join([f"FAILED: the seed doesn't give {len(faults):,} of {checked}.", *faults[:SHOWN]]))
    print(f"Verified: {checked} checked against the seed, and none differs.")
    print(f"The seed's hash is {seed_hash(seed)}. Compare it with the one posted when the session began.")
    if hidden := sum(entry.dice for entry in entries if entry.hidden):
        print(f"Unchecked: {counted(hidden, 'face')} in hidden entries, whose seed is never shown.")
    if absent := entries[-1].seq - len(entries):
        print(f"Unchecked: {counted(absent, 'entry', 'entries')} not in this copy, either hidden or taken out.")


def _faults(entry: ExportedEntry, seed: bytes) -> Iterator[str]:
    for roll in entry.rolls:
        for index, (shown, rerolls) in enumerate(zip(roll.faces, roll.rerolls, strict=True)):
            die = f"Entry {entry.seq}, {clean(roll.label)}, die {index + 1}"
            if rerolls and entry.replaces is None:
                yield f"{die} counts as re-rolled, but the entry is no re-roll."
            elif shown != (due := face(seed, entry.origin, roll.label, index, roll.sides, rerolls)):
                yield f"{die} shows {shown}, but the seed gives {due}."


def _seed(entries: Sequence[ExportedEntry]) -> bytes:
    promise = entries[0].result.get("seed_hash") if entries else None
    if promise is None:
        raise Failure(f"The log doesn't open with a session's start and its seed's hash. {_EXPORT} gives all of it.")
    shown = entries[-1].result.get("seed")
    if shown is None:
        raise Failure(
            f"The log stops at entry {entries[-1].seq}, with no seed. Export it after /session end, "
            "and keep all of a long log's parts in one folder."
        )
    if not isinstance(shown, str) or not re.fullmatch("[0-9a-f]{64}", shown):
        raise Failure("FAILED: the seed in the last entry isn't 64 hexadecimal digits.")
    if seed_hash(seed := bytes.fromhex(shown)) != promise:
        raise Failure("FAILED: the seed in the last entry doesn't have the hash given in the first.")
    return seed


def _entries(log: Path) -> list[ExportedEntry]:
    lines = ((number, line) for number, line in enumerate(_lines(log), 1) if line.strip())
    try:
        header = Header.model_validate_json(next(lines, (0, ""))[1])
    except ValidationError:
        header = None
    if header is None or header.format != FORMAT:
        raise Failure(f"{log} doesn't begin as an Adjutant log does. Check the file from {_EXPORT}.")
    if header.version != VERSION:
        raise Failure(f"{log} is a version {header.version} log, and I read version {VERSION}. Update Adjutant.")
    entries = [_entry(number, line) for number, line in lines]
    for earlier, later in pairwise(entries):
        if later.seq <= earlier.seq:
            raise Failure(f"FAILED: entry {later.seq} follows entry {earlier.seq}, and a log's numbers only rise.")
    return entries


def _entry(number: int, line: str) -> ExportedEntry:
    try:
        return ExportedEntry.model_validate_json(line)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"]]))
        raise Failure(f"Line {number} isn't a log entry ({cause}). Export the log again.") from None


def _lines(log: Path) -> Iterator[str]:
    for path in _parts(log):
        try:
            with (gzip.open if path.suffix == ".gz" else open)(path, "rt", encoding="utf-8-sig") as file:
                yield from file
        except UnicodeDecodeError:
            raise Failure(f"{path} isn't UTF-8 text. Check the file from {_EXPORT}, under its own name.") from None
        except (gzip.BadGzipFile, zlib.error, EOFError):
            raise Failure(f"{path} is damaged, or isn't a gzip file. Download it again.") from None
        except OSError as error:
            raise Failure(f"I can't read {path}: {error.strerror}.") from None


def _parts(log: Path) -> list[Path]:
    """A long log is exported in numbered parts, and any one of them stands for all."""
    named = _PART.fullmatch(log.name)
    if named is None:
        return [log]
    parts = (log.with_name(f"{named[1]}{number}{named[2]}") for number in count(1))
    return [next(parts), *takewhile(Path.exists, parts)]
