"""The `adjutant` command. Each subcommand is a module with a `main`, imported only when it is used."""

import argparse
import codecs
import importlib
import io
import sys
from collections.abc import Sequence
from pathlib import Path

_PLAIN = dict(zip("−→×·“”…▰▱●◐◑○↻│┃", ["-", "->", "x", "-", '"', '"', "...", *"#.*++o~||"], strict=True))


class Failure(Exception):
    """Ends the program with its message as one line, and no traceback."""


def _port(typed: str) -> int:
    if not (typed.isdecimal() and 1 <= int(typed) <= 65535):
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(typed)


def _games(typed: str) -> int:
    if not (typed.isdecimal() and 1 <= int(typed) <= 100_000):
        raise argparse.ArgumentTypeError("a number of games is from 1 to 100000")
    return int(typed)


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="adjutant", description="A Discord referee for Heavy Gear and Stargrunt II.")
    commands = root.add_subparsers(dest="command", required=True)
    commands.add_parser("run", help="connect to Discord and referee")
    demo = commands.add_parser("demo", help="play at a practice table, with no token")
    demo.add_argument("script", nargs="?", help="a file of commands, or the name of a shipped game")
    demo.add_argument("--seed", help="any word, to get the same dice every time")
    demo.add_argument("--browser", action="store_true", help="play on a Discord-like page, after the script if any")
    demo.add_argument("--port", type=_port, help="the page's port; the default is any free one")
    demo.add_argument("--files", type=Path, metavar="FOLDER", help="where to save pictures and other files")
    backup = commands.add_parser("backup", help="copy the database, safely even while the bot runs")
    backup.add_argument("file", type=Path, help="where to put the copy")
    verify = commands.add_parser("verify", help="check an exported log's dice against its seed")
    verify.add_argument("log", type=Path, help="a finished session's jsonl export")
    simulate = commands.add_parser("simulate", help="have the computer play a scenario many times, and report")
    simulate.add_argument("--rules", type=Path, metavar="FILE", help="a file of house rules")
    compare = commands.add_parser("compare", help="play the same games under different house rules, and report")
    variants = compare.add_mutually_exclusive_group(required=True)
    variants.add_argument("--vary", metavar="KEY=A,B", help="a key or a setting, and the values to compare")
    variants.add_argument("--rules", type=Path, nargs="+", metavar="FILE", help="two or more files of house rules")
    compare.add_argument("--chart", type=Path, metavar="FILE.png", help="where to save a chart")
    for series in (simulate, compare):
        series.add_argument("scenario", help="a stock scenario's name, or a scenario file")
        series.add_argument("--games", type=_games, default=100, metavar="N", help="how many; the default is 100")
        series.add_argument(
            "--players", default="veteran,veteran", metavar="A,B", help="of random, rookie, veteran, elite"
        )
        series.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="a house rule or setting")
        series.add_argument("--points", type=int, help="for a skirmish: each side's threat value")
        series.add_argument("--seed", metavar="WORD", help="any word, to get the same games every time")
        series.add_argument("--json", action="store_true", help="report as JSON")
    return root


def _allow_any_encoding() -> None:
    """A pipe on Windows has no minus sign or arrow, and a card must still read right there."""
    codecs.register_error("plain", _plainly)
    for stream, errors in ((sys.stdout, "plain"), (sys.stderr, "plain"), (sys.stdin, "replace")):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=errors)


def _plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    return "".join(_PLAIN.get(sign, "?") for sign in error.object[error.start : error.end]), error.end


def main(arguments: Sequence[str] | None = None) -> int:
    _allow_any_encoding()
    options = vars(parser().parse_args(arguments))
    try:
        importlib.import_module(f"bot.cli.{options.pop('command')}").main(**options)
    except Failure as failure:
        print(failure, file=sys.stderr)
        return 1
    except BrokenPipeError:  # as after `| head`
        sys.stdout = None
    except KeyboardInterrupt:
        return 130
    return 0
