"""Hexes and facings as people type them."""

import re
from collections.abc import Iterator

from rules.core.refusals import Refusal
from rules.core.text import clean, fold, listed, normalized
from rules.map.hexes import FACINGS, MAX_SIZE, Facing, Hex, column_name

_DASHES = str.maketrans("−–—‐‑", "-----")
_HEX = re.compile(
    r"(?:(?P<letters>[A-Z]{1,2}) ?-? ?(?P<row>[0-9]{1,3})|(?P<printed>[0-9]{4}))(?![0-9])"
    r"(?:(?P<dash> ?(?:-(?!>)|\.\.|:|TO\b) ?)|(?:[ ,;.>→]|->)*)"
)
_LAST = f"{column_name(MAX_SIZE - 1)}{MAX_SIZE}"


def parse_hex(text: str) -> Hex:
    """One hex: `K7`, `k 7`, `K-7`, `K07` or, as on printed maps, `1107`."""
    first, *others = parse_waypoints(text)
    if others:
        raise Refusal(f"“{excerpt(text)}” is more than one hex. Give just one, such as {first}.")
    return first


def parse_waypoints(text: str) -> tuple[Hex, ...]:
    """Hexes in the order typed: `K7 M6`, `K7, M6` or `K7-M6`."""
    return tuple(place for place, _ in _scan(text))


def parse_area(text: str) -> tuple[Hex, ...]:
    """A list of hexes and ranges, each hex once. `C3-F6` is the block with those corners."""
    found: dict[Hex, None] = {}
    corner = None
    for place, dash in _scan(text):
        if corner or not dash:
            found.update(dict.fromkeys(_block(corner or place, place)))
        corner = place if dash else None
    if corner:
        raise Refusal(f"The range from {corner} has no end. Type it like C3-F6.")
    return tuple(found)


def parse_facing(text: str) -> Facing:
    """A facing in any spelling: `NE`, `n.e.`, `north-east`, `North East`."""
    letters = re.sub(r"[ ./]", "", fold(text))
    for word in ("north", "south", "east", "west"):
        letters = letters.replace(word, word[0])
    if letters.upper() in FACINGS:
        return Facing(letters.upper())
    cause = "Hexes have no side due east or west" if letters in ("e", "w") else f"“{excerpt(text)}” isn't a facing"
    raise Refusal(f"{cause}. Use {listed(FACINGS, 'or')}.")


def excerpt(text: str) -> str:
    """Enough of some bad input to recognise it by."""
    line = clean(text[:200])
    return line if len(line) <= 30 else line[:29] + "…"


def _scan(text: str) -> Iterator[tuple[Hex, bool]]:
    """Each hex, and whether a dash follows it."""
    plain = clean(normalized("NFKC", text)).translate(_DASHES).upper()
    if not plain:
        raise Refusal("No hex was given. Type a column and a row, such as K7.")
    position = 0
    while position < len(plain):
        if not (match := _HEX.match(plain, position)):
            raise Refusal(f"“{excerpt(plain[position:])}” isn't a hex. Type a column and a row, such as K7.")
        if printed := match["printed"]:
            place = Hex(int(printed[:2]) - 1, int(printed[2:]) - 1)
        else:
            place = Hex.named(match["letters"] + match["row"])
        if not all(0 <= number < MAX_SIZE for number in place):
            name = printed or match["letters"] + match["row"]
            raise Refusal(f"No map has a hex {name}. They run from A1 to at most {_LAST}.")
        yield place, bool(match["dash"])
        position = match.end()


def _block(a: Hex, b: Hex) -> Iterator[Hex]:
    for row in range(min(a.row, b.row), max(a.row, b.row) + 1):
        for column in range(min(a.column, b.column), max(a.column, b.column) + 1):
            yield Hex(column, row)
