"""`adjutant simulate`: many battles between computer players, to balance a scenario or to test a house rule."""

import json as json_module
import secrets
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from math import sqrt
from pathlib import Path
from statistics import NormalDist
from typing import Any, NamedTuple, cast, get_args

import rules.catalog  # noqa: F401
from bot.cli import Failure
from rules.actions.settings import AUTO_DEFEND, chosen
from rules.battles import scenario_file
from rules.battles.scenario import Scenario
from rules.battles.stock import stock_scenario
from rules.computer.matches import Match, play_out
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.core.text import comma_separated, counted, pick
from rules.engine.battle import Level

BAR = 30  # characters
_Z = NormalDist().inv_cdf(0.975)


class Trial(NamedTuple):
    """What every game of a run has in common."""

    scenario: str | bytes  # a stock one's name, or a file's content
    points: int | None
    players: tuple[Level, Level]
    settings: dict[str, str]
    seed: str

    def scenario_for(self, game: int) -> Scenario:
        """Each generated map is played twice, once from either side."""
        seed = f"{self.seed} {game // 2}"
        if isinstance(self.scenario, str):
            scenario = stock_scenario(self.scenario, seed, self.points)
        else:
            scenario = scenario_file.read(self.scenario, seed)
        return scenario.but(settings=scenario.settings | self.settings)

    def play(self, game: int) -> tuple[int | None, Match]:
        """With the place among `players` of the winner."""
        scenario, (one, other) = self.scenario_for(game), self.players
        match = play_out(scenario, (other, one) if game % 2 else (one, other), f"{self.seed} {game}")
        return None if match.winner is None else (scenario.sides.index(match.winner) + game) % 2, match


def main(
    scenario: str, games: int, players: str, set: list[str], points: int | None, seed: str | None, json: bool
) -> None:
    try:
        trial = Trial(_source(scenario), points, _players(players), _settings(set), seed or secrets.token_hex(3))
        sides = trial.scenario_for(0).sides
    except Refusal as refusal:
        raise Failure(str(refusal)) from None
    with ProcessPoolExecutor() as pool:
        try:
            results = list(_with_progress(pool.map(trial.play, range(games)), games))
        finally:
            pool.shutdown(cancel_futures=True)
    report = _report(trial, sides, results)
    print(json_module.dumps(report, ensure_ascii=False) if json else _in_words(report))


def interval(wins: int, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a share of wins."""
    middle, half = wins + _Z**2 / 2, _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    return max(0, (middle - half) / (games + _Z**2)), min(1, (middle + half) / (games + _Z**2))


def _source(named: str) -> str | bytes:
    path = Path(named)
    if not (path.suffix or path.is_file()):
        return named
    try:
        scenario_file.admit(path.stat().st_size)
        return path.read_bytes()
    except OSError as error:
        raise Refusal(f"I can't read {named}: {error.strerror}.") from None


def _players(typed: str) -> tuple[Level, Level]:
    named = [cast(Level, pick(name, get_args(Level), "player")) for name in comma_separated(typed)]
    if len(named) != 2:
        raise Refusal("Give two players with a comma between, as in --players veteran,rookie.")
    return named[0], named[1]


def _settings(typed: Sequence[str]) -> dict[str, str]:
    settings = {}
    for name, equals, value in (each.partition("=") for each in typed):
        if not equals:
            raise Refusal(f"Give --set a name and a value, as in defence=sum, and not “{name}”.")
        name, value = chosen(name.strip(), value.strip())
        if name in (AUTO_DEFEND, "turns"):
            raise Refusal(f"The {name} setting has no bearing on a battle. Leave it out.")
        settings[name.replace("-", "_")] = value
    return settings


def _with_progress(results: Iterable[tuple[int | None, Match]], games: int) -> Iterator[tuple[int | None, Match]]:
    for done, result in enumerate(results, start=1):
        filled = BAR * done // games
        print(f"\r[{'#' * filled:-<{BAR}}] {done} of {games}", end="" if done < games else "\n", file=sys.stderr)
        yield result


def _report(trial: Trial, sides: Sequence[Side], results: Sequence[tuple[int | None, Match]]) -> dict[str, Any]:
    wins, by_side = Counter(winner for winner, _ in results), Counter(match.winner for _, match in results)
    fates = defaultdict(list)
    for _, match in results:
        for name, survived in match.survived.items():
            fates[name].append(survived)
    return {
        "games": len(results),
        "seed": trial.seed,
        "players": [
            {
                "name": name,
                "wins": wins[place],
                "interval": [round(end, 3) for end in interval(wins[place], len(results))],
            }
            for place, name in enumerate(trial.players)
        ],
        "sides": {side: by_side[side] for side in sides},
        "draws": wins[None],
        "survival": {name: round(sum(fate) / len(fate), 3) for name, fate in fates.items()},
    }


def _in_words(report: dict[str, Any]) -> str:
    games = report["games"]
    winners = [*((player["name"], player["wins"]) for player in report["players"]), *report["sides"].items()]
    width = max(len(name) for name in (*dict(winners), *report["survival"], "Survival"))

    def wins(name: str, count: int) -> str:
        low, high = interval(count, games)
        return f"{name:{width}}  {count:5}  {count / games:4.0%}  {low:.0%} to {high:.0%}"

    return "\n".join(
        [
            f"{counted(games, 'game')} with seed {report['seed']}, {report['draws']} drawn\n",
            f"{'':{width}}   Wins        95% interval",
            *(wins(*winner) for winner in winners),
            "\nSurvival",
            *(f"{name:{width}}  {share:11.0%}" for name, share in report["survival"].items()),
        ]
    )
