"""A mission's parts, and a battle that is made of them."""

from tests.support.battles import mission
from tests.support.kept import joined

RIDGE = "\n".join(["........."] * 4 + ["xxxxxxxxx"] + ["........."] * 4)
RUNNER = 'profile = "Cheetah"; name = "Runner"; side = "North"; group = "Convoy"; hex = "I2"'
EXIT = 'side = "North"; kind = "exit"; group = "Convoy"; edge = "E"; points = 2'
LATE = 'profile = "Iguana"; name = "Late"; side = "South"; arrives = 3; edge = "S"'
ON_CALL = LATE.replace("3", '"call"')


def battle(*tables, **keys):
    return joined(mission(*tables, **{"rounds": 4, "terrain": RIDGE} | keys), side="North")
