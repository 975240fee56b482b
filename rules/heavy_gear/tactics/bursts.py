"""How the elite shapes a burst: walked onto more targets, kept to one, or saved."""

from rules.computer import budget
from rules.engine.orders.listing import with_plans
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects
from rules.heavy_gear.combat.attack import Attack
from rules.heavy_gear.tactics import spending
from rules.heavy_gear.tactics.saturating import A_MAGAZINE

WORTH_WALKING = 0.02  # the share of an enemy that another target must add


def shaped(view: TableView, attack: Attack) -> Attack:
    """A single shot, unless the best burst gains more than its ammunition is worth keeping for."""
    if not attack.rof:
        return attack
    burst, single = _walked(view, attack), attack.but(rof=0)
    for _, shot in with_plans(view, [burst]):
        spent = shot.burst.shots / shot.weapon.ammo if shot.weapon.ammo else 0
        if _share(view, burst) - _share(view, single) < A_MAGAZINE * spending.to_come(view) * spent:
            return single
    return burst


def _walked(view: TableView, burst: Attack) -> Attack:
    """With one more target after another, for as long as each adds more than it takes from the rest."""
    others = [enemy.id for enemy, _ in budget.enemies(view, view.pieces[burst.attacker]) if enemy.id != burst.target]
    while others:
        wider = max((burst.but(also=(*burst.also, other)) for other in others), key=lambda it: _share(view, it))
        if _share(view, wider) < _share(view, burst) + WORTH_WALKING:
            break
        burst = wider
        others.remove(burst.also[-1])
    return burst


def _share(view: TableView, attack: Attack) -> float:
    """What it would take of all its targets together, or 0 if it is refused."""
    shots = (each for _, shot in with_plans(view, [attack]) for each in (shot, *shot.walked))
    return sum(prospects.of_shot(view, shot).share for shot in shots)
