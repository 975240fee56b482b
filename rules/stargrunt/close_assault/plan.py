"""A close assault up to its dice: the tests of nerve on both sides, and their odds."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal, TypeAlias

from rules.dice.silhouette import Modifier
from rules.engine.models.progress import WhenCharged
from rules.engine.view import TableView
from rules.stargrunt.close_assault.charge import Charger, chance_all_fall_short
from rules.stargrunt.combat import odds
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.mines.fields import may_meet_hidden_mines
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.morale.trials import Trial, nerve_to_assault, trial

CloseOutcome: TypeAlias = Literal["balked", "short", "withdrew", "won", "lost"]


@dataclass(frozen=True)
class CloseAssaultPlan:
    """A close assault, worked out up to the dice."""

    chargers: tuple[Charger, ...]
    defender: Squad
    rules: StargruntRules = field(compare=False, repr=False)  # its odds are worked out only when asked for
    choice: WhenCharged = "stand"  # the defender's

    @property
    def chances(self) -> dict[CloseOutcome | None, Fraction]:
        """The exact chance of each outcome short of a fight, and under None that of a fight."""
        ways = _who_goes_in(self.rules, self.chargers)
        return odds.mixed((chance, self._once_in(going)) for going, chance in ways.items())

    def is_estimate(self, view: TableView) -> bool:
        """Whether its odds rest on weapons, motivation and orders that the view only assumes."""
        return not view.reads(self.defender) or may_meet_hidden_mines(view, self.chargers[0].squad)

    @property
    def stands(self) -> dict[tuple[Charger, ...], Fraction]:
        """The chance that just those squads go in, and that the defender stands against them."""
        ways = _who_goes_in(self.rules, self.chargers)
        return {going: chance * self._stands_against(going) for going, chance in ways.items() if going}

    def _stands_against(self, going: Sequence[Charger]) -> Fraction:
        threat = threat_to(self.rules, self.defender, [charger.squad for charger in going])
        if not threat or self.choice == "fall back":
            return odds.NEVER
        return odds.of_passing(trial(self.rules, self.defender, "confidence", threat))

    def _once_in(self, going: Sequence[Charger]) -> dict[CloseOutcome | None, Fraction]:
        if not going:
            return {"balked": odds.CERTAIN}
        stands, short = self._stands_against(going), chance_all_fall_short(self.rules, going, self.defender)
        return {"short": stands * short, "withdrew": 1 - stands, None: stands * (1 - short)}


def nerve_of(rules: StargruntRules, squad: Squad, *, abandoned: bool = False) -> Trial:
    added = [Modifier(rules.close_assault.friend_balked, "a friend has balked")] if abandoned else []
    return nerve_to_assault(rules, squad, *added)


def _who_goes_in(rules: StargruntRules, chargers: Sequence[Charger]) -> dict[tuple[Charger, ...], Fraction]:
    """The chance that just those squads pass their tests of nerve."""
    ways: dict[tuple[Charger, ...], Fraction] = {(): odds.CERTAIN}
    for tested, charger in enumerate(chargers):
        passes = {
            going: odds.of_passing(nerve_of(rules, charger.squad, abandoned=len(going) < tested)) for going in ways
        }
        ways = odds.mixed((ways[going], {(*going, charger): it, going: 1 - it}) for going, it in passes.items())
    return ways


def threat_to(rules: StargruntRules, defender: Squad, attackers: Sequence[Squad]) -> Modifier | None:
    """The odds, rounded down. Power armor and terror count for more. None if it is too broken to test."""
    if defender.confidence in ("Broken", "Routed"):
        return None
    close = rules.close_assault

    def weight(squad: Squad) -> int:
        return len(squad.fit) * (close.power_armor_odds if squad.power_armored else 1)

    ours, theirs = sum(map(weight, attackers)), weight(defender)
    terror = any(squad.terrifies for squad in attackers)
    threat = max(close.least_threat, ours // theirs) * (close.terror if terror else 1)
    return Modifier(threat, f"for {ours} against {theirs}{', with terror' * terror}")
