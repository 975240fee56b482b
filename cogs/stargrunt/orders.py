"""How the results of /squad read."""

from bot.replies.card import Card, describe
from bot.replies.markup import bold
from cogs.shared.dice import faces
from cogs.stargrunt import working
from rules.engine.view import TableView
from rules.stargrunt.morale.orders import ConfidenceChecked, LeaderLost, Reacted
from rules.stargrunt.morale.rallying import Positioned, Rallied, Unsuppressed
from rules.stargrunt.morale.trials import Tried
from rules.stargrunt.movement import UnitMoved, inches
from rules.stargrunt.recovery import REPAIRED, BailedOut, Repaired, Treated


def _tried(tried: Tried, passed: str, failed: str) -> Card:
    return Card([bold(passed if tried.passed else failed), working.tried_line(tried)], facts={"passed": tried.passed})


@describe.register
def _leader_lost(lost: LeaderLost, view: TableView) -> Card:
    headline = bold(f"{lost.replaced.unit.name} has a new leader, of LV {lost.replaced.now}.")
    return Card([headline]).followed_by([describe(lost.replaced, view)])


@describe.register
def _confidence(checked: ConfidenceChecked, view: TableView) -> Card:
    name, tested = checked.unit.name, checked.tested
    if tested is None:
        return Card([f"{bold(f'{name} needs no test.')} Its motivation is too high for that to shake it."])
    headline = f"{name} stays {tested.now}." if tested.now == tested.was else f"{name} drops to {tested.now}."
    return Card([bold(headline)]).followed_by([describe(tested, view)])


@describe.register
def _reacted(reacted: Reacted, view: TableView) -> Card:
    name = reacted.unit.name
    return _tried(reacted.tried, f"{name} passes its reaction test.", f"{name} hesitates, and loses the action.")


@describe.register
def _rallied(rallied: Rallied, view: TableView) -> Card:
    name = rallied.unit.name
    return _tried(rallied.tried, f"{name} rallies to {rallied.now}.", f"{name} doesn't rally.")


@describe.register
def _unsuppressed(done: Unsuppressed, view: TableView) -> Card:
    name = done.unit.name
    return _tried(done.tried, f"{name} removes a suppression marker.", f"{name} stays suppressed.")


@describe.register
def _positioned(done: Positioned, view: TableView) -> Card:
    name = done.squad.name
    return _tried(done.tried, f"{name} is in position.", f"{name} doesn't get into position.")


@describe.register
def _moved(moved: UnitMoved, view: TableView) -> Card:
    if not moved.advance.faces:
        return Card([bold(f"{moved.unit.name} moves.")])
    distance = inches(moved.advance.faces)
    headline = bold(f"{moved.unit.name} moves {working.measured(distance)}.")
    return Card([headline, *working.advance_lines(moved.advance)], facts={"inches": distance})


@describe.register
def _treated(treated: Treated, view: TableView) -> Card:
    whose = "its" if treated.carers.id == treated.unit.id else f"{treated.unit.name}'s"
    headline = bold(f"{treated.carers.name} treats {whose} wounded: {working.toll(treated.patients)}.")
    medic = ", +1 medic" * treated.medic
    return Card([headline, f"{working.named(treated.patients)} · d6 {faces(treated.faces)}{medic}"])


@describe.register
def _repaired(repaired: Repaired, view: TableView) -> Card:
    headline = bold(f"{repaired.vehicle.name}'s systems {'are back' if repaired.working else 'stay out'}.")
    return Card(
        [headline, f"Repair {bold(repaired.face)} · d6, needing {REPAIRED}"], facts={"passed": repaired.working}
    )


@describe.register
def _bailed_out(bailed: BailedOut, view: TableView) -> Card:
    riders = bailed.passengers
    headline = bold(f"{riders.unit.name} bails out of {bailed.wreck.name}, with {working.toll(riders.casualties)}.")
    return Card([headline, *working.blast_lines(riders, "Passengers")])
