"""/attack, as typed: it becomes a shot at a piece, a shot at a hex, or a throw."""

from typing import Annotated

from pydantic import Field

from rules.core.refusals import Refusal
from rules.engine.action import PreviewableCommand
from rules.engine.checks import Staked
from rules.engine.context import ActionContext
from rules.engine.pieces import names
from rules.heavy_gear.combat import indirect, weapons
from rules.heavy_gear.combat.attack import FULL_ROF, Attack, AttackOptions
from rules.heavy_gear.combat.grenades import Throw
from rules.heavy_gear.combat.shelling import AttackHex
from rules.heavy_gear.ground import ground_under, line_to
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.units import finding
from rules.map.hexes import Hex


class AttackCommand(AttackOptions, PreviewableCommand, tag="Attack"):
    """/attack, as typed."""

    target: str
    attacker: str | None = None
    weapon: str | None = None
    range: str | None = None
    burst: bool = False
    rof: Annotated[int, Field(ge=1, le=FULL_ROF)] | None = None
    spotter: str | None = None
    indirect: bool = False
    also: str = ""

    def resolve(self, ctx: ActionContext) -> Attack | AttackHex | Throw:
        attacker = finding.own(ctx, self.attacker, "attacker")
        place = names.hex_named(ctx.table, ctx.actor.id, self.target)
        if (grenade := self._grenade(attacker, at_hex=bool(place))) is not None:
            return self._thrown(ctx, attacker, grenade, place)
        if place:
            return self._at_hex(ctx, attacker, place)
        target = finding.foe(ctx, self.target, attacker)
        given = ranges.read(rules_of(ctx.table), self.range, attacker) if self.range else None
        attack = Attack(
            attacker=attacker.id,
            target=target.id,
            weapon=weapons.slot_named(attacker, self.weapon) if self.weapon else 0,
            also=tuple({finding.foe(ctx, typed, attacker).id: None for typed in self._also(ctx)}),
            range=given,
            rof=self.rof or (FULL_ROF if self.burst or self.also else 0),
            indirect=self.indirect or bool(self.spotter),
            spotter=finding.placed(ctx, self.spotter, "spotter").id if self.spotter else None,
            **self.options(AttackOptions),
        )
        if given is not None:
            ground_under(ctx.table, attacker, target).note_range(ctx, attacker, target, given)
        if self.weapon:
            return attack
        measure = line_to(ctx.table, attacker, target).measure if given is None else given
        at_last_range = attack.but(range=measure)
        slot = weapons.first_that_fits(
            attacker,
            lambda slot: at_last_range.but(weapon=slot).line_up(ctx.table, ctx.actor),
            prefer=lambda weapon: (
                (weapon.indirect or not attack.indirect)
                + indirect.homes(attacker, weapon, target)
                + (weapon in attacker.yet_to_fire)
            ),
        )
        return attack.but(weapon=slot)

    def _also(self, ctx: ActionContext) -> list[str]:
        return names.listed_names(ctx.table, ctx.actor.id, self.also)

    def _grenade(self, attacker: Fighter, *, at_hex: bool) -> int | None:
        """Its place, if the weapon is one: as named, or as the only kind that fits."""
        slots = [slot for slot, weapon in enumerate(attacker.weapons) if weapon.radius]
        if self.weapon and slots:
            return slot if (slot := weapons.slot_named(attacker, self.weapon)) in slots else None
        return slots[0] if slots and (at_hex or len(slots) == len(attacker.weapons)) else None

    def _thrown(self, ctx: ActionContext, attacker: Fighter, slot: int, place: Hex | None) -> Throw:
        if self.burst or self.rof or self.location or self.indirect or self.spotter:
            raise Refusal("A grenade is thrown, and its blast hits all round. Leave burst, location and spotter out.")
        return Throw(
            attacker=attacker.id,
            weapon=slot,
            hex=place,
            target=None if place else finding.foe(ctx, self.target, attacker).id,
            also=[finding.named(ctx, typed, "also").id for typed in self._also(ctx)],
            range=ranges.read(rules_of(ctx.table), self.range, attacker) if self.range else None,
            modifier=max(-10, self.modifier - (self.obscurement or 0)),
            **self.options(Staked),
        )

    def _at_hex(self, ctx: ActionContext, attacker: Fighter, place: Hex) -> AttackHex:
        if self.preview:
            raise Refusal("A hex makes no defence, so there are no odds to show. Preview an attack on a piece in it.")
        area = (slot for slot, weapon in enumerate(attacker.weapons) if weapon.area is not None)
        return AttackHex(
            attacker=attacker.id,
            hex=place,
            weapon=weapons.slot_named(attacker, self.weapon) if self.weapon else next(area, 0),
            spotter=finding.placed(ctx, self.spotter, "spotter").id if self.spotter else None,
            indirect=self.indirect or bool(self.spotter),
            modifier=self.modifier,
            speed=self.speed,
            **self.options(Staked),
        )
