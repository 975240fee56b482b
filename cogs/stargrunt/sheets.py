"""How squads and vehicles read. As on a real table, markers and armor are open, and so odds give nothing away."""

from bot.replies.markup import bold
from cogs.shared.sheets import condition, full_sheet
from rules.core.text import counted
from rules.engine.view import TableView
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import HURTS, TABLES, Unit


def situation(unit: Unit) -> list[str]:
    """All that the fighting has done to it."""
    if unit.out_of_action:
        return [unit.out_of_action, *_hurt(unit)]
    markers = [f"suppressed ×{unit.suppression}"] * bool(unit.suppression)
    acted = [f"{counted(unit.turn.actions, 'action')} used"] * bool(unit.turn.actions)
    return [unit.confidence, *markers, *_strength(unit), *_ground(unit), *["has moved"] * unit.turn.moved, *acted]


def _hurt(unit: Unit) -> list[str]:
    return [f"{len(figures)} {hurt}" for hurt in reversed(HURTS) if (figures := unit.who_is(hurt))]


def _strength(unit: Unit) -> list[str]:
    if isinstance(unit, Afv):
        return ["immobilised"] * unit.immobilised + ["systems out"] * unit.systems_out
    return [f"{len(unit.fit)} fit", *_hurt(unit)]


def _ground(unit: Unit) -> list[str]:
    cover = [f"{unit.cover} cover"] * (unit.cover != "none")
    if isinstance(unit, Squad):
        return ["in position"] * unit.in_position + (["field defences"] if unit.defences else cover)
    return cover


def _roll_call(unit: Unit) -> list[str]:
    groups = {health: unit.who_is(health) for health in ("fit", *reversed(HURTS))}
    return [f"{bold(health.title())}: {', '.join(map(unit.called, who))}" for health, who in groups.items() if who]


def _command(unit: Unit) -> str:
    return f"Quality d{unit.quality_die} · {unit.motivation} motivation"


@condition.register
def _condition(unit: Unit, view: TableView) -> list[str]:
    if unit.out_of_action:
        return situation(unit)
    build = [f"size {unit.size}", f"armor {unit.armor}"] if isinstance(unit, Afv) else [f"armor d{unit.armor_die}"]
    return [f"{unit.quality} LV {unit.lv}", *situation(unit), *build]


@full_sheet.register
def _squad_particulars(squad: Squad, view: TableView) -> list[str]:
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


@full_sheet.register
def _afv_particulars(afv: Afv, view: TableView) -> list[str]:
    hull = f"Size die d{afv.size_die} · side and rear armor {afv.armor_on('side')}"
    mounts = [
        f"{bold(name)} · class {grade}, impact d{TABLES['mounted']['impact'][name]}, fire control d{afv.fire_control}"
        for name, grade in afv.mounts
    ]
    crew = f"Crew in {afv.body_armor} armor d{afv.armor_die}"
    return [_command(afv), f"{hull} · {afv.mobility}", *mounts, crew, *_roll_call(afv)]
