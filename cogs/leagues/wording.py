"""How a league's terms, standings and games read."""

from collections.abc import Iterable

from bot.replies.markup import bold, link, small, who
from cogs.shared.wording import applying, sentence
from rules.battles.clock import duration
from rules.core.people import UserId
from rules.core.text import counted, listed
from rules.leagues.league import League, Match, Outcome, Ruling
from rules.leagues.standings import Standing, standings
from rules.roster.forces import GAME_NAMES

_FORMATS = {
    "round-robin": "A round robin: everybody plays everybody.",
    "swiss": "A Swiss league: each round pairs those who are nearest in points.",
    "ladder": "A ladder: its players challenge each other.",
}


def named(league: League, user: UserId) -> str:
    return who(league.person(user))


def names(league: League, users: Iterable[UserId]) -> str:
    return listed(named(league, user) for user in users)


def terms_lines(league: League) -> list[str]:
    terms = league.terms
    played = f"It plays {listed(terms.scenarios)}{', in turn' if terms.scenarios[1:] else ''}"
    return [
        _FORMATS[terms.format],
        f"{played}{', by rounds' if terms.pace == 'rounds' else ''}. Each turn has {duration(terms.clock)}.",
        *applying(
            (terms.points, f"Bring a {GAME_NAMES[terms.game]} force of up to {terms.points:,} points, or I pick one."),
            (terms.campaign, "It is a campaign: your force keeps its damage and its experience from game to game."),
        ),
    ]


def table_lines(league: League) -> list[str]:
    return [_row(league, row) for row in standings(league)]


def _row(league: League, row: Standing) -> str:
    parts = [bold(named(league, row.user)), counted(row.points, "point"), f"{row.won}–{row.drawn}–{row.lost}"]
    return f"{row.rank}. {' · '.join([*parts, *applying((row.user in league.left, 'left'))])}"


def match_line(league: League, match: Match) -> str:
    result, place = match.result, applying((match.thread, link(league.guild, match.thread)))
    if not match.players[1:]:
        return f"{named(league, match.players[0])} {'has a bye' if result and result.how == 'bye' else 'has left'}"
    if result is None:
        state = ["not finished"] if league.stage == "over" else place or ["yet to begin"]
        return " · ".join([" v ".join(named(league, user) for user in match.players), *state])
    how = applying((result.how != "played", result.how))
    if set(result.outcomes) == {"loss"}:
        return f"{names(league, match.players)} have both left"
    return " · ".join([verdict(league, match, result.outcomes[0]), *how, *place])


def verdict(league: League, match: Match, outcome: Outcome) -> str:
    """`outcome` is its first player's."""
    one, other = (named(league, user) for user in (match.players[::-1] if outcome == "loss" else match.players))
    return f"{one} {'draws with' if outcome == 'draw' else 'beats'} {other}"


def ruling_words(league: League, ruling: Ruling) -> str:
    match = league.matches[ruling.match]
    return f"{sentence(league.occasion(match))}: {verdict(league, match, ruling.outcome)}"


def ruling_line(league: League, ruling: Ruling) -> str:
    return small(f"{ruling_words(league, ruling)}, by a ruling of {named(league, ruling.by)}'s.")


def stage_words(league: League) -> str:
    """To follow its name."""
    if league.stage == "over":
        return "final standings"
    if league.stage == "joining":
        return counted(len(league.members), "player") + " so far"
    return "the ladder" if league.is_ladder else f"round {max(1, league.round)} of {league.rounds}"
