"""The cards that tell of one action, when not all its readers may know the same."""

from collections.abc import Callable
from typing import NamedTuple

from bot.replies.card import Card, describe
from rules.core.people import UserId
from rules.engine.ground.accounts import Account, accounts
from rules.engine.running import Outcome
from rules.map.layout import REFEREE


class Notice(NamedTuple):
    """Something that the channel may not hear of has happened to a player's piece."""

    player: UserId


class Version(NamedTuple):
    """An account of an action, and its card."""

    account: Account
    card: Card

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
        Version(account, card if account.readers is None else card.but(private=True, pings=()))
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
    cards = known_to(told, caller) or [Card(headline="Done, out of your sight", private=True)]
    return [*cards, *notices(told, caller)]


def known_to(told: list[Version], reader: UserId) -> list[Card]:
    """The public card, after the reader's own if that tells of more things."""
    public = [version for version in told if not version.card.private]
    own = [version for version in told if reader in version.readers]
    if own and public and _kinds(own[0]) == _kinds(public[0]):
        own = []
    return [version.card for version in (*own, *public)]


def notices(told: list[Version], caller: UserId) -> list[Card]:
    """With three sides the channel may not be told of an attack, and a bot can't tell its target in private."""
    if not told[-1].card.private:
        return []
    return [
        describe(Notice(reader), account.view)
        for account, _ in told[1:]
        for reader in account.readers or ()
        if reader != caller and any(piece.owner == reader for piece in account.outcome.involved)
    ]


def _content(version: Version) -> object:
    return version.card.text, version.card.facts, version.account.outcome.rolls


def _kinds(version: Version) -> list[type]:
    outcome = version.account.outcome
    return [type(happening) for happening in (outcome.result, *outcome.events)]
