"""The cards that follow any attack: lost leaders, confidence, and buttons for what a unit must now do."""

from bot.replies.card import Accent, Card, CardButton, Control, Menu, describe
from bot.replies.markup import bold, number, small
from cogs.shared.wording import applying
from cogs.stargrunt.attacks.results import rise
from cogs.stargrunt.sheets import situation
from cogs.stargrunt.working import measured, tried_line
from rules.core.text import listed, signed
from rules.engine.view import TableView
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.panic import PanicCommand, PanicTested
from rules.stargrunt.morale.rallying import RallyCommand, UnsuppressCommand
from rules.stargrunt.morale.trials import ConfidenceTested, LeaderReplaced
from rules.stargrunt.morale.witnesses import Heartened, NameWitnessesCommand, onlookers
from rules.stargrunt.movement.retreat import Retreated
from rules.stargrunt.recovery import BailOutCommand, RepairCommand, TreatCommand
from rules.stargrunt.turn.acting import UnitStatus


@describe.register
def _confidence(tested: ConfidenceTested, view: TableView) -> Card:
    drop = applying(
        (tested.now != tested.was, f"{tested.unit.name}'s confidence drops from {tested.was} to {bold(tested.now)}.")
    )
    return Card(drop, working=[tried_line(tested.tried, tested.unit)], facts={"confidence": tested.now})


@describe.register
def _leader(replaced: LeaderReplaced, view: TableView) -> Card:
    modifier, total = replaced.modifier, number(replaced.face + replaced.modifier.value)
    modified = f", which {signed(modifier.value)} for {modifier.reason} makes {total}" if modifier.value else ""
    now = bold(f"LV {replaced.now}")
    change = f"LV {replaced.was} → {now}, a {'better' if replaced.now < replaced.was else 'worse'} one"
    return Card(
        [f"New leader: {f'{now}, as before' if replaced.now == replaced.was else change}"],
        working=[f"The new leader rolls {bold(replaced.face)} on d6{modified}. The loss adds a suppression marker."],
        facts={"lv": replaced.now},
    )


@describe.register
def _heartened(lift: Heartened, view: TableView) -> Card:
    change = rise(lift.was, lift.now)
    if lift.face is None:
        return Card([f"{lift.unit.name} made the kill, and {change}."])
    roll = f"{lift.unit.name} needs {rules_of(view).assault.witness_roll} or more on d6, and rolls {bold(lift.face)}."
    return Card([f"{lift.unit.name} sees it, and {change}."], working=[roll])


@describe.register
def _standing(standing: UnitStatus, view: TableView) -> Card:
    """With kept turns it is brief, as the panel shows what the unit has left and can do."""
    unit, brief = standing.unit, view.kept
    lines = [f"{bold(unit.name)}: {', '.join(situation(unit, this_round=not brief))}"]
    if brief and isinstance(unit, Afv) and unit.hull != "intact":  # the headline has said so
        lines = []
    barred = [f"{listed(bars, 'or')} while {state}" for state, bars, _ in unit.hindrances]
    if barred and not (unit.out_of_action or brief):
        lines.append(small(f"It can't {', nor '.join(barred)}."))
    return Card(lines, [*_witness_menu(unit, view), *_remedies(unit, view)])


def _remedies(unit: Unit, view: TableView) -> list[Control]:
    name, ref = unit.name, unit.ref
    if isinstance(unit, Afv) and unit.hull != "intact":
        riders = not view.position(unit) and any(squad.side == unit.side and squad.fit for squad in view.every(Squad))
        return [CardButton("Passengers bail out", BailOutCommand(vehicle=ref))] if riders else []
    needs = [
        (CardButton(f"Steady {name}", PanicCommand(squad=ref)), unit.in_panic),
        (CardButton(f"Unsuppress {name}", UnsuppressCommand(squad=ref)), unit.suppression),
        (CardButton(f"Treat {name}", TreatCommand(squad=ref)), not unit.driven and unit.who_is("wounded")),
        (CardButton(f"Rally {name}", RallyCommand(squad=ref)), unit.can_rally),
        (CardButton(f"Repair {name}", RepairCommand(vehicle=ref)), isinstance(unit, Afv) and unit.systems_out),
    ]
    buttons = [button for button, needed in needs if needed and not unit.out_of_action]
    return [button._replace(primary=button is buttons[0], free_turns=True) for button in buttons]


def _witness_menu(unit: Unit, view: TableView) -> list[Control]:
    friends = onlookers(view, unit) if unit.turn.unwitnessed_kill else []
    shaky = {friend.ref: friend.name for friend in friends if friend.confidence != "Confident" and not friend.wounded}
    menu = Menu("Which friends saw it?", NameWitnessesCommand(squad=unit.ref), "witnesses", shaky, many=True)
    return [menu] if shaky else []


@describe.register
def _panic(tested: PanicTested, view: TableView) -> Card:
    name, held = tested.squad.name, tested.tried.passed
    return Card(
        headline=f"{name} {'keeps its head' if held else 'panics'}",
        lines=applying((not held, "It can do nothing but try to recover.")),
        working=[tried_line(tested.tried)],
        accent=Accent.SUCCESS if held else Accent.HARM,
        facts={"panicked": not held},
    )


@describe.register
def _retreated(retreated: Retreated, view: TableView) -> Card:
    how_far = f" to {retreated.end}" if retreated.end else f" {measured(retreated.inches)}" if retreated.inches else ""
    return Card([f"{bold(retreated.unit.name)} {retreated.fate}{how_far}."])
