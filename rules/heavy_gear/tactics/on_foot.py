"""What the computer weighs for a character that it doesn't for a vehicle: grenades and reloading."""

from collections.abc import Iterator, Sequence

from rules.engine.interfaces.tactics import Strike
from rules.engine.orders.listing import with_plans
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects, shot
from rules.heavy_gear.combat.defence import defence
from rules.heavy_gear.combat.grenades import ThrowPlan
from rules.heavy_gear.combat.reload import Reload
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.turn import options

A_GRENADE = 0.15  # the share of an enemy that one is worth keeping for


def reloads(character: Character) -> Iterator[Reload]:
    """Its best gun, once that is empty."""
    guns = [(weapon.dm, slot) for slot, weapon in enumerate(character.weapons) if weapon.range and not weapon.radius]
    if guns and character.weapons[max(guns)[1]].ammo == 0:
        yield Reload(piece=character.id, weapon=max(guns)[1])


def throws(view: TableView, character: Character, foes: Sequence[Fighter]) -> Iterator[Strike]:
    """Those that would catch no friend, taken to land true."""
    for throw, plan in with_plans(view, options.throws(view, character, foes)):
        if all(piece.side != character.side for piece in plan.near):
            blasts = [_blast(view, plan, piece) for piece in plan.near if not piece.out_of_action]
            damage, share = sum(blast.damage for blast in blasts), sum(blast.share for blast in blasts)
            yield Strike(throw, plan.target, damage, share - A_GRENADE)


def _blast(view: TableView, plan: ThrowPlan, piece: Fighter) -> prospects.Expected:
    return prospects.expected(
        prospects.pool(view, plan.thrower, plan.attempt),
        prospects.defending(view, piece, defence(view, piece)),
        shot.hit(view, plan.thrower, plan.weapon, piece, 0),
        piece.harms(rules_of(view), "torso", frontal=False),
    )
