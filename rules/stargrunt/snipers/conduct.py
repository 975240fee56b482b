"""A sniper's own orders, and how the computer plays one."""

from collections.abc import Iterator
from typing import Any

from rules.engine.action import Action
from rules.engine.interfaces.tactics import Tactics
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.stargrunt.conduct import Conduct, conduct
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.ground.sight import in_sight, known_enemies
from rules.stargrunt.morale.rallying import TakePosition
from rules.stargrunt.snipers.hiding import Hide, Switch
from rules.stargrunt.snipers.sniper import Sniper
from rules.stargrunt.tactics.ploys import done_with


class SniperConduct(Conduct[Sniper]):
    """A sniper hides, and switches to its dummies."""

    def orders(self, view: TableView) -> Iterator[Action[Any]]:
        sniper = self.unit
        yield Hide(unit=sniper.id)
        places = ground_under(view, sniper).places_to_offer(sniper.dummies)
        yield from (Switch(unit=sniper.id, hex=place) for place in places)

    def habits(self, tactics: Tactics) -> Iterator[Request]:
        """It fires at leaders, and keeps out of sight until the last round, when it may be wanted on an objective."""
        sniper = self.unit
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
            better_view = (
                not sniper.turn.done and any(in_sight(view, place, at) for at in foes) and not sniper.turn.moved
            )
            if sniper.proven or better_view:
                yield Switch(unit=sniper.id, hex=place)
        yield TakePosition(squad=sniper.id)
        yield from done_with(view, sniper)


conduct.register(Sniper, SniperConduct)
