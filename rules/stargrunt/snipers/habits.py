"""How the computer plays a sniper."""

from collections.abc import Iterator

from rules.engine.interfaces.tactics import Tactics
from rules.engine.request import Request
from rules.stargrunt.ground.sight import in_sight, known_enemies
from rules.stargrunt.morale.rallying import TakePosition
from rules.stargrunt.snipers.hiding import Hide, Switch
from rules.stargrunt.snipers.sniper import Sniper
from rules.stargrunt.tactics.ploys import done_with, habits


@habits.register
def _habits(sniper: Sniper, tactics: Tactics) -> Iterator[Request]:
    """It fires at leaders, and keeps out of sight until the last round, when it may be wanted on an objective."""
    view = tactics.view
    strikes = sorted(tactics.strikes(sniper), key=lambda strike: -strike.damage)
    yield from (strike.order for strike in strikes)
    if view.is_last_round:
        return
    if not sniper.hidden:
        if sniper.turn.done:  # it has fired, so its place is worth keeping
            yield Hide(unit=sniper.id)
        return
    foes = [at for _, at in known_enemies(view, sniper)]
    for place in sniper.dummies:
        better_view = not sniper.turn.done and any(in_sight(view, place, at) for at in foes) and not sniper.turn.moved
        if sniper.proven or better_view:
            yield Switch(unit=sniper.id, hex=place)
    yield TakePosition(squad=sniper.id)
    yield from done_with(view, sniper)
