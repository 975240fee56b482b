"""A server's finished battles, in or out of a league, and the ratings that follow from them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple, Self

from openskill.models import PlackettLuce, PlackettLuceRating

from rules.battles.ending import BattleEnded
from rules.core.model import FrozenModel
from rules.core.people import Person, UserId
from rules.engine.models.battle import is_computer
from rules.leagues.league import Outcome
from rules.leagues.reports import outcome

SCALE = 60  # rating points for one of openskill's, which starts everybody at 1,500


class Played(FrozenModel):
    """One finished battle."""

    battle: str  # its id
    name: str
    sides: tuple[tuple[Person, ...], ...]  # all the people who played each; none for the computer's own
    winner: int | None  # the index of that side
    rated: bool

    @classmethod
    def of(cls, ended: BattleEnded) -> Self | None:
        """None for one that never had two sides, or was called off.

        It leaves out whoever has had both sides, or was put on one and never played. A side of only those voids it.
        """
        battle, forces = ended.battle, ended.battle.forces.values()
        if battle.stage == "joining" or ended.why == "called off":
            return None
        held = [[user for user in (*it.players, *it.former) if not is_computer(user)] for it in forces]
        uncounted = {*battle.conscripts, *set.intersection(*map(set, held))}
        if any(side and uncounted.issuperset(side) for side in held):
            return None
        people = ([user for user in side if user not in uncounted] for side in held)
        helped = battle.timeouts or battle.hints or battle.latecomers
        own_work = not (helped or any(force.level or force.former for force in forces))
        return cls(
            battle=battle.id,
            name=battle.fixture.title if battle.fixture else battle.name,
            sides=[[Person(id=user, name=ended.final.name(user)) for user in side] for side in people],
            winner=battle.place_of(ended.winner) if ended.winner else None,
            rated=own_work and battle.stage == "fighting" and ended.why not in ("claimed", "awarded"),
        )

    @property
    def is_between_people(self) -> bool:
        return all(self.sides)

    def side_of(self, user: UserId) -> int | None:
        return next((place for place, side in enumerate(self.sides) if any(it.id == user for it in side)), None)

    def outcome_for(self, user: UserId) -> Outcome:
        return outcome(self.side_of(user), self.winner)

    def opponents_of(self, user: UserId) -> list[Person]:
        return [person for place, side in enumerate(self.sides) if place != self.side_of(user) for person in side]

    def forgetting(self, user: UserId, stand_in: Person) -> Self:
        return self.but(sides=[[stand_in if it.id == user else it for it in side] for side in self.sides])


class Rating(NamedTuple):
    """How well somebody plays, as far as their games show."""

    points: int
    doubt: int  # one standard deviation


def ratings(games: Iterable[Played]) -> Mapping[UserId, Rating]:
    """From a server's games, oldest first. They are never stored, so a corrected result corrects them too."""
    model = PlackettLuce()
    held: dict[UserId, PlackettLuceRating] = defaultdict(model.rating)
    for game in (game for game in games if game.rated):
        scores: list[float] = [int(place == game.winner) for place in range(len(game.sides))]
        teams = model.rate([[held[person.id] for person in side] for side in game.sides], scores=scores)
        for side, team in zip(game.sides, teams, strict=True):
            held |= {person.id: rating for person, rating in zip(side, team, strict=True)}
    return {user: Rating(round(SCALE * it.mu), round(SCALE * it.sigma)) for user, it in held.items()}
