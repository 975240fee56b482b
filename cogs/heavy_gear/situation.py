"""Status lines for the turn order, command points, jamming and zones."""

from bot.replies.markup import bold, side
from cogs.shared.dice import roll_off
from cogs.shared.situation import summary
from cogs.shared.wording import applying, sections
from rules.core.piece import Side
from rules.core.text import counted, listed
from rules.engine.view import TableView
from rules.heavy_gear.electronics import spectrum
from rules.heavy_gear.house_rules.section import rules_of
from rules.heavy_gear.models.battlefield import FireMission, SeenBattlefield, Signals, Zone
from rules.heavy_gear.models.fighter import Fighter
from rules.heavy_gear.saturation import zones
from rules.heavy_gear.saturation.crossing import zone_name
from rules.heavy_gear.state import battlefield
from rules.heavy_gear.turn import bidding, sequence
from rules.heavy_gear.turn.bidding import Bidding
from rules.heavy_gear.units import crew

POINT = "command point"
FEW = 5  # names in a list, before “and 3 more”
MAX_SIDES = 10  # more would crowd everything else out of a message


@summary.register
def _summary(field: SeenBattlefield, view: TableView) -> list[str]:
    topics = {
        "Command": command_lines(view),
        "Electronic warfare": spectrum_lines(view),
        "Under fire": zone_lines(view),
        "On its way": [f"{side(view, it.side)}: {mission_words(view, it)}" for it in field.missions[:MAX_SIDES]],
    }
    return sections(turn_lines(view), *([bold(topic), *lines] for topic, lines in topics.items() if lines))


def turn_lines(view: TableView) -> list[str]:
    if view.kept or not view.round:
        return []
    if sequence.by_leaders(view):
        return contest_lines(bidding.standing(view), view)
    active = sequence.active(view)
    return [f"It is {bold(active.name)}'s turn."] if active else []


def contest_lines(contest: Bidding, view: TableView) -> list[str]:
    if contest.winner:
        return [f"{bold(side(view, contest.winner))} picks who moves first{tie_break(contest)}."]
    due = listed((side(view, each) for each in contest.counting or contest.waiting), most=FEW)
    if contest.counting:
        return [f"Initiative is tied. How many combat groups: {due}?"]
    return [f"Initiative waits for {due}."] if contest.waiting else []


def tie_break(contest: Bidding) -> str:
    if contest.how == "roll-off":
        return f", after a roll-off, {roll_off(contest.roll_off)}"
    return ", with fewer combat groups" if contest.how == "groups" else ""


def _shown_sides(view: TableView) -> list[Side]:
    return list(dict.fromkeys(piece.side for piece in view.every(Fighter)))[:MAX_SIDES]


def command_lines(view: TableView) -> list[str]:
    known = (each for each in _shown_sides(view) if view.shares([each]))
    return [command_line(view, each) for each in known if each in battlefield(view).commands]


def command_line(view: TableView, whose: Side) -> str:
    field = view.state(SeenBattlefield)
    command, chief = field.command(whose), view.pieces.get(field.commanders.get(whose) or "")
    led = f"led by {chief.name}" if chief else "leader unseen" if whose in field.commanders else "no leader"
    members = crew.units(view, whose)
    holders = ((piece, crew.operator(view, piece).turn.lcp) for piece in members)
    held = [f"{piece.name} holds {counted(lcp, POINT)}" for piece, lcp in holders if lcp]
    points = applying(
        (command.tcp is not None, f"{counted(command.tcp or 0, POINT)} for the combat"),
        (command.icp, f"{counted(command.icp, POINT)} for this round"),
        (command.lcp, f"{counted(command.lcp or 0, POINT)} to hand out"),
        (held, listed(held, most=FEW)),
    )
    return " · ".join([f"{side(view, whose)}: {led}", *points])


def spectrum_lines(view: TableView, *, always: bool = False) -> list[str]:
    """Each side's ECM and ECCM, and who is jammed. Unless `always`, nothing while the air is quiet."""
    return [_spectrum_line(view, each) for each in _shown_sides(view)] if spectrum.signals(view) or always else []


def _spectrum_line(view: TableView, whose: Side) -> str:
    signals = spectrum.signals(view).get(whose, Signals())
    parts = []
    for name, best, passive in (
        ("ECM", signals.ecm, signals.passive_ecm),
        ("ECCM", signals.eccm, signals.passive_eccm),
    ):
        values = applying((best is not None, str(best)), (passive, f"passive {passive}"))
        parts += applying((values, f"{name} {', '.join(values)}"))
    fleet = [
        unit for unit in view.every(Fighter) if unit.by_radio and unit.side == whose and not crew.disabled(view, unit)
    ]
    if jammed := [unit.name for unit in fleet if unit.id in view.state(SeenBattlefield).jammed]:
        parts.append(f"{listed(jammed, most=FEW)} {bold('jammed')}")
    elif fleet:
        parts.append("comms open")
    if blinding := spectrum.sensor_noise(view, whose):
        parts.append(f"sensors −{blinding}")
    return f"{side(view, whose)}: {' · '.join(parts) or 'quiet'}"


def mission_words(view: TableView, mission: FireMission) -> str:
    target = view.pieces.get(mission.target or "")
    aim = mission.hex or (target.name if target else "a lost target")
    return f"{'Air strike' if mission.kind == 'air' else 'Artillery'} · {aim} · at the end of round {mission.round}"


def zone_lines(view: TableView) -> list[str]:
    return [_zone_line(view, zone) for zone in zones.laid(view)]


def _zone_line(view: TableView, zone: Zone) -> str:
    parts = [
        zone_name(view, zone),
        *applying((zone.hex, " ".join(map(str, zone.beaten)))),
        f"threshold {zone.threshold(rules_of(view))}",
        *applying((zone.paused, "silent unless its firer holds it")),
    ]
    for heading, members in (("exposed", zone.exposed), ("under cover", zone.covered)):
        names = [view.pieces[member].name for member in members]
        if names:
            parts.append(f"{heading}: {listed(names, most=FEW)}")
    return " · ".join(parts)
