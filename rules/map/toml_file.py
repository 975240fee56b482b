"""A map as TOML, our own format."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

import tomlkit

from rules.core import toml
from rules.core.refusals import Refusal
from rules.core.text import clean, counted, fold, listed, normalized, pick, suggestion
from rules.map.generating import LANDS, generate
from rules.map.hex_map import SPACE_SCALE, HexMap, check_level, check_size
from rules.map.hexes import Hex, Hexside
from rules.map.names import excerpt, parse_waypoints
from rules.map.painting import hexsides_along, parse_structure
from rules.map.terrain import BY_KEY, KEYS, ON_THE_GROUND, Terrain

FORMAT, VERSION = "adjutant-map", 1
MAX_MAP_NAME = 60
_KEYS = ("name", "scale", "terrain", "levels", "roads", "walls", "space")
_OPTIONS = ("land", "width", "height", "seed")
_MINUSES = str.maketrans("−–", "--")


def read(content: bytes | str, name: str = "Map") -> HexMap:
    """A whole map file. `name` is for one that has none."""
    return read_table(opened(content, FORMAT, "map"), name)


def opened(content: bytes | str, form: str, noun: str) -> dict[str, object]:
    """The other keys of a file that begins with that format and our version."""
    document = folded(toml.parse(content))
    if fold(str(document.pop("format", ""))) != fold(form):
        raise Refusal(f'That isn\'t a {noun} file. One begins with format = "{form}".')
    if str(version := document.pop("version", VERSION)).strip() not in (f"{VERSION}", f"{VERSION}.0"):
        raise Refusal(f"That {noun} file is version {excerpt(str(version))}, and I read only version {VERSION}.")
    return document


def read_or_generate(table: Mapping[str, object], name: str, seed: str) -> HexMap:
    """A scenario's [map]: a map file's keys, or the options of /map new. `name` and `seed` are for one with none."""
    values = {key: value for key, value in folded(table).items() if key not in ("format", "version")}
    require_known(values, (*_KEYS, *_OPTIONS), "map")
    drawn = [key for key in values if key in _KEYS and key not in ("name", "scale")]
    if drawn and (options := [key for key in values if key in _OPTIONS]):
        raise Refusal(f"“{drawn[0]}” is for a map that you draw, and “{options[0]}” for a generated one. Keep one.")
    if drawn:
        return read_table(values, name)
    lands = {str(land): land for land in LANDS}
    land = lands[pick(excerpt(str(values.get("land", "plains"))), lands, "land")]
    size = {key: _hexes(key, values[key]) for key in ("width", "height") if key in values}
    made = generate(land, str(values.get("seed", "")) or seed, **size, scale=_scale(values.get("scale")))
    return replace(made, name=_title(values, name))


def is_left_to_chance(table: Mapping[str, object]) -> bool:
    """Whether a scenario's [map] is generated and gives no seed, so that its author has never seen it."""
    values = folded(table)
    return "terrain" not in values and not str(values.get("seed", ""))


def read_table(table: Mapping[str, object], name: str = "Map") -> HexMap:
    """A map from the keys that draw it."""
    values = folded(table)
    require_known(values, _KEYS, "map")
    terrain = _terrain(_rows(values.get("terrain", ""), "terrain"))
    levels = _levels(_rows(values.get("levels", ""), "levels"), len(terrain[0]), len(terrain))
    space, scale = _is_space(values.get("space"), terrain), _scale(values.get("scale"))
    scale = SPACE_SCALE if space and scale is None else scale
    ground = HexMap(_title(values, name), terrain, levels, scale=scale, space=space)
    roads = frozenset(_hexsides(ground, values.get("roads", []), "road"))
    return replace(ground, roads=roads, walls=_walls(ground, values.get("walls", {})))


def write(hex_map: HexMap) -> str:
    """The map's file. A background picture isn't part of it."""
    document: dict[str, object] = {"format": FORMAT, "version": VERSION, "name": hex_map.name}
    if scale := hex_map.scale:
        document["scale"] = int(scale) if scale == int(scale) else scale
    if hex_map.space:
        document["space"] = True
    document["terrain"] = _block(" ".join(KEYS[terrain] for terrain in row) for row in hex_map.terrain)
    if any(map(any, hex_map.levels)):
        digits = max(len(str(level)) for row in hex_map.levels for level in row)
        document["levels"] = _block(" ".join(f"{level:{digits}}" for level in row) for row in hex_map.levels)
    if hex_map.roads:
        document["roads"] = _column([" ".join(map(str, route)) for route in _routes(hex_map.roads)])
    if hex_map.walls:
        walls = defaultdict(list)
        for (a, b), structure in sorted(hex_map.walls.items()):
            walls[structure].append(f"{a}-{b}")
        document["walls"] = {structure: _column(sides) for structure, sides in walls.items()}
    return tomlkit.dumps(document)


def _block(rows: Iterable[str]) -> object:
    return tomlkit.string("\n".join(["", *rows, ""]), multiline=True)


def _column(texts: list[str]) -> object:
    return tomlkit.item(texts).multiline(True)


def folded(table: Mapping[str, object]) -> dict[str, object]:
    """The table with its keys in the form in which text is compared."""
    values = {}
    for key, value in table.items():
        if fold(key) in values:
            raise Refusal(f"The key “{excerpt(key)}” is there twice. Keep one.")
        values[fold(key)] = value
    return values


def require_known(keys: Iterable[str], known: Sequence[str], noun: str) -> None:
    for key in keys:
        if key not in known:
            hint = suggestion(excerpt(key), known) or f" Its keys are {listed(known)}."
            raise Refusal(f"A {noun} has no key “{excerpt(key)}”.{hint}")


def map_name(text: str) -> str:
    """The text as a map's name, with each accent joined to its letter: a Mac may save them apart."""
    # Not in `clean`, which checks stored names too: NFC lengthens a few letters, and could put one over its limit.
    return normalized("NFC", clean(text))[:MAX_MAP_NAME].rstrip()


def _title(values: Mapping[str, object], default: str) -> str:
    return map_name(str(values.get("name", ""))) or map_name(default)


def _hexes(key: str, value: object) -> int:
    if not re.fullmatch(r"[0-9]{1,9}", text := str(value).strip()):
        raise Refusal(f"The map's {key} must be a whole number of hexes, not “{excerpt(text)}”.")
    return int(text)


def _texts(value: object, problem: str) -> list[str]:
    """The lines that aren't blank, of one text or a list of them."""
    items = value if isinstance(value, list) else [value]
    if not all(isinstance(item, str) for item in items):
        raise Refusal(problem)
    # NFKC undoes a word processor's "…" for three clear hexes.
    cleaned = (clean(line) for item in items for line in normalized("NFKC", str(item)).splitlines())
    return [line for line in cleaned if line]


def _rows(value: object, key: str) -> list[str]:
    return _texts(value, f"The map's {key} must be text in quotes, with a row on each line.")


def _terrain(typed: list[str]) -> tuple[tuple[Terrain, ...], ...]:
    rows = [row.replace(" ", "").lower() for row in typed]
    if not rows:
        raise Refusal('The map has no terrain. Give it a row on each line, such as terrain = ". . w ~ u".')
    width = len(rows[0])
    check_size(width, len(rows))
    for number, row in enumerate(rows):
        for column, key in enumerate(row[:width]):
            if key not in BY_KEY:
                place = Hex(column, number)
                raise Refusal(
                    f"Terrain row {number + 1} has “{key}” at {place}, which is no terrain. Use {' '.join(BY_KEY)}"
                )
        if len(row) != width:
            raise Refusal(f"Terrain row {number + 1} has {counted(len(row), 'hex', 'hexes')}, and row 1 has {width}.")
    return tuple(tuple(BY_KEY[key] for key in row) for row in rows)


def _levels(rows: list[str], width: int, height: int) -> tuple[tuple[int, ...], ...]:
    if not rows:
        return ((0,) * width,) * height
    if len(rows) != height:
        raise Refusal(f"The levels have {counted(len(rows), 'row')}, and the terrain has {height}.")
    return tuple(tuple(_level_row(row, number, width)) for number, row in enumerate(rows))


def _level_row(text: str, row: int, width: int) -> Iterator[int]:
    cells = text.translate(_MINUSES).split()
    if len(cells) == 1 and width > 1:  # without spaces, each digit is a hex
        cells = re.findall(r"-?.", cells[0])
    if len(cells) != width:
        raise Refusal(f"Levels row {row + 1} has {counted(len(cells), 'hex', 'hexes')}, and the terrain has {width}.")
    for column, cell in enumerate(cells):
        place = Hex(column, row)
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", cell):
            raise Refusal(f"Levels row {row + 1} has “{excerpt(cell)}” at {place}, which isn't a whole number.")
        check_level(int(cell), place)
        yield int(cell)


def _is_space(value: object, terrain: Sequence[Sequence[Terrain]]) -> bool:
    """Unless the file says, a map is in space if it has dust or debris."""
    if value is None:
        return not all(each in ON_THE_GROUND for row in terrain for each in row)
    if (said := fold(str(value))) not in ("true", "on", "yes", "false", "off", "no"):
        raise Refusal("The map's space must be true or false, as in space = true.")
    return said in ("true", "on", "yes")


def _scale(value: object) -> float | None:
    if value is None:
        return None
    if match := re.fullmatch(r"(-?[0-9]+(?:\.[0-9]+)?) ?m?", str(value).strip().lower()):
        return float(match[1])
    raise Refusal("The map's scale must be a number of metres, such as scale = 50.")


def _hexsides(ground: HexMap, value: object, what: str) -> Iterator[Hexside]:
    for text in _texts(value, f'The map\'s {what}s must be a list of hexes in quotes, such as ["E1-E2"].'):
        try:
            hexes = parse_waypoints(text)
            if what == "wall" and len(hexes) > 2:
                raise Refusal("A wall stands between two hexes. Give each its own quotes.")
            yield from hexsides_along(ground, hexes, what)
        except Refusal as refusal:
            raise Refusal(f"In the {what} “{excerpt(text)}”: {refusal}") from None


def _walls(ground: HexMap, value: object) -> dict[Hexside, str]:
    if not isinstance(value, dict):
        raise Refusal('The map\'s walls must be listed by kind, such as walls = { brick = ["E1-E2"] }.')
    walls: dict[Hexside, str] = {}
    for kind, sides in value.items():
        structure = parse_structure(kind)
        for a, b in _hexsides(ground, sides, "wall"):
            if walls.setdefault((a, b), structure) != structure:
                raise Refusal(f"The wall {a}-{b} is both {walls[a, b]} and {structure}. Keep one.")
    return walls


def _routes(roads: Collection[Hexside]) -> Iterator[list[Hex]]:
    """The roads as runs of hexes, with each hexside in exactly one."""
    onward = defaultdict(list)
    for a, b in sorted(roads):
        onward[a].append(b)
        onward[b].append(a)
    # Starting at dead ends and forks makes for fewer, longer runs.
    for start in sorted(onward, key=lambda place: (len(onward[place]) % 2 == 0, place)):
        while onward[start]:
            route = [start]
            while onward[here := route[-1]]:
                route.append(onward[here].pop())
                onward[route[-1]].remove(here)
            yield route
