"""/aim."""

from dataclasses import dataclass, replace

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import Refusal
from rules.engine.action import Command
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Table
from rules.heavy_gear.ground import line_to
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Aim, Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.turn import acting, sequence
from rules.heavy_gear.turn.acting import CombatAction
from rules.heavy_gear.units import finding, readiness


@dataclass(frozen=True)
class Aimed(InSight):
    """A character has spent the round aiming."""

    character: Character
    target: Fighter
    bonus: int

    def named(self) -> Mentions:
        return self.character, self.target


class AimCommand(Command, tag="aim.typed"):
    """/aim, as typed."""

    target: str
    piece: str | None = None

    def resolve(self, ctx: ActionContext) -> "TakeAim":
        piece = finding.own(ctx, self.piece, "piece", lambda piece: isinstance(piece, Character))
        return TakeAim(piece=piece.id, target=finding.foe(ctx, self.target, piece).id)


class TakeAim(CombatAction[Aimed], tag="hg.aim", command="aim", by="piece"):
    """Stand still and give up every action, for a bonus on the next shot at that target."""

    in_battle = LegalOrder()

    piece: PieceId
    target: PieceId

    def plan(self, table: Table, actor: Actor) -> Aimed:
        character, target = readiness.own_unit(table, actor, self.piece), readiness.target(table, actor, self.target)
        if not isinstance(character, Character):
            raise Refusal(f"Aiming is for characters on foot. {character.name} aims best by standing still.")
        if not any(weapon.range and not weapon.radius for weapon in character.weapons):
            raise Refusal(f"{character.name} has no gun to aim. Give one with /add weapon.")
        readiness.require_action(table, character)
        if character.turn.moved or sequence.has_begun(character):
            did = "moved" if character.turn.moved else "acted"
            raise Refusal(f"{character.name} has {did} this round, and aiming takes all of one. Wait for the next.")
        lines.require_open(character, line_to(table, character, target))
        return Aimed(character, target, _after_a_round(table, character.aim_at(target)))

    def apply(self, ctx: ActionContext, plan: Aimed) -> Aimed:
        with acting.action(ctx, ctx.put(plan.character.but(pace="still"))) as character:
            wounded = character.wounds != plan.character.wounds  # by a zone, just now
            aim = Aim(target=plan.target.id, rounds=_after_a_round(ctx.table, 0) if wounded else plan.bonus)
            ctx.put(character.but(aim=aim).this_turn(aiming=True))
        return replace(plan, bonus=aim.rounds)


def _after_a_round(table: Table, bonus: int) -> int:
    aim = rules_of(table).aim
    return min(aim.most, bonus + aim.per_round)
