"""Splitting a card that one message can't hold, and cutting one down that Discord won't take with its files."""

from bot.replies import controls
from bot.replies.card import MESSAGE_LIMIT, Accent, Card, Control
from bot.replies.fitting import clipped, size
from bot.replies.markup import small, who
from bot.replies.message import MAX_COMPONENTS, is_plain, overflows, pinged
from rules.core.people import Person

_FRAME = 5  # components: the container, two texts, the picture or a divider, and a file of text that overflows
# What follows from sending a card waits for its last piece.
_ONCE_SENT = {"posts": (), "calls": (), "by_dm": (), "role": ""}


def pieces(card: Card) -> list[Card]:
    """The card, then any controls that it has no room for, then its call if it is too big to be a plain message."""
    kept, rest = _fitted(card)
    parts = [card]
    if rest:
        parts = [card.but(controls=kept), *pieces(Card(["More to choose from:"], rest, private=card.private))]
    if pinged(card) and not is_plain(card):
        parts = [*(part.but(pings=()) for part in parts), summons(card)]
    if not parts[1:]:
        return parts
    once_sent = {field: getattr(card, field) for field in _ONCE_SENT}
    return [*(part.but(**_ONCE_SENT) for part in parts[:-1]), parts[-1].but(**once_sent)]


def summons(card: Card) -> Card:
    """A short call, for the people whom the card itself couldn't notify."""
    people = ", ".join(who(Person(id=user, name=user)) for user in pinged(card))  # a mention shows no name of ours
    line = f"That is the end, {people}." if card.role == "end" else f"Over to {people}."
    return Card([line], headline=card.headline, accent=Accent.WAITING, pings=card.pings)


def without_files(card: Card, note: str) -> Card:
    """The card with nothing to upload, not even text that overflows. The note says why."""
    bare = card.but(picture=None, files=(), working=[*card.working, note])
    if not overflows(bare):
        return bare
    room = MESSAGE_LIMIT - size([f"### {card.headline}", small(note)])
    return bare.but(lines=clipped(card.lines, room, "… The rest doesn't fit."), working=[note])


def _fitted(card: Card) -> tuple[list[Control], list[Control]]:
    room, kept, rest = MAX_COMPONENTS - _FRAME - len(card.files), list[Control](), list[Control]()
    for row in controls.in_rows(card.controls):
        room -= 1 + len(row)
        (kept if room >= 0 else rest).extend(row)
    return kept, rest
