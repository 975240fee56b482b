"""/rest: what time does to wounds. Open ones get worse, and stable ones heal."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core.people import Actor
from rules.core.piece import PieceId
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.core.text import listed
from rules.engine.action import Action, Command
from rules.engine.checks import check
from rules.engine.context import ActionContext
from rules.engine.events import InSight, Mentions
from rules.engine.models.state import Table
from rules.engine.permissions import require_gm, require_gm_or_player, seen_piece
from rules.engine.pieces import names
from rules.engine.request import Request
from rules.engine.seats import party
from rules.heavy_gear.damage.wounds import Resisted
from rules.heavy_gear.house_rules.harm import HealingRules
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.wounds import LIMBS, Wounds
from rules.heavy_gear.units import crew

MAX_DAYS = 90
HOURS_A_DAY = 24
_DIGITS = 6  # to which times of rest are compared, as an hour is no exact float


@dataclass(frozen=True)
class Recovery:
    """What the time did to one character."""

    before: Wounds
    character: Character
    tests: tuple[Resisted, ...]


@dataclass(frozen=True)
class Rested(InSight):
    """Time has passed."""

    hours: int
    active: bool
    recoveries: tuple[Recovery, ...]

    def named(self) -> Mentions:
        return (recovery.character for recovery in self.recoveries)


class _RestOptions(Request):
    days: Annotated[int, Field(ge=0, le=MAX_DAYS)]
    hours: Annotated[int, Field(ge=0, lt=HOURS_A_DAY)] = 0
    active: bool = False  # they don't rest, so they heal more slowly
    confirmed: bool = False


class RestCommand(_RestOptions, Command, tag="rest.typed"):
    """/rest, as typed. With nobody named, it is for the players' characters."""

    who: str | None = None

    def resolve(self, ctx: ActionContext) -> "Rest":
        resting = names.all_placed(ctx, self.who, Character) if self.who else party(ctx.table, Character)
        return Rest(resting=[each.id for each in resting if _is_hurt(each)], **self.options(_RestOptions))


class Rest(_RestOptions, Action[list[Character]], tag="hg.rest", command="rest"):
    """Let days and hours pass for some characters."""

    resting: tuple[PieceId, ...]

    def plan(self, table: Table, actor: Actor) -> list[Character]:
        characters = [seen_piece(table, actor, each, Character) for each in self.resting]
        if not (self.days or self.hours):
            raise Refusal("Say how long: days, hours or both.")
        if table.round:
            raise Refusal("A combat is running. End it with /combat end, and then let the time pass.")
        require_gm_or_player(table, actor, "let time pass")
        if (dying := [each.name for each in characters if _in_danger(each)]) and not self.confirmed:
            warning = f"{listed(dying, most=5)} could die of wounds that aren't stable. /aid may save them first."
            raise NeedsConfirmation(warning, "Let the time pass")
        require_gm(table, actor, "let time pass")
        return characters

    def apply(self, ctx: ActionContext, plan: list[Character]) -> Rested:
        hours, recoveries = self.days * HOURS_A_DAY + self.hours, []
        for character in plan:
            with ctx.scope(character.id):
                tests = tuple(self._pass_time(ctx, character, hours))
            recoveries.append(Recovery(character.wounds, ctx.latest(character), tests))
        return Rested(hours, self.active, tuple(recoveries))

    def _pass_time(self, ctx: ActionContext, character: Character, hours: int) -> Iterator[Resisted]:
        def change(**wounds: object) -> Character:
            return ctx.put(ctx.latest(character).but(wounds=ctx.latest(character).wounds.but(**wounds)))

        rules = rules_of(ctx.table).healing
        half_days = 2 * (rules.active_percent / 100 if self.active else 1)  # of rest, in each day
        now = change(unconscious=False, tried_flesh=0, tried_deep=0, dead=_dies_of_shock(character))
        while hours and not now.wounds.dead:
            # Up to the next Health test: an hour off for a Deep Wound, and at the day's end for a Flesh Wound.
            span = 1 if now.wounds.unstable("deep") else min(hours, HOURS_A_DAY - now.wounds.untended_hours)
            day_ends, untended = divmod(now.wounds.untended_hours + span, HOURS_A_DAY)
            for _ in range(now.wounds.unstable("deep") + (now.wounds.unstable("flesh") if day_ends else 0)):
                if now.wounds.dead:
                    return
                health = check(ctx, "health", now, crew.attribute(ctx.table, now, "Health"), incidental=True)
                yield (test := Resisted(health, rules.worsening))
                if test.failed:
                    in_shock = now.out_of_action == "in shock"
                    now = change(flesh=now.wounds.flesh + 1)
                    now = change(dead=in_shock or _dies_of_shock(now))
            if not now.wounds.dead:
                healed = _healed(rules, now.wounds, span * half_days / HOURS_A_DAY)
                now = change(**dict(healed, untended_hours=untended if _in_danger(now) else 0))
            hours -= span


def _is_hurt(character: Character) -> bool:
    return character.wounds != Wounds() and not character.wounds.dead


def _in_danger(character: Character) -> bool:
    return bool(character.wounds.unstable("deep") or character.wounds.unstable("flesh"))


def _dies_of_shock(character: Character) -> bool:
    """Within ten minutes, unless a wound of their worst kind is stable."""
    wounds = character.wounds
    return character.out_of_action == "in shock" and not (wounds.stable_deep if wounds.deep else wounds.stable_flesh)


def _healed(rules: HealingRules, wounds: Wounds, rest: float) -> Wounds:
    """The wounds after so many half days of rest. Deep ones become Flesh Wounds, which start their own count."""
    deep, spare = wounds.stable_deep, round(wounds.deep_healing + rest - 2 * rules.deep_days, _DIGITS)
    if deep and spare >= 0:
        wounds = _flesh_healed(rules, wounds, rest - spare)
        wounds = wounds.but(deep=wounds.deep - deep, stable_deep=0, deep_healing=0, flesh_healing=0)
        wounds = wounds.but(flesh=wounds.flesh + deep, stable_flesh=wounds.stable_flesh + deep)
        wounds = _flesh_healed(rules, wounds, spare)
    else:
        wounds = _flesh_healed(rules, wounds.but(deep_healing=wounds.deep_healing + rest if deep else 0), rest)
    for limb in LIMBS if not wounds.penalty else ():
        wounds = wounds if wounds.limb(limb) == "severed" else wounds.with_limb(limb, "sound")
    return wounds


def _flesh_healed(rules: HealingRules, wounds: Wounds, rest: float) -> Wounds:
    healing = max(0, wounds.flesh_healing + rest) if wounds.stable_flesh else 0
    if round(healing, _DIGITS) < 2 * rules.flesh_days:
        return wounds.but(flesh_healing=healing)
    return wounds.but(flesh=wounds.flesh - wounds.stable_flesh, stable_flesh=0, flesh_healing=0)
