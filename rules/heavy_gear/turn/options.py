"""What a fighter might do, in the order in which it is listed. `with_plans` drops what isn't possible now."""

from collections.abc import Iterator, Sequence
from typing import Any

from rules.actions.chips import SpendChips
from rules.engine.action import Action
from rules.engine.ground.placing import layout
from rules.engine.orders.standing import Overwatch
from rules.engine.series import Listing, Series
from rules.engine.view import TableView
from rules.heavy_gear.combat.aiming import TakeAim
from rules.heavy_gear.combat.attack import attacks, special_attacks
from rules.heavy_gear.combat.grenades import Throw
from rules.heavy_gear.combat.ramming import rams
from rules.heavy_gear.combat.reload import Reload
from rules.heavy_gear.combat.shelling import shellings
from rules.heavy_gear.command import leaders, points
from rules.heavy_gear.command.spending import GeneratePoints, GivePoints, SpendPoints
from rules.heavy_gear.damage.first_aid import GiveAid
from rules.heavy_gear.electronics.ecm import Jam
from rules.heavy_gear.electronics.tag import Tag
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.kinds.conduct import conduct
from rules.heavy_gear.models.character import Character
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import JAMMERS, Vehicle
from rules.heavy_gear.movement.declaring import Move
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import EnterZone, LeaveCover
from rules.heavy_gear.saturation.holding import holds, lifts
from rules.heavy_gear.saturation.saturate import saturations
from rules.heavy_gear.sensors.detect import Detect
from rules.heavy_gear.sensors.smoke import LaySmoke
from rules.heavy_gear.sensors.sweep import Sweep
from rules.heavy_gear.sensors.switching import SwitchSensors
from rules.heavy_gear.support.calling import calls
from rules.heavy_gear.turn import sequence
from rules.heavy_gear.units import crew, readiness
from rules.map.hexes import FACINGS

MORE_ACTIONS = 2  # that a menu offers to declare; /move takes any number


def actions(view: TableView, unit: Fighter) -> Listing[Action[Any]]:
    """All that it might do in its activation."""
    if crew.carrier(view, unit):
        yield from conduct(unit, view).moves(view)
        return
    foes, may_act = crew.foes(view, unit), readiness.may_act(view, unit)  # or hundreds would be planned in vain
    plain = [attack for foe in foes for attack in attacks(view, unit, [foe])] if may_act or unit.yet_to_fire else []
    yield from plain  # before the moves, so that finding a tapped attack needs no search for routes
    yield from conduct(unit, view).moves(view)
    if may_act:
        yield from special_attacks(view, unit, [attack for attack in plain if not attack.range])
        yield Series(shellings(view, unit))
        yield Series(saturations(view, unit))
        yield from holds(view, unit)
        yield from rams(view, unit, foes)
        yield from calls(view, unit, foes)
    if isinstance(unit, Character):
        yield from throws(view, unit, foes)
        yield from (TakeAim(piece=unit.id, target=foe.id) for foe in foes)
        hurt = (friend for friend in view.every(Character) if friend.side == unit.side and friend.wounds.penalty)
        yield from (GiveAid(medic=unit.id, patient=friend.id) for friend in hurt)
    yield Series(Tag(unit=unit.id, target=foe.id) for foe in foes)
    yield Series(Jam(unit=unit.id, jammer=jammer, move=move) for jammer in JAMMERS for move in ("boost", "maintain"))
    if at := view.position(unit):
        yield Sweep(unit=unit.id)
        near = layout(view).terrain.within(at.hex, rules_of(view).smoke.reach)
        yield Series(LaySmoke(unit=unit.id, hex=place) for place in near)
    else:
        yield from (Detect(unit=unit.id, target=foe.id, sweep=sweep) for foe in foes for sweep in (False, True))
        yield from (way(zone=z.id, piece=unit.id) for z in zones.live(view) for way in (EnterZone, LeaveCover))
    yield from (Reload(piece=unit.id, weapon=slot) for slot in range(len(unit.weapons)))
    yield Series(switch for switch in switches(unit) if switch.performers(view))
    yield from free_of_turn(view, unit)
    yield from lifts(view)


def throws(view: TableView, unit: Character, foes: Sequence[Fighter]) -> Iterator[Throw]:
    grenades = (slot for slot, weapon in enumerate(unit.weapons) if weapon.radius)
    return (Throw(attacker=unit.id, weapon=slot, target=foe.id) for slot in grenades for foe in foes)


def switches(unit: Fighter) -> Iterator[Action[Any]]:
    if isinstance(unit, Vehicle):
        yield SwitchSensors(unit=unit.id, on=not unit.active_sensors)
        yield from (Jam(unit=unit.id, jammer=it, move="off" if unit.emission(it).on else "on") for it in JAMMERS)


def free_of_turn(view: TableView, unit: Fighter) -> Iterator[Action[Any]]:
    """What needn't wait for its turn: declarations, and whatever points and chips buy."""
    if not unit.turn.evasive:
        yield Move(movers=(unit.id,), evasive=True)
    free, at = sequence.free_actions(view, unit), view.position(unit)
    if unit.turn.actions == 1 and not unit.turn.evasive:
        yield from (Move(movers=(unit.id,), actions=free + more + 1) for more in range(MORE_ACTIONS))
    if sequence.actions_left(view, unit) and unit.weapons:
        yield Overwatch(unit=unit.id)
    uses = ["action", "dice"] if points.buys_dice(view) else ["action", "early", "defence"]
    yield from (SpendPoints(use=use, piece=unit.id) for use in uses if use != "defence" or not unit.turn.braced)
    facings = [facing for facing in FACINGS if facing != at.facing] if at else [None]
    yield from (SpendPoints(use="pivot", piece=unit.id, facing=facing) for facing in facings if unit.driven)
    if points.buys_dice(view) and leaders.leads(view, unit):
        yield GeneratePoints(side=unit.side)
        yield from (GivePoints(piece=friend.id) for friend in crew.units(view, unit.side))
    yield from (SpendChips(use=use) for use in ("dice", "command"))
