"""A casevac's own order, and how the computer drives one."""

from collections.abc import Iterator

from rules.engine.context import ActionContext
from rules.engine.ground.placing import layout, objection
from rules.engine.interfaces.tactics import Tactics
from rules.engine.missions.leaving import LeaveMap
from rules.engine.request import Request
from rules.engine.view import TableView
from rules.map.edges import from_edge
from rules.map.hexes import Hex
from rules.stargrunt.casevac.leaving import SendOff, evacuate
from rules.stargrunt.casevac.vehicle import Casevac
from rules.stargrunt.casevac.wounded import handovers, takeable
from rules.stargrunt.conduct import Conduct, conduct
from rules.stargrunt.ground.sight import hex_of
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.movement.retreat import baseline
from rules.stargrunt.tactics.ploys import done_with


class CasevacConduct(Conduct[Casevac]):
    """A casevac fetches the wounded, and takes them off the table."""

    def orders(self, view: TableView) -> Iterator[SendOff]:
        if not view.battle:
            yield SendOff(unit=self.unit.id)

    def before_leaving(self, ctx: ActionContext) -> None:
        evacuate(ctx, self.unit)

    def habits(self, tactics: Tactics) -> Iterator[Request]:
        """It fetches the nearest stabilised wounded, loads all that are in contact, and takes them home."""
        casevac = self.unit
        view = tactics.view
        yield from handovers(view, casevac)
        if casevac.patients:
            yield LeaveMap(unit=casevac.id) if view.battle else SendOff(unit=casevac.id)
        if (start := hex_of(view, casevac)) and (goals := self.destinations(view)):
            to_go = tactics.rounds_to(casevac, goal := min(goals, key=start.distance))

            def remoteness(place: Hex) -> tuple[bool, float]:
                arrived = place in goals if casevac.patients else place.distance(goal) <= 1
                return not arrived, to_go(place)

            nearer = (
                it for it in tactics.moves(casevac) if remoteness(it.at.hex) < remoteness(start) and not it.under_fire
            )
            yield from map(tactics.move_order, sorted(nearer, key=lambda it: remoteness(it.at.hex)))
        yield from done_with(view, casevac)

    def destinations(self, view: TableView) -> list[Hex]:
        casevac = self.unit
        if casevac.patients or not casevac.berths(rules_of(view)):
            hex_map, edge = layout(view).terrain, baseline(view, casevac)
            return [
                at for at in hex_map.hexes() if not from_edge(hex_map, edge, at) and not objection(view, casevac, at)
            ]
        waiting = (unit for unit in view.every(Unit) if unit.side == casevac.side and takeable(unit, casevac))
        return [place for unit in waiting if (place := hex_of(view, unit))]


conduct.register(Casevac, CasevacConduct)
