"""Where the fight stands, in lines that anybody may read."""

from bot.replies.markup import bold, side
from cogs.shared.sheets import applying
from rules.core.piece import Side
from rules.core.text import listed
from rules.engine.state import Table
from rules.heavy_gear.command import leaders
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.models.battlefield import Zone
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.models.vehicle import JAMMERS, Vehicle
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import zone_name
from rules.heavy_gear.turn import initiative, sequence
from rules.heavy_gear.turn.initiative import Bidding
from rules.heavy_gear.units import crew

FEW = 5  # names in a list, before “and 3 more”
MAX_SIDES = 10  # more would crowd everything else out of a message


def situation(table: Table) -> list[str]:
    """Whose turn it is, command points, jamming and zones."""
    return [*turn_lines(table), *command_lines(table), *spectrum_lines(table), *zone_lines(table)]


def turn_lines(table: Table) -> list[str]:
    if not table.round:
        return []
    if sequence.by_leaders(table):
        return contest_lines(initiative.standing(table), table)
    active = sequence.active(table)
    return [f"It is {bold(active.name)}'s turn."] if active and not active.hidden else []


def contest_lines(contest: Bidding, table: Table) -> list[str]:
    if contest.winner:
        why = {"result": "", "groups": ", with fewer combat groups", "roll-off": ", after a roll-off"}[contest.how]
        dice = "".join(f" [{face}]" for face in contest.roll_off)
        return [f"{bold(side(table, contest.winner))} picks who moves first{why}{dice}."]
    due = listed((side(table, each) for each in contest.counting or contest.waiting), most=FEW)
    if contest.counting:
        return [f"Initiative is tied. How many combat groups: {due}?"]
    return [f"Initiative waits for {due}."] if contest.waiting else []


def _shown_sides(table: Table) -> list[Side]:
    return list(dict.fromkeys(piece.side for piece in table.every(Fighter) if not piece.hidden))[:MAX_SIDES]


def command_lines(table: Table) -> list[str]:
    return [command_line(table, each) for each in _shown_sides(table) if each in table.battlefield.commands]


def command_line(table: Table, whose: Side) -> str:
    command, chief = table.battlefield.command(whose), leaders.commander(table, whose)
    led = "no leader" if chief is None else "leader unseen" if chief.piece.hidden else f"led by {chief.piece.name}"
    members = [piece for piece in crew.units(table, whose) if not piece.hidden]
    held = [f"{piece.name} holds {lcp} LCP" for piece in members if (lcp := crew.operator(table, piece).turn.lcp)]
    points = applying(
        (command.tcp is not None, f"{command.tcp} TCP"),
        (command.icp, f"{command.icp} ICP"),
        (command.lcp, f"{command.lcp} LCP to give"),
        (held, listed(held, most=FEW)),
    )
    return " · ".join([f"{side(table, whose)}: {led}", *points])


def spectrum_lines(table: Table, *, always: bool = False) -> list[str]:
    """Each side's ECM and ECCM, and who is jammed. Unless `always`, nothing while the air is quiet."""
    vehicles = table.every(Vehicle)
    emitting = any(
        v.emission(jammer).on or v.emission(jammer).boost is not None for v in vehicles for jammer in JAMMERS
    )
    return [_spectrum_line(table, each) for each in _shown_sides(table)] if emitting or always else []


def _spectrum_line(table: Table, whose: Side) -> str:
    fleet = [vehicle for vehicle in table.every(Vehicle) if vehicle.side == whose]
    shown = [vehicle for vehicle in fleet if not (vehicle.hidden or crew.disabled(table, vehicle))]
    parts = []
    for jammer in JAMMERS:
        passive = max((spectrum.passive(table, vehicle, jammer) or 0 for vehicle in fleet), default=0)
        best = spectrum.best(table, whose, jammer)
        values = applying((best is not None, str(best)), (passive, f"passive {passive}"))
        parts.append(f"{jammer.upper()} {', '.join(values) or 'off'}")
    noise = spectrum.interference(table, whose)
    jammed = [vehicle.name for vehicle in shown if not spectrum.open_comms(table, vehicle, noise)]
    if jammed:
        parts.append(f"{bold('jammed')}: {listed(jammed, most=FEW)}")
    elif shown:
        parts.append("comms open")
    if blinding := spectrum.sensor_noise(table, whose):
        parts.append(f"sensors −{blinding}")
    return f"{side(table, whose)}: {' · '.join(parts)}"


def zone_lines(table: Table) -> list[str]:
    return [_zone_line(table, zone) for zone in zones.live(table)]


def _zone_line(table: Table, zone: Zone) -> str:
    parts = [zone_name(table, zone), f"threshold {zone.threshold}"]
    for heading, members in (("exposed", zone.exposed), ("under cover", zone.covered)):
        names = [piece.name for member in members if (piece := table.pieces.get(member)) and not piece.hidden]
        if names:
            parts.append(f"{heading}: {listed(names, most=FEW)}")
    return " · ".join(parts)
