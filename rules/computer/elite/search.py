"""Finds the best plan: each habit starts one, and one unit's play after another is changed while that improves it."""

from collections.abc import Callable, Sequence
from functools import partial

from rules.computer.elite.field import Field, Play

PASSES = 3


def best_plan(field: Field, choices: Sequence[Sequence[Play]]) -> list[Play]:
    """One of its `choices` for each unit."""
    habits: list[Callable[[Play], float]] = [partial(_boldly, field), partial(_warily, field)]
    plans = (_improved(field, [max(plays, key=habit) for plays in choices], choices) for habit in habits)
    return max(plans, key=field.worth)


def with_best(field: Field, plan: Sequence[Play], number: int, plays: Sequence[Play]) -> list[Play]:
    """The plan with the best of those plays for one unit."""
    return max((with_play(plan, number, play) for play in plays), key=field.worth)


def with_play(plan: Sequence[Play], number: int, play: Play) -> list[Play]:
    return [*plan[:number], play, *plan[number + 1 :]]


def _improved(field: Field, plan: list[Play], choices: Sequence[Sequence[Play]]) -> list[Play]:
    for _ in range(PASSES):
        before = field.worth(plan)
        for number, plays in enumerate(choices):
            plan = with_best(field, plan, number, plays)
        if field.worth(plan) <= before:
            break
    return plan


def _boldly(field: Field, play: Play) -> float:
    """No unit would go in alone, so a plan in which all go in has to start that way."""
    return play.worth + field.prize(play.target) * play.volley.share


def _warily(field: Field, play: Play) -> float:
    claim = 0 if play.objective is None else field.claims.worths[play.objective] * play.claim
    return _boldly(field, play) + claim / 2 - play.stake * field.exposure(play.threats)
