"""Every key of `[stargrunt]` changes what some order comes to."""

from rules.actions.rounds import NextRound, StartCombatCommand
from rules.actions.smoke import LaySmokeCommand
from rules.map.names import parse_hex
from rules.map.terrain import KEYS, Terrain
from rules.stargrunt.artillery.bursts import ShellUnit
from rules.stargrunt.artillery.landing import LandMission, due_missions
from rules.stargrunt.artillery.request import CallFire, CallFireCommand
from rules.stargrunt.casevac.leaving import SendOff
from rules.stargrunt.casevac.vehicle import Casevac
from rules.stargrunt.casevac.wounded import TakeWounded
from rules.stargrunt.close_assault.order import CloseAssault
from rules.stargrunt.combat.assault import Assault
from rules.stargrunt.combat.breach import Breach
from rules.stargrunt.combat.fire import FireAt
from rules.stargrunt.combat.overrun import Overrun
from rules.stargrunt.combat.spotting import SpotMarker
from rules.stargrunt.house_rules.section import StargruntRules
from rules.stargrunt.mines.clearing import ClearMines
from rules.stargrunt.mines.entering import EnterMines
from rules.stargrunt.mines.laying import LayMines
from rules.stargrunt.morale.orders import CheckConfidence, CheckReaction, LoseLeader
from rules.stargrunt.morale.panic import CheckPanic, Recover
from rules.stargrunt.morale.rallying import TakePosition
from rules.stargrunt.movement.move import MoveUnit, MoveUnitCommand
from rules.stargrunt.movement.passengers import Embark
from rules.stargrunt.recovery import Repair, Treat
from rules.stargrunt.snipers.hiding import Hide, Switch
from rules.stargrunt.snipers.sniper import Sniper
from rules.stargrunt.turn.command import Transfer
from tests.rules.stargrunt.house_rules.probing import afv, land, play, squad, unit
from tests.support.house_rules import Probes
from tests.support.mapped import OPEN

probe = Probes(StargruntRules)
A, B = squad("a"), squad("b")
POWERED = {"body_armor": "light power"}
ASSAULT, OVERRUN = Assault(squad="a", vehicle="b"), Overrun(vehicle="a", target="b")
MOVE = MoveUnit(unit="a", advancing=True)


def fire(inches=1, **options):
    return FireAt(shooter="a", target="b", range=inches, **options)


def march(to):
    return MoveUnitCommand(squad="a", to=to)


def test_no_key_is_dead():
    assert probe.dead_keys() == []


@probe("quality.*.die")
def quality(rules, quality):
    return play(rules, [squad("a", quality=quality)], CheckReaction(unit="a"))


def successors(rules, **values):
    return [play(rules, [squad("a", **values)], LoseLeader(unit="a"), leader=face) for face in range(1, 7)]


probe("quality.*.succession")(lambda rules, quality: successors(rules, quality=quality))
probe("succession.*.*")(lambda rules, lv, _: successors(rules, lv=lv))
probe("size.*.*")(lambda rules, size, _: play(rules, [afv("a", size=size), B], OVERRUN, quality=1, size=1))
probe("assault_threat.*")(lambda rules, level: play(rules, [squad("a", confidence=level), afv("b")], ASSAULT))
probe("position_threat.*")(lambda rules, cover: play(rules, [A], TakePosition(squad="a", cover=cover)))


@probe("threats.*.*")
def threat(rules, cause, motivation):
    return play(rules, [squad("a", motivation=motivation)], CheckConfidence(unit="a", cause=cause))


@probe("added_threats.*.*")
def strain(rules, _, motivation):
    test = CheckConfidence(unit="a", threat=0, artillery=True, abandoning=True)
    return play(rules, [squad("a", motivation=motivation, wounded=(2,))], test)


@probe("nerve.*")
def nerve(rules, _):
    shaken = squad("a", in_position=True, confidence="Shaken")
    lost = play(rules, [squad("a", suppression=2)], CheckPanic(unit="a"), LoseLeader(unit="a"), confidence=1)
    return play(rules, [shaken], MOVE), lost


@probe("command.*")
def command(rules, _):
    units = [squad("a", command="company"), squad("a2")]
    return [play(rules, units, Transfer(unit="a", to="a2", distance=inches)) for inches in (6, 20)]


@probe("overrun.*")
def overrun(rules, key):
    state = {"suppressed": {"suppression": 1}, "in_position": {"in_position": True}, "defences": {"defences": True}}
    return play(rules, [afv("a"), squad("b", **state.get(key, {}))], OVERRUN)


@probe("assault.moved", "assault.ground", "assault.suppressed")
def crew(rules):
    return play(rules, [A, afv("b", suppression=1, quality="Elite")], ASSAULT.but(moved=True, terrain="urban"))


@probe("assault.*")
def kill(rules, _):
    units = [squad("a", "A2", confidence="Shaken"), afv("b", "A1"), squad("a2", "A13", confidence="Shaken")]
    return play(rules, units, ASSAULT, on=land("." * 13), defence=1, armor=1, witness=5)


probe("tools.*")(lambda rules, tool: play(rules, [A], Breach(squad="a", structure="brick", tool=tool)))
probe("structures.*")(lambda rules, structure: play(rules, [A], Breach(squad="a", structure=structure)))


@probe("breach.*")
def breach(rules, _):
    order = Breach(squad="a", structure="concrete", behind="b")
    return play(rules, [A, B], order, order, armor=3)


probe("cover.*")(lambda rules, cover: play(rules, [A, B], fire(cover=cover), quality=1, firepower=1, support=1))
probe("fire.*")(lambda rules, _: play(rules, [A, squad("b", in_position=True, travelling=True)], fire(12)))
probe("support.*.*")(lambda rules, gun, _: play(rules, [squad("a", support=[gun]), B], fire(weapon=gun), range=1))
probe("mounted.*")(lambda rules, _: play(rules, [afv("a"), B], fire(13), range=1))
probe("mounted.impact.*")(lambda rules, gun: play(rules, [afv("a", weapon=gun), afv("b")], fire()))
probe("body_armor.*")(lambda rules, armor: play(rules, [squad("b", body_armor=armor)], ShellUnit(unit="b")))


@probe("small_arms.*.*")
def small_arms(rules, arms, key):
    units = [squad("a", small_arms=arms, figures=3, support=()), B]
    return play(rules, units, fire(9 if key == "bands" else 1), range=1)


@probe("casualties.kill_multiple")
def killing(rules):
    return play(rules, [B], ShellUnit(unit="b", shell="anti-personnel"), impact=9, armor=4)


@probe("casualties.*")
def casualties(rules, _):
    blast = play(rules, [A, B], Breach(squad="a", structure="timber", behind="b"), occupants=1, fate=3)
    return blast, play(rules, [squad("a", wounded=(2, 3, 4), medic=True)], Treat(unit="a"), treatment=(1, 2, 5))


@probe("armor.front_arc")
def front_arc(rules):
    order = FireAt(shooter="a", target="b")
    return play(rules, [afv("a", "D3"), afv("b", "C5 N", armor=3)], order, on=land(OPEN))


probe("armor.repair")(lambda rules: play(rules, [afv("a", systems_out=True)], Repair(vehicle="a"), repair=5))


@probe("armor.*")
def armor(rules, _):
    shots = [(afv("b", armor=3), 3, 6), (afv("b", armor=0), 2, 6), (afv("b"), 12, 2), (afv("b"), 12, 6)]
    return [
        play(rules, [afv("a"), target], fire(facing="side"), impact=5, armor=roll, glance=glance)
        for target, roll, glance in shots
    ]


@probe("suspension.*")
def suspension(rules, mobility):
    return play(rules, [afv("a"), afv("b", mobility=mobility)], fire(), impact=1, glance=1)


probe("systems.*")(lambda rules, grade: play(rules, [squad("a", sensors=grade)], SpotMarker(unit="a", distance=1)))


@probe("spotting.dummy_range")
def dummy(rules):
    return play(rules, [squad("a", "A7"), squad("a2", "A1", hidden=True)], StartCombatCommand(), on=land("....c.."))


probe("spotting.*")(lambda rules, _: play(rules, [A], SpotMarker(unit="a", distance=12, in_position=True)))


@probe("missiles.*.*")
def missile(rules, size, key):
    shooter = squad("a", missile=size, missiles_used=3 if key == "shots" else 0)
    return play(rules, [shooter, afv("b")], fire(weapon="missile"), armor=1)


@probe("guided.*")
def guided(rules, _):
    units = [squad("a", missile="portable"), afv("b", decoys=True)]
    return play(rules, units, fire(weapon="missile", cover="soft"), decoy=1, ECM=1)


def melee(rules, attacker=A, defender=B, **faces):
    return play(rules, [attacker, defender], CloseAssault(squad="a", target="b"), **faces)


@probe("close_combat.*")
def close_combat(rules, weapon):
    return melee(rules, squad("a", close_combat=weapon, quality="Green"), defenders=1)


@probe("close_assault.least_threat", "close_assault.pursuit_of_survivors", "movement.fall_back")
def giving_way(rules):
    return melee(rules, confidence=1)


@probe("close_assault.power_armor_odds", "close_assault.terror")
def odds_of_the_charge(rules):
    return melee(rules, squad("a", terror=True, **POWERED), confidence=1)


@probe("close_assault.friend_balked", "close_assault.friend_broke")
def together(rules):
    order, units = CloseAssault(squad="a", also=["a2"], target="b"), [A, squad("a2"), squad("b", figures=16)]
    duels = {"attackers": 4, "defenders": 4, "confidence_3": 1, "defenders_2": 1}
    return play(rules, units, order, reaction=1), play(rules, units, order, **duels)


@probe("close_assault.stunned")
def winners_fallen(rules):
    return melee(rules, squad("a", figures=3), squad("b", figures=1), attackers=(1, 8, 8), defenders=5, fate=5)


@probe("close_assault.*")
def hand_to_hand(rules, _):
    sides = squad("a", figures=2, **POWERED), squad("b", figures=2, cover="soft")
    return [melee(rules, *sides, attackers=face, defenders=5, fate=(2, 5)) for face in (2, 3)]


def bring_down(table):
    return LandMission(mission=due_missions(table)[0].id)


@probe("artillery.*")
def artillery(rules, _):
    shelled = ShellUnit(unit="b")
    return play(rules, [A, squad("b", in_position=True)], CallFire(unit="a", chits=1), bring_down, shelled, accuracy=1)


@probe("artillery.radius.*")
def radius(rules, guns):
    call = CallFireCommand(squad="a", hex="A1", guns=guns)
    return play(rules, [squad("a", "A14", salvo=1)], call, bring_down, on=land("." * 14))


@probe("artillery.sources.*.*")
def source(rules, source, key):
    caller = squad("a", observer=key == "observed", lv=1, command="platoon")
    return play(rules, [caller], CallFire(unit="a", source=source, chits=6 if key == "delay" else 0))


@probe("artillery.shells.*.*")
def shell(rules, shell, key):
    return play(rules, [B if key == "infantry" else afv("b")], ShellUnit(unit="b", shell=shell))


def mover(gait, at=None, **values):
    if gait.endswith(("infantry", "power armor")):
        return squad("a", at, fast=gait.startswith("fast"), **(POWERED if gait.endswith("armor") else {}))
    return afv("a", at, **values | ({} if gait == "vehicle" else {"mobility": gait}))


probe("base_move.*")(lambda rules, gait: play(rules, [mover(gait)], MOVE))
probe("movement.combat_multiple", "movement.laden")(lambda rules: play(rules, [squad("a", encumbered=True)], MOVE))
probe("movement.road")(lambda rules: play(rules, [squad("a", "A1")], march("A2"), on=land("..", "A1 A2")))


@probe("movement.travel_multiple")
def travel(rules):
    return play(rules, [squad("a", travelling=True)], MoveUnit(unit="a", combat=False, distance=13))


@probe("movement.afloat", "movement.afloat_low_mobility")
def afloat(rules):
    swimmers = (mover(gait, "A1", amphibious=True) for gait in ("tracked", "low-mobility wheeled"))
    return [play(rules, [swimmer], march("A2"), on=land(".=")) for swimmer in swimmers]


@probe("movement.boarding")
def boarding(rules):
    return play(rules, [squad("a", "A1"), afv("a2", "A7")], Embark(unit="a", vehicle="a2"), on=land("." * 7))


@probe("movement.rout_moves", "movement.surrender")
def rout(rules):
    units = [afv("a", "A1"), squad("b", "A14", confidence="Routed")]
    strips = ("." * 14 + "x" + "." * 15, "." * 30)
    return [play(rules, units, march("A2"), NextRound(), on=land(keys)) for keys in strips]


@probe("terrain.*.cover")
def terrain_cover(rules, terrain):
    return play(rules, [mover("power armor", "A1")], march("A2"), on=land("." + KEYS[Terrain(terrain)]))


@probe("terrain.*.blocks")
def terrain_blocks(rules, terrain):
    units, order = [squad("a", "A1"), squad("b", "A3")], FireAt(shooter="a", target="b")
    return play(rules, units, order, on=land(f".{KEYS[Terrain(terrain)]}."))


@probe("terrain.*.assault")
def terrain_assault(rules, terrain):
    return play(rules, [mover("power armor", "A1"), afv("b", "A2")], ASSAULT, on=land("." + KEYS[Terrain(terrain)]))


@probe("going.*.*")
def going(rules, gait, terrain):
    if terrain == "slope":
        climbs = (MoveUnit(unit="a", combat=False, terrain=terrain, distance=inches) for inches in (6, 12))
        return [play(rules, [mover(gait)], climb) for climb in climbs]
    return play(rules, [mover(gait, "A1")], march("A2"), on=land("." + KEYS[Terrain(terrain)]))


def sniper(at=None, **values):
    return unit(Sniper, "a", at, values)


probe("sniper.lone")(lambda rules: play(rules, [A, unit(Sniper, "b", None, {})], fire()))
probe("sniper.band_multiple")(lambda rules: play(rules, [sniper(), B], fire(17)))
probe("sniper.reveals")(lambda rules: play(rules, [sniper(hidden=True), B], fire(), quality=1))
probe("sniper.flees")(lambda rules: play(rules, [sniper(panicked=True)], Recover(unit="a"), panic=1))
probe("sniper.switch_threat")(lambda rules: play(rules, [sniper(hidden=True)], Switch(unit="a")))
probe("sniper.*")(lambda rules, _: play(rules, [sniper("A1", cover="soft")], Hide(unit="a"), on=land("cc....c")))


@probe("sniper_rifles.*.*")
def sniper_rifle(rules, rifle, _):
    return [play(rules, [sniper(sniper_rifle=rifle), foe], fire(), range=1) for foe in (B, afv("b"))]


probe("smoke.*")(lambda rules, _: play(rules, [squad("a", "A1")], LaySmokeCommand(hex="A2"), on=land("..")))
probe("mine_resistance.*")(
    lambda rules, gear: play(rules, [afv("b", mobility=gear)], EnterMines(unit="b", kind="mixed"))
)


@probe("mines.radius")
def minefield(rules):
    lay = LayMines(side="North", hex=parse_hex("A5"), kind="mixed")
    return play(rules, [squad("a", "A1")], lay, march("A4"), on=land("." * 6))


@probe("mines.engineer_hit")
def engineer(rules):
    return play(rules, [afv("a", engineer=True)], ClearMines(unit="a"), quality=1)


@probe("mines.*")
def mines(rules, _):
    cases = [(B, "anti-personnel", 3), (B, "mixed", 2), (afv("b"), "mixed", 3), (afv("b", armor=0), "mixed", 3)]
    return [play(rules, [foe], EnterMines(unit="b", kind=kind), mines=face, suspension=4) for foe, kind, face in cases]


@probe("casevac.carry")
def carrying(rules):
    units = [squad("a", figures=1), squad("a2", wounded=(1, 2, 3))]
    return play(rules, units, TakeWounded(source="a2", carrier="a", by="a"))


@probe("casevac.*")
def casevac(rules, _):
    units = [squad("a", stabilised=(2, 3, 4, 5, 6), confidence="Broken"), unit(Casevac, "a2", None, {})]
    orders = TakeWounded(source="a", carrier="a2", by="a"), SendOff(unit="a2")
    return [play(rules, units, *orders, evacuation=face) for face in (3, 6)]
