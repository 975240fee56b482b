"""Merges the cards of several steps into one message."""

from collections.abc import Sequence

from bot.replies.card import CALL_LIMIT, Card, CardButton, Control, Menu
from bot.replies.deeds import NewRound
from bot.replies.fitting import size
from bot.replies.markup import plain
from rules.actions.reroll import Reroll

CALL_ROOM = CALL_LIMIT - 400  # the rest is for mentions, and for a warning


def gathered(steps: Sequence[Card], turn: Card | None = None) -> list[Card]:
    """The caller's own report, the channel's, and the turn card. That takes in what has no picture, if it is short."""
    told = [card for card in steps if not card.quiet]
    closing = [card for card in told if closes_battle(card)]
    public = [card for card in told if not card.private and card not in closing]
    for kept in ([], of_the_turn(public)):
        if turn and (both := _taking_in(turn, public[len(kept) :])):
            turn, public = both, kept
            break
    private = merged([card for card in told if card.private])
    return [card for card in (private, merged(public), *closing, turn) if card]


def of_the_turn(steps: Sequence[Card]) -> list[Card]:
    """The public steps of a turn, without a battle's end or a new round in which nothing has been done yet."""
    public = [card for card in steps if not (card.private or closes_battle(card))]
    for place in reversed(range(len(public))):
        if public[place].drawing or public[place].pings:
            break
        if any(isinstance(deed, NewRound) for deed in public[place].deeds):
            return public[:place]
    return public


def _taking_in(turn: Card, steps: Sequence[Card]) -> Card | None:
    """The turn card with the steps' report, if there is one and it fits a plain message."""
    report = merged(steps)
    if report is None or report.drawing or report.pings:
        return None
    both = turn.followed_by([Card([""] if turn.lines else []), report])
    return both if size([both.text]) <= CALL_ROOM else None


def caught_up(owed: Sequence[Card]) -> list[Card]:
    """The cards that were left in the outbox, with all the reader's private ones as one."""
    news = merged([card for card in owed if card.private])
    heading = Card(headline="For your eyes only", private=True)
    return [*(card for card in owed if not card.private), *([heading.followed_by([news])] if news else [])]


def closes_battle(card: Card) -> bool:
    return card.role == "end"


def is_only_a_headline(card: Card) -> bool:
    """Whether it is public news too slight for a message of its own."""
    more = card.lines or card.working or card.controls or card.drawing or card.files
    return not (more or card.private or card.quiet)


def merged(cards: Sequence[Card]) -> Card | None:
    """One card, under the first headline, with the last picture and the last control of each label."""
    if not cards[1:]:
        return next(iter(cards), None)
    lead = next((card for card in cards if card.headline), cards[0])
    card = Card(headline=lead.headline, private=lead.private).followed_by(
        each.but(headline="") if each is lead else each for each in cards
    )
    controls = {
        control.label if isinstance(control, CardButton) else control.placeholder: control
        for control in card.controls
        if not isinstance(control.request, Reroll)
    }
    return card.but(
        controls=[*_rerolls(cards), *controls.values()],
        drawing=next((each.drawing for each in reversed(cards) if each.drawing), None),
    )


def _rerolls(cards: Sequence[Card]) -> list[Control]:
    """The cards' re-roll controls. Several buttons become a menu, newest first, that names each roll's step."""
    found = [(card, control) for card in cards for control in card.controls if isinstance(control.request, Reroll)]
    labels, notes = {}, {}
    for card, control in reversed(found):
        if isinstance(control, CardButton) and isinstance(control.request, Reroll) and control.request.entry:
            labels[control.request.entry] = control.label.rpartition(": ")[2]
            notes[control.request.entry] = plain(card.text.partition("\n")[0])
    if len(labels) < 2 or len(labels) < len(found):
        return [control for _, control in found]
    return [Menu("Re-roll a die…", found[0][1].request.but(entry=None), "entry", labels, notes=notes)]
