"""Plays for the keys of infantry, rams and fire support."""

from rules.actions.rounds import NextRound
from rules.heavy_gear.combat import shot
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.blast import Blasted
from rules.heavy_gear.combat.ramming import RamCommand
from rules.heavy_gear.damage.healing import DealDamageCommand
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.infantry.stock import squad_weapons
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.support.calling import SupportCommand
from rules.heavy_gear.support.landing import FireLanded
from tests.support.gear_probes.plays import Play, attacked, concealments, gears, mapped, probe
from tests.support.mapped import strip

SQUAD = "Infantry squad"


def against(rules, profile, **cells):
    """Ann's Gear against the GM's Foe."""
    play = Play(rules, "rpg")
    play.add("ann", "Hunter", "Gear")
    play.add("gm", profile, "Foe", **cells)
    return play


@probe("infantry.mp", "infantry.dearest_hex")
def _marching(rules):
    return [mapped(rules, strip(it), SQUAD).allows("ann", MoveCommand(to="A3")) for it in ("...", ".j.")]


@probe("infantry.targets")
def _targets(rules):
    play = gears(rules, SQUAD)
    attacked(play)
    play.do("ann", AttackCommand(target="new Jäger"))
    return play["Gear"].turn.actions_taken


@probe("infantry.size", "ram.*")
def _ramming(rules, *_):
    ram = RamCommand(target="Foe", direction="behind")
    crashes = (against(rules, foe).do("ann", ram, attack=1).collision for foe in (SQUAD, "Soldier", "Jäger"))
    return [(crash.speed, crash.taken.multiplier) for crash in crashes]


@probe("infantry.stealth")
def _stealth(rules):
    return concealments(against(rules, SQUAD))


@probe("infantry.heavy_flak", "infantry.unhindered_level")
def _hindered(rules):
    return [attacked(gears(rules, SQUAD, armor="heavy flak", crew=it)).attack.total for it in ("Qualified", "Veteran")]


@probe("infantry.stamina.*", "infantry.armor.*")
def _stamina(rules, name):
    play = against(rules, SQUAD, **{"armor" if "flak" in name else "crew": name})
    return play.do("gm", DealDamageCommand(piece="Foe", amount=20)).aftermath.piece.wounds, play["Foe"].fallen


@probe("infantry.massed.*")
def _massed(rules, count):
    fallen = {"two": "1, 2, 3, 4, 5, 6", "four": "1, 2, 3, 4", "eight": "none"}[count]
    return attacked(gears(rules, SQUAD, fallen=fallen)).shot.burst.rof


@probe("infantry.weapons.*.*")
def _weapons(rules, name, key):
    play = gears(rules, SQUAD)
    squad = play.put(play["Gear"].but(weapons=[squad_weapons(rules_of(play.table))[name]]))
    gun = shot.gun(play.table, squad, shot.loaded(rules_of(play.table), squad, 0, 0), play["Foe"])
    return gun.hit, [gun.ranging.reach(hexes * gun.ranging.unit) for hexes in range(30)]


@probe("artillery.*")
def _artillery(rules, key):
    return _landing(rules, "artillery", 3 if key == "scatter" else 4)


@probe("air_strike.*")
def _air_strike(rules, key):
    return _landing(rules, "air", 4)


def _landing(rules, kind, face):
    play, told = mapped(rules), []
    play.deploy("bob", "Jäger", "A4 N", "Foe")
    play.deploy("bob", "Jäger", "A5 N", "Other")
    play.do("ann", SupportCommand(kind=kind, target="Foe"))
    for _ in range(2):
        play.do("ann", NextRound(confirmed=True), **{kind: face})
        told.append(
            [(it.check, it.strays) for it in play.events(FireLanded)] + [it.blow for it in play.events(Blasted)]
        )
    return told
