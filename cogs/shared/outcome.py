"""Builds an action's card: its result, its other events, and buttons for what comes next."""

import re
from collections.abc import Iterable, Sequence

from bot.app.cards.details import ShowDetails
from bot.app.cards.folding import Folded
from bot.app.corrections import RerollDie
from bot.app.transaction import Played
from bot.replies.card import DETAILS, Card, CardButton, Control, describe
from bot.replies.deeds import Deed, Strike
from bot.replies.markup import italic, player, side
from cogs.shared.dice import chance_line
from rules.actions.chips import LendChip
from rules.actions.reroll import can_reroll
from rules.core.people import UserId
from rules.core.text import counted, listed
from rules.dice.source import Roll
from rules.engine.action import Forecast
from rules.engine.events import Assumed, Reminder, Revealed
from rules.engine.interfaces.announcements import CombatBegan
from rules.engine.payments import ChipsPaid
from rules.engine.pieces.stock import Added
from rules.engine.seats import Seated
from rules.engine.view import TableView

# Notes on what was set up, assumed or paid for an action. They follow its own working, and never go behind Details.
_Aside = Seated | Added | CombatBegan | Assumed | Reminder | ChipsPaid
_BUTTON_ROOM = 32  # characters, past which a phone cuts off the end of a label
_NUMBERING = re.compile(r"( no\.)?( \d+)?(@.*)?$")  # what tells a roll's label from others of its kind


@describe.register
def _played(played: Played, view: TableView) -> Card:
    outcome, seconders = played.outcome, listed(player(view, user) for user in played.actor.seconders)
    asides = [f"Agreed by {seconders}."] if seconders else []
    if outcome.secret:
        asides.append("Hidden: only you and the GM can read this." if view.gms else "Hidden from the others.")
    card = describe(outcome.result, view).followed_by(
        describe(event, view) for event in outcome.events if not isinstance(event, _Aside)
    )
    if outcome.rolls:
        card = card.but(details=card.working)
    notes = [describe(event, view) for event in outcome.events if isinstance(event, _Aside)]
    card = card.followed_by([*notes, Card(working=asides, controls=_next_steps(played, card.deeds, view))])
    card = card.but(controls=usable(card.controls, view))
    return card.but(private=True, pings=()) if outcome.secret else card


def usable(controls: Iterable[Control], view: TableView) -> list[Control]:
    return [control for control in controls if not (view.kept and control.free_turns)]


def _next_steps(played: Played, deeds: Sequence[Deed], view: TableView) -> list[Control]:
    buttons: list[Control] = []
    rolls = [roll for roll in played.outcome.rolls if can_reroll(view, roll) and _could_be_better(roll, deeds, view)]
    if rolls and (view.session or not played.outcome.secret):  # with no session a hidden roll isn't kept
        buttons.append(CardButton(_reroll_label(rolls, view), RerollDie(entry=played.origin, seen=played.rerolls)))
    players = list({roll.owner: None for roll in rolls if roll.owner and not view.seat(roll.owner).gm})
    is_public = not (played.outcome.secret or view.viewer)
    if view.session and view.settings.chips == "on" and is_public:
        for user in [user for user in players if _has_friends(view, user)][:2]:
            label = "Lend a chip" if len(players) == 1 else f"Lend a chip to {view.name(user)}"
            buttons.append(CardButton(label, LendChip(to=user, session=view.session.number)))
    if played.outcome.again and not any(piece.out_of_action for piece in played.outcome.involved):
        buttons.append(CardButton("Again", played.outcome.again, free_turns=played.outcome.command != "roll"))
    return buttons


def _could_be_better(roll: Roll, deeds: Sequence[Deed], view: TableView) -> bool:
    """A re-roll of a piece's perfect dice, or of a defence that has held, could only do harm."""
    if (piece := view.pieces.get(roll.piece or "")) is None:
        return True  # a loose roll may be meant to come low
    strikes = [deed for deed in deeds if isinstance(deed, Strike) and deed.target == piece.name]
    has_held = roll.label.startswith("defence") and strikes and all(strike.missed for strike in strikes)
    return not has_held and any(face < roll.sides for face in roll.faces)


def _has_friends(view: TableView, user: UserId) -> bool:
    """In a battle only a team-mate would lend a chip."""
    battle = view.battle
    return not battle or any(user in force.players and force.players[1:] for force in battle.forces.values())


def _reroll_label(rolls: Sequence[Roll], view: TableView) -> str:
    """As in "Re-roll a die: Vale's attack". With two rollers it is "attack or defence", and each gets their own."""
    firsts: dict[str, str] = {}
    for roll in sorted(rolls, key=lambda roll: roll.incidental):
        if piece := view.pieces.get(roll.piece or ""):
            firsts.setdefault(piece.name, _NUMBERING.sub("", roll.label))
    if not firsts:
        return "Re-roll a die"
    whose = "" if len(firsts) > 1 else f"{next(iter(firsts))}'s "
    which = whose + listed(dict.fromkeys(firsts.values()), "or", most=2)
    return label if len(label := f"Re-roll a die: {which}") <= _BUTTON_ROOM else f"Re-roll: {which}"


@describe.register
def _folded(folded: Folded, view: TableView) -> Card:
    return Card(controls=[CardButton(DETAILS, ShowDetails(**folded._asdict()))])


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
