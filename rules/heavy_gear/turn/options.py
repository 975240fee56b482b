"""What a character or vehicle might do in its activation."""

from collections.abc import Iterator
from itertools import product
from typing import Any

from rules.engine.action import Action
from rules.engine.view import TableView
from rules.heavy_gear.combat import weapons
from rules.heavy_gear.combat.attack import FULL_ROF, Attack
from rules.heavy_gear.combat.reload import Reload
from rules.heavy_gear.electronics.ecm import Jam
from rules.heavy_gear.electronics.tag import Tag
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import JAMMERS
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.saturation.saturate import Saturate
from rules.heavy_gear.units import crew


def actions(view: TableView, unit: Fighter) -> Iterator[Action[Any]]:
    """Each way to spend an action, whether or not it is possible now."""
    foes = [foe for foe in crew.units(view) if foe.side != unit.side and not foe.out_of_action]
    for slot, weapon in enumerate(weapons.carried(unit)):
        rates = (0, FULL_ROF) if weapon.rof else (0,)
        ways = (False, True) if weapon.indirect else (False,)
        for foe, rof, indirect in product(foes, rates, ways):
            yield Attack(attacker=unit.id, target=foe.id, weapon=slot, rof=rof, indirect=indirect)
        yield Saturate(firer=unit.id, weapon=slot)
        yield Reload(piece=unit.id, weapon=slot)
    yield from (Tag(unit=unit.id, target=foe.id) for foe in foes)
    yield from (Jam(unit=unit.id, jammer=jammer, move=move) for jammer in JAMMERS for move in ("boost", "maintain"))
    yield Move(movers=(unit.id,), evasive=True)
