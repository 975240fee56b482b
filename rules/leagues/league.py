"""The stored state of a league. It holds no force, and so no secret."""

from typing import Literal, Self, TypeAlias

from rules.core.model import FrozenModel
from rules.core.people import Person, UserId
from rules.core.text import Name
from rules.engine.models.battle import COMPUTER, Opponent, Pace
from rules.engine.models.settings import Game
from rules.engine.models.state import Table

Format: TypeAlias = Literal["round-robin", "swiss", "ladder"]
Outcome: TypeAlias = Literal["win", "draw", "loss"]
OPPOSITE: dict[Outcome, Outcome] = {"win": "loss", "draw": "draw", "loss": "win"}


class Terms(FrozenModel):
    """What a league plays, which never changes."""

    format: Format = "round-robin"
    scenarios: tuple[str, ...]  # stock ones, taken in turn
    points: int = 0  # of each member's force; with none, the scenarios' pieces are all there is
    game: Game = "tactical"  # of those forces
    pace: Pace = "turns"
    clock: int  # seconds for a turn, and for a refit
    campaign: bool = False
    computer: Opponent = "veteran"  # whom a campaign with one member is against
    table: Table = Table()  # an empty one, with the channel's house rules and settings

    def scenario(self, round_number: int) -> str:
        return self.scenarios[(round_number - 1) % len(self.scenarios)]


class Result(FrozenModel):
    """How a match came out, for each of its players."""

    how: Literal["played", "bye", "forfeit", "called off", "awarded"]
    outcomes: tuple[Outcome, ...]
    strength: tuple[float, ...]  # the share that they had left

    @property
    def winner(self) -> int | None:
        """That player's index."""
        return self.outcomes.index("win") if "win" in self.outcomes else None


class Ruling(FrozenModel):
    """A result that is given by hand."""

    match: int
    outcome: Outcome  # for its first player
    by: UserId


class Match(FrozenModel):
    """One game of a league, or with one player a bye."""

    number: int  # its place among the league's
    round: int  # on a ladder, each has its own
    players: tuple[UserId, ...]  # in the order of the scenario's sides
    opens_by: float = 0  # the Unix time after which it waits for no refit
    thread: str = ""  # its table, from when its battle begins
    proposal: Ruling | None = None  # of one player's, for the other to agree to
    result: Result | None = None
    closed: bool = False  # any battle is over, and the forces are back from it

    def outcome_for(self, user: UserId) -> Outcome | None:
        return self.result.outcomes[self.players.index(user)] if self.result else None

    def opponent_of(self, user: UserId) -> UserId | None:
        return next((other for other in self.players if other != user), None)


class League(FrozenModel):
    """One season of one channel."""

    id: int
    guild: str
    channel: str
    name: Name
    organiser: UserId
    terms: Terms
    stage: Literal["joining", "playing", "over"] = "joining"
    names: dict[UserId, str] = {}
    members: tuple[UserId, ...] = ()  # in the order of joining
    left: tuple[UserId, ...] = ()  # those of them who have left since it started
    round: int = 0
    rounds: int = 0  # a ladder has no set number
    matches: tuple[Match, ...] = ()
    challenges: dict[UserId, UserId] = {}  # whom each of a ladder's members has challenged
    rulings: tuple[Ruling, ...] = ()  # every one that has been given
    ended_by: UserId | None = None  # unless it ran its course
    trouble: str = ""  # why its games can't open

    @property
    def active(self) -> list[UserId]:
        return [user for user in self.members if user not in self.left]

    @property
    def is_solo(self) -> bool:
        return COMPUTER in self.members

    @property
    def is_ladder(self) -> bool:
        return self.terms.format == "ladder" and not self.is_solo

    @property
    def open_matches(self) -> list[Match]:
        return [match for match in self.matches if not match.closed]

    @property
    def waiting(self) -> list[Match]:
        """The matches whose battles are yet to begin."""
        return [match for match in self.matches if not (match.thread or self.has_settled(match))]

    def matches_of(self, user: UserId) -> list[Match]:
        return [match for match in self.matches if user in match.players]

    def person(self, user: UserId) -> Person:
        return Person(id=user, name=self.names[user])

    def occasion(self, match: Match) -> str:
        return f"{'game' if self.is_ladder else 'round'} {match.round}"

    def title(self, match: Match) -> str:
        return f"{self.name}, {self.occasion(match)}"

    def has_settled(self, match: Match) -> bool:
        """Whether no battle can change how the match stands."""
        return match.result is not None or self.stage == "over"

    def with_match(self, number: int, **changes: object) -> Self:
        matches = list(self.matches)
        matches[number] = matches[number].but(**changes)
        return self.but(matches=matches)
