"""The shots to offer a unit, and what an attack is worth."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import product

from rules.core.refusals import Refusal
from rules.dice.ladder import LADDER
from rules.engine.view import TableView
from rules.stargrunt.combat.fire import FireAt
from rules.stargrunt.combat.odds import AttackOdds
from rules.stargrunt.combat.shot import bring_to_bear
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.battery import MISSILE
from rules.stargrunt.models.unit import MAX_SUPPRESSION, Unit

BANDS = range(1, len(LADDER) + 1)  # that fire can reach
# Roughly how much of a unit each takes.
PINNING = 0.08  # a suppression marker
KNOCK = 0.1  # a hit that the armor stops
SHOCK = 1.4  # what a casualty counts for, in figures, as it also tests the nerve of the rest


def shots(view: TableView, unit: Unit, foes: Sequence[Unit]) -> Iterator[FireAt]:
    """Each way of firing at each foe. Where no map measures the range, at each band too."""
    for foe in foes if unit.can("fire") else ():
        together = [None] if unit.fires_together and not foe.proof_against_small_arms else []
        ground = ground_under(view, unit, foe)
        for weapon, figure in product((*together, *unit.armament), unit.figures_to_pick(foe)):
            order = FireAt(shooter=unit.id, target=foe.id, weapon=weapon, figure=figure)
            for bands in [None] if weapon == MISSILE else ground.to_offer(BANDS):
                if bands is None:
                    yield order
                    continue
                with suppress(Refusal):
                    yield order.but(range=bands * bring_to_bear(rules_of(view), unit, foe, 0, weapon).band)


def share(odds: AttackOdds, target: Unit) -> float:
    """How much of its target an attack can be expected to put out of action, with something for lesser results."""
    if target.driven:
        return odds.damage + KNOCK * (odds.success - odds.damage)
    pinning = PINNING * odds.success * (1 - target.suppression / MAX_SUPPRESSION)
    return min(1, SHOCK * odds.damage / len(target.fit)) + pinning
