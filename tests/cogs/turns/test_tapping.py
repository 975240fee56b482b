import re

import pytest

from tests.support.tapper import Tapper


@pytest.mark.heavy
@pytest.mark.parametrize(
    "scenario",
    [
        "duel",
        "patrol",
        "night-ambush",
        "skirmish",
        "checkpoint",
        "firefight",
        "roadblock",
        "bunker",
        "intercept",
        "rescue",
    ],
)
async def test_random_taps_finish_a_battle(club, scenario, lap):
    await club.play(f"ann: /battle start scenario:{scenario}\nbob: [Join]")
    if (await club.state()).battle.stage == "joining":
        await club.play("bob: [Pick for me]")
    tapper = Tapper(club, f"{scenario} {lap}")
    closing = await tapper.finish()
    assert re.search(r" wins? |a draw", closing.partition("\n")[0])
    assert {"Move to…", "Done", "More…"} <= tapper.used


async def test_random_taps_finish_a_duel_against_the_veteran(club, lap):
    await club.play("ann: /battle start scenario:duel computer:veteran")
    assert "Duel at the pump house" in await Tapper(club, lap).finish()
