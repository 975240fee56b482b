"""Map files, as bytes."""

from pathlib import PurePosixPath
from typing import NamedTuple

from rules.core.decoding import decode
from rules.core.refusals import Refusal
from rules.map import megamek, toml_file
from rules.map.hex_map import HexMap

MAX_BYTES = 1 << 20


class Imported(NamedTuple):
    """A map from a file, and sentences for the reply about anything that had to be changed."""

    map: HexMap
    notes: tuple[str, ...] = ()


def admit(size: int) -> None:
    """Refuse a file that isn't worth fetching."""
    if size > MAX_BYTES:
        raise Refusal(f"A map file is 1 MB at most, and that one is {size:,} bytes.")


def read(filename: str, content: bytes) -> Imported:
    """A MegaMek board if the file is named as one, and otherwise our own format."""
    admit(len(content))
    if ".board" in map(str.lower, PurePosixPath(filename).suffixes):
        return Imported(*megamek.read(decode(content), name_of(filename)))
    return Imported(toml_file.read(content, name_of(filename)))


def name_of(filename: str) -> str:
    """What to call a map whose file doesn't say."""
    return toml_file.map_name(PurePosixPath(filename).stem.replace("_", " ")) or "Map"


def write(hex_map: HexMap) -> bytes:
    """The map in our own format."""
    return toml_file.write(hex_map).encode()
