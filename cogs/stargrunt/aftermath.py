"""What follows any attack: leaders, confidence, and what each unit must now do."""

from bot.replies.card import Card, CardButton, Control, Menu, describe
from bot.replies.markup import bold, number, small
from cogs.shared.wording import applying
from cogs.stargrunt.sheets import situation
from cogs.stargrunt.working import tried_line
from rules.core.text import listed, signed
from rules.engine.view import TableView
from rules.stargrunt.hindrances import hindrances
from rules.stargrunt.models.afv import Afv
from rules.stargrunt.models.squad import Squad
from rules.stargrunt.models.unit import Unit
from rules.stargrunt.morale.rallying import RallyCommand, UnsuppressCommand
from rules.stargrunt.morale.trials import ConfidenceTested, LeaderReplaced
from rules.stargrunt.morale.witnesses import INSPIRED, Heartened, NameWitnessesCommand, onlookers
from rules.stargrunt.recovery import BailOutCommand, RepairCommand, TreatCommand
from rules.stargrunt.turn import UnitStatus


@describe.register
def _confidence(tested: ConfidenceTested, view: TableView) -> Card:
    drop = applying((tested.now != tested.was, f"Drops from {tested.was} to {bold(tested.now)}"))
    return Card(drop, working=[tried_line(tested.tried)], facts={"confidence": tested.now})


@describe.register
def _leader(replaced: LeaderReplaced, view: TableView) -> Card:
    modifier, total = replaced.modifier, number(replaced.face + replaced.modifier.value)
    modified = f", which {signed(modifier.value)} for {modifier.reason} makes {total}" if modifier.value else ""
    return Card(
        [f"New leader: LV {replaced.was} → {bold(f'LV {replaced.now}')}"],
        working=[f"The new leader rolls {bold(replaced.face)} on d6{modified}. The loss adds a suppression marker."],
        facts={"lv": replaced.now},
    )


@describe.register
def _heartened(lift: Heartened, view: TableView) -> Card:
    change = f"stays {lift.now}" if lift.now == lift.was else f"rises from {lift.was} to {bold(lift.now)}"
    if lift.face is None:
        return Card([f"{lift.unit.name} made the kill, and {change}."])
    roll = f"{lift.unit.name} needs {INSPIRED} or more on d6, and rolls {bold(lift.face)}."
    return Card([f"{lift.unit.name} sees it, and {change}."], working=[roll])


@describe.register
def _standing(standing: UnitStatus, view: TableView) -> Card:
    unit = standing.unit
    lines = [f"{bold(unit.name)}: {', '.join(situation(unit))}"]
    barred = [f"{listed(bars, 'or')} while {state}" for state, bars, _ in hindrances(unit)]
    if barred and not unit.out_of_action:
        lines.append(small(f"It can't {', nor '.join(barred)}."))
    return Card(lines, [*_witness_menu(unit, view), *_remedies(unit, view)])


def _remedies(unit: Unit, view: TableView) -> list[Control]:
    name, ref = unit.name, unit.ref
    if isinstance(unit, Afv) and unit.hull != "intact":
        riders = any(squad.side == unit.side and squad.fit for squad in view.every(Squad))
        return [CardButton("Passengers bail out", BailOutCommand(vehicle=ref))] if riders else []
    needs = [
        (CardButton(f"Unsuppress {name}", UnsuppressCommand(squad=ref)), unit.suppression),
        (CardButton(f"Treat {name}", TreatCommand(squad=ref)), isinstance(unit, Squad) and unit.who_is("wounded")),
        (CardButton(f"Rally {name}", RallyCommand(squad=ref)), unit.confidence != "Confident"),
        (CardButton(f"Repair {name}", RepairCommand(vehicle=ref)), isinstance(unit, Afv) and unit.systems_out),
    ]
    buttons = [button for button, needed in needs if needed and not unit.out_of_action]
    return [button._replace(primary=button is buttons[0]) for button in buttons]


def _witness_menu(unit: Unit, view: TableView) -> list[Control]:
    friends = onlookers(view, unit) if unit.turn.unwitnessed_kill else []
    shaky = {friend.ref: friend.name for friend in friends if friend.confidence != "Confident"}
    menu = Menu("Which friends saw the kill?", NameWitnessesCommand(squad=unit.ref), "witnesses", shaky, many=True)
    return [menu] if shaky else []
