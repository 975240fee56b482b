"""A comparison's findings as plain sentences, for the terminal and for Discord alike."""

from rules.computer.comparing.report import Change, Findings, Measure, Report
from rules.core.text import counted, listed

MOST_HINTS = 3
MOST_PROFILES = 6  # on a chart, over all its variants
_LABELS = {"wins": "{} wins", "rounds": "Rounds", "survival": "{} survives", "damage": "{}: damage"}


def row_label(measure: Measure) -> str:
    return _LABELS[measure.kind].format(measure.subject)


def shown(measure: Measure, figure: float) -> str:
    return f"{figure:.1f}" if measure.kind == "rounds" else f"{figure:.0%}"


def highlights(report: Report, found: Findings) -> list[Change]:
    """What a chart or a card has room for: the wins, then the profiles whose survival changed most."""
    survival = [change for change in found.changes if change.measure.kind == "survival"]
    survival.sort(key=lambda change: (change.verdict != "clear", -abs(change.now - change.was)))
    room = MOST_PROFILES // (len(report.findings) - 1)
    return [] if found.is_idle else [*(each for each in found.changes if each.measure.kind == "wins"), *survival[:room]]


def sentences(report: Report, found: Findings) -> list[str]:
    """What one of the later variants does, against the first."""
    games = counted(report.games, "game")
    if found.is_idle:
        return [f"The rule never came into play in {games}, so they can't show what it does. Try another scenario."]
    if not found.parted:
        return [f"The rule came into play {_times(found.contested)}, but every game went the same way under both."]
    wins = [change for change in found.changes if change.measure.kind == "wins"]
    clear = [change for change in found.changes if change.verdict == "clear"]
    said = [f"{_claim(change)}." for change in clear]
    if not any(change.verdict == "clear" for change in wins):
        widest = max(max(-change.low, change.high) for change in wins)
        said.insert(0, f"No clear change in who wins: {games} can't rule out one of up to {widest * 100:.0f} points.")
    hints = [_claim(change) for change in found.changes if change.verdict == "possible"]
    if hints:
        said.append(f"Perhaps chance, among so many figures: {listed(hints, most=MOST_HINTS)}.")
    went = f"{found.parted:,} of {games} went differently"
    if found.contested:
        return [*said, f"The rule came into play {_times(found.contested)} under the two, and {went}."]
    return [*said, f"The rule changed no order that was given, but the computer chose others, and {went}."]


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count:,} times"


def _claim(change: Change) -> str:
    """As in "Cheetah survives 20 points less often (9 to 31)"."""
    (kind, subject), rise = change.measure, change.now > change.was
    size, least, most = abs(change.now - change.was), *sorted((abs(change.low), abs(change.high)))
    if kind == "rounds":
        return f"A game is {size:.1f} rounds {'longer' if rise else 'shorter'} ({least:.1f} to {most:.1f})"
    way, interval = "more" if rise else "less", f"({least * 100:.0f} to {most * 100:.0f})"
    points = counted(round(size * 100), "point")
    if kind == "damage":
        return f"Each {subject} takes out {points} {way} of the enemy's strength {interval}"
    return f"{subject} {'wins' if kind == 'wins' else 'survives'} {points} {way} often {interval}"
