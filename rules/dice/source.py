"""The source of dice. Rules ask for them by label, so that an action can be replayed."""

import hashlib
import hmac
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Protocol

from rules.core.people import UserId
from rules.core.piece import PieceId


class Dice(Protocol):
    """Where an action's faces come from."""

    def faces(self, label: str, sides: int, rerolls: tuple[int, ...], *, secret: bool) -> tuple[int, ...]:
        """One face for each item of `rerolls`, which counts how often that die has been re-rolled."""


@dataclass(frozen=True, slots=True)
class Roll:
    """Dice of one size, thrown together."""

    label: str  # unique within an action
    sides: int
    faces: tuple[int, ...]
    rerolls: tuple[int, ...]
    owner: UserId | None = None  # who may re-roll it
    piece: PieceId | None = None
    incidental: bool = False  # rolled along the way, so never the obvious one to re-roll


class SeededDice(NamedTuple):
    """The faces of one action. Asking again gives the same ones, so nobody can fish for better."""

    seed: bytes
    secret_seed: bytes
    origin: str

    def faces(self, label: str, sides: int, rerolls: tuple[int, ...], *, secret: bool) -> tuple[int, ...]:
        seed = self.secret_seed if secret else self.seed
        return tuple(face(seed, self.origin, label, index, sides, n) for index, n in enumerate(rerolls))


def face(seed: bytes, origin: str, label: str, index: int, sides: int, rerolls: int) -> int:
    # Numbers past the last whole multiple of `sides` would favour low faces.
    fair = 2**64 - 2**64 % sides
    attempt = 0
    while True:
        mac = _keyed(seed).copy()
        mac.update(f"{origin}:{label}:{index}:{sides}:{rerolls}:{attempt}".encode())
        number = int.from_bytes(mac.digest()[:8])
        if number < fair:
            return number % sides + 1
        attempt += 1


@lru_cache(maxsize=256)  # setting up the key costs more than the hash
def _keyed(seed: bytes) -> hmac.HMAC:
    return hmac.new(seed, digestmod="sha256")


def seed_hash(seed: bytes) -> str:
    return hashlib.sha256(seed).hexdigest()
