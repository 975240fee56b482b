"""The chance of winning a close assault. Its fight has no quick exact answer, so that is played with seeded dice."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache

from rules.core.people import Actor
from rules.dice.source import SeededDice
from rules.engine.context import ActionContext
from rules.engine.interfaces.outfitting import RulesKey
from rules.engine.models.state import Table
from rules.engine.view import TableView
from rules.stargrunt.close_assault.charge import Charger, charge_in
from rules.stargrunt.close_assault.melee import fight
from rules.stargrunt.close_assault.plan import CloseAssaultPlan
from rules.stargrunt.models.squad import Squad

SAMPLES = 200
MENU_SAMPLES = 50


def share_of_fights_won(plan: CloseAssaultPlan, view: TableView, samples: int = SAMPLES) -> Fraction:
    key = RulesKey.of(view.rules)
    stands, wins = plan.stands, Counter[bool]()
    for going, chance in stands.items():
        off_the_map = tuple(Charger(it.squad, replace(it.approach, route=None)) for it in going)
        count = round(samples * chance / sum(stands.values())) if chance else 0
        wins.update(_fights(key, view.actor, off_the_map, plan.defender, count))
    # With one more of each, so that a sample never calls a fight certain.
    return Fraction(wins[True] + 1, wins.total() + 2)


def rough_chance_to_win(plan: CloseAssaultPlan, view: TableView) -> Fraction:
    """That the defenders give way or are beaten. Its fights leave defensive fire out, so one sample suits any range."""
    in_contact = tuple(Charger(it.squad, replace(it.approach, distance=None)) for it in plan.chargers)
    chances = plan.chances
    won = share_of_fights_won(replace(plan, chargers=in_contact), view, MENU_SAMPLES)
    return chances["withdrew"] + chances[None] * won


@lru_cache(maxsize=256)
def _fights(key: RulesKey, actor: Actor, going: tuple[Charger, ...], defender: Squad, count: int) -> tuple[bool, ...]:
    """Whether the attackers won, for each of so many charges that came to a fight."""
    squads = [*(charger.squad for charger in going), defender]
    table, wins = Table(round=1, rules=key.rules, pieces={squad.id: squad for squad in squads}), []
    for sample in map(str, range(count)):
        ctx = ActionContext(table, actor, sample, SeededDice(b"sample", b"sample", sample))
        with ctx.rolling():
            if arrived := [ctx.latest(made.squad) for made in charge_in(ctx, going, defender) if made.arrived]:
                wins.append(fight(ctx, arrived, ctx.latest(defender)).attackers_won)
    return tuple(wins)
