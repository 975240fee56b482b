"""No edit that improves a piece lowers its price, whatever else has been changed in it."""

from random import Random

import pytest

from rules.engine.models.house_rules import STOCK_RULES
from rules.roster import forces
from tests.rules.roster.test_prices import cost

CREWS = ("Rookie", "Qualified", "Veteran", "Elite", "Legendary")
NERVE = {"quality": ("Untrained", "Green", "Regular", "Veteran", "Elite"), "lv": (3, 2, 1)}
# For each kind of piece, values of a column from the worst to the best.
LADDERS = {
    "vehicle": {
        "crew": CREWS,
        "armor": (1, 8, 9, 10, 13, 14, 15, 16, 17, 18, 20, 21, 23, 25, 26, 40, 99),
        "front_armor": (0, 1, 2, 10),
        "maneuver": (-10, -3, -2, -1, 0, 1, 2, 3, 10),
        "fire_control": (-10, -1, 0, 1, 2, 10),
        "ground": ("1/2", "4/8", "5/10", "6/12", "7/14", "8/15", "10/20", "20/40"),
        "sensors": (-2, 0, 1, 2),
        "sensor_range": (1, 2, 3, 4, 5),
        "ecm": (1, 2, 3),
        "stealth": (0, 1, 5),
        "weapons": (
            "gun (dm 4, range 1, ammo 2)",
            "gun (dm 8, range 1, ammo 2)",
            "gun (dm 8, range 2, ammo 2)",
            "gun (dm 8, range 2, ammo 9)",
            "gun (dm 8, range 2, ammo 9, rof 1)",
            "gun (dm 8, range 2, ammo 40, rof 1)",
            "gun (dm 8, range 2, ammo 40, rof 4)",
            "gun (dm 20, range 2, ammo 40, rof 4)",
            "gun (dm 20, range 5, ammo 40, rof 4)",
            "gun (dm 20, range 5, ammo 40, rof 4), ATM",
        ),
    },
    "infantry": {
        "crew": CREWS,
        "weapons": (
            "assault rifle",
            "assault rifle, rocket",
            "assault rifle, 2x rocket",
            "assault rifle, 2x rocket, machine gun",
        ),
    },
    "squad": NERVE
    | {
        "figures": (3, 4, 5, 6, 8, 9, 12),
        "body_armor": ("battledress", "partial light", "full light", "light power", "heavy power"),
        "small_arms": ("hunting rifle", "advanced assault rifle", "gauss rifle"),
        "support": ("none", "SAW", "rotary SAW", "gauss SAW", "gauss SAW, SAW", "gauss SAW, rotary SAW"),
        "missile": ("none", "portable", "light", "heavy"),
        "motivation": ("low", "medium", "high"),
    },
    "afv": NERVE
    | {
        "armor": (0, 1, 2, 3, 4, 5),
        "weapon_class": (1, 2, 3, 4, 5),
        "fire_control": (6, 8, 10),
        "second_weapon": ("none", "autocannon", "gauss cannon"),
        "missile": ("none", "portable", "light", "heavy"),
        "ecm": ("none", "basic", "enhanced", "superior"),
    },
}


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("game", ["tactical", "stargrunt"])
def test_no_improvement_to_any_design_lowers_its_price(game, seed):
    random = Random(seed)
    base = random.choice([it for it in forces.outfitter(game).on_offer(STOCK_RULES) if it.kind in LADDERS])
    ladders = LADDERS[base.kind]
    column, *others = random.sample(sorted(ladders), random.randint(1, min(4, len(ladders))))
    edits = {other: random.choice(ladders[other]) for other in others}
    prices = [cost(base.name, **edits, **{column: value}) for value in ladders[column]]
    assert prices == sorted(prices), (base.name, edits, column)


@pytest.mark.parametrize(
    ("profile", "crew", "column"),
    [("Hunter", "Qualified", "weapons"), ("Mammoth", "Qualified", "armor"), ("Cheetah", "Veteran", "ground")],
    ids=["bursts that it has too few rounds for", "on the way to a dear stock piece", "a crew that suits the design"],
)
def test_no_improvement_lowers_a_price_where_the_formula_has_a_seam(profile, crew, column):
    prices = [cost(profile, crew=crew, **{column: value}) for value in LADDERS["vehicle"][column]]
    assert prices == sorted(prices)
