"""What lasts until a session ends: seats, chips and what they have bought."""

from rules.core.model import FrozenModel
from rules.core.people import UserId


class Seat(FrozenModel):
    gm: bool = False
    barred: bool = False  # unseated; the seat is kept so that no chip is lost or given twice
    welcomed: bool = False  # has had the starting chip
    chips: int = 0
    bought_dice: int = 0
    points: int = 0  # chips turned into command points


class Story(FrozenModel):
    """Chips held while the GM weighs a change to the story."""

    player: UserId
    chips: int
    wish: str


class Session(FrozenModel):
    number: int
    title: str = ""
    seats: dict[UserId, Seat] = {}
    stories: dict[str, Story] = {}
    unhurried: bool = False  # played by post, so a long pause is no reason to ask about a new one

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
