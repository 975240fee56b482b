"""How the results of /squad read."""

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import bold
from cogs.stargrunt import working
from cogs.stargrunt.results import named, toll
from rules.engine.view import TableView
from rules.stargrunt.morale.orders import ConfidenceChecked, LeaderLost, Reacted
from rules.stargrunt.morale.rallying import Positioned, Rallied, Unsuppressed
from rules.stargrunt.morale.trials import Tried
from rules.stargrunt.movement import UnitMoved, inches
from rules.stargrunt.recovery import REPAIRED, BailedOut, Repaired, Treated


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
def _reacted(reacted: Reacted, view: TableView) -> Card:
    name = reacted.unit.name
    return _tried(reacted.tried, f"{name} passes its reaction test", f"{name} hesitates, and loses the action")


@describe.register
def _rallied(rallied: Rallied, view: TableView) -> Card:
    name = rallied.unit.name
    return _tried(rallied.tried, f"{name} rallies to {rallied.now}", f"{name} doesn't rally")


@describe.register
def _unsuppressed(done: Unsuppressed, view: TableView) -> Card:
    name = done.unit.name
    return _tried(done.tried, f"{name} removes a suppression marker", f"{name} stays suppressed")


@describe.register
def _positioned(done: Positioned, view: TableView) -> Card:
    name = done.squad.name
    return _tried(done.tried, f"{name} is in position", f"{name} doesn't get into position")


@describe.register
def _moved(moved: UnitMoved, view: TableView) -> Card:
    if not moved.advance.faces:
        return Card(headline=f"{moved.unit.name} moves")
    distance = inches(moved.advance.faces)
    headline = f"{moved.unit.name} moves {working.measured(distance)}"
    return Card(headline=headline, working=working.advance_lines(moved.advance), facts={"inches": distance})


@describe.register
def _treated(treated: Treated, view: TableView) -> Card:
    whose = "its" if treated.carers.id == treated.unit.id else f"{treated.unit.name}'s"
    medic = ", each +1 for the medic" if treated.medic else ""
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
        working=[f"The repair needs {REPAIRED} or more on d6, and rolls {bold(repaired.face)}."],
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
