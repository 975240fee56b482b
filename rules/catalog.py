"""The games that Adjutant plays. This is the only module that imports them all."""

from rules.heavy_gear.ruleset import HeavyGear
from rules.stargrunt.ruleset import Stargrunt

GAMES = (HeavyGear(), Stargrunt())
