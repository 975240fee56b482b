"""Reads and writes roster files, choosing the format."""

from collections.abc import Iterable, Sequence
from pathlib import PurePosixPath
from typing import Literal, TypeAlias

import data
from rules.core.decoding import decode
from rules.core.refusals import Refusal
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.engine.models.settings import Game
from rules.roster import csv_file, json_file, sheet, toml_file
from rules.roster.building import RosterPiece, build_pieces
from rules.roster.rows import Record, within_limit

RosterFormat: TypeAlias = Literal["toml", "csv"]

FileKind: TypeAlias = Literal[RosterFormat, "json", "workbook"]
MAX_BYTES = 1 << 20
_SUFFIXES: dict[str, FileKind] = {
    ".toml": "toml",
    ".csv": "csv",
    ".tsv": "csv",
    ".txt": "csv",
    ".json": "json",
    ".xlsx": "workbook",
    ".ods": "workbook",
}
_READERS = {"toml": toml_file.read, "csv": csv_file.read}


def admit(name: str, size: int) -> FileKind:
    """The format of a file that is worth fetching."""
    if size > MAX_BYTES:
        raise Refusal(f"An import is 1 MB at most, and that file is {size:,} bytes. Split it, or trim it.")
    if form := _SUFFIXES.get(PurePosixPath(name).suffix.lower()):
        return form
    raise Refusal("I read .xlsx, .ods, .csv and .toml files, and characters as .json. Save it as one of those.")


def read_sheet(rows: Iterable[tuple[int, Sequence[str]]], rules: HouseRules = STOCK_RULES) -> tuple[RosterPiece, ...]:
    """What `workbook.rows` found."""
    return build_pieces(rules, within_limit(sheet.read(rows)), strict=False)


def read(content: bytes, form: FileKind, rules: HouseRules = STOCK_RULES) -> tuple[RosterPiece, ...]:
    """A file of any kind that is text."""
    text = decode(content)
    rows = json_file.read(text, rules) if form == "json" else _READERS[form](text)
    return build_pieces(rules, within_limit(rows), strict=False)


def write(records: Sequence[Record], form: RosterFormat) -> bytes:
    return (toml_file.write(records) if form == "toml" else csv_file.write(records)).encode()


def template(game: Game, form: RosterFormat) -> bytes:
    """The game's example force."""
    example = (data.FOLDER / "forces" / f"{game}.toml").read_text(encoding="utf-8")
    return example.encode() if form == "toml" else write([dict(e.values) for e in toml_file.read(example)], form)
