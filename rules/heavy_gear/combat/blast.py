"""Area effect and scatter."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Literal, Self

from rules.core.piece import PieceId
from rules.dice.silhouette import Check
from rules.engine.context import ActionContext
from rules.engine.events import OfPiece, Public
from rules.engine.ground.placing import layout
from rules.engine.models.state import Table
from rules.heavy_gear.combat import shot
from rules.heavy_gear.combat.defence import defence, defend
from rules.heavy_gear.combat.defending import DefencePlan, Hazard
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.aftermath import Aftermath
from rules.heavy_gear.damage.hits import Blow
from rules.heavy_gear.ground import line_to
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Arc, Fighter, Weapon
from rules.heavy_gear.units import crew
from rules.map.hexes import FACINGS, Hex


@dataclass(frozen=True)
class Scattered(Public):
    """An indirect shot that missed has come down elsewhere."""

    face: int
    hex: Hex | None  # None if that is off the map


@dataclass(frozen=True)
class Blasted(OfPiece[Fighter]):
    """A piece was inside an area effect. One that wasn't hit takes a share of the weapon's multiplier."""

    defence: Check | None
    blow: Blow
    hit: bool
    aftermath: Aftermath


def scatter(ctx: ActionContext, aimed: Hex, hexes: int) -> Hex | None:
    """1 on the die is north, and the rest follow clockwise."""
    face = ctx.die("scatter", 6)
    for _ in range(hexes):
        aimed = aimed.neighbour(FACINGS[face - 1])
    landed = aimed if aimed in layout(ctx.table).terrain else None
    ctx.tell(Scattered(face, landed))
    return landed


def blast(
    ctx: ActionContext, attacker: Fighter, weapon: Weapon, centre: Hex, total: int | None, settled: dict[PieceId, bool]
) -> None:
    """Everybody in the area defends against the attack's total, friends too. A shot that scattered has none.

    `settled` are those who have defended already, and whether each was hit.
    """
    for piece in within(ctx.table, weapon, centre):
        if not settled.get(piece.id):
            catch(ctx, attacker, weapon, piece, None if piece.id in settled else total)


def within(table: Table, weapon: Weapon, centre: Hex) -> list[Fighter]:
    radius = weapon.radius / table.scale if weapon.radius else weapon.area or 0
    return [piece for piece in crew.units(table) if (at := table.position(piece)) and at.hex.distance(centre) <= radius]


def catch(ctx: ActionContext, attacker: Fighter, weapon: Weapon, piece: Fighter, total: int | None) -> None:
    """One piece is in the blast."""
    arc = line_to(ctx.table, attacker, piece).struck_arc
    blow = replace(shot.hit(ctx.table, attacker, weapon, piece, 0), frontal=arc == "front")
    strike(ctx, piece, weapon, blow, total, arc)


def strike(
    ctx: ActionContext,
    piece: Fighter,
    weapon: Weapon,
    blow: Blow,
    total: int | None,
    arc: Arc = "front",
    *,
    may_wait: bool = True,
) -> None:
    """Have a piece in a blast defend against `total`, and take its damage. With no total it is a near miss."""
    if ctx.latest(piece).is_gone:
        return
    piece = crew.reveal(ctx, piece)
    caught = BlastDefence(
        side=piece.side,
        target=piece.id,
        source="The blast",
        threshold=total or 0,
        attempt=None if total is None else defence(ctx.table, piece, arc),
        weapon=weapon,
        blow=blow,
    )
    ctx.tell(caught.meet(ctx, piece, may_wait=may_wait))


class BlastDefence(Hazard):
    """A blast has caught a piece."""

    kind: Literal["blast"] = "blast"
    weapon: Weapon
    blow: Blow  # before it has a margin

    def without_secrets(self, known: Container[PieceId]) -> Self:
        return self.but(attempt=None, weapon=self.weapon.reloaded())

    def land(self, ctx: ActionContext, plan: DefencePlan) -> Blasted:
        piece, stake = plan.target, plan.paid(ctx)
        with ctx.scope(f"blast.{piece.id}"):
            defended = defend(ctx, piece, self.attempt, stake)
            blow = replace(self.blow, won_by=self.threshold - (defended.total if defended else 0))
            if blow.won_by > 0:
                return Blasted(piece, defended, blow, True, hits.land(ctx, blow, self.weapon, piece))
            multiplier = blow.multiplier * rules_of(ctx.table).blast.near_miss_percent // 100
            glancing = replace(blow, won_by=1, multiplier=multiplier, adjustments=())
            harm = hits.harm(ctx, piece, glancing.damage, "torso", frontal=glancing.frontal, sweeps=self.weapon.sweeps)
            return Blasted(piece, defended, glancing, False, harm)
