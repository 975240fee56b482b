"""What the computer weighs for a character that it doesn't for a vehicle: pace, cover, grenades and reloading."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.dice.silhouette import net
from rules.engine.orders import with_plans
from rules.engine.tactics import Stance, Strike
from rules.engine.view import TableView
from rules.heavy_gear.combat import prospects, shot
from rules.heavy_gear.combat.defence import cover_at, defence
from rules.heavy_gear.combat.grenades import ThrowPlan
from rules.heavy_gear.combat.reload import Reload
from rules.heavy_gear.damage import hits
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.movement import paces, speeds
from rules.heavy_gear.tactics.gunnery import Footing, Motion
from rules.heavy_gear.turn import options
from rules.map.hexes import Hex
from rules.map.layout import Position

AIM: dict[str, int] = speeds.TABLES["pace"]["attack"]
JOGGING = AIM["jog"]
A_GRENADE = 0.15  # the share of an enemy that one is worth keeping for


def stance(view: TableView, character: Character, place: Hex, cost: int) -> Stance:
    pace = paces.after(view, character, cost)
    motion = Motion(aim=AIM.get(pace, AIM["run"]), footing=Footing(pace, cover_at(view, place)))
    return Stance(character, Position(hex=place), motion)


def reloads(character: Character) -> Iterator[Reload]:
    """Its best gun, once that is empty."""
    guns = [(weapon.dm, slot) for slot, weapon in enumerate(character.weapons) if weapon.range and not weapon.radius]
    if guns and character.weapons[max(guns)[1]].ammo == 0:
        yield Reload(piece=character.id, weapon=max(guns)[1])


def throws(view: TableView, character: Character, foes: Sequence[Fighter]) -> Iterator[Strike]:
    """Those that would catch no friend, taken to land true."""
    for throw, plan in with_plans(view, options.throws(view, character, foes)):
        if all(piece.side != character.side for piece in plan.near):
            blows = [each for piece in plan.near if not piece.out_of_action for each in _blows(view, plan, piece)]
            damage, share = (sum(chance * blow[index] for chance, *blow in blows) for index in (0, 1))
            yield Strike(throw, plan.target, damage, share - A_GRENADE)


def _blows(view: TableView, plan: ThrowPlan, piece: Fighter) -> Iterator[tuple[float, int, float]]:
    """The chance, damage and share of each way in which the blast can hit it."""
    attempt, blow = defence(view, piece), shot.hit(view.settings, plan.thrower, plan.weapon, piece, 0)
    attack = plan.attempt.level, net(plan.attempt.modifiers)
    for margin, chance in prospects.opposed(attack, attempt and (attempt.level, net(attempt.modifiers))).items():
        if margin > 0:
            damage = replace(blow, won_by=margin).damage
            yield float(chance), damage, prospects.SHARES.get(hits.effect(piece, damage, "torso"), 0)
