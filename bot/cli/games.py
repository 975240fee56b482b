"""What `simulate` and `compare` share: reading their options, and playing games on all cores."""

import secrets
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import reduce
from pathlib import Path
from typing import TypeVar, cast, get_args

from bot.app.workers import tune_collector
from rules.battles import scenario_file
from rules.computer.comparing.trials import Trial, change
from rules.core.refusals import Refusal
from rules.core.text import comma_separated, pick
from rules.engine.models.battle import Level
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.house_rules import file as rules_file
from rules.map import toml_file

BAR = 30  # characters
T = TypeVar("T")


def read_trial(
    scenario: str, players: str, points: int | None, seed: str | None, rules: Path | None, sets: Sequence[str]
) -> Trial:
    """Each `--set` beats the rules file, and both beat the scenario's own rules."""
    path = Path(scenario)
    source = _content(path, scenario_file.admit) if path.suffix or path.is_file() else scenario
    trial = Trial(source, seed or secrets.token_hex(3), _players(players), points)
    layers = [change(*assignment(typed, "--set", "defence=sum")) for typed in sets]
    return reduce(Trial.changed, [read_rules(rules), *layers] if rules else layers, trial)


def read_rules(path: Path) -> HouseRules:
    """A rules file as a layer, in which even a stock value beats the scenario's."""
    content = _content(path, rules_file.admit)
    try:
        return rules_file.read_table(toml_file.opened(content, rules_file.FORMAT, "rules"), STOCK_RULES)
    except Refusal as refusal:
        raise Refusal(f"{path}: {refusal}") from None


def assignment(typed: str, option: str, example: str) -> tuple[str, str]:
    name, equals, value = map(str.strip, typed.partition("="))
    if not (name and equals):
        raise Refusal(f"Give {option} a name and a value, as in {example}, and not “{typed}”.")
    return name, value


def play_all(play: Callable[[int], T], games: int) -> list[T]:
    """The result of each game, with a progress bar on the way."""
    results = []
    with ProcessPoolExecutor(initializer=tune_collector) as pool:
        try:
            for done, result in enumerate(pool.map(play, range(games)), start=1):
                results.append(result)
                bar = f"\r[{'#' * (BAR * done // games):-<{BAR}}] {done} of {games}"
                print(bar, end="" if done < games else "\n", file=sys.stderr)
        finally:
            pool.shutdown(cancel_futures=True)
    return results


def _content(path: Path, admit: Callable[[int], None]) -> bytes:
    try:
        admit(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"I can't read {path}: {error.strerror}.") from None


def _players(typed: str) -> tuple[Level, Level]:
    named = [cast(Level, pick(name, get_args(Level), "player")) for name in comma_separated(typed)]
    if len(named) != 2:
        raise Refusal("Give two players with a comma between, as in --players veteran,rookie.")
    return named[0], named[1]
