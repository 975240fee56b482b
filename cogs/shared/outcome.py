"""Builds an action's card: its result, its other events, and buttons for what comes next."""

from collections.abc import Iterable

from bot.app.corrections import RerollDie
from bot.app.transaction import Played
from bot.replies.card import Card, CardButton, Control, describe
from bot.replies.markup import italic, player, side
from cogs.shared.dice import chance_line
from rules.actions.chips import LendChip
from rules.actions.reroll import can_reroll
from rules.core.text import counted, listed
from rules.engine.action import Forecast
from rules.engine.announcements import CombatBegan
from rules.engine.events import Assumed, Reminder, Revealed
from rules.engine.payments import ChipsPaid
from rules.engine.seats import Seated
from rules.engine.stock import Added
from rules.engine.view import TableView


@describe.register
def _played(played: Played, view: TableView) -> Card:
    outcome, seconders = played.outcome, listed(player(view, user) for user in played.actor.seconders)
    asides = [f"Agreed by {seconders}."] if seconders else []
    if outcome.secret:
        asides.append("Hidden: only you and the GM can read this." if view.gms else "Hidden from the others.")
    events = [describe(event, view) for event in _in_order(outcome.events)]
    card = describe(outcome.result, view).followed_by(
        [*events, Card(working=asides, controls=_next_steps(played, view))]
    )
    card = card.but(controls=usable(card.controls, view))
    return card.but(private=True, pings=()) if outcome.secret else card


def usable(controls: Iterable[Control], view: TableView) -> list[Control]:
    return [control for control in controls if not (view.kept and control.free_turns)]


def _in_order(events: tuple[object, ...]) -> list[object]:
    """The action's own working comes before the notes on what was set up or assumed for it."""
    return sorted(events, key=lambda event: isinstance(event, Seated | Added | CombatBegan | Assumed | Reminder))


def _next_steps(played: Played, view: TableView) -> list[Control]:
    if view.session is None:
        return []
    buttons: list[Control] = []
    rolls = [roll for roll in played.outcome.rolls if can_reroll(view, roll)]
    if rolls:
        buttons.append(CardButton("Re-roll a die", RerollDie(entry=played.origin, seen=played.rerolls)))
    players = list({roll.owner: None for roll in rolls if roll.owner and not view.seat(roll.owner).gm})
    if view.settings.chips == "on" and not (played.outcome.secret or view.viewer):  # only on a public card
        for user in players[:2]:
            label = "Lend a chip" if len(players) == 1 else f"Lend a chip to {view.name(user)}"
            buttons.append(CardButton(label, LendChip(to=user, session=view.session.number)))
    if played.outcome.again and not any(piece.out_of_action for piece in played.outcome.involved):
        buttons.append(CardButton("Again", played.outcome.again, free_turns=played.outcome.command != "roll"))
    return buttons


@describe.register
def _forecast(forecast: Forecast, view: TableView) -> Card:
    chances = [
        chance_line(outcome, chance, estimate=forecast.estimate)
        for outcome, chance in forecast.chances.items()
        if chance
    ]
    plan = describe(forecast.subject, view)
    card = plan.but(headline=f"Odds: {plan.headline}" if chances else plan.headline, lines=[*chances, *plan.lines])
    return card.followed_by(describe(aside, view) for aside in forecast.asides)


@describe.register
def _assumed(assumed: Assumed, view: TableView) -> Card:
    return Card(working=[italic(f"{assumed.what}, assumed")])


@describe.register
def _reminder(reminder: Reminder, view: TableView) -> Card:
    subject = view.pieces.get(reminder.about or "")
    return Card() if subject and subject.out_of_action else Card(working=[reminder.text])


@describe.register
def _seated(seated: Seated, view: TableView) -> Card:
    chips = f", with {counted(seated.chips, 'Action Chip')}" if seated.chips else ""
    return Card(working=[f"{player(view, seated.player)} takes a seat{chips}."])


@describe.register
def _added(added: Added, view: TableView) -> Card:
    return Card(working=[f"{added.piece.name} joins from stock, on side {side(view, added.piece.side)}."])


@describe.register
def _revealed(revealed: Revealed, view: TableView) -> Card:
    return Card([f"{revealed.piece.name} is no longer hidden."])


@describe.register
def _combat_began(began: CombatBegan, view: TableView) -> Card:
    return Card(working=["Combat begins: round 1."])


@describe.register
def _chips_paid(paid: ChipsPaid, view: TableView) -> Card:
    left = view.seat(paid.player).chips
    line = f"{player(view, paid.player)} spends {counted(paid.count, 'chip')} · {left} left"
    return Card(working=[line], facts={"balances": view.balances})
