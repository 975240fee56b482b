"""The stored state of a session: seats, chips and what they have bought."""

from hashlib import blake2s
from typing import Self

from pydantic import NonNegativeInt

from rules.core.model import FrozenModel
from rules.core.people import UserId
from rules.core.piece import PieceId
from rules.engine.models.battle import is_computer


class Seat(FrozenModel):
    """One person's place in a session."""

    gm: bool = False
    barred: bool = False  # unseated; the seat is kept so that no chip is lost or given twice
    welcomed: bool = False  # has had the starting chip
    chips: NonNegativeInt = 0
    bought_dice: NonNegativeInt = 0
    points: NonNegativeInt = 0  # chips turned into command points
    lent: NonNegativeInt = 0  # chips that it was given for the battle in hand, and can't keep


class Seal(FrozenModel):
    """What a session's GMs had on the table when it ended. It stays theirs until one of them is GM again."""

    gms: tuple[UserId, ...]
    pieces: tuple[PieceId, ...] = ()
    scenes: tuple[str, ...] = ()


class Session(FrozenModel):
    """One sitting of a game, however many days it takes."""

    number: int
    title: str = ""
    seats: dict[UserId, Seat] = {}
    computers: dict[UserId, Seat] = {}  # their chips in a battle. They have no seat among the people
    forgotten: tuple[str, ...] = ()  # a `mark` for each person who was erased after having their starting chip
    unhurried: bool = False  # played by post, so a long pause is no reason to ask about a new one

    def mark(self, user: UserId) -> str:
        """Enough to know somebody who comes back, but too little to identify them: one id in 65,536 shares it."""
        return blake2s(f"{self.number} {user}".encode(), digest_size=2).hexdigest()

    def seat(self, user: UserId) -> Seat | None:
        return self.seats.get(user) or self.computers.get(user)

    def with_seat(self, user: UserId, seat: Seat) -> Self:
        if is_computer(user):
            return self.but(computers=self.computers | {user: seat})
        return self.but(seats=self.seats | {user: seat})

    @property
    def seated(self) -> list[UserId]:
        return [user for user, seat in self.seats.items() if not seat.barred]

    @property
    def gms(self) -> list[UserId]:
        return [user for user, seat in self.seats.items() if seat.gm]

    @property
    def players(self) -> list[UserId]:
        return [user for user in self.seated if not self.seats[user].gm]

    @property
    def balances(self) -> dict[UserId, int]:
        seats = self.seats.items()
        return {user: seat.chips for user, seat in seats if not seat.barred and (seat.chips or not seat.gm)}
