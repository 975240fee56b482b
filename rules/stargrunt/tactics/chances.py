"""The chances that menus give. A rehearsal says which tests an order takes, and the rules what passes."""

from collections.abc import Iterator
from fractions import Fraction
from math import prod
from typing import Any

from rules.dice.chances import die, through
from rules.engine.action import Action
from rules.engine.rehearsal import rehearsed
from rules.engine.view import TableView
from rules.stargrunt.artillery.landing import Landed
from rules.stargrunt.combat import odds
from rules.stargrunt.combat.odds import AttackOdds
from rules.stargrunt.morale.rallying import Rallied
from rules.stargrunt.morale.trials import Attempted, Tried
from rules.stargrunt.recovery import Repaired, Treated
from rules.stargrunt.turn.command import Transferred


def of_working(view: TableView, order: Action[Any], plan: object) -> Fraction | None:
    """The chance that the order passes every test, or None if it takes none. For treatment, that one figure lives."""
    result = rehearsed(view, order, plan)[-1]
    if isinstance(result, Repaired | Treated):
        return through(lambda face: _mended(rehearsed(view, order, plan, face)[-1]), die(6)).get(True, odds.NEVER)
    tests = [odds.of_passing(tried.trial) for tried in _tests(result) if tried]
    return prod(tests, start=odds.CERTAIN) if tests else None


def of_a_casualty(attack: AttackOdds) -> Fraction:
    """The chance that at least one figure falls."""
    return sum((chance for outcome, chance in attack.outcomes.items() if "casualt" in outcome), odds.NEVER)


def _mended(result: object) -> bool:
    if isinstance(result, Treated):
        return all(patient.health != "dead" for patient in result.patients)
    return isinstance(result, Repaired) and result.working


def _tests(result: object) -> Iterator[Tried | None]:
    match result:
        case Attempted():
            yield result.tried
        case Rallied():
            yield from (result.message, result.tried)
        case Transferred():
            yield result.message
        case Landed():
            yield result.accuracy
