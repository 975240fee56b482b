"""Merges the cards of several steps into one message."""

from collections.abc import Sequence

from bot.replies.card import CALL_LIMIT, Card, CardButton, ReplayOf
from bot.replies.fitting import size
from bot.replies.markup import code

WORKING_ROOM = 900  # characters; past that, the dice are left to the log
CALL_ROOM = CALL_LIMIT - 400  # the rest is for mentions, and for a warning


def gathered(steps: Sequence[Card], turn: Card | None = None) -> list[Card]:
    """The caller's own report, the channel's, and the turn card. That takes in a short report with no picture."""
    told = [card for card in steps if not card.quiet]
    closing = [card for card in told if closes_battle(card)]
    public = merged([card for card in told if not card.private and card not in closing])
    if turn and public and not (public.drawing or public.pings):
        both = turn.but(lines=()).followed_by([public, Card(turn.lines)])
        if size([both.text]) <= CALL_ROOM:
            turn, public = both, None
    return [card for card in (merged([card for card in told if card.private]), public, *closing, turn) if card]


def caught_up(owed: Sequence[Card]) -> list[Card]:
    """The cards that were left in the outbox, with all the reader's private ones as one."""
    news = merged([card for card in owed if card.private])
    heading = Card(headline="For your eyes only", private=True)
    return [*(card for card in owed if not card.private), *([heading.followed_by([news])] if news else [])]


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
