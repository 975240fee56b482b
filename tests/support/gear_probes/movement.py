"""Plays for the keys of movement."""

from rules.heavy_gear.models.vehicle import Vehicle
from rules.heavy_gear.movement import paces, terrain
from rules.heavy_gear.movement.move import MoveCommand
from rules.heavy_gear.movement.routes import Router
from rules.heavy_gear.movement.travel import Skidded
from rules.heavy_gear.space.flight import Crashed
from rules.map.terrain import KEYS
from tests.support.gear_probes.plays import A1, A2, Play, attacked, concealments, gears, mapped, probe, soldiers
from tests.support.mapped import strip


@probe("hex.metres")
def _hex_width(rules):
    return attacked(gears(rules), weapon="LAC", range="150 m").shot.reach


@probe("hex.holds")
def _crowding(rules):
    play = mapped(rules)
    play.deploy("ann", "Hunter", "A2 S", "Big", size=25)
    return play.allows("ann", MoveCommand(piece="Gear", to="A2"))


@probe("pace.sprint_metres", "pace.metres_per_point", "pace.sixths.*", "driving.character_rounds")
def _paces(rules, *_):
    play = mapped(rules, profile="Soldier", keys={"scale": 5}, fit=1)
    return [paces.hex_widths(play.table, play["Gear"], pace) for pace in paces.PACES]


@probe("pace.attack.*")
def _firing_on_the_move(rules, pace):
    play = soldiers(rules)
    play.edit("Vale", pace=pace)
    return attacked(play, {"attack": 5}).attack.total


@probe("pace.defence.*", "pace.concealment.*")
def _a_moving_character(rules, pace):
    play = soldiers(rules, pace=pace)
    return concealments(play), attacked(play).defence.total


@probe("speed_attack.*")
def _firing_at_speed(rules, band):
    hexes = {"stationary": 0, "half combat speed": 2, "combat speed": 4, "top speed": 7}[band]
    return attacked(gears(rules, hexes=hexes), {"attack": 5}).attack.total


@probe("motion.*.*")
def _a_moving_vehicle(rules, speed, key):
    hexes = {
        "stationary": 0,
        "creeping": 1,
        "slow": 3,
        "steady": 5,
        "brisk": 7,
        "fast": 10,
        "racing": 20,
        "flying": 100,
    }
    play = gears(rules)
    play.edit("Foe", hexes=hexes[speed])
    return concealments(play) if key == "concealment" else attacked(play, {"defence": 5}).defence.total


@probe("driving.turn", "driving.hull_down")
def _standing_still(rules):
    return mapped(rules, strip("r.")).move("Gear", facing="N", hull_down=True).cost


@probe("driving.road_percent", "driving.reverse_percent")
def _allowances(rules):
    play = mapped(rules, mode="ground")
    return [Router(play.table, play["Gear"], reverse).left(on_road=not reverse) for reverse in (False, True)]


@probe("driving.skid_threshold")
def _skidding(rules):
    play = mapped(rules)
    play.put(play["Gear"].but(top_speed=True, driving=play["Gear"].driving.but(at_top=True)))
    play.move("Gear", facing="N", rolls={"turn": 4})
    return play.events(Skidded)[0].held


def step_costs(play, drive):
    vehicle = Vehicle(name="Gear", amphibious=True, hover=drive == "hover")
    mode = "walk" if drive == "walk" else "ground"
    return terrain.step_costs(play.table, vehicle, mode, frozenset(), roads_only=False).step_cost


@probe("terrain.*.*")
def _terrain(rules, drive, ground):
    return step_costs(Play(rules, terrain=strip("." + KEYS[ground])), drive)(A1, A2)


@probe("climb.*.*")
def _climbing(rules, drive, way):
    cost = step_costs(Play(rules, terrain=strip(".."), levels=strip("01")), drive)
    return cost(A1, A2) if way == "up" else cost(A2, A1)


@probe("space.*")
def _flying_into_a_rock(rules, _):
    play = mapped(rules, strip(":.x."), "Escort ship")
    play.move("Gear", "A3")
    return [event.damage for event in play.outcome.events if isinstance(event, Crashed)]
