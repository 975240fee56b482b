"""The games that Adjutant plays. This is the only module that imports them all; importing it installs them."""

from rules.engine.ruleset import install
from rules.heavy_gear.ruleset import HeavyGear
from rules.stargrunt.ruleset import Stargrunt

install(HeavyGear(), Stargrunt())
