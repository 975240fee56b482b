"""Picks about a dozen places for a menu of moves: the veteran's choice, and then the best of each other kind."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import NamedTuple

from rules.computer.appraisal import Appraisal
from rules.core.piece import Piece
from rules.engine.ground.placing import layout, require_position, standing
from rules.engine.interfaces.ruleset import ruleset_of
from rules.engine.interfaces.tactics import Prospect, Stance
from rules.engine.missions.goals import objectives_at
from rules.map.edges import from_edge
from rules.map.hexes import Hex

MOST = 12
NEARLY_BEST = 3  # places that are listed for their promise, however alike


class Aim(NamedTuple):
    """An enemy, and a unit's best shot at it."""

    target: Piece
    shot: Prospect


def shortlist(
    appraisal: Appraisal, stances: Sequence[Stance], staying: Stance | None, allowed: Callable[[Hex], object]
) -> list[Stance]:
    """Best first. Staying is among them only if it is best. `allowed` is slow, so few hexes are put to it.

    The veteran will turn a runner back, to wait for its escort or to hide. A hex that gains ground then comes first.
    """
    taken = {at.hex for _, at in standing(appraisal.tactics.view)}  # or a whole side would pile into the best hex
    ranked = appraisal.by_promise([stance for stance in stances if stance.at.hex not in taken] or stances)
    best = appraisal.best(ranked, staying, allowed)
    onward = _onward(appraisal, ranked, best, allowed) if best and staying else None
    chosen = {stance.at.hex: stance for stance in (onward, best) if stance}
    leading = len(chosen) or 1
    ordered = [stance for _, stance in ranked]
    firsts = (next((it for it in kind if allowed(it.at.hex)), None) for kind in _kinds(appraisal, ordered))
    apart = (it for it in ordered if all(it.at.hex.distance(place) > 1 for place in chosen))
    for stance in chain(filter(None, firsts), ordered[:NEARLY_BEST], apart, ordered):
        if len(chosen) == MOST:
            break
        if stance.at.hex not in chosen and allowed(stance.at.hex):
            chosen[stance.at.hex] = stance
    promise = {stance.at.hex: promise for promise, stance in ranked}
    listed = list(chosen.values())
    return [*listed[:leading], *sorted(listed[leading:], key=lambda it: appraisal.risk(it) - promise[it.at.hex])]


def best_aim(appraisal: Appraisal, stance: Stance) -> Aim | None:
    """The shot that is worth most from there, in this activation."""
    aims = (Aim(enemy, shot) for enemy, _ in appraisal.enemies if (shot := appraisal.tactics.shot(stance, enemy)))
    return max(aims, key=lambda aim: appraisal.gain(aim.shot.share, aim.target), default=None)


def worst_reply(appraisal: Appraisal, stance: Stance) -> Prospect | None:
    """The likeliest to hit of the shots that the enemies in view would have at the unit there."""
    replies = (appraisal.tactics.return_fire(stance, enemy) for enemy, _ in appraisal.enemies)
    return max(filter(None, replies), key=lambda reply: reply.chance, default=None)


def _onward(
    appraisal: Appraisal, ranked: Sequence[tuple[float, Stance]], best: Stance, allowed: Callable[[Hex], object]
) -> Stance | None:
    """If the best place leads away from the unit's exit, the best of those that lead toward it."""
    view, errand = appraisal.tactics.view, appraisal.objectives.errand
    if not (errand and errand.edge):
        return None
    start, from_exit = require_position(view, appraisal.unit).hex, partial(from_edge, layout(view).terrain, errand.edge)
    if from_exit(best.at.hex) <= from_exit(start):
        return None
    return appraisal.best((each for each in ranked if from_exit(each[1].at.hex) < from_exit(start)), None, allowed)


def _kinds(appraisal: Appraisal, ordered: Sequence[Stance]) -> Iterator[Iterator[Stance]]:
    """For each kind of place, those that are of it, best first."""
    view, unit = appraisal.tactics.view, appraisal.unit
    yield iter(sorted(ordered, key=lambda it: appraisal.to_go(it.at.hex)))
    for goal in dict.fromkeys(goal for it in ordered for goal in objectives_at(view, it.at.hex)):
        yield iter([it for it in ordered if goal in objectives_at(view, it.at.hex)])
    yield (it for it in ordered if ruleset_of(unit).gives_cover(view, unit, it.at.hex))
    if threats := [place for _, place in appraisal.enemies]:
        yield iter(sorted(ordered, key=lambda it: -min(map(it.at.hex.distance, threats))))
        aims = [(aim.shot, it) for it in ordered if (aim := best_aim(appraisal, it))]
        yield (it for _, it in sorted(aims, key=lambda each: -each[0].share))
        yield from (iter([it for shot, it in aims if shot.arc == arc]) for arc in ("rear", "flank"))
