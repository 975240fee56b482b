"""Results that an organiser gives by hand."""

from rules.core.people import Actor, Person, UserId
from rules.core.refusals import NeedsConfirmation, Refusal
from rules.engine.models.battle import is_computer
from rules.leagues.league import OPPOSITE, League, Outcome, Result, Ruling
from rules.leagues.season import require_organiser, with_name_of


def ruling(league: League, actor: Actor, player: Person, outcome: Outcome, round_number: int | None) -> Ruling:
    """For the player's game of that round, or else their latest."""
    require_organiser(league, actor, "give a result")
    if player.id not in league.members:
        raise Refusal(f"{player.name} isn't in {league.name}. /league standings shows who is.")
    games = [it for it in league.matches_of(player.id) if it.players[1:] and round_number in (None, it.round)]
    if not games:
        when = f"in round {round_number}" if round_number else "yet"
        raise Refusal(f"{player.name} has had no game {when}. Games, under /league standings, lists them all.")
    match = games[-1]
    given = Ruling(
        match=match.number, outcome=outcome if match.players[0] == player.id else OPPOSITE[outcome], by=actor.id
    )
    if match.result and match.result.outcomes == _outcomes(given):
        raise Refusal(f"That game, of round {match.round}, is a {outcome} for {player.name} already.")
    if games[1:] and not (round_number or match.result):
        question = f"That ends {player.name}'s game of round {match.round}. To correct an earlier one, give its round."
        raise NeedsConfirmation(question, f"Award round {match.round}", "round", str(match.round))
    return given


def must_agree(league: League, given: Ruling) -> UserId | None:
    """The opponent, if somebody rules on their own game against a person."""
    match = league.matches[given.match]
    opponent = match.opponent_of(given.by) if given.by in match.players else None
    return None if is_computer(opponent) else opponent


def submitted(league: League, actor: Actor, given: Ruling) -> League:
    """With the ruling in force, or waiting for agreement."""
    league = with_name_of(league, actor)
    return league.with_match(given.match, proposal=given) if must_agree(league, given) else _in_force(league, given)


def proposal(league: League, number: int, outcome: Outcome) -> Ruling:
    """The one that a button was made for, if it still waits."""
    given = league.matches[number].proposal
    if given is None or given.outcome != outcome:
        raise Refusal("That has been answered already, or has lapsed.")
    return given


def answered(league: League, actor: Actor, given: Ruling, *, agree: bool) -> League:
    """The opponent agrees or declines. Whoever proposed it can only withdraw it."""
    opponent = must_agree(league, given)
    if opponent and actor.id != opponent and (agree or actor.id != given.by):
        raise Refusal(f"{league.names[opponent]} must agree to that.")
    return _in_force(league, given) if agree else league.with_match(given.match, proposal=None)


def _in_force(league: League, given: Ruling) -> League:
    """A game that was fought keeps its strengths."""
    outcomes, was = _outcomes(given), league.matches[given.match].result
    strength = was.strength if was and was.how != "forfeit" else [outcome != "loss" for outcome in outcomes]
    result = Result(how="awarded", outcomes=outcomes, strength=strength)
    return league.with_match(given.match, proposal=None, result=result).but(rulings=(*league.rulings, given))


def _outcomes(given: Ruling) -> tuple[Outcome, Outcome]:
    return given.outcome, OPPOSITE[given.outcome]
