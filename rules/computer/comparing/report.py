"""The figures of a comparison: each variant's own, and its changes from the first."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean
from typing import Literal, NamedTuple, TypeAlias

from rules.computer.comparing.intervals import paired_interval
from rules.computer.comparing.trials import Comparison, Game, Variant
from rules.computer.results import Fate
from rules.core.piece import Side

Kind: TypeAlias = Literal["wins", "rounds", "survival", "damage"]
Verdict: TypeAlias = Literal["clear", "possible", "unclear"]


class Measure(NamedTuple):
    """Something that each game has a figure for."""

    kind: Kind
    subject: str = ""  # a side, a player or a profile


class Change(NamedTuple):
    """How a measure's mean differs from the first variant's."""

    measure: Measure
    was: float
    now: float
    low: float  # the 95% interval of the difference
    high: float
    verdict: Verdict  # "possible" if the interval leaves out zero, but no more than one among so many might


class Findings(NamedTuple):
    """All that was found of one variant. The counts are `Game`'s, over all games."""

    variant: Variant
    means: Mapping[Measure, float]
    draws: int
    used: int
    contested: int
    parted: int
    changes: Sequence[Change]  # none for the first variant

    def of(self, kind: Kind) -> dict[str, float]:
        return {measure.subject: mean for measure, mean in self.means.items() if measure.kind == kind}

    @property
    def is_idle(self) -> bool:
        """Whether nothing in any game depended on how it differs from the first variant."""
        return not (self.contested or self.parted)


class Report(NamedTuple):
    """A comparison's findings, in the order of its variants."""

    games: int
    sides: Sequence[Side]
    findings: Sequence[Findings]


def report(comparison: Comparison, played: Sequence[Sequence[Game]]) -> Report:
    """`played` has at least one game, each under every variant."""
    fates = [fate for games in played for fate in games[0].match.fates if fate.fought]
    sides = list(dict.fromkeys(fate.side for fate in played[0][0].match.fates))
    shared = set.intersection(*({fate.profile for fate in fates if fate.side == side} for side in sides))
    players = comparison.trial.players if len(set(comparison.trial.players)) > 1 else ()
    by_variant = list(zip(*played, strict=True))
    figures = [_figures(games, sides, players, shared) for games in by_variant]
    findings = (
        Findings(
            variant,
            means={measure: fmean(each.values()) for measure, each in own.items()},
            draws=sum(game.match.winner is None for game in games),
            used=sum(game.used for game in games),
            contested=sum(game.contested for game in games),
            parted=sum(game.parted for game in games),
            changes=() if own is figures[0] else list(_changes(figures[0], own, rivals=len(figures) - 1)),
        )
        for variant, games, own in zip(comparison.variants, by_variant, figures, strict=True)
    )
    return Report(len(played), sides, list(findings))


_Figures: TypeAlias = Mapping[Measure, Mapping[int, float]]  # by game, as generated forces don't have every profile


def _figures(games: Sequence[Game], sides: Sequence[Side], players: Sequence[str], shared: set[str]) -> _Figures:
    """A profile that both sides field is `shared`, and is counted apart for each."""
    figures: defaultdict[Measure, dict[int, float]] = defaultdict(dict)
    for number, game in enumerate(games):
        for name in (*sides, *players):
            figures[Measure("wins", name)][number] = name in (game.match.winner, game.winning_player)
        figures[Measure("rounds")][number] = game.match.rounds
        profiles: defaultdict[str, list[Fate]] = defaultdict(list)
        for fate in game.match.fates:
            if fate.fought:
                profiles[f"{fate.profile} ({fate.side})" if fate.profile in shared else fate.profile].append(fate)
        for profile, fates in profiles.items():
            figures[Measure("survival", profile)][number] = fmean(fate.survived for fate in fates)
            figures[Measure("damage", profile)][number] = fmean(fate.damage for fate in fates)
    return figures


def _changes(first: _Figures, other: _Figures, rivals: int) -> Iterator[Change]:
    """Who wins is the question asked. Each of the other measures is one more chance of a false alarm."""
    extras = sum(measure.kind != "wins" for measure in first)
    for measure, before in first.items():
        if pairs := [(before[game], now) for game, now in other.get(measure, {}).items() if game in before]:
            was, now = zip(*pairs, strict=True)
            differences, span = [b - a for a, b in pairs], _span(measure.kind, (*was, *now))
            low, high = paired_interval(differences, span)
            least, most = paired_interval(differences, span, rivals * (1 if measure.kind == "wins" else extras))
            verdict: Verdict = "clear" if least * most > 0 else "possible" if low * high > 0 else "unclear"
            yield Change(measure, fmean(was), fmean(now), low, high, verdict)


def _span(kind: Kind, figures: Sequence[float]) -> float:
    """The most by which two games might differ."""
    return max(figures) if kind == "damage" else max(1, max(figures) - min(figures))
