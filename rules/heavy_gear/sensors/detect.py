"""/detect: looking for one piece."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import Piece, PieceId
from rules.core.refusals import Refusal
from rules.core.text import counted, fold_name
from rules.engine.action import Command
from rules.engine.checks import NO_STAKE, Stake, Staked, check
from rules.engine.context import ActionContext
from rules.engine.events import Assumed, InSight, Mentions, OfNoPiece, OfUnit
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.engine.permissions import Gone, controls, is_public, require_control, seen_piece, sees
from rules.engine.pieces import names
from rules.engine.pieces.names import NoSuchPiece
from rules.heavy_gear.ground import assumed_speeds, ground_under, line_to
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Arc, Fighter, Obscurement
from rules.heavy_gear.models.skill import INFORMATION_WARFARE
from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.sensors import lines, visibility, watching
from rules.heavy_gear.sensors.lines import Line, TypedLine
from rules.heavy_gear.sensors.sweep import Sweep
from rules.heavy_gear.sensors.visibility import Look
from rules.heavy_gear.turn import acting, sequence
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import crew, finding, readiness


@dataclass(frozen=True)
class Detected(InSight):
    """How each way of seeing fared against a target."""

    unit: Fighter
    target: Fighter
    hexes: int
    looks: tuple[Look, ...]
    line: Line | None = None  # on a map

    def named(self) -> Mentions:
        return self.unit, self.target

    @property
    def found(self) -> bool:
        return bool(self.line and self.line.adjacent) or any(look.detected for look in self.looks)


@dataclass(frozen=True)
class Uncovered(OfNoPiece):
    """One hidden piece has found another. The table must hear of it, but not from whom."""


@dataclass(frozen=True)
class SweptInVain(OfUnit[Fighter]):
    """A sweep for a hidden piece, told without anything that would give the piece away."""

    faces: tuple[int, ...]


class _DetectOptions(Staked):
    obscurement: Obscurement | None = None
    arc: Arc | None = None
    sweep: bool = False
    range: Annotated[int, Field(ge=0, le=9999)] | None = None  # in hexes

    def obscured(self, line: Line | TypedLine) -> int:
        return line.obscurement if self.obscurement is None else self.obscurement

    def looks(self, table: Table, unit: Fighter, target: Fighter, hexes: int) -> list[Look]:
        if (line := line_to(table, unit, target)).blocker:
            return []
        rules = rules_of(table)
        watcher, signature = visibility.watcher(table, unit), visibility.signature(target, rules)
        return visibility.looks(rules, watcher, signature, hexes, self.obscured(line), self.arc or line.looking_arc)

    def sweeping(self, table: Table, actor: Actor, unit: Fighter, hexes: int) -> Stake:
        """What is staked on the sweep, if the unit can make one that far."""
        if not self.sweep:
            if self.chips or self.points:
                raise Refusal("Only a sweep rolls dice. Add sweep:True, or leave the chips and points out.")
            return NO_STAKE
        require_control(table, actor, unit)
        sweeper = readiness.require_system(unit, "sensors")
        if hexes > visibility.watcher(table, sweeper).reach:
            raise Refusal(f"{unit.name}'s sensors reach {sweeper.sensor_range} km, which is short of that. Close in.")
        readiness.require_action(table, sweeper)
        return self.stake(table, actor, sweeper, crew.skill(table, sweeper, INFORMATION_WARFARE))


class DetectCommand(_DetectOptions, Command, tag="Detect"):
    """/detect, as typed."""

    target: str | None = None
    unit: str | None = None

    def resolve(self, ctx: ActionContext) -> "Detect | Sweep":
        unit = self._unit(ctx)
        crew.require_able(ctx.table, unit)
        if self.target is None:
            if not self.sweep:
                raise Refusal("Name a target, or on a map give sweep:True to search everywhere in line.")
            return Sweep(unit=unit.id, **self.options(Staked))
        sequence.open_combat(ctx)
        # Before the target, whose being there is perhaps a secret.
        self.sweeping(ctx.table, ctx.actor, unit, self.range or 0)
        target = self._hidden_target(ctx, unit, self.target) or self._target(ctx, unit, self.target)
        return Detect(unit=unit.id, target=target.id, **self.options(_DetectOptions))

    def _unit(self, ctx: ActionContext) -> Fighter:
        """A hidden piece's owner may name an enemy's unit, to find out whether it has been seen."""
        if not self.unit:
            return finding.own(ctx, None, "unit", lambda piece: isinstance(piece, Vehicle))
        unit = finding.named(ctx, self.unit, "unit")
        if controls(ctx.table, ctx.actor.id, unit):
            names.remember(ctx, unit)
        return unit

    def _hidden_target(self, ctx: ActionContext, unit: Fighter, typed: str) -> Fighter | None:
        """A piece hidden from the actor can be sought by its exact name, as on a marker, at a stated range.

        Unless an action is spent on a sweep, one that stays hidden is the same as one that isn't there.
        """
        table = ctx.table
        unseen = (
            piece for piece in crew.units(table) if not (sees(table, ctx.actor.id, piece) or table.position(piece))
        )
        piece = next((piece for piece in unseen if fold_name(piece.name) == fold_name(typed)), None)
        if piece is None or self.range is None or not controls(table, ctx.actor.id, unit):
            return None
        looks = self.looks(table, unit, piece, self.range)
        return piece if self.sweep or any(look.detected for look in looks) else None

    def _target(self, ctx: ActionContext, unit: Fighter, typed: str) -> Fighter:
        try:
            target = finding.foe(ctx, typed, unit)
        except NoSuchPiece as missing:
            way_out = ground_under(ctx.table, unit).how_to_search
            raise Refusal(f"{unit.name} finds nothing called “{typed}”.{missing.near} {way_out}") from None
        readiness.require_standing(target)
        return target


class DetectPlan(NamedTuple):
    """Who looks for what, and how far."""

    unit: Fighter
    target: Fighter
    hexes: int
    line: Line | None
    stake: Stake


class Detect(_DetectOptions, CombatAction[DetectPlan], tag="hg.detect", command="detect", by="unit"):
    """Look for a piece in every way that costs nothing, and with `sweep` spend an action on one more."""

    in_battle = LegalOrder("sweep")

    unit: PieceId
    target: PieceId

    def performers(self, table: Table) -> list[Piece]:
        return super().performers(table) if self.sweep else []

    def plan(self, table: Table, actor: Actor) -> DetectPlan:
        unit, target = seen_piece(table, actor, self.unit, Fighter), table.get(self.target, Fighter)
        if target is None:
            raise Gone
        crew.require_able(table, unit)
        readiness.require_outside(table, unit)
        line = lines.between(table, unit, target)
        if line or is_public(table, target) or not controls(table, actor.id, target):
            require_control(table, actor, unit)
        if (self.range, self.arc, self.obscurement) != (None, None, None):
            ground_under(table, unit, target).require_overruling(actor, f"{unit.name}'s look at {target.name}")
        rules, known = rules_of(table), line_to(table, unit, target).measure
        usual = ranges.hexes(rules, known) if isinstance(known, int) else rules.detection.clear_hexes
        hexes = usual if self.range is None else self.range
        return DetectPlan(unit, target, hexes, line, self.sweeping(table, actor, unit, hexes))

    def asides(self, table: Table, plan: DetectPlan) -> Iterator[Assumed]:
        if self.range is None and not plan.line:
            known = isinstance(ranges.between(table, plan.unit, plan.target), int)
            yield Assumed(counted(plan.hexes, "hex", "hexes") + (" as before" if known else ""))

    def apply(self, ctx: ActionContext, plan: DetectPlan) -> Detected | Uncovered | SweptInVain:
        unit, target, hexes, line, stake = plan
        unseen = not (line or is_public(ctx.table, target))
        looks, known = self.looks(ctx.table, unit, target, hexes), line_to(ctx.table, unit, target)
        if self.sweep and isinstance(unit, Vehicle):
            if unseen:
                ctx.overlook(target)  # a sweep is an action, in everybody's sight
            with acting.action(ctx, unit) as sweeper:
                rolled = check(ctx, "sweep", sweeper, visibility.sweep_attempt(ctx.table, sweeper), stake)
            if not known.blocker:
                looks.append(visibility.swept(ctx.table, sweeper, target, self.obscured(known), rolled))
            if unseen and not any(look.detected for look in looks):
                return SweptInVain(ctx.latest(unit), rolled.faces)
        detected = Detected(ctx.latest(unit), target, hexes, tuple(looks), line)
        if self.range is not None:
            metres = hexes * rules_of(ctx.table).hex.metres
            ground_under(ctx.table, unit, target).note_range(ctx, unit, target, metres)
        for assumed in assumed_speeds(target):
            ctx.tell(assumed)
        # A map works the free looks out afresh each time, so there only a sweep or a correction is worth noting.
        lasting = [look for look in looks if look.check or not line or self.obscurement is not None]
        if any(look.detected for look in lasting):
            watching.note(ctx, unit, crew.reveal(ctx, target), lasting, self.obscurement)
        if detected.found and unseen and not is_public(ctx.table, detected.unit):
            ctx.overlook(unit)
            return Uncovered()
        return detected
