"""What a shell does to the unit under it."""

from dataclasses import dataclass, replace

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.engine.context import ActionContext
from rules.engine.events import OfUnit
from rules.engine.legality import Correction
from rules.engine.models.state import Table
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.stargrunt.combat.casualties import Casualty, roll_hits, wound
from rules.stargrunt.combat.penetration import Penetration, penetrate
from rules.stargrunt.ground.markers import show
from rules.stargrunt.ground.measuring import ground_under
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.dice import Die, HitDice, HitEffect, Impact, harm
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.state import Shell
from rules.stargrunt.models.unit import Salvo, Unit
from rules.stargrunt.morale.panic import check_attacked
from rules.stargrunt.morale.trials import check_fired_on, suppress
from rules.stargrunt.turn.acting import Order, OrderCommand, enemy_unit, report


@dataclass(frozen=True)
class Shelled(OfUnit[Unit]):
    """A unit has been under one or more bursts."""

    bursts: int
    blow: HitDice | None = None  # for infantry
    casualties: tuple[Casualty, ...] = ()
    hits: tuple[Penetration, ...] = ()  # on a vehicle


def shell(ctx: ActionContext, unit: Unit, kind: Shell, bursts: int) -> Shelled:
    """However many bursts touch it, it is suppressed once and tests its confidence once."""
    rules, unit = rules_of(ctx.table), show(ctx, unit)
    dice = rules.artillery.shells[kind]
    suppress(ctx, unit)
    if isinstance(unit, Afv):
        impact = Impact(Die("impact", kind, dice.vehicles), multiple=dice.multiple)
        pierce = replace(unit.hit_by(rules, impact, "none", "side"), where="top")
        hits: list[Penetration] = []
        while len(hits) < bursts and not ctx.latest(unit).out_of_action:
            hits.append(penetrate(ctx, None, unit, pierce, "minor"))
        return Shelled(unit, bursts, hits=tuple(hits))
    assert isinstance(unit, Squad)
    blow = unit.hit_by(rules, Impact(Die("impact", kind, dice.infantry)), unit.shelter, shelled=True)
    struck: list[tuple[int, HitEffect]] = []
    for _ in range(bursts):
        rolled = zip(unit.fit, roll_hits(ctx, blow, len(unit.fit), unit), strict=True)
        struck += [(figure, harm(*hit, blow.kill_multiple)) for figure, hit in rolled]
    casualties = wound(ctx, unit, struck)
    check_fired_on(ctx, unit, ["artillery or air attack"])
    check_attacked(ctx, unit)
    return Shelled(unit, bursts, blow, casualties)


class _Bursts(Request):
    shell: Shell = "explosive"
    bursts: Salvo = 1


class ShellUnitCommand(_Bursts, OrderCommand, tag="sg.shelled-typed"):
    """/squad shelled, as typed."""

    squad: str = ""

    def resolve(self, ctx: ActionContext) -> "ShellUnit":
        return ShellUnit(unit=names.placed(ctx, self.squad, Unit, "squad").id, **self.options(_Bursts))


class ShellUnit(_Bursts, Order[Unit], tag="sg.shelled", command="squad shelled"):
    """Roll for a miniature that the players have found to be under a burst."""

    in_battle = Correction()

    unit: PieceId

    def plan(self, table: Table, actor: Actor) -> Unit:
        unit = enemy_unit(table, actor, self.unit, Unit)
        ground_under(table, unit).require_gm(actor, f"put {unit.name} under a burst that the map doesn't show")
        return unit

    def apply(self, ctx: ActionContext, plan: Unit) -> Shelled:
        shelled = shell(ctx, plan, self.shell, self.bursts)
        report(ctx, plan)
        return shelled
