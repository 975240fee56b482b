"""A force as TOML: a [[piece]] table for each piece."""

import json
from collections.abc import Iterator, Mapping, Sequence

import tomlkit

from rules.core import toml
from rules.core.refusals import Refusal
from rules.core.text import MAX_TEXT
from rules.engine.pieces.fields import shown
from rules.roster.rows import BadRoster, Place, Record, RosterRow, brief


def read(text: str) -> Iterator[RosterRow]:
    try:
        document = toml.parse(text)
    except Refusal as refusal:
        raise Refusal(f"Nothing was imported. {refusal}") from None
    return read_table(document)


def read_table(table: Mapping[str, object]) -> Iterator[RosterRow]:
    """The pieces of a file that has been parsed."""
    document = dict(table)
    pieces = document.pop("piece", [])
    if document or not isinstance(pieces, list) or not all(isinstance(piece, dict) for piece in pieces):
        stray = brief(next(iter(document), "piece"))
        raise BadRoster.at(f"Key {stray}", "I expected only [[piece]] tables, one for each piece.")
    try:
        for number, piece in enumerate(pieces, start=1):
            yield RosterRow.of(Place(f"Piece {number}", "key"), _flattened(piece))
    except RecursionError:
        raise BadRoster.at("The file", "Its tables or lists are nested too deeply.") from None


def write(records: Sequence[Record]) -> str:
    return "\n".join(f"[[piece]]\n{_keys(record)}" for record in records)


def _keys(record: Record) -> str:
    """Lists of tables come last, as any key after one would be its own."""
    plain = {key.replace(" ", "_"): value for key, value in record.items() if not isinstance(value, list)}
    lists = {key: value for key, value in record.items() if isinstance(value, list)}
    tables = (f"[[piece.{key}]]\n{tomlkit.dumps(item)}" for key, items in lists.items() for item in items)
    return tomlkit.dumps(plain) + "".join(tables)


def _flattened(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, str]]:
    """Each value as a spreadsheet would hold it, so that one reader serves both formats."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flattened(value, f"{prefix}{key} "[:MAX_TEXT])
        elif isinstance(value, list) and any(isinstance(item, dict) for item in value):
            yield prefix + key, json.dumps(value, default=str, ensure_ascii=False)
        else:
            yield prefix + key, shown(tuple(value) if isinstance(value, list) else value)
