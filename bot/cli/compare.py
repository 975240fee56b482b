"""`adjutant compare`: the same battles under several sets of house rules, and what differs between them."""

import json as json_module
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from bot.cli import Failure
from bot.cli.games import assignment, play_all, read_rules, read_trial
from bot.pictures.comparison import chart as draw_chart
from rules.computer.comparing.report import Findings, Kind, Measure, Report, report
from rules.computer.comparing.trials import Comparison, Variant, varied
from rules.computer.comparing.wording import row_label, sentences, shown
from rules.core.refusals import Refusal
from rules.core.text import counted

_ORDER: tuple[Kind, ...] = ("wins", "rounds", "survival", "damage")


def main(
    scenario: str,
    vary: str | None,
    rules: list[Path] | None,
    games: int,
    players: str,
    set: list[str],
    points: int | None,
    seed: str | None,
    json: bool,
    chart: Path | None,
) -> None:
    if chart and (chart.is_dir() or not os.access(chart if chart.exists() else chart.parent, os.W_OK)):
        raise Failure(f"I can't save a chart as {chart}. Name a file in a folder that you can write to.")
    try:
        trial = read_trial(scenario, players, points, seed, None, set)
        files = [Variant(str(path), str(path), read_rules(path)) for path in rules or ()]
        comparison = Comparison(trial, files or varied(*assignment(vary or "", "--vary", "chips=on,off")))
        title = comparison.checked().name
        found = report(comparison, play_all(comparison.play, games))
    except Refusal as refusal:
        raise Failure(str(refusal)) from None
    if json:
        variants = [_as_json(found, findings) for findings in found.findings]
        print(json_module.dumps({"games": games, "seed": trial.seed, "variants": variants}, ensure_ascii=False))
    else:
        print(f"{title}: {counted(games, 'game')} under each, with seed {trial.seed}", *_in_words(found), sep="\n")
    if chart:
        try:
            chart.write_bytes(draw_chart(title, found))
        except OSError as error:
            raise Failure(f"I can't save {chart}: {error.strerror}.") from None


def _as_json(whole: Report, found: Findings) -> dict[str, Any]:
    def means(kind: Kind) -> dict[str, float]:
        return {subject: round(mean, 3) for subject, mean in found.of(kind).items()}

    def intervals(kind: Kind) -> dict[str, list[float]]:
        changes = (change for change in found.changes if change.measure.kind == kind)
        return {change.measure.subject: [round(change.low, 3), round(change.high, 3)] for change in changes}

    wins = {name: round(share * whole.games) for name, share in found.of("wins").items()}
    own = {
        "name": found.variant.name,
        "sides": {side: wins[side] for side in whole.sides},
        "players": {name: count for name, count in wins.items() if name not in whole.sides},
        "draws": found.draws,
        "rounds": means("rounds")[""],
        "used": found.used,
        "survival": means("survival"),
        "damage": means("damage"),
    }
    if not found.changes:
        return own
    return own | {
        "change": intervals("wins"),
        "rounds_change": intervals("rounds")[""],
        "survival_change": intervals("survival"),
        "damage_change": intervals("damage"),
        "different_games": found.parted,
        "summary": " ".join(sentences(whole, found)),
    }


def _in_words(whole: Report) -> Iterator[str]:
    first, *others = columns = whole.findings
    rows = [["", *(found.variant.label for found in columns)]]
    for measure in sorted(first.means, key=lambda measure: _ORDER.index(measure.kind)):
        rows.append([row_label(measure), *(_cell(found, measure) for found in columns)])
    rows.append(["Draws", *(f"{found.draws:,}" for found in columns)])
    rows.append(["Came into play", *(f"{found.used:,}" for found in columns)])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    yield ""
    yield from ("   ".join(map(str.ljust, row, widths)).rstrip() for row in rows)
    yield "\nIn brackets: the change's 95% interval. Damage is the share of the enemy's strength that each took out."
    for found in others:
        yield f"\n{found.variant.name}, against {first.variant.label}:"
        yield from (f"  {sentence}" for sentence in sentences(whole, found))


def _cell(found: Findings, measure: Measure) -> str:
    if measure not in found.means:
        return ""
    figure = f"{shown(measure, found.means[measure]):>4}"
    change = next((change for change in found.changes if change.measure == measure), None)
    if change is None or found.is_idle:
        return figure
    if measure.kind == "rounds":
        return f"{figure} ({change.low:+.1f} to {change.high:+.1f})"
    return f"{figure} ({round(change.low * 100):+} to {round(change.high * 100):+})"
