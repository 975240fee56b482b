"""What the end of a round, and of a combat, does on a Heavy Gear battlefield."""

from collections.abc import Container
from dataclasses import dataclass

from rules.core.piece import PieceId
from rules.core.text import counted
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.view import TableView
from rules.heavy_gear.electronics import ecm
from rules.heavy_gear.kinds.conduct import conduct
from rules.heavy_gear.models.battlefield import Battlefield
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import holding
from rules.heavy_gear.state import battlefield, change_battlefield
from rules.heavy_gear.support import landing
from rules.heavy_gear.turn import initiative, sequence
from rules.heavy_gear.turn.sequence import InitiativeRolled
from rules.heavy_gear.units import crew


@dataclass(frozen=True)
class RoundOpened(InSight):
    """Where initiative stands as a round begins."""

    rolled: tuple[InitiativeRolled, ...]

    def named(self) -> Mentions:
        return (roll.piece for roll in self.rolled)


def expiring(table: TableView) -> list[str]:
    """What the round's end takes away."""
    field = battlefield(table)
    pieces = table.every(Fighter)
    commands = field.commands.values()
    counts = {
        ("zone of fire", "zones of fire"): sum(zone.paused or not zone.by_vehicle for zone in field.zones),
        ("command point", ""): sum((c.lcp or 0) + c.icp for c in commands) + sum(p.turn.lcp for p in pieces),
        ("detection", ""): len(field.sightings),
        ("smoke screen", ""): bool(field.smoke),
        ("tag", ""): sum(bool(piece.turn.tagged_by) for piece in pieces),
        ("evasion or full defence", "evasions or full defences"): sum(piece.turn.evasive for piece in pieces),
        ("declaration of actions", "declarations of actions"): sum(piece.turn.actions > 1 for piece in pieces),
        ("unused defence bonus", "unused defence bonuses"): sum(piece.turn.braced for piece in pieces),
        ("unused bought die", "unused bought dice"): sum(piece.turn.bought_dice for piece in pieces),
    }
    return [counted(count, *noun) for noun, count in counts.items() if count]


def close_round(ctx: ActionContext) -> None:
    ecm.fade(ctx)
    for piece in ctx.table.every(Fighter):
        conduct(ctx.latest(piece), ctx.table).finish(ctx, round_over=True)
    for mission in landing.due(ctx.table):
        told = len(ctx.events)
        ctx.events.insert(told, landing.land(ctx, mission, may_wait=False))  # before what it did
    field = battlefield(ctx.table)
    change_battlefield(
        ctx,
        zones=tuple(z.but(attacked=(), pinned=(), paused=True) for z in field.zones if z.by_vehicle and not z.paused),
        commands={side: command.after_round() for side, command in field.commands.items()},
        sightings=(),
        smoke=(),
        active=None,
        turns_over=False,
        first_choice=None,
    )


def open_round(ctx: ActionContext, rolling: Container[PieceId] | None) -> None:
    sequence.open_combat(ctx)
    if ctx.table.round > 1:
        holding.open_round(ctx)
    rolled: tuple[InitiativeRolled, ...] = ()
    if not sequence.by_leaders(ctx.table):
        if rolling is not None:
            change_battlefield(ctx, bystanders=tuple(p.id for p in crew.units(ctx.table) if p.id not in rolling))
            rolled = initiative.roll_for(ctx, rolling)
        if not ctx.table.kept:
            initiative.pass_turn(ctx, None)
    ctx.tell(RoundOpened(rolled))


def close_combat(ctx: ActionContext) -> None:
    field = battlefield(ctx.table)
    commands = {side: command.after_combat() for side, command in field.commands.items()}
    change_battlefield(ctx, **vars(Battlefield(commands=commands, distances=field.distances)))


def leave_map(ctx: ActionContext) -> None:
    """End what was tied to hexes that are gone."""
    field = battlefield(ctx.table)
    missions = tuple(mission for mission in field.missions if not mission.hex)
    change_battlefield(ctx, zones=tuple(zone for zone in field.zones if not zone.hex), smoke=(), missions=missions)
