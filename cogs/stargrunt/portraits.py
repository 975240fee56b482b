"""How squads and vehicles read. As on a real table, markers and armor are open, and so odds give nothing away."""

from bot.replies.markup import bold
from cogs.portraits import condition, particulars
from rules.core.text import counted
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import HURTS, TABLES, Unit
from rules.table.state import Table


def _morale(unit: Unit) -> list[str]:
    markers = [f"suppressed ×{unit.suppression}"] * bool(unit.suppression)
    return [f"{unit.quality} LV {unit.lv}", unit.confidence, *markers]


def _strength(unit: Unit) -> list[str]:
    hurt = [f"{len(figures)} {hurt}" for hurt in reversed(HURTS) if (figures := unit.who_is(hurt))]
    return [f"{len(unit.fit)} fit", *hurt]


def _ground(unit: Unit) -> list[str]:
    acted = [f"{counted(unit.turn.actions, 'action')} used"] * bool(unit.turn.actions)
    return [f"{unit.cover} cover"] * (unit.cover != "none") + ["has moved"] * unit.turn.moved + acted


def _roll_call(unit: Unit) -> list[str]:
    groups = {health: unit.who_is(health) for health in ("fit", *reversed(HURTS))}
    return [f"{bold(health.title())}: {', '.join(map(unit.called, who))}" for health, who in groups.items() if who]


def _command(unit: Unit) -> str:
    return f"{unit.quality} d{unit.quality_die} · LV {unit.lv} · {unit.motivation} motivation"


@condition.register
def _squad_condition(squad: Squad, table: Table) -> list[str]:
    if squad.out_of_action:
        return [squad.out_of_action, *_strength(squad)[1:]]
    position = ["in position"] * squad.in_position + ["field defences"] * squad.defences
    return [*_morale(squad), *_strength(squad), f"armor d{squad.armor_die}", *position, *_ground(squad)]


@condition.register
def _afv_condition(afv: Afv, table: Table) -> list[str]:
    if afv.out_of_action:
        return [afv.out_of_action]
    damage = ["immobilised"] * afv.immobilised + ["systems out"] * afv.systems_out
    return [*_morale(afv), f"size {afv.size}", f"armor {afv.armor}", *damage, *_ground(afv)]


@particulars.register
def _squad_particulars(squad: Squad, table: Table) -> list[str]:
    arms = TABLES["small_arms"][squad.small_arms]
    lines = [_command(squad), f"{bold(squad.small_arms)} · firepower {arms['firepower']}, impact d{arms['impact']}"]
    for figure, name in squad.gunners.items():
        weapon, down = TABLES["support"][name], ", gunner down" * (figure not in squad.fit)
        lines.append(f"{bold(name)} · d{weapon['die']}, impact d{weapon['impact']}{down}")
    kit = [f"{squad.body_armor} armor d{squad.armor_die}"]
    if squad.anti_tank != "none":
        kit.append(f"{squad.anti_tank} anti-tank d{squad.impact_of(squad.anti_tank)}")
    if squad.breaching_tool != "none":
        kit.append(f"breaching: {squad.breaching_tool} d{squad.impact_of(squad.breaching_tool)}")
    return [*lines, f"Kit: {' · '.join(kit)}", *_roll_call(squad)]


@particulars.register
def _afv_particulars(afv: Afv, table: Table) -> list[str]:
    hull = f"Size {afv.size} d{afv.size_die} · armor {afv.armor}, sides and rear {afv.armor_on('side')}"
    mounts = [
        f"{bold(name)} · class {grade}, impact d{TABLES['mounted']['impact'][name]}, fire control d{afv.fire_control}"
        for name, grade in afv.mounts
    ]
    crew = f"Crew in {afv.body_armor} armor d{afv.armor_die}"
    return [_command(afv), f"{hull} · {afv.mobility}", *mounts, crew, *_roll_call(afv)]
