"""Stored JSON holds a map's id, and whoever reads it brings the map."""

import pytest

from rules.actions.maps import SetMap
from rules.engine.request import Request, Stale
from rules.map.hex_map import HexMap
from rules.map.layout import dumped
from tests.support.club_battles import begin


def test_a_request_unpacks_only_with_its_map_whatever_is_in_memory():
    request = SetMap(how="new", map=HexMap.blank(3, 2))
    _, maps = dumped(request)
    assert Request.unpack(request.pack(), maps) == request
    with pytest.raises(Stale):
        Request.unpack(request.pack())


async def test_an_uploaded_scenario_is_fought_again_on_its_map_after_a_restart(club):
    await begin(club)
    terrain = (await club.state()).map.terrain
    await club.play("ann: /battle end\nbob: [Agree]\nrestart")
    assert (await club.state()).map is None
    await club.play("ann: [Rematch]")
    assert (await club.state()).map.terrain == terrain
