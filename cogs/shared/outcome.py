"""What every action's card has: its result, then what else happened, then the buttons for what comes next."""

from bot.app.transaction import Played
from bot.replies.card import Card, CardButton, Control, describe
from bot.replies.markup import italic, player, side, small, who
from cogs.shared.dice import chance_line
from cogs.table.corrections import Again, RerollDie
from rules.actions.chips import LendChip
from rules.actions.reroll import can_reroll
from rules.core.text import counted
from rules.engine.action import Forecast
from rules.engine.payments import ChipsPaid
from rules.engine.rounds import CombatBegan
from rules.engine.scene import Assumed, Reminder, Revealed
from rules.engine.seats import Seated
from rules.engine.state import Table
from rules.engine.stock import Added


@describe.register
def _played(played: Played, table: Table) -> Card:
    outcome, seconder = played.outcome, played.actor.seconded_by
    asides = [small(f"Agreed by {who(seconder)}.")] if seconder else []
    if outcome.secret:
        asides.append(small("Hidden: only you and the GM can read this." if table.gms else "Hidden from the others."))
    events = [describe(event, table) for event in _in_order(outcome.events)]
    card = describe(outcome.result, table).followed_by([*events, Card(asides, _next_steps(played, table))])
    return card.but(private=True, ping=None) if outcome.secret else card


def _in_order(events: tuple[object, ...]) -> list[object]:
    """What happened comes before the small print."""
    return sorted(events, key=lambda event: isinstance(event, Seated | Added | CombatBegan | Assumed | Reminder))


def _next_steps(played: Played, table: Table) -> list[Control]:
    if table.session is None:
        return []
    buttons: list[Control] = []
    rolls = [roll for roll in played.outcome.rolls if can_reroll(table, roll)]
    if rolls:
        buttons.append(CardButton("Re-roll a die", RerollDie(entry=played.origin, seen=played.rerolls)))
    players = list({roll.owner: None for roll in rolls if roll.owner and not table.seat(roll.owner).gm})
    if table.settings.chips == "on" and not played.outcome.secret:
        for user in players[:2]:
            label = "Lend a chip" if len(players) == 1 else f"Lend a chip to {table.name(user)}"
            buttons.append(CardButton(label, LendChip(to=user, session=table.session.number)))
    if played.action.repeatable and not any(piece.out_of_action for piece in played.outcome.involved):
        buttons.append(CardButton("Again", Again(entry=played.origin)))
    return buttons


@describe.register
def _forecast(forecast: Forecast, table: Table) -> Card:
    chances = [chance_line(outcome, chance) for outcome, chance in forecast.chances.items() if chance]
    headline, *working = describe(forecast.subject, table).lines
    asides = (describe(aside, table) for aside in forecast.asides)
    return Card([headline, *chances, *working]).followed_by(asides)


@describe.register
def _assumed(assumed: Assumed, table: Table) -> Card:
    return Card([italic(f"{assumed.what}, assumed")])


@describe.register
def _reminder(reminder: Reminder, table: Table) -> Card:
    return Card([small(reminder.text)])


@describe.register
def _seated(seated: Seated, table: Table) -> Card:
    chips = f", with {counted(seated.chips, 'Action Chip')}" if seated.chips else ""
    return Card([small(f"{player(table, seated.player)} takes a seat{chips}.")])


@describe.register
def _added(added: Added, table: Table) -> Card:
    return Card([small(f"{added.piece.name} joins from stock, on side {side(table, added.piece.side)}.")])


@describe.register
def _revealed(revealed: Revealed, table: Table) -> Card:
    return Card([f"{revealed.piece.name} is no longer hidden."])


@describe.register
def _combat_began(began: CombatBegan, table: Table) -> Card:
    return Card([small("Combat begins: round 1.")])


@describe.register
def _chips_paid(paid: ChipsPaid, table: Table) -> Card:
    left = table.seat(paid.player).chips
    line = f"{player(table, paid.player)} spends {counted(paid.count, 'chip')} · {left} left"
    return Card([line], facts={"balances": table.balances})
