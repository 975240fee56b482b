"""The buttons under an attack: Defend, Cancel and Again."""

from dataclasses import dataclass

from rules.core.people import Actor, UserId
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.permissions import controls
from rules.engine.request import Spend
from rules.engine.scene import Scene
from rules.heavy_gear.combat.attack import Attack, Attacked, Declared
from rules.heavy_gear.command import points
from rules.heavy_gear.models.battlefield import Declaration
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.units.checks import NO_STAKE, Stake, require_stake
from rules.heavy_gear.units.crew import Attempt


@dataclass(frozen=True)
class CalledOff:
    attacker: Fighter
    target: Fighter
    why: str = ""


def _take(scene: Scene, declaration_id: str) -> tuple[Declaration, Fighter, Fighter]:
    waiting = {declared.id: declared for declared in scene.table.battlefield.declarations}
    declared = waiting.pop(declaration_id, None)
    if declared is None:
        raise Refusal("That attack has been settled already, or lapsed with its round.")
    scene.change_battlefield(declarations=tuple(waiting.values()))
    attacker, target = (scene.table.get(piece, Fighter) for piece in (declared.attacker, declared.target))
    assert attacker and target
    return declared, scene.involve(attacker), scene.involve(target)


def _with_gm(scene: Scene, user: UserId | None) -> str:
    name = scene.table.name(user)
    return f"{name} or the GM" if any(gm != user for gm in scene.table.gms) else name


class _AboutAnAttack(Action):
    @property
    def command(self) -> str:
        return "attack"


class Defend(_AboutAnAttack, tag="Defend"):
    """Run the whole attack on the table as it is now."""

    attack: str
    chips: Spend = 0
    points: Spend = 0

    def run(self, scene: Scene) -> Attacked | CalledOff:
        declared, attacker, target = _take(scene, self.attack)
        if not controls(scene.table, scene.actor.id, target):
            raise Refusal(f"That is for {_with_gm(scene, target.owner)} to answer.")
        defender, attack = scene.actor, Attack.unpack(declared.attack)
        distances = scene.table.battlefield.distances
        scene.actor = Actor(id=declared.by, name=scene.table.name(declared.by))
        try:
            shot = attack.line_up(scene)
        except Refusal as refusal:
            return CalledOff(attacker, target, refusal.cause)
        finally:
            scene.actor = defender
        scene.change_battlefield(distances=distances)  # the declared range may be stale by now
        defence = shot.defence(scene.table)
        return attack.resolve(scene, shot, self._stake(scene, shot.target, defence) if defence else NO_STAKE)

    def _stake(self, scene: Scene, target: Fighter, defence: Attempt) -> Stake:
        """Under the addenda a point is a die. Under the tactical rules it is +2."""
        stake = Stake(self.chips, self.points if points.buys_dice(scene.table) else 0)
        require_stake(scene, target, defence, stake)
        if self.points and not (stake.points or target.turn.braced):
            points.pay_points(scene, target, 1)
            target = scene.latest(target)
            scene.put(target.this_turn(braced=target.turn.braced + 1))
        return stake


class CancelAttack(_AboutAnAttack, tag="CancelAttack"):
    attack: str

    def run(self, scene: Scene) -> CalledOff:
        declared, attacker, target = _take(scene, self.attack)
        if scene.actor.id != declared.by and not controls(scene.table, scene.actor.id, attacker):
            raise Refusal(f"Only {_with_gm(scene, declared.by)} can cancel that attack.")
        return CalledOff(attacker, target)


class AttackAgain(_AboutAnAttack, tag="AttackAgain"):
    by: str
    at: str

    def run(self, scene: Scene) -> Attacked | Declared:
        packed = scene.table.battlefield.last_attacks.get(self.by)
        attack = Attack.unpack(packed) if packed else None
        if attack is None or attack.target != f"#{self.at}":
            raise Refusal("That is no longer this piece's latest attack. Use /attack.")
        return attack.run(scene)
