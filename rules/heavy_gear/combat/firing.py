"""Rolling a shot: the attack, the defence and the damage."""

from dataclasses import dataclass, field

from rules.dice.silhouette import Check
from rules.engine.action import TableRequest
from rules.engine.checks import NO_STAKE, Stake, check
from rules.engine.scene import Scene
from rules.heavy_gear.combat import indirect, weapons
from rules.heavy_gear.combat.defence import defend
from rules.heavy_gear.combat.shot import Shot
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.hits import Aftermath, Blow
from rules.heavy_gear.saturation.zones import ZoneAttack
from rules.heavy_gear.turn import acting
from rules.heavy_gear.units import crew


@dataclass(frozen=True)
class Attacked:
    """An attack has been rolled."""

    shot: Shot = field(compare=False)  # the rolls and the aftermath say all that came of it
    attack: Check
    defence: Check | None
    blow: Blow | None
    aftermath: Aftermath | None
    ammo: int | None = field(compare=False)

    @property
    def margin(self) -> int:
        return self.attack.total - (self.defence.total if self.defence else 0)


def fire(scene: Scene, shot: Shot, again: TableRequest, defenders_stake: Stake = NO_STAKE) -> Attacked:
    crew.reveal(scene, shot.target)
    if shot.call:
        indirect.call_in(scene, shot.call, shot.attacker, shot.target)
    with acting.action(scene, shot.attacker) as attacker:
        struck = any(isinstance(event, ZoneAttack) and event.aftermath for event in scene.events)
        attack = check(scene, "attack", attacker, shot.aimed_again(scene.table) if struck else shot.attack, shot.stake)
        weapon = weapons.fire(scene, attacker, shot.weapon, shot.burst.shots)
    defence = defend(scene, shot.target, shot.defence, defenders_stake)
    blow = shot.blow(attack.total - (defence.total if defence else 0))
    aftermath = hits.land(scene, blow, weapon, shot.target, shot.location) if blow else None
    scene.again = None if weapon.ammo == 0 else again
    return Attacked(shot, attack, defence, blow, aftermath, weapon.ammo)
