"""Time adds up, however it is split between rests."""

import pytest

from rules.heavy_gear.damage.resting import RestCommand
from rules.heavy_gear.models.wounds import Wounds


def rest(game, *spells, **options):
    for hours in spells:
        game.do("gm", RestCommand(days=hours // 24, hours=hours % 24, **options))
    return game["Vale"].wounds


@pytest.mark.parametrize("spells", [[156, 11], [1] * 167, [5, 23, 139]])
def test_a_flesh_wound_heals_in_the_last_hour_of_a_week(firefight, spells):
    firefight.put(firefight["Vale"].but(wounds=Wounds(flesh=1, stable_flesh=1)))
    assert rest(firefight, *spells).flesh == 1
    assert rest(firefight, 1) == Wounds()


@pytest.mark.parametrize("spells", [[503], [330, 173], [7] * 71 + [6]])
def test_a_deep_wound_heals_in_the_last_hour_of_three_weeks(firefight, spells):
    firefight.put(firefight["Vale"].but(wounds=Wounds(deep=1, stable_deep=1)))
    wounds = rest(firefight, *spells)
    assert (wounds.deep, wounds.flesh) == (0, 1)
    assert rest(firefight, 1) == Wounds()


def test_active_hours_count_for_half(firefight):
    firefight.put(firefight["Vale"].but(wounds=Wounds(flesh=1, stable_flesh=1)))
    rest(firefight, 12, active=True)
    assert rest(firefight, 161).flesh == 1
    assert rest(firefight, 1).flesh == 0


def test_two_half_days_bring_on_an_open_wounds_daily_test(firefight):
    firefight.edit("Vale", flesh=1)
    half_a_day = RestCommand(days=0, hours=12, confirmed=True)
    firefight.do("gm", half_a_day)
    firefight.do("gm", half_a_day, scoped_health="2 2")
    assert firefight["Vale"].wounds.flesh == 2
