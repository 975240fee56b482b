"""Plays for the keys of detection and electronics."""

from rules.actions.rounds import NextRound
from rules.actions.smoke import LaySmokeCommand
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.electronics.comms import CommunicateCommand
from rules.heavy_gear.electronics.ecm import JamCommand
from rules.heavy_gear.electronics.tag import TagCommand
from rules.heavy_gear.sensors import lines
from rules.heavy_gear.state import battlefield
from rules.map.layout import Position
from rules.map.terrain import KEYS, ON_THE_GROUND
from tests.support.gear_probes.plays import (
    A2,
    attacked,
    concealments,
    gears,
    mapped,
    probe,
)
from tests.support.mapped import strip


@probe("detection.*", "concealment.*")
def _detecting(rules, key):
    play = gears(rules, active_sensors="yes")
    play.table = play.table.but(settings=play.table.settings.but(night="on" if key == "night" else "off"))
    play.put(play["Foe"].but(active_sensors=True).this_turn(weapons_fired=1))
    return [concealments(play, range=hexes) for hexes in (5, 20, 40)]


def obscurement(play):
    return lines.between(play.table, play["Gear"], play["Foe"]).obscurement


@probe("obscurement.terrain.*", "obscurement.wading.*")
def _obscuring(rules, ground):
    play = mapped(rules, strip("." + KEYS[ground]), "Hunter" if ground in ON_THE_GROUND else "Light exo-armor")
    foe = play.add("bob", "Jäger", "Foe")
    play.table = play.table.with_position(foe, Position(hex=A2))  # even where it would flood
    return obscurement(play)


@probe("obscurement.smoke", "obscurement.hull_down")
def _hiding(rules):
    play = mapped(rules, smoke=1)
    play.deploy("bob", "Jäger", "A4 N", "Foe")
    play.put(play["Foe"].but(hull_down=True))
    play.do("ann", LaySmokeCommand())
    return obscurement(play)


@probe("smoke.*")
def _smoke(rules, key):
    play = mapped(rules, smoke=1)
    return play.allows("ann", LaySmokeCommand(hex="A2")) and battlefield(play.table).smoke


@probe("ecm.skill_bonus", "ecm.boost_decay")
def _jamming(rules):
    play = gears(rules, "Iguana", "rpg", crew="Elite")
    automated = play.do("ann", JamCommand(jammer="ecm", move="on")).value
    play.do("ann", JamCommand(jammer="ecm", move="boost"), skill=5)
    for _ in range(2):
        play.do("gm", NextRound(confirmed=True))
    return automated, spectrum.value(play.table, play["Gear"], "ecm")


@probe("ecm.dice_per_rating")
def _rating_dice(rules):
    return gears(rules, "Iguana").do("ann", JamCommand(jammer="ecm", move="boost"), rating=6).value


@probe("comms.*")
def _comms(rules, key):
    play = gears(rules, "Iguana", "rpg", ecm=3)
    play.do("ann", JamCommand(jammer="ecm", move="on"))
    through = play.do("bob", CommunicateCommand(), comms=2).through
    return through, play.allows("bob", CommunicateCommand())


@probe("tag.*")
def _tagging(rules, key):
    play = gears(rules, "Command Gear", designator=2)
    return play.do("ann", TagCommand(target="Foe")).tagged and attacked(play, weapon="guided missile").attack.total
