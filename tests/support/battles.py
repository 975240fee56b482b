"""Small battles, for tests that decide every step."""

from rules.battles import scenario_file

OPEN = "\n".join(["." * 9] * 9)


def scenario_text(*pieces, terrain=OPEN, game="tactical", roads=(), **keys):
    """A piece is as in "North Hunter A1 S", and the keys' values are TOML."""
    lines = ['format = "adjutant-scenario"', "version = 1", 'name = "Test"', f'game = "{game}"']
    lines += [*(f"{key} = {value}" for key, value in keys.items()), f'[map]\nterrain = """\n{terrain}\n"""']
    lines += [f"roads = {list(roads)}"] if roads else []
    for piece in pieces:
        cells = zip(("side", "profile", "hex", "facing"), piece.split(), strict=False)
        lines += ["[[piece]]", *(f'{key} = "{value.replace("_", " ")}"' for key, value in cells)]
    return "\n".join(lines).encode()


def scenario(*pieces, **keys):
    return scenario_file.read(scenario_text(*pieces, **keys), "seed")


def mission_text(*tables, pieces=("North Hunter A1 S", "South Jäger I9 N"), **keys):
    """Those pieces, then more [[piece]] or [[goal]] tables, with semicolons between their keys."""
    more = (f"\n[[{'goal' if 'kind =' in table else 'piece'}]]\n{table.replace('; ', chr(10))}" for table in tables)
    return scenario_text(*pieces, **keys) + "".join(more).encode()


def mission(*tables, **keys):
    return scenario_file.read(mission_text(*tables, **keys), "seed")
