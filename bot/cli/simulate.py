"""`adjutant simulate`: many battles between computer players, to balance a scenario."""

import json as json_module
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from bot.cli import Failure
from bot.cli.games import play_all, read_trial
from rules.computer.comparing.intervals import share_interval
from rules.computer.comparing.trials import Trial
from rules.computer.results import Match
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.core.text import counted


def main(
    scenario: str,
    games: int,
    players: str,
    rules: Path | None,
    set: list[str],
    points: int | None,
    seed: str | None,
    json: bool,
) -> None:
    try:
        trial = read_trial(scenario, players, points, seed, rules, set)
        sides = trial.scenario_for(0).sides
        report = _report(trial, sides, play_all(trial.play, games))
    except Refusal as refusal:
        raise Failure(str(refusal)) from None
    print(json_module.dumps(report, ensure_ascii=False) if json else _in_words(report))


def _report(trial: Trial, sides: Sequence[Side], results: Sequence[Match]) -> dict[str, Any]:
    by_side = Counter(match.winner for match in results)
    # By place among the players, who swap sides every other game.
    wins = Counter((sides.index(match.winner) + game) % 2 for game, match in enumerate(results) if match.winner)
    fates = defaultdict(list)
    for match in results:
        for fate in match.fates:
            fates[fate.name].append(fate.survived)
    return {
        "games": len(results),
        "seed": trial.seed,
        "players": [
            {
                "name": name,
                "wins": wins[place],
                "interval": [round(end, 3) for end in share_interval(wins[place], len(results))],
            }
            for place, name in enumerate(trial.players)
        ],
        "sides": {side: by_side[side] for side in sides},
        "draws": by_side[None],
        "survival": {name: round(sum(fate) / len(fate), 3) for name, fate in fates.items()},
    }


def _in_words(report: dict[str, Any]) -> str:
    games = report["games"]
    winners = [*((player["name"], player["wins"]) for player in report["players"]), *report["sides"].items()]
    width = max(len(name) for name in (*dict(winners), *report["survival"], "Survival"))

    def wins(name: str, count: int) -> str:
        low, high = share_interval(count, games)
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
