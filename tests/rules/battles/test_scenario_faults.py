"""One piece's fault hides no other fault of its scenario, and makes none up."""

import pytest

from rules.core.refusals import Refusal
from tests.support.battles import mission

RIDGE = "\n".join(["........."] * 4 + ["xxxxxxxxx"] + ["........."] * 4)
RUNNER = 'profile = "Cheetah"; name = "Runner"; side = "North"; group = "Convoy"; hex = "I2"'
WAY_OUT = 'side = "North"; kind = "exit"; group = "Convoy"; edge = "S"'
MISSPELT = 'profile = "Hunterr"; side = "North"'
OTHER_GAME = 'profile = "Regular squad"; side = "North"'
ON_THE_RIDGE = 'profile = "Jäger"; side = "South"; hex = "C5"'


def faults(*tables, **keys):
    with pytest.raises(Refusal) as refused:
        mission(*tables, terrain=RIDGE, **keys)
    return str(refused.value).splitlines()


def test_faults_of_spelling_game_ground_and_goal_come_together():
    found = faults(MISSPELT, OTHER_GAME, ON_THE_RIDGE, RUNNER, WAY_OUT)
    wanted = ["“Hunterr”", "can't fight in a tactical battle", "C5 is impassable", "can reach the south edge"]
    assert [part in line for part, line in zip(wanted, found, strict=True)] == [True] * 4


@pytest.mark.parametrize(
    "tables",
    [
        [MISSPELT],
        [OTHER_GAME],
        [f'{MISSPELT}; group = "Convoy"; hex = "A8"', RUNNER, WAY_OUT],
        [f'{MISSPELT}; hex = "A8"', RUNNER, 'kind = "hold"; side = "North"; hexes = "A9"'],
        [f'{MISSPELT}; name = "Ace"', RUNNER, 'kind = "destroy"; side = "South"; pieces = "Ace"'],
        [MISSPELT, 'profile = "Hunter"; side = "North"; arrives = "call"'],
        [f'{MISSPELT}; name = "Ace"', 'profile = "Hunter"; side = "North"; pilot = "Ace"', RUNNER],
    ],
    ids=["side", "side of the other game", "exit", "hold", "named", "caller", "pilot"],
)
def test_nothing_is_blamed_that_mending_the_piece_would_mend(tables):
    [fault] = faults(*tables, pieces=["South Jäger I9"])
    assert "key “profile”" in fault
