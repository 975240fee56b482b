"""The Willpower test to leave cover under saturation fire."""

from dataclasses import dataclass, field
from typing import Self

from rules.core.refusals import Refusal
from rules.dice.silhouette import Check
from rules.engine.checks import NO_STAKE, Stake, check
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event
from rules.engine.models.state import Table
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation.zones import latest, live, place, put
from rules.heavy_gear.units import crew


@dataclass(frozen=True)
class NerveTested(Event):
    """A piece has tried to leave cover under saturation fire."""

    zone: Zone = field(compare=False)
    piece: Fighter
    check: Check
    threshold: int

    def told_to(self, audience: Audience) -> Self | None:
        """The fire is plain to see, even if its firer isn't."""
        return self if self.piece.id in audience.known else None

    @property
    def passed(self) -> bool:
        return self.check.total > self.threshold


def threshold(table: Table, zone: Zone) -> int:
    """What the Willpower test must beat."""
    return rules_of(table).saturation.willpower + zone.rof


def sheltering(table: Table, piece: Fighter) -> list[Zone]:
    at = table.position(piece)
    return [
        zone for zone in live(table) if piece.id in zone.covered and not (at and zone.hex and at.hex not in zone.beaten)
    ]


def dares(ctx: ActionContext, piece: Fighter) -> bool:
    """Whoever is under cover in a zone must pass a Willpower test before moving."""
    for zone in sheltering(ctx.table, piece):
        ctx.tell(tested := check_willpower(ctx, zone, piece))
        if not tested.passed:
            return False
    return True


def require_unpinned(table: Table, piece: Fighter) -> None:
    if any(piece.id in zone.pinned for zone in sheltering(table, piece)):
        raise Refusal(f"{piece.name} has failed this round's Willpower test, and stays in cover until it ends.")


def check_willpower(ctx: ActionContext, zone: Zone, piece: Fighter, stake: Stake = NO_STAKE) -> NerveTested:
    """Try to leave cover. Whoever passes is then exposed in the zone."""
    with ctx.scope(f"{zone.number}.{piece.id}"):
        willpower = check(ctx, "willpower", piece, crew.attribute(ctx.table, piece, "WIL"), stake)
    tested = NerveTested(zone, piece, willpower, threshold(ctx.table, zone))
    if tested.passed:
        place(ctx, zone, piece, covered=False)
        if isinstance(piece, Character):
            ctx.put(ctx.latest(piece).but(cover="none"))
    else:
        put(ctx, latest(ctx, zone).but(pinned=(*latest(ctx, zone).pinned, piece.id)))
    return tested
