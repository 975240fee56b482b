"""A series of games between computer players, and one game of it under each variant of the rules."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from rules.battles import scenario_file
from rules.battles.scenario import Scenario
from rules.battles.stock import stock_scenario
from rules.computer.comparing.replaying import differing_steps
from rules.computer.matches import Play, play_out, plays
from rules.computer.results import Match, result_of
from rules.core.piece import Side
from rules.core.refusals import Refusal
from rules.core.text import comma_separated
from rules.engine.models.battle import Level
from rules.engine.models.house_rules import STOCK_RULES, HouseRules
from rules.house_rules import keys, values
from rules.house_rules.layers import one_change

MAX_VARIANTS = 6
_IDLE_SETTINGS = ("turns", "remind", "edits")


class Trial(NamedTuple):
    """What every game of a series has in common."""

    scenario: str | bytes  # a stock one's name, or a file's content
    seed: str
    players: tuple[Level, Level] = ("veteran", "veteran")
    points: int | None = None
    under: HouseRules = STOCK_RULES  # which the scenario's own rules beat
    over: HouseRules = STOCK_RULES  # which beat the scenario's own

    def scenario_for(self, game: int) -> Scenario:
        """Each generated map is played twice, once from either side."""
        seed = f"{self.seed} {game // 2}"
        if isinstance(self.scenario, str):
            return stock_scenario(self.scenario, seed, self.points, self.under, self.over)
        return scenario_file.read(self.scenario, seed, self.under, self.over)

    def levels(self, game: int) -> tuple[Level, Level]:
        """For the scenario's sides, in their order."""
        one, other = self.players
        return (other, one) if game % 2 else (one, other)

    def play(self, game: int) -> Match:
        return play_out(self.scenario_for(game), self.levels(game), f"{self.seed} {game}")

    def changed(self, layer: HouseRules) -> "Trial":
        """With that layer on top. Unlike `layered` it keeps a stock value, as the scenario may have another."""
        over = self.over
        both = {"settings": over.settings | layer.settings, "changes": over.changes | layer.changes}
        return self._replace(over=over.but(**both, profiles=(*over.profiles, *layer.profiles)))


class Variant(NamedTuple):
    """One of the sets of rules that are compared."""

    name: str
    label: str  # as much of the name as tells it from the others
    layer: HouseRules


class Game(NamedTuple):
    """One game under one variant."""

    match: Match
    winning_player: Level | None
    used: int  # its steps that a rival would have played differently. The first variant is the rival of all the rest
    contested: int  # such steps between this variant and the first, in the games of both
    parted: bool  # it went otherwise than under the first


class Comparison(NamedTuple):
    """A trial, and the variants under which each of its games is played."""

    trial: Trial
    variants: Sequence[Variant]

    def checked(self) -> Scenario:
        """The scenario, once it is known to be playable under every variant."""
        if not 2 <= len(self.variants) <= MAX_VARIANTS:
            raise Refusal(f"A comparison is of 2 to {MAX_VARIANTS} variants, and that is {len(self.variants)}.")
        first, *_ = (self.trial.changed(variant.layer).scenario_for(0) for variant in self.variants)
        return first

    def play(self, number: int) -> list[Game]:
        """That game under each variant."""
        # Of the trial's two games on a map only one is taken, as the intervals need games that are independent.
        game = 2 * number + number % 2
        levels, seed = self.trial.levels(game), f"{self.trial.seed} {game}"
        scenarios = [self.trial.changed(variant.layer).scenario_for(game) for variant in self.variants]
        players: dict[Side | None, Level] = dict(zip(scenarios[0].sides, levels, strict=True))

        def summed(steps: Sequence[Play], used: int, contested: int = 0) -> Game:
            match = result_of(step.outcome for step in steps)
            return Game(match, players.get(match.winner), used, contested, _course(steps) != _course(first))

        first, games, first_used = list(plays(scenarios[0], levels, seed, paired=True)), [], set[int]()
        for scenario in scenarios[1:]:
            other = list(plays(scenario, levels, seed, paired=True))
            there, back = differing_steps(first, other), differing_steps(other, first)
            first_used |= there
            games.append(summed(other, len(back), len(there) + len(back)))
        return [summed(first, len(first_used)), *games]


def change(typed_key: str, typed_value: str) -> HouseRules:
    """A layer with that key or setting in it, if it is one that a battle can feel."""
    layer = one_change(typed_key, typed_value)
    if idle := next((name for name in _IDLE_SETTINGS if name in layer.settings), None):
        raise Refusal(f"The {idle} setting has no bearing on a battle. Leave it out.")
    return layer


def varied(typed_key: str, typed_values: str) -> list[Variant]:
    """A variant for each of a list of one key's values. A lone value is compared with the rule as it stands."""
    key, variants = keys.find(typed_key, typed_values), []
    name = keys.setting_name(key) or key
    for typed in comma_separated(typed_values):
        layer = change(key, typed)
        [value] = {**layer.settings, **layer.changes}.values()
        label = values.shown(value)
        variants.append(Variant(f"{name}={label.replace('−', '-')}", label, layer))
    return [Variant(f"{name} unchanged", "unchanged", STOCK_RULES), *variants] if len(variants) == 1 else variants


def _course(steps: Sequence[Play]) -> object:
    """All that tells two games apart: their dice, where each piece went, and how they ended."""
    maps = [step.outcome.table.map for step in steps]
    places = [layout.positions for layout in maps if layout]
    moves = [now for was, now in pairwise(places) if now != was]
    dice = [(roll.label, roll.faces) for step in steps for roll in step.outcome.rolls]
    return dice, moves, result_of(step.outcome for step in steps)
