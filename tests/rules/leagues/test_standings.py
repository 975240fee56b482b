from rules.core.people import Person
from rules.leagues.league import OPPOSITE, League, Match, Result, Terms
from rules.leagues.records import Played, ratings
from rules.leagues.standings import champions, standings


def league(*games):
    """Each game is its two players, the first one's outcome, and the strength that each had left."""
    matches = [
        Match(
            number=number,
            round=1,
            players=tuple(players),
            result=Result(how="played", outcomes=(outcome, OPPOSITE[outcome]), strength=left),
        )
        for number, (players, outcome, *left) in enumerate(games)
    ]
    terms, members = Terms(scenarios=["duel"], clock=60), sorted({user for it in matches for user in it.players})
    return League(id=1, guild="", channel="", name="Test", organiser="a", terms=terms, members=members, matches=matches)


def order(*games):
    return [(row.rank, row.user, row.points) for row in standings(league(*games))]


def test_head_to_head_comes_before_strength():
    games = ("ba", "win", 0.1, 0.9), ("ac", "win", 1, 0), ("cd", "draw", 0.2, 0.4)
    assert order(*games) == [(1, "b", 3), (2, "a", 3), (3, "d", 1), (4, "c", 1)]


def test_three_who_have_beaten_each_other_go_by_strength():
    games = ("ab", "win", 0.5, 0.1), ("bc", "win", 0.9, 0), ("ca", "win", 0.7, 0.1)
    assert order(*games) == [(1, "b", 3), (2, "c", 3), (3, "a", 3)]


def test_those_who_are_level_in_everything_share_the_title():
    assert champions(league(("ab", "draw", 0.5, 0.5))) == ["a", "b"]


def played(one, other, winner, rated=True):
    return Played(
        battle="", name="", sides=[[Person(id=it, name=it)] for it in (one, other)], winner=winner, rated=rated
    )


def test_ratings_start_at_1500_and_follow_only_rated_games():
    rated = ratings([played("a", "b", 1), played("c", "d", None), played("b", "e", 1, rated=False)])
    # In the Plackett-Luce model two newcomers have 25 each, and a win moves each by 2.635.
    assert {user: it.points for user, it in rated.items()} == {"a": 1342, "b": 1658, "c": 1500, "d": 1500}
