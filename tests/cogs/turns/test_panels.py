"""A panel fits a phone's screen, and keeps the rest a tap away."""

import pytest

from bot.replies import markup
from cogs.turns.panel import panel
from rules.battles.stock import stock_scenario, summaries
from tests.cogs.battle.test_battles import begin
from tests.support.panels import turns

OPEN = '{ fog = "off" }'


@pytest.mark.parametrize("name", summaries())
def test_a_panel_is_under_600_characters(name):
    asked = set()
    for number, (_, turn) in enumerate(turns(stock_scenario(name, "1"), 90, "veteran")):
        if number % 6 == 0 or turn.decision.task not in asked:
            asked.add(turn.decision.task)
            assert len(markup.markdown(panel(turn.view).text)) < 600
    assert "act" in asked


async def test_a_panel_has_the_score_and_keeps_the_list_of_pieces_behind_forces(club):
    await begin(club, objectives='["E2", "D8", "F8"]', settings=OPEN)
    mine, theirs = await club.play("ann: /turn"), await club.play("bob: /turn")
    assert "4 of 4 MP walking · 1 action" in mine.text and "round 1 of 8 · objectives: you 1, them 2" in mine.text
    assert "objectives: you 2, them 1" in theirs.text and "Jäger" not in mine.text
    assert "Jäger 1 · E8 N" in (await club.play("ann: [Forces]")).text
    assert "Move to…" in (await club.play("ann: [Back]")).controls


async def test_staying_is_offered_when_it_is_best_and_costs_nothing(club):
    terrain = "\n".join("....j...." if row == 0 else "." * 9 for row in range(9))
    await begin(
        club, "North Hunter E1 S", "South Jäger E3 N", terrain=terrain, rounds=1, objectives='["E1"]', settings=OPEN
    )
    await club.play("ann: /turn")
    before = await club.state()
    stayed = await club.play("ann: [Move to…] 1 · E1 jungle, stay here")
    assert await club.state() == before and "Move to…" not in stayed.controls and "Attack…" in stayed.controls
