"""Plays for the keys of attack and defence."""

from rules.engine.orders.standing import GiveOrders
from rules.heavy_gear.combat import shot, snap
from rules.heavy_gear.combat.aiming import AimCommand
from rules.heavy_gear.combat.attack_command import AttackCommand
from rules.heavy_gear.combat.blast import Blasted, Scattered, within
from rules.heavy_gear.combat.defence import cover_of, defence
from rules.heavy_gear.damage.healing import DealDamageCommand
from rules.heavy_gear.house_rules.section import HeavyGearRules, rules_of
from rules.heavy_gear.models import stock
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.movement import ranges
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.saturation.crossing import LeaveCoverCommand
from rules.heavy_gear.saturation.saturate import SaturateCommand
from rules.heavy_gear.units.adding import AddCharactersCommand
from rules.map.terrain import KEYS
from tests.support.gear_probes.plays import A1, A2, FIELD, Play, attacked, gears, located, mapped, probe, soldiers
from tests.support.mapped import strip


@probe("ranges.*.*", "point_blank.*")
def _ranges(rules, *_):
    numbers = rules.section(HeavyGearRules)
    pistol, vale = stock.personal_weapons(numbers)["medium pistol"], Character(name="Vale")
    return [ranges.within_reach(numbers, vale, pistol, metres) for metres in range(60)]


@probe("attack.against_infantry", "vehicle_damage.scale")
def _across_scales(rules):
    play = Play(rules)
    play.add("ann", "Hunter")
    play.add("bob", "Soldier", "Foe")
    return attacked(play, {"attack": 6}, weapon="LAC").blow.damage


@probe("attack.extra_action")
def _haste(rules):
    play = soldiers(rules)
    play.do("ann", MoveCommand(actions=2))
    return attacked(play).attack.total


@probe("attack.snap_reach")
def _snap_fire(rules):
    play = mapped(rules, keys={"settings": {"turns": "kept"}})
    play.deploy("bob", "Jäger", "A6 N", "Foe")  # at long range for its LAC
    play.do("bob", GiveOrders(units=[play["Foe"].id], fire="free"))
    return len(snap.chances(play.table.but(round=1), play["Gear"], 4))


@probe("aim.*")
def _aiming(rules, key):
    play, bonuses = soldiers(rules), []
    for _ in range(4):
        bonuses.append(play.do("ann", AimCommand(target="Foe")).bonus)
        play.put(play["Vale"].after_round())
    return bonuses


@probe("called_shot.*")
def _called_shot(rules, part):
    return attacked(soldiers(rules), {"attack": 6}, location=located(part)).attack.total


@probe("burst.personal", "burst.vehicle", "burst.rockets")
def _bursts(rules):
    fired = [(soldiers(rules), None), (gears(rules), "LAC"), (gears(rules), "LRP/24")]
    return [attacked(play, weapon=weapon, burst=True).ammo for play, weapon in fired]


@probe("burst.walk_metres", "burst.walk_penalty")
def _walked_fire(rules):
    play = mapped(rules, profile="Soldier", keys={"scale": 5})
    play.deploy("bob", "Soldier", "A5", "Foe")
    play.deploy("bob", "Soldier", "A6", "Other")
    return play.allows("ann", AttackCommand(target="Foe", also="Other"), attack=6) and play.outcome.result.blow.damage


@probe("blast.throw_threshold", "blast.stray_metres", "blast.near_miss_percent")
def _grenade(rules):
    play = soldiers(rules)
    play.put(play["Vale"].but(weapons=[stock.personal_weapons(rules_of(play.table))["concussion grenade"]]))
    return attacked(play, {"attack": 2, "defence": 5}).off_by, play.events(Blasted)[0].blow.damage


@probe("blast.fumble_hexes")
def _scatter(rules):
    play = mapped(rules)
    play.do("ann", AttackCommand(target="A4", weapon="APGL"), attack=1, scatter=4)
    return play.events(Scattered)[0].hex


@probe(*(f"saturation.{key}" for key in ("reach", "least_rof")))
def _may_saturate(rules):
    return [soldiers(rules).allows("ann", SaturateCommand(range=band)) for band in ("short", "long")]


@probe(*(f"saturation.{key}" for key in ("width", "spread_width", "spread_percent")))
def _spreading(rules):
    laid = (soldiers(rules).do("ann", SaturateCommand(spread=spread)) for spread in (False, True))
    return [(zone.threshold, zone.width) for zone in laid]


@probe("saturation.willpower")
def _nerve(rules):
    play = soldiers(rules)
    play.do("ann", SaturateCommand())
    return play.do("gm", LeaveCoverCommand(piece="Foe"), willpower=4).passed


@probe("saturation.least_shots", "saturation.least_rounds", "saturation.least_rockets")
def _last_shots(rules):
    def allows(play, name, slot, ammo):
        weapon = play[name].weapons[slot]
        play.put(play[name].with_weapon(weapon.but(ammo=ammo)))
        return play.allows("ann", SaturateCommand(weapon=weapon.name))

    return (
        allows(soldiers(rules), "Vale", 0, 5),
        allows(gears(rules), "Gear", 0, 10),
        allows(gears(rules), "Gear", 1, 4),
    )


@probe("saturation.rounds", "saturation.rockets", "saturation.vehicle_rof_percent")
def _vehicles_zone(rules):
    laid = (gears(rules).do("ann", SaturateCommand(weapon=weapon)) for weapon in ("LAC", "LRP/24"))
    return [(zone.threshold, zone.ammo) for zone in laid]


@probe("defence.full", "defence.evasive")
def _evading(rules):
    plays = soldiers(rules), gears(rules)
    return [defence(play.table, play["Foe"].this_turn(evasive=True)) for play in plays]


@probe("arc.*")
def _arcs(rules, arc):
    return attacked(gears(rules), {"defence": 5}, arc=arc).defence.total


@probe("cover.*")
def _cover(rules, cover):
    return attacked(soldiers(rules, cover=cover)).defence.total


@probe("terrain_cover.*")
def _terrain_cover(rules, ground):
    play = mapped(rules, strip("." + KEYS[ground]), "Soldier")
    return cover_of(play.table, play["Gear"], A2)


@probe("weapons.*.*")
def _weapons(rules, name, key):
    numbers = rules.section(HeavyGearRules)
    weapon = stock.personal_weapons(numbers).get(name) or stock.vehicle_weapons(numbers)[name]
    play = Play(rules, terrain=FIELD, scale=1) if key in ("radius", "area") else Play(rules)
    profile = "Hunter" if weapon.skill == "Gunnery" else "Soldier"
    firer = play.put(play.add("ann", profile).but(weapons=[weapon]))
    if key in ("radius", "area"):
        play.place(profile, f"A{1 + {'APGL': 1, 'fragmentation grenade': 9, 'concussion grenade': 10}[name]}")
        return len(within(play.table, weapon, A1))
    burst = shot.burst(numbers, firer, weapon.but(ammo=999), 10 if weapon.rof else 0)
    gun = shot.gun(play.table, firer, (weapon, burst), firer)
    reaches = [gun.ranging.reach(metres * gun.ranging.unit) for metres in range(120)]
    return gun.hit, gun.handling.skill, reaches, burst, weapon.spending(1).ammo


@probe("armor.*")
def _armor(rules, name):
    play = Play(rules, "rpg")
    play.do("gm", AddCharactersCommand(name="Vale", armor=name))
    hit = DealDamageCommand(piece="Vale", amount=1, location="head" if "helmet" in name else "torso")
    return play.do("gm", hit).aftermath.thresholds
