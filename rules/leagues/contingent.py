"""A member's force. In a campaign it wears down, and is refitted from its supply."""

from collections.abc import Sequence
from itertools import islice
from typing import Self

from rules.core.model import FrozenModel
from rules.core.refusals import Refusal
from rules.engine.models.house_rules import HouseRules
from rules.house_rules.campaign import CampaignRules
from rules.leagues.campaigner import Campaigner
from rules.leagues.league import Outcome, Terms
from rules.leagues.reports import Fate


class Contingent(FrozenModel):
    """A league's own copy of a force, which only its owner is ever shown. Its units go by their places in it."""

    name: str
    units: tuple[Campaigner, ...]
    supply: int = 0
    ready: bool = True  # its next game needn't wait for a refit
    fielded: tuple[int, ...] = ()  # those that are in a battle now

    def needs(self, rules: HouseRules) -> dict[int, int]:
        """What each unit that isn't whole would cost to repair or replace."""
        return {place: unit.refit_cost(rules) for place, unit in enumerate(self.units) if unit.lost_share}

    def affordable(self, rules: HouseRules) -> dict[int, int]:
        return {place: cost for place, cost in self.needs(rules).items() if cost <= self.supply}

    def with_refit(self, rules: HouseRules, place: int) -> Self:
        unit, cost = self.units[place], self.needs(rules).get(place)
        if cost is None:
            raise Refusal(f"{unit.unit.name} is whole already.")
        if cost > self.supply:
            raise Refusal(f"{unit.unit.name} would take {cost:,} supply, and you have {self.supply:,}.")
        return self.with_unit(place, unit.refitted()).but(supply=self.supply - cost)

    def refitted(self, rules: HouseRules) -> Self:
        """Refit for me: repairs first, as they give most for the supply, and of each kind the dearest first."""
        force = self
        while costs := force.affordable(rules):
            force = force.with_refit(rules, max(costs, key=lambda place: (not self.units[place].is_lost, costs[place])))
        return force.but(ready=True)

    def after_battle(self, rules: HouseRules, occasion: str, fates: Sequence[Fate]) -> Self:
        """`fates` are those of the parties that it fielded, then of any pieces that it was lent."""
        force, rest = self.but(fielded=()), iter(fates)
        for place in self.fielded if fates else ():
            unit = self.units[place]
            force = force.with_unit(place, unit.after_battle(rules, occasion, list(islice(rest, len(unit.party)))))
        return force

    def supplied(self, terms: Terms, outcome: Outcome | None) -> Self:
        """After each of its owner's matches, fought or not. Its next game waits if there is anything to spend on."""
        rules = terms.table.rules.section(CampaignRules)
        share = rules.losers_supply if outcome == "loss" else rules.supply
        force = self.but(supply=self.supply + round(share * terms.points))
        return force.but(ready=not force.affordable(terms.table.rules))

    def lineup(self, rules: HouseRules, limit: int) -> tuple[int, ...]:
        """Those that take the field: of the units that aren't lost or resting, the best that the limit has room for."""
        best: dict[int, tuple[float, tuple[int, ...]]] = {0: (0, ())}  # the greatest worth for each total price
        for place, unit in enumerate(self.units):
            if not (unit.is_lost or unit.resting):
                price, worth = unit.price(rules), unit.worth(rules)
                more = {spent + price: (so_far + worth, (*chosen, place)) for spent, (so_far, chosen) in best.items()}
                best |= {total: max(it, best.get(total, it)) for total, it in more.items() if total <= limit}
        return max(best.values())[1]

    def with_unit(self, place: int, unit: Campaigner) -> Self:
        return self.but(units=(*self.units[:place], unit, *self.units[place + 1 :]))
