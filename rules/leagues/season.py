"""What can happen to a league: people join and leave, it starts, its rounds follow one another, and it ends."""

from collections.abc import Sequence
from math import ceil, log2

from rules.core.people import Actor, Person, UserId
from rules.core.refusals import Refusal
from rules.engine.models.battle import COMPUTER
from rules.house_rules.campaign import CampaignRules
from rules.leagues import pairing
from rules.leagues.league import League, Match, Result
from rules.leagues.pairing import Pairing
from rules.leagues.standings import standings

MAX_MEMBERS = 64
MAX_MATCHES = 2500  # on a ladder; more than the largest round robin has


def require_organiser(league: League, actor: Actor, wish: str) -> None:
    if not (actor.manager or actor.id == league.organiser):
        organiser = league.names[league.organiser]
        raise Refusal(f"Only {organiser}, who organises {league.name}, or somebody with Manage Channels can {wish}.")


def require_member(league: League, user: UserId) -> None:
    if user not in league.members:
        raise Refusal(f"You aren't in {league.name}. /league join signs you up.")
    if user in league.left:
        raise Refusal(f"You have left {league.name}.")


def require_unfinished(league: League) -> None:
    if league.stage == "over":
        raise Refusal(f"{league.name} is over. /league new begins another.")


def with_name_of(league: League, person: Person) -> League:
    return league.but(names=league.names | {person.id: person.name})


def joined(league: League, person: Person) -> League:
    """Until the start, a member may join again, to change their force."""
    require_unfinished(league)
    if person.id in league.left:
        raise Refusal(f"You have left {league.name}, and can't come back this season.")
    if person.id in league.members:
        if league.stage == "joining" and league.terms.points:
            return league
        raise Refusal(f"You are in {league.name} already. /league standings shows how it stands.")
    if league.is_solo:
        raise Refusal(f"{league.name} is one person's campaign. /league new begins yours, in another channel.")
    if len(league.members) >= MAX_MEMBERS:
        raise Refusal(f"{league.name} has {MAX_MEMBERS} players, and is full.")
    if league.rounds and league.round == league.rounds:
        raise Refusal(f"{league.name} is in its last round, so you would have no game. Join the next one.")
    return with_name_of(league, person).but(members=(*league.members, person.id))


def without(league: League, user: UserId) -> League:
    """Before the start they are struck off. After it their results stand, and they lose the games that remain."""
    require_unfinished(league)
    require_member(league, user)
    if league.stage == "joining":
        names = {each: name for each, name in league.names.items() if each != user or each == league.organiser}
        return league.but(members=[each for each in league.members if each != user], names=names)
    challenges = {one: other for one, other in league.challenges.items() if user not in (one, other)}
    league = league.but(left=(*league.left, user), challenges=challenges)
    for match in league.matches_of(user):
        league = league.with_match(match.number, result=match.result or _unplayed(league, match.players))
    return league


def started(league: League, actor: Actor) -> League:
    """A campaign with one member is played against the computer."""
    require_organiser(league, actor, "start it")
    require_unfinished(league)
    if league.stage == "playing":
        raise Refusal(f"{league.name} has started already. /league standings shows how it stands.")
    count, terms = len(league.members), league.terms
    if count == 1 and terms.campaign:
        league = joined(league, Person(id=COMPUTER, name="The computer"))
        return league.but(stage="playing", rounds=terms.table.rules.section(CampaignRules).solo_games)
    if count < 2:
        least = "a player" if terms.campaign else "two players"
        raise Refusal(f"{league.name} needs at least {least}. Each presses Join, or uses /league join.")
    rounds = {"round-robin": count - 1 + count % 2, "swiss": ceil(log2(count)), "ladder": 0}
    return league.but(stage="playing", rounds=rounds[terms.format])


def ended(league: League, actor: Actor) -> League:
    """The table stands as it is. Games that aren't over don't count, but for the actor's own, which they forfeit."""
    require_organiser(league, actor, "end it")
    require_unfinished(league)
    if match := game_in_hand(league, actor.id):
        league = league.with_match(match.number, result=_unplayed(league.but(left=(actor.id,)), match.players))
    return with_name_of(league, actor).but(stage="over", ended_by=actor.id, challenges={}, trouble="")


def game_in_hand(league: League, user: UserId) -> Match | None:
    """The one that they are fighting now."""
    return next((it for it in league.matches_of(user) if it.thread and not it.result), None)


def is_round_over(league: League) -> bool:
    return league.stage == "playing" and not (league.is_ladder or league.open_matches)


def next_round(league: League, now: float) -> League:
    """With the next round paired, or else over."""
    if league.round == league.rounds or (league.is_solo and league.left):
        return league.but(stage="over")
    number, past = league.round + 1, _pairings(league)
    if league.is_solo:
        pairings = [pairing.with_sides(league.members[0], COMPUTER, past)]
    elif league.terms.format == "swiss":
        pairings = pairing.swiss({it.user: it.points for it in standings(league) if it.user not in league.left}, past)
    else:
        pairings = pairing.round_robin(league.members, past, number, league.rounds)
    return _with_round(league, pairings, now)


def challenged(league: League, challenger: UserId, rival: Person) -> League:
    """It takes the place of any challenge of theirs that is still open."""
    if rival.id == challenger:
        raise Refusal("You can't challenge yourself. Name another player of the ladder.")
    _require_free(league, challenger, rival)
    return league.but(challenges=league.challenges | {challenger: rival.id})


def answered(league: League, challenger: UserId, rival: UserId, actor: Actor, now: float, *, accept: bool) -> League:
    """The rival accepts or declines. The challenger can only withdraw."""
    if league.challenges.get(challenger) != rival:
        raise Refusal("That challenge is no longer open. /league challenge makes a new one.")
    if actor.id != rival and (accept or actor.id != challenger):
        raise Refusal(f"That is for {league.names[rival]} to answer.")
    league = league.but(challenges={one: other for one, other in league.challenges.items() if one != challenger})
    if not accept:
        return league
    _require_free(league, rival, league.person(challenger))
    return _with_round(league, [pairing.with_sides(challenger, rival, _pairings(league))], now)


def forgetting(league: League, user: UserId, stand_in: Person) -> League:
    """They leave, and the stand-in takes their place in all that has been, so that nobody else's row changes."""
    if user in league.active and league.stage != "over":
        league = without(league, user)
    if user in league.names:
        league = league.but(names=league.names | {user: stand_in.name})
    return League.model_validate_json(league.model_dump_json().replace(f'"{user}"', f'"{stand_in.id}"'))


def _require_free(league: League, user: UserId, rival: Person) -> None:
    require_unfinished(league)
    if not league.is_ladder:
        raise Refusal(f"{league.name} is no ladder: I pair its rounds. /battle start begins a friendly game.")
    if league.stage == "joining":
        raise Refusal(f"{league.name} is yet to start. Its organiser does that with /league start.")
    require_member(league, user)
    if rival.id not in league.active:
        raise Refusal(f"{rival.name} isn't in {league.name}. /league standings shows who is.")
    busy = {player for match in league.open_matches for player in match.players}
    if busy & {user, rival.id}:
        whose = "You have" if user in busy else f"{rival.name} has"
        raise Refusal(f"{whose} a game of {league.name} to finish first.")
    if len(league.matches) >= MAX_MATCHES:
        raise Refusal(f"A ladder has {MAX_MATCHES:,} games at most. End it, and begin afresh with /league new.")


def _with_round(league: League, pairings: Sequence[Pairing], now: float) -> League:
    number, opens_by = league.round + 1, now + league.terms.clock
    matches = [
        Match(number=place, round=number, players=players, opens_by=opens_by, result=_unplayed(league, players))
        for place, players in enumerate(pairings, len(league.matches))
    ]
    return league.but(round=number, matches=(*league.matches, *matches))


def _unplayed(league: League, players: Pairing) -> Result | None:
    """The result of a match that lacks two players. Whoever is there wins, with all their strength."""
    present = [user not in league.left for user in players]
    if sum(present) == 2:
        return None
    outcomes = ["win" if there else "loss" for there in present]
    return Result(how="bye" if all(present) else "forfeit", outcomes=outcomes, strength=present)


def _pairings(league: League) -> list[Pairing]:
    return [match.players for match in league.matches]
