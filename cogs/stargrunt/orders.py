"""How the results of /squad read."""

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import bold
from cogs.shared.dice import roll_off
from cogs.shared.wording import applying, side_does
from cogs.stargrunt import working
from cogs.stargrunt.attacks.results import named, toll
from rules.engine.view import TableView
from rules.stargrunt.combat.penetration import BailedOut
from rules.stargrunt.house_rules.section import rules_of
from rules.stargrunt.morale.orders import ConfidenceChecked, LeaderLost
from rules.stargrunt.morale.rallying import LeftPosition, Rallied
from rules.stargrunt.morale.trials import Attempt, Attempted, Tried
from rules.stargrunt.recovery import Repaired, Treated
from rules.stargrunt.turn.command import TransferPlan, Transferred
from rules.stargrunt.turn.kept import ChooserFound, TransferEnded
from rules.stargrunt.turn.passing import Passed

_ATTEMPTS: dict[Attempt, tuple[str, str]] = {  # passed, and failed
    "react": ("{} passes its reaction test", "{} hesitates, and loses the action"),
    "unsuppress": ("{} removes a suppression marker", "{} stays suppressed"),
    "dig in": ("{} is in position", "{} doesn't get into position"),
    "recover": ("{} gets over its panic", "{} is still panicked"),
}


def _tried(tried: Tried, passed: str, failed: str) -> Card:
    return Card(
        headline=passed if tried.passed else failed,
        working=[working.tried_line(tried)],
        accent=Accent.of(tried.passed),
        facts={"passed": tried.passed},
    )


@describe.register
def _leader_lost(lost: LeaderLost, view: TableView) -> Card:
    return Card(headline=f"{lost.replaced.unit.name} loses its leader", accent=Accent.HARM).followed_by(
        [describe(lost.replaced, view)]
    )


@describe.register
def _confidence(checked: ConfidenceChecked, view: TableView) -> Card:
    name, tested = checked.unit.name, checked.tested
    if tested is None:
        return Card(["Its motivation is too high for that to shake it."], headline=f"{name} needs no test")
    held = tested.now == tested.was
    headline = f"{name} {'stays' if held else 'drops to'} {tested.now}"
    return describe(tested, view).but(headline=headline, lines=[], accent=Accent.SUCCESS if held else Accent.HARM)


@describe.register
def _attempted(done: Attempted, view: TableView) -> Card:
    return _tried(done.tried, *(words.format(done.unit.name) for words in _ATTEMPTS[done.deed]))


@describe.register
def _rallied(rallied: Rallied, view: TableView) -> Card:
    name = rallied.unit.name
    if rallied.tried is None:
        assert rallied.message is not None
        return _tried(rallied.message, "", f"{name} doesn't hear the call to rally")
    heard = [working.tried_line(rallied.message)] if rallied.message else []
    card = _tried(rallied.tried, f"{name} rallies to {rallied.now}", f"{name} doesn't rally")
    return card.but(working=[*heard, *card.working])


@describe.register
def _treated(treated: Treated, view: TableView) -> Card:
    whose = "its" if treated.carers.id == treated.unit.id else f"{treated.unit.name}'s"
    medic = f", each +{treated.medic} for the medic" if treated.medic else ""
    return Card(
        headline=f"{treated.carers.name} treats {whose} wounded: {toll(treated.patients)}",
        lines=named(treated.patients),
        working=[f"The wounded roll {working.rolls(treated.faces)} on d6{medic}."],
        accent=Accent.LOSS if any(patient.health == "dead" for patient in treated.patients) else Accent.SUCCESS,
    )


@describe.register
def _repaired(repaired: Repaired, view: TableView) -> Card:
    return Card(
        headline=f"{repaired.vehicle.name}'s systems {'are back' if repaired.working else 'stay out'}",
        working=[f"The repair needs {rules_of(view).armor.repair} or more on d6, and rolls {bold(repaired.face)}."],
        accent=Accent.of(repaired.working),
        facts={"passed": repaired.working},
    )


@describe.register
def _bailed_out(bailed: BailedOut, view: TableView) -> Card:
    riders = bailed.passengers
    return Card(
        headline=f"{riders.unit.name} bails out of {bailed.wreck.name}: {toll(riders.casualties)}",
        lines=named(riders.casualties),
        working=working.blast_lines(riders, "Passengers"),
        accent=Accent.LOSS if riders.casualties else Accent.SUCCESS,
    )


@describe.register
def _left_position(left: LeftPosition, view: TableView) -> Card:
    return Card(headline=f"{left.squad.name} leaves its position, ready to move")


@describe.register
def _transferred(done: Transferred, view: TableView) -> Card:
    commander, unit = done.plan.commander.name, done.plan.unit.name
    return Card(
        headline=f"{commander} transfers an action to {unit}" if done.passed else f"{commander} can't reach {unit}",
        lines=applying((done.passed, f"{unit} has a whole activation now.")),
        working=[working.tried_line(done.message) if done.message else "They are near enough to need no roll."],
        accent=Accent.of(done.passed),
        facts={"passed": done.passed},
    )


@describe.register
def _transfer_plan(plan: TransferPlan, view: TableView) -> Card:
    roll = [working.trial_line(plan.message)] if plan.message else []
    return Card(headline=f"{plan.commander.name} transfers an action to {plan.unit.name}", working=roll)


@describe.register
def _transfer_ended(ended: TransferEnded, view: TableView) -> Card:
    return Card(headline=f"{ended.unit.name} ends its transferred activation", quiet=True)


@describe.register
def _passed(passed: Passed, view: TableView) -> Card:
    return Card(["The other side activates next."], headline=side_does(view, passed.side, "passes"))


@describe.register
def _chooser(found: ChooserFound, view: TableView) -> Card:
    why = f"wins the roll-off, {roll_off(found.roll_off)}" if found.roll_off else "has fewer units"
    return Card([f"{side_does(view, found.side, why)}, and so can pick who moves first."])
