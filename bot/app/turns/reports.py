"""Telling several steps in one message."""

from collections.abc import Sequence

from bot.replies.card import Card, CardButton, ReplayOf
from bot.replies.fitting import size
from bot.replies.markup import code

WORKING_ROOM = 900  # characters; past that, the dice are left to the log


def gathered(steps: Sequence[Card], turn: Card | None = None) -> list[Card]:
    """What only the caller may know, what all may, and the turn card. A report with no picture goes inside that."""
    told = [card for card in steps if not card.quiet]
    closing = [card for card in told if closes_battle(card)]
    public = merged([card for card in told if not card.private and card not in closing])
    if turn and public and not (public.drawing or public.pings):
        turn = turn.but(lines=()).followed_by([public, Card(turn.lines)])
        public = None
    return [card for card in (merged([card for card in told if card.private]), public, *closing, turn) if card]


def closes_battle(card: Card) -> bool:
    return isinstance(card.drawing, ReplayOf)


def merged(cards: Sequence[Card]) -> Card | None:
    """One card, with the last picture and the last control of each label."""
    if not cards[1:]:
        return next(iter(cards), None)
    card = cards[0].followed_by(cards[1:])
    controls = {
        control.label if isinstance(control, CardButton) else control.placeholder: control for control in card.controls
    }
    return card.but(
        controls=list(controls.values()),
        drawing=next((each.drawing for each in reversed(cards) if each.drawing), None),
        working=card.working if size(card.working) <= WORKING_ROOM else [f"{code('/log show')} has the dice."],
    )
