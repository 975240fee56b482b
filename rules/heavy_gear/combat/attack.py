"""/attack, by and against characters and vehicles."""

from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field

from rules.core.refusals import Refusal
from rules.dice import chances
from rules.dice.silhouette import Check, net, total
from rules.engine.action import Forecast, Previewable
from rules.engine.permissions import controls
from rules.engine.scene import Assumed, Reminder, Scene
from rules.engine.state import Table
from rules.heavy_gear.combat import indirect, weapons
from rules.heavy_gear.combat.defence import defend
from rules.heavy_gear.combat.shot import Shot, volley
from rules.heavy_gear.command import points
from rules.heavy_gear.damage import hits
from rules.heavy_gear.damage.hits import Aftermath, Blow
from rules.heavy_gear.models.battlefield import Declaration
from rules.heavy_gear.models.character import Location
from rules.heavy_gear.models.fighter import Fighter, Obscurement, Rating, Weapon
from rules.heavy_gear.models.vehicle import Arc
from rules.heavy_gear.movement import ranges, speeds
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import acting, appearance, crew
from rules.heavy_gear.units.checks import NO_STAKE, Stake, Staked, check, pool_size, require_stake
from rules.heavy_gear.units.crew import Attempt

MAX_WAITING = 10
FULL_ROF = 10


@dataclass(frozen=True)
class Attacked:
    shot: Shot = field(compare=False)  # the rolls and the aftermath say all that came of it
    attack: Check
    defence: Check | None
    blow: Blow | None
    aftermath: Aftermath | None
    ammo: int | None = field(compare=False)

    @property
    def margin(self) -> int:
        return self.attack.total - (self.defence.total if self.defence else 0)


@dataclass(frozen=True)
class Declared:
    shot: Shot = field(compare=False)
    id: str


@dataclass(frozen=True)
class Aimed:
    """The subject of a preview."""

    shot: Shot
    attack: Attempt


class Attack(Staked, Previewable, tag="Attack"):
    target: str
    attacker: str | None = None
    weapon: str | None = None
    range: str | None = None
    burst: bool = False
    rof: Annotated[int, Field(ge=1, le=FULL_ROF)] | None = None
    location: Location | None = None
    arc: Arc = "front"
    obscurement: Obscurement | None = None
    modifier: Rating = 0
    spotter: str | None = None
    indirect: bool = False

    @property
    def command(self) -> str:
        return "attack"

    def run(self, scene: Scene) -> Attacked | Declared:
        shot = self.line_up(scene)
        if _has_a_say(scene, shot.target):
            return self._declare(scene, shot)
        return self.resolve(scene, shot)

    def line_up(self, scene: Scene) -> Shot:
        """Everything that can refuse, and no dice."""
        attacker = acting.fighter(scene, self.attacker, "attacker")
        target = acting.foe(scene, self.target, attacker)
        sequence.open_combat(scene)
        hits.require_location(target, self.location)
        given = ranges.read(self.range, attacker) if self.range else None
        measure = ranges.between(scene.table, attacker, target) if given is None else given
        called_in = bool(self.spotter or self.indirect)
        spotter = indirect.find_spotter(scene, self.spotter, attacker, target) if called_in else None

        def ready(weapon: Weapon) -> Shot:
            table, named = scene.table, bool(self.spotter)
            # Naming a close weapon says that the attacker has closed in since the range was last given.
            distance = None if given is None and self.weapon and not weapon.range else measure
            call = indirect.arrange(table, attacker, weapon, target, spotter, named) if called_in else None
            return Shot(
                attacker,
                target,
                weapon,
                volley(attacker, weapon, self.rof or FULL_ROF * self.burst),
                distance,
                ranges.reach(attacker, weapon, distance),
                indirect.obscured(table, attacker, weapon, target, call, self.obscurement),
                self.location,
                self.arc,
                self.modifier,
                call,
            )

        def suits(weapon: Weapon) -> int:
            return sum([weapon.indirect or not called_in, indirect.homes(attacker, weapon, target)])

        shot = weapons.first_that_fits(attacker, self.weapon, ready, prefer=suits)
        if given is not None:
            ranges.remember(scene, attacker, target, given)
        elif shot.weapon.range:
            scene.tell(Assumed(shot.reach.name if measure is None else f"{ranges.spoken(measure, attacker)} as before"))
        speeds.assume_speeds(scene, attacker, target)
        if scene.table.settings.night == "on" and not (shot.call or indirect.sighting(scene.table, attacker, target)):
            scene.tell(Reminder(f"It is night, and {attacker.name} hasn't detected {target.name} this round."))
        acting.require_action(attacker)
        require_stake(scene, attacker, shot.attack(scene.table), self.stake)
        return shot

    def resolve(self, scene: Scene, shot: Shot, defenders_stake: Stake = NO_STAKE) -> Attacked:
        again = self._pinned(shot).but(range=None, chips=0, points=0).pack()
        scene.change_battlefield(last_attacks=scene.table.battlefield.last_attacks | {shot.attacker.id: again})
        crew.reveal(scene, shot.target)
        if shot.call:
            indirect.call_in(scene, shot.call, shot.attacker, shot.target)
        with acting.action(scene, shot.attacker) as attacker:
            attack = check(scene, "attack", attacker, shot.attack(scene.table), self.stake)
            weapon = weapons.fire(scene, attacker, shot.weapon, shot.volley.shots)
        defence = defend(scene, shot.target, shot.defence(scene.table), defenders_stake)
        blow = shot.blow(scene.table.settings, attack.total - (defence.total if defence else 0))
        aftermath = hits.land(scene, blow, weapon, shot.target, shot.location) if blow else None
        return Attacked(shot, attack, defence, blow, aftermath, weapon.ammo)

    def forecast(self, scene: Scene) -> Forecast:
        shot, table = self.line_up(scene), scene.table
        target = shot.target
        if not controls(table, scene.actor.id, target):
            target = appearance.as_it_looks(scene, target)
            table = table.but(pieces=table.pieces | {target.id: target})
        attack, defence = shot.attack(table), shot.defence(table)

        def outcome(attacked: int, defended: int) -> str:
            blow = shot.blow(table.settings, attacked - defended)
            return hits.effect(target, blow.damage, shot.location) if blow else "miss"

        attack = replace(attack, level=pool_size(table, shot.attacker, attack, self.stake))
        attacks = _totals(attack.level, attack)
        defences = _totals(pool_size(table, target, defence), defence) if defence else {0: Fraction(1)}
        odds = chances.through(outcome, attacks, defences)
        return Forecast(
            Aimed(shot, attack), {words: odds[effect] for effect, words in hits.EFFECTS.items() if effect in odds}
        )

    def _declare(self, scene: Scene, shot: Shot) -> Declared:
        waiting = scene.table.battlefield.declarations
        if len(waiting) >= MAX_WAITING:
            raise Refusal(f"{MAX_WAITING} attacks are waiting for a defence. /combat status lets you settle them.")
        crew.reveal(scene, shot.attacker)
        crew.reveal(scene, shot.target)
        if shot.call and shot.call.spotter:
            crew.reveal(scene, shot.call.spotter)
        declaration = Declaration(
            id=scene.new_id(),
            by=scene.actor.id,
            attacker=shot.attacker.id,
            target=shot.target.id,
            attack=self._pinned(shot).pack(),
        )
        scene.change_battlefield(declarations=(*waiting, declaration))
        return Declared(shot, declaration.id)

    def _pinned(self, shot: Shot) -> Self:
        """The same attack, whatever is added, renamed or moved before it is made."""
        spotter = shot.call.spotter.ref if shot.call and shot.call.spotter else None
        pieces = {"attacker": shot.attacker.ref, "target": shot.target.ref, "spotter": spotter}
        distance = f"{shot.measure} m" if isinstance(shot.measure, int) else shot.measure
        return self.but(**pieces, weapon=shot.weapon.name, range=distance, indirect=shot.call is not None)


def means_of_defence(table: Table, target: Fighter) -> Stake:
    """What the target's owner could put into its defence."""
    chips = table.seat(target.owner).chips if table.settings.chips == "on" else 0
    braced = target.turn.braced and not points.buys_dice(table)  # a second point would add nothing
    return Stake(chips, 0 if braced else sum(points.available(table, target)))


def _has_a_say(scene: Scene, target: Fighter) -> bool:
    table, owner = scene.table, target.owner
    present = owner != scene.actor.id and owner in scene.session.seated and owner not in table.auto_defenders
    return present and not crew.disabled(table, target) and any(means_of_defence(table, target))


def _totals(level: int, attempt: Attempt) -> dict[int, Fraction]:
    return chances.through(lambda natural: total(natural, net(attempt.modifiers)), chances.silhouette(level))
