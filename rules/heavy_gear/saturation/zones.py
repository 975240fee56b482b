"""What a zone of saturation fire does to those who are in it."""

from collections.abc import Container
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.dice.silhouette import Attempt, Check, nonzero
from rules.engine.action import Action, CutShort
from rules.engine.checks import NO_STAKE, Stake
from rules.engine.context import ActionContext
from rules.engine.events import Audience, Event, OfPiece, Reminder
from rules.engine.models.state import Table
from rules.heavy_gear.combat.defence import defence, defend
from rules.heavy_gear.combat.defending import DefencePlan, DefenceWanted, Hazard, can_wait
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.aftermath import Aftermath
from rules.heavy_gear.damage.hits import Blow
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.heavy_gear.units import crew
from rules.map.hexes import Hex
from rules.map.layout import Position


@dataclass(frozen=True)
class ZoneAttack(Event):
    """A zone has attacked a piece."""

    zone: Zone = field(compare=False)
    threshold: int
    piece: Fighter
    defence: Check | None
    blow: Blow | None
    aftermath: Aftermath | None
    forestalls: bool = False  # it came before the action that drew it

    @property
    def culprit(self) -> PieceId:
        return self.zone.firer

    def told_to(self, audience: Audience) -> Self | None:
        """The fire is plain to see, even if its firer isn't."""
        return self if self.piece.id in audience.known else None


@dataclass(frozen=True)
class ZoneLifted(Event):
    """A zone is no longer under fire."""

    zone: Zone = field(compare=False)
    why: str = ""

    def told_to(self, audience: Audience) -> Self | None:
        view = audience.view
        firer = view.pieces.get(self.zone.firer)
        if firer and view.shares([firer.side]):
            return self
        return replace(self, why="") if not self.zone.hex or view.shares(self.zone.known_to) else None


def live(table: Table) -> list[Zone]:
    """The zones that are under fire."""
    return [zone for zone in laid(table) if not zone.paused]


def under_fire(table: Table) -> set[Hex]:
    return {place for zone in live(table) for place in zone.under_fire}


def paused(table: Table) -> list[Zone]:
    """Last round's zones that their firers could still hold."""
    return [zone for zone in laid(table) if zone.paused]


def laid(table: Table) -> list[Zone]:
    """Both kinds. A vehicle's zone ends with its firer, but a character's burst is already in the air."""
    firers = ((zone, table.get(zone.firer, Fighter)) for zone in battlefield(table).zones)
    return [zone for zone, firer in firers if not (firer and zone.by_vehicle and crew.disabled(table, firer))]


def put(ctx: ActionContext, zone: Zone) -> Zone:
    zones = {known.id: known for known in battlefield(ctx.table).zones} | {zone.id: zone}
    change_battlefield(ctx, zones=tuple(zones.values()))
    return zone


def latest(ctx: ActionContext, zone: Zone) -> Zone:
    return next(known for known in battlefield(ctx.table).zones if known.id == zone.id)


def lift(ctx: ActionContext, zone: Zone, why: str = "") -> ZoneLifted:
    change_battlefield(ctx, zones=tuple(other for other in battlefield(ctx.table).zones if other.id != zone.id))
    return ZoneLifted(zone, why)


def leave(ctx: ActionContext, zone: Zone, piece: Fighter) -> Zone:
    zone = latest(ctx, zone)
    exposed = tuple(other for other in zone.exposed if other != piece.id)
    covered = tuple(other for other in zone.covered if other != piece.id)
    return put(ctx, zone.but(exposed=exposed, covered=covered))


def place(ctx: ActionContext, zone: Zone, piece: Fighter, *, covered: bool) -> Zone:
    """Put the piece under cover in the zone, or exposed in it."""
    zone = leave(ctx, zone, piece)
    if covered:
        return put(ctx, zone.but(covered=(*zone.covered, piece.id)))
    return put(ctx, zone.but(exposed=(*zone.exposed, piece.id)))


@dataclass(frozen=True)
class Forestalled(OfPiece[Fighter]):
    """A piece was about to act, and must first defend against a zone."""


@dataclass(frozen=True)
class FireStopped(OfPiece[Fighter]):
    """The zone that a piece was to defend against is gone."""


class ZoneDefence(Hazard):
    """A zone is about to attack a piece. `then` is the order that drew its fire, which goes ahead afterwards."""

    kind: Literal["zone defence"] = "zone defence"
    zone: str
    then: str = ""  # packed

    def without_secrets(self, known: Container[PieceId]) -> Self:
        return self.but(attempt=None, then="")

    def land(self, ctx: ActionContext, plan: DefencePlan) -> Event:
        zone = next((zone for zone in live(ctx.table) if zone.id == self.zone), None)
        result = _attack(ctx, zone, plan.target, self.attempt, plan.paid(ctx)) if zone else FireStopped(plan.target)
        if not self.then:
            return result
        order: Action[Any] = Action.unpack(self.then)
        ctx.action = order
        try:
            rest = order.plan(ctx.table, ctx.actor)
        except Refusal as refusal:
            ctx.tell(Reminder(f"{refusal.cause}, so the order goes no further."))
            return result
        for piece in order.pieces(ctx.table):
            ctx.involve(piece)
        ctx.tell(result)
        return order.apply(ctx, rest)


def attack(
    ctx: ActionContext,
    zone: Zone,
    piece: Fighter,
    then: Action[Any] | None = None,
    stake: Stake = NO_STAKE,
    *,
    may_wait: bool = True,
) -> ZoneAttack | DefenceWanted:
    """The zone attacks, or waits to hear what will be spent on the defence. A `stake` says that already."""
    rules, zone, piece = rules_of(ctx.table), latest(ctx, zone), ctx.latest(piece)
    if zone.hex:
        put(ctx, zone.but(known_to=tuple(dict.fromkeys([*zone.known_to, piece.side]))))
        piece = crew.reveal(ctx, piece)
    asked = ctx.table.waiting(ZoneDefence).values()
    ctx.settle(*(earlier for earlier in asked if (earlier.zone, earlier.target) == (zone.id, piece.id)))
    stepped_out = zone.hex and piece.id in zone.exposed  # and so has left whatever cover its hex gives
    attempt = defence(ctx.table, piece, cover=piece.cover_in(rules, None) if stepped_out else None)
    if stake.dice(ctx.table):
        return _attack(ctx, zone, piece, attempt, stake)
    pending = ZoneDefence(
        side=piece.side,
        target=piece.id,
        source=f"Zone {zone.number}",
        threshold=zone.threshold(rules),
        attempt=attempt,
        zone=zone.id,
        then=then.pack() if then else "",
    )
    if may_wait and pending.threshold and can_wait(ctx.table, piece):
        return pending.ask(ctx, piece)
    return _attack(ctx, zone, piece, attempt, pending.unasked(ctx, piece))


def _attack(ctx: ActionContext, zone: Zone, piece: Fighter, attempt: Attempt | None, stake: Stake) -> ZoneAttack:
    zone = put(ctx, latest(ctx, zone).but(attacked=(*zone.attacked, piece.id)))
    rules = rules_of(ctx.table)
    threshold = zone.threshold(rules)
    with ctx.scope(f"{zone.number}.{piece.id}"):
        defended = defend(ctx, piece, attempt, stake)
        failed_by = threshold - (defended.total if defended else 0)
        if failed_by <= 0:
            return ZoneAttack(zone, threshold, piece, defended, None, None)
        _, after_hit = hits.accuracy(ctx.table.settings, zone.weapon, by_vehicle=zone.by_vehicle)
        adjustments, scale = nonzero((after_hit, "accuracy")), rules.vehicle_damage.scale
        blow = Blow(failed_by, zone.weapon.dm, zone.by_vehicle, piece.vehicle_scale, adjustments, scale=scale)
        return ZoneAttack(zone, threshold, piece, defended, blow, hits.land(ctx, blow, zone.weapon, piece))


def is_inside(table: Table, zone: Zone, piece: Fighter) -> bool:
    """Whether the piece is exposed in the zone. A map knows, and without one the players say."""
    position = table.position(piece) if zone.hex else None
    if position is None:
        return piece.id in zone.exposed
    return position.hex in zone.beaten and piece.id not in (zone.firer, *zone.covered)


def attack_all_inside(ctx: ActionContext, zone: Zone) -> None:
    for piece in crew.units(ctx.table):
        if is_inside(ctx.table, zone, piece) and not crew.disabled(ctx.table, piece):
            ctx.tell(attack(ctx, zone, crew.reveal(ctx, piece)))


def lift_blocked(ctx: ActionContext) -> None:
    """A vehicle's zone ends when its firer loses the line to it."""
    for zone in laid(ctx.table):
        start = ctx.table.position(firer) if (firer := ctx.table.pieces.get(zone.firer)) else None
        if zone.by_vehicle and zone.hex and start and lines.line(ctx.table, start, Position(hex=zone.hex)).blocker:
            ctx.tell(lift(ctx, zone, "its firer has lost the line of sight"))


def due(table: Table, piece: Fighter, *, entering: bool = False) -> list[Zone]:
    """The zones that have yet to attack the piece this round, and would if it acted, or as it enters its hex."""
    at = table.position(piece) if entering else None
    return [
        zone
        for zone in live(table)
        if piece.id not in (zone.firer, *zone.attacked)
        and (is_inside(table, zone, piece) or (at and at.hex in zone.under_fire))
    ]


def draw_fire(
    ctx: ActionContext, piece: Fighter, *, entering: bool = False, then: Action[Any] | None = None
) -> Literal["hit", "asked"] | None:
    """Each zone that is due attacks the piece. `then` is what it will go on to do, if its owner must be asked."""
    came_to: Literal["hit", "asked"] | None = None
    for zone in due(ctx.table, piece, entering=entering):
        if not crew.disabled(ctx.table, ctx.latest(piece)):
            # The newest question is answered first, so the order waits behind the oldest.
            ctx.tell(attacked := attack(ctx, zone, piece, None if came_to == "asked" else then))
            if isinstance(attacked, DefenceWanted):
                came_to = "asked"
            elif attacked.aftermath:
                came_to = came_to or "hit"
    return came_to


def ask_first(ctx: ActionContext, piece: Fighter) -> None:
    """Put off the action in hand, if a zone will attack its piece first and the owner has a say in that."""
    order = ctx.action
    zone = next((zone for zone in due(ctx.table, piece) if zone.threshold(rules_of(ctx.table))), None)
    if zone and isinstance(order, Action) and order.performers(ctx.table) and can_wait(ctx.table, piece):
        ctx.tell(attack(ctx, zone, piece, then=order))
        raise CutShort(Forestalled(piece))


def forestall(ctx: ActionContext, piece: Fighter) -> None:
    """Each zone that is due attacks the piece before it acts. Its owner has been asked, if at all."""
    for zone in due(ctx.table, piece):
        if not crew.disabled(ctx.table, ctx.latest(piece)):
            attacked = attack(ctx, zone, piece, may_wait=False)
            assert isinstance(attacked, ZoneAttack)
            ctx.tell(replace(attacked, forestalls=True))
