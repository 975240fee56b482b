"""Makes an action's cards: one for each group of readers that may know something different."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.replies.card import Card, describe
from rules.core.people import Actor, UserId
from rules.engine.accounts import Account, accounts
from rules.engine.models.battle import is_computer
from rules.engine.running import Outcome
from rules.engine.view import TableView
from rules.map.layout import REFEREE

_UNSEEN = Card(headline="That is carried out, but your side can't see what came of it", private=True)


class Notice(NamedTuple):
    """A player must answer something that the channel may not hear of."""

    player: UserId


class Version(NamedTuple):
    """An account of an action, and its card."""

    account: Account
    card: Card
    awaits: Sequence[UserId] = ()  # whom its card would ping, if it were public

    @property
    def readers(self) -> tuple[UserId, ...]:
        return self.account.readers or ()

    @property
    def sees_through_fog(self) -> bool:
        return REFEREE in self.account.view.allegiance


def versions(outcome: Outcome, actor: UserId, card_of: Callable[[Account], Card]) -> list[Version]:
    """The whole story first. If there is a public version, it comes last."""
    told = ((account, card_of(account)) for account in accounts(outcome, actor))
    return [
        Version(account, card if account.readers is None else card.but(private=True, pings=()), card.pings)
        for account, card in told
    ]


def distinct(told: list[Version]) -> list[Version]:
    """Those worth logging: whoever's version says no more than the public one reads that."""
    *others, public = told
    if public.card.private:
        return told
    if all(_content(version) == _content(public) for version in others):
        return [public]
    whole, *partial = others
    return [whole, *(version for version in partial if _content(version) != _content(public)), public]


def replies(told: list[Version], caller: UserId) -> list[Card]:
    """What answers the caller's own request."""
    if len(told) == 1:
        return [told[0].card]
    cards = known_to(told, caller) or [_UNSEEN]
    return [*cards, *_notices(told, caller)]


def known_to(told: list[Version], reader: UserId) -> list[Card]:
    """The public card, and the reader's own if that tells of more things."""
    public = [version for version in told if not version.card.private]
    own = [version for version in told if reader in version.readers]
    if own and public and _kinds(own[0]) == _kinds(public[0]):
        own = []
    if own and public and (rest := _beyond(own[0].card, public[0].card)):
        return [public[0].card, rest]
    return [version.card for version in (*own, *public)]


def _beyond(own: Card, public: Card) -> Card | None:
    """What the reader's card adds, if it would repeat the whole of a public one."""
    lines = [line for line in own.lines if line not in public.lines]
    repeats = own.headline == public.headline and set(public.lines) <= set(own.lines)
    if not (lines and repeats and (public.drawing or public.lines)) or public.quiet:
        return None
    working = [line for line in own.working if line not in public.working]
    controls = [control for control in own.controls if control not in public.controls]
    drawing = None if public.drawing else own.drawing
    return own.but(headline="For your eyes only", lines=lines, working=working, controls=controls, drawing=drawing)


def news(told: list[Version], actor: Actor, caller: UserId) -> list[tuple[UserId, Card]]:
    """What has happened, out of the channel's sight, to the pieces of people whom no reply will tell."""
    return [
        (reader, version.card.but(controls=()))
        for reader, version in _unheard(told, caller)
        if any(piece.owner == reader for piece in version.account.outcome.involved)
        and not version.card.quiet
        and (actor.automatic or not _are_allies(version.account.view, reader, actor.id))
    ]


def _notices(told: list[Version], caller: UserId) -> list[Card]:
    """With three sides the channel may not be told of an attack. With free turns, no turn card calls its target."""
    return [
        describe(Notice(reader), version.account.view)
        for reader, version in _unheard(told, caller)
        if reader in version.awaits and not version.account.view.kept
    ]


def _unheard(told: list[Version], caller: UserId) -> list[tuple[UserId, Version]]:
    """The other people who have a version of their own, if the channel has none."""
    readers = ((reader, version) for version in told[1:] for reader in version.readers)
    others = [(reader, version) for reader, version in readers if reader != caller and not is_computer(reader)]
    return others if told[-1].card.private else []


def _are_allies(view: TableView, one: UserId, other: UserId) -> bool:
    return view.battle is not None and view.battle.side_of(one) == view.battle.side_of(other)


def _content(version: Version) -> object:
    return version.card.text, version.card.facts, version.account.outcome.rolls


def _kinds(version: Version) -> list[type]:
    outcome = version.account.outcome
    return [type(happening) for happening in (outcome.result, *outcome.events)]
