"""The interface that a game implements to price its pieces, and to say how a force's builder may change them."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, ClassVar, Generic, NamedTuple

import data
from rules.core.memo import memoised
from rules.engine.models.house_rules import HouseRules, Value
from rules.engine.models.settings import Game
from rules.engine.models.state import P


class RulesKey(NamedTuple):
    """House rules as a cache's key: only what bears on a price, as a profile is priced by its values."""

    changes: tuple[tuple[str, Value], ...] = ()
    settings: tuple[tuple[str, str], ...] = ()

    @classmethod
    def of(cls, rules: HouseRules) -> "RulesKey":
        return cls(tuple(rules.changes.items()), tuple(rules.settings.items()))

    @property
    def rules(self) -> HouseRules:
        return HouseRules(changes=dict(self.changes), settings=dict(self.settings))


class Outfitter(ABC, Generic[P]):
    """One game's price list and armoury."""

    game: ClassVar[Game]  # that its prices are for, and its table in data/prices.toml
    level_noun: ClassVar[str]  # the field that says how good a piece's people are
    said_apart: ClassVar[tuple[str, ...]]  # that field, and the columns that `weapons` covers

    def __init__(self, weights: Mapping[str, float] = {}) -> None:
        """`weights` take the place of the file's, for fitting."""
        self.values: Mapping[str, Any] = data.load("prices")[self.game]
        self.weights: Mapping[str, float] = {**self.values["weights"], **weights}

    def price(self, rules: HouseRules, piece: P, pilot: P | None = None) -> int:
        """Its points when new, with its pilot's. They follow from its values alone, and not from any label."""
        return _price_of(piece, pilot, self, rules)

    @abstractmethod
    def worth(self, key: RulesKey, piece: P, pilot: P | None) -> float:
        """The price of a piece that is as new."""

    def as_new(self, piece: P) -> P:
        """Without its damage, and without whatever it had from a place on a table."""
        return piece.detached().restored()

    def plain(self, piece: P) -> P:
        """As new, and with no label."""
        return self.as_new(piece).but(name="piece", profile="", notes="")

    def fielded(self, rules: HouseRules, piece: P) -> P:
        """A piece that is as new, as it joins a battle."""
        return piece

    @abstractmethod
    def worn(self, piece: P, fought: P) -> P:
        """The piece with such of the harm that it has come to, as `fought`, as rest and reloading don't put right."""

    @abstractmethod
    def lost_share(self, piece: P) -> float:
        """How much of a worn piece is lost, from 0 to 1."""

    @abstractmethod
    def on_offer(self, rules: HouseRules) -> Sequence[P]:
        """The stock pieces that a builder lists, each at its usual level."""

    @abstractmethod
    def levels(self, rules: HouseRules, piece: P) -> Mapping[str, P]:
        """The piece at each level of crew or quality, from the worst."""

    @abstractmethod
    def with_weapon(self, rules: HouseRules, piece: P) -> Mapping[str, P]:
        """The piece with each stock weapon that it has room for, or that takes another's place."""

    @abstractmethod
    def without_weapon(self, piece: P) -> Mapping[str, P]:
        """The piece without each weapon that it can give up."""

    @abstractmethod
    def weapons(self, rules: HouseRules, piece: P) -> Sequence[str]:
        """Each one's name, with any values that aren't stock."""


@memoised
def _price_of(piece: P, pilot: P | None, outfitter: Outfitter[P], rules: HouseRules) -> int:
    """Each view under fog prices the enemies that it sees, and few of those change from one to the next."""
    plain = [each and outfitter.plain(each) for each in (piece, pilot)]
    return _price(outfitter, RulesKey.of(rules), *plain)


@lru_cache(maxsize=2048)
def _price(outfitter: Outfitter[P], key: RulesKey, piece: P, pilot: P | None) -> int:
    return max(1, round(outfitter.worth(key, piece, pilot)))
