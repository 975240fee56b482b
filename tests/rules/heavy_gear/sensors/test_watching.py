from rules.engine.models.house_rules import HouseRules
from rules.heavy_gear.house_rules.section import HeavyGearRules
from rules.heavy_gear.sensors.landscape import Landscape
from rules.heavy_gear.sensors.visibility import Signature, Watcher
from rules.heavy_gear.sensors.watching import Mark, detect
from rules.map.hex_map import HexMap
from rules.map.hexes import Facing, Hex
from rules.map.layout import Position


def test_a_house_rule_that_blinds_the_front_leaves_the_rear_its_sight():
    rules = HouseRules(changes={"heavy_gear.arc.front": -10, "heavy_gear.arc.rear": 0}).section(HeavyGearRules)
    landscape, eyes = Landscape(rules, HexMap.blank(1, 5), (), rules.hex.metres), Watcher("day", space=False)
    facing_north = Position(hex=Hex(0, 2), facing=Facing.N)
    ahead, behind = (Mark(Hex(0, row), Signature(motion=1), cover=0) for row in (0, 4))
    assert detect(landscape, eyes, facing_north, ahead, None) is None
    assert detect(landscape, eyes, facing_north, behind, None).value == rules.detection.day
