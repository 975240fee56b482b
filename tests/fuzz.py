"""Feed mutated inputs to the parsers: python -m tests.fuzz [inputs for each] [seed]

Each input must give a result or a refusal in words, within a cap on processor time and memory.
"""

import re
import resource
import signal
import sys
from functools import partial
from pathlib import Path
from random import Random

import data
import rules.catalog  # noqa: F401
from rules.battles import scenario_file
from rules.core.refusals import Refusal
from rules.core.text import MAX_TEXT
from rules.dice.notation import parse_all
from rules.map import files as map_files
from rules.map.names import parse_area, parse_facing, parse_hex, parse_waypoints
from rules.roster import files as roster_files
from tests.rules.map.test_files import BOARD, FORD

MAX_SECONDS, MAX_MEMORY = 10, 1 << 30  # these catch a runaway, and are no measure of speed
NUMBERS = ["0", "-1", "1.5", "99", "1000", "1e999", "nan", "inf", "9" * 30, "9" * 5000, "²", "٣", "0x10", "1_0"]
VALUES = ['""', '" "', "[]", "{}", "[[]]", "[1]", "[{}]", '["x"]', "true", "null", '"x"', "1979-05-27", *NUMBERS]
SCRAPS = [
    *"\"'[](){}=,;:#\\/*+-!x.\n\t\0 ",
    "\r\n",
    "\ufeff",
    "\u202e",
    "𝐊",
    "ß",
    "İ",
    "\u0301\u0316" * 60_000,
    "“",
    "\\ud800",
    '"""',
    "d",
    "vs",
]
_WORD, _VALUE = re.compile(r"\w+|\W"), re.compile(r"""(?<=[=:] )("[^"\n]*"|[-\w.]+|\[[^][]*]|\{[^{}]*})""")


def texts(folder, pattern):
    return [path.read_text(encoding="utf-8") for path in sorted(folder.glob(pattern))]


def of_bytes(read):
    return lambda text: read(text.encode())


def typed(read):
    return lambda text: read(text[:MAX_TEXT])


def forces(form):
    return [roster_files.template(game, form).decode() for game in ("rpg", "tactical", "stargrunt")]


ROLLS = ["3 +1 AGI -1 range vs 5", "(Aim) 3x 2+1[AGI] tn 4", "6 4d6dl1; (1d20+7)x10, 2d6! adv", "d8,d10 vs d6 # fire"]
PARSERS = {
    "notation": (typed(parse_all), ROLLS),
    "hex": (typed(parse_hex), ["C7", "aa 12", "0307"]),
    "waypoints": (typed(parse_waypoints), ["C7 D7, E8 > F9"]),
    "area": (typed(parse_area), ["A1-C4, E7 F8"]),
    "facing": (typed(parse_facing), ["north-east", "SW"]),
    "map": (of_bytes(partial(map_files.read, "a.toml")), [FORD]),
    "board": (of_bytes(partial(map_files.read, "a.board")), [BOARD]),
    "scenario": (of_bytes(partial(scenario_file.read, seed="a")), texts(data.FOLDER / "scenarios", "[!s]*.toml")),
    "character": (
        of_bytes(partial(roster_files.read, form="json")),
        texts(Path(__file__).parent / "support" / "characters", "*.json"),
    ),
    "roster": (of_bytes(partial(roster_files.read, form="toml")), forces("toml")),
    "sheet": (of_bytes(partial(roster_files.read, form="csv")), forces("csv")),
}


def mutated(text, chance):
    """Half the time a value changes its type, which leaves a file well formed and so gets past its syntax."""
    if (values := list(_VALUE.finditer(text))) and chance.random() < 0.5:
        start, end = chance.choice(values).span()
        return text[:start] + chance.choice(VALUES) + text[end:]
    words = _WORD.findall(text) or [""]
    at = chance.randrange(len(words))
    run = words[at : at + chance.choice([1, 1, 1, 3, 20])]
    replacements = [[], run * chance.choice([2, 50, 2000]), [chance.choice(SCRAPS), *run], [chance.choice(NUMBERS)]]
    words[at : at + len(run)] = chance.choice([*replacements, [chance.choice(words)], ["".join(run).swapcase()]])
    return "".join(words)


def _too_slow(number, frame):
    raise TimeoutError


def fuzz(name, inputs, seed):
    """Returns how many were read. Anything but a refusal is raised, with the input."""
    (read, samples), chance, accepted = PARSERS[name], Random(f"{seed} {name}"), 0
    for _ in range(inputs):
        text = chance.choice(samples)
        for _ in range(chance.choice([1, 1, 2, 4])):
            text = mutated(text, chance)[: 1 << 18]
        signal.setitimer(signal.ITIMER_VIRTUAL, MAX_SECONDS)
        try:
            read(text)
            accepted += 1
        except Refusal as refusal:
            assert 10 < len(str(refusal).encode()) < 4000, f"{name}: {str(refusal)[:300]!r} for {text[:300]!r}"
        except Exception as error:
            error.add_note(f"{name}: {text[:3000]!r}")
            raise
    return accepted


def main(inputs=20_000, seed="fuzz"):
    resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY, MAX_MEMORY))
    signal.signal(signal.SIGVTALRM, _too_slow)
    for name in PARSERS:
        print(f"{name}: {fuzz(name, int(inputs), seed)} of {inputs} read, and the rest refused", flush=True)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)


if __name__ == "__main__":
    main(*sys.argv[1:])
