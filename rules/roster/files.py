"""Roster files, as bytes."""

from collections.abc import Sequence
from pathlib import PurePosixPath
from typing import Literal, TypeAlias

import data
from rules.core.refusals import Refusal
from rules.engine.settings import Game
from rules.roster import csv_file, toml_file
from rules.roster.building import RosterPiece, build_pieces
from rules.roster.rows import BadRoster, Record, within_limit

RosterFormat: TypeAlias = Literal["toml", "csv"]

MAX_BYTES = 1 << 20
_SUFFIXES: dict[str, RosterFormat] = {".toml": "toml", ".csv": "csv", ".tsv": "csv", ".txt": "csv"}


def admit(name: str, size: int) -> RosterFormat:
    """The format of a file that is worth fetching."""
    if size > MAX_BYTES:
        raise Refusal(f"An import is 1 MB at most, and that file is {size:,} bytes. Split it, or trim it.")
    if form := _SUFFIXES.get(PurePosixPath(name).suffix.lower()):
        return form
    raise Refusal("I read .toml and .csv files. From a spreadsheet, save as “CSV UTF-8”.")


def read(content: bytes, form: RosterFormat) -> tuple[RosterPiece, ...]:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise BadRoster("The file", "It must be UTF-8 text. From a spreadsheet, save as “CSV UTF-8”.") from None
    return build_pieces(within_limit(toml_file.read(text) if form == "toml" else csv_file.read(text)))


def write(records: Sequence[Record], form: RosterFormat) -> bytes:
    return (toml_file.write(records) if form == "toml" else csv_file.write(records)).encode()


def template(game: Game, form: RosterFormat) -> bytes:
    """The game's example force."""
    example = (data.FOLDER / "forces" / f"{game}.toml").read_text(encoding="utf-8")
    return example.encode() if form == "toml" else write([dict(e.values) for e in toml_file.read(example)], form)
