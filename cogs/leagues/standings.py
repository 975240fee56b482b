"""A league's standings, its news, the list of its games, and its export."""

import csv
import io
from collections.abc import Sequence
from itertools import groupby

from bot.app.caller import Caller
from bot.app.leagues import books
from bot.app.leagues.fixtures import Progress
from bot.app.queries import Operation, paged
from bot.app.tables import TableService
from bot.replies.card import Accent, Card, CardButton, CardFile, Control, Menu
from bot.replies.fitting import clipped, size
from bot.replies.markup import bold, code, countdown
from cogs.leagues.games import Challenge
from cogs.leagues.refit import refit_buttons
from cogs.leagues.season import JoinLeague
from cogs.leagues.wording import match_line, named, names, ruling_line, stage_words, table_lines, terms_lines
from cogs.shared.wording import if_any, sections, sentence
from rules.core.text import counted
from rules.leagues.league import League
from rules.leagues.standings import champions, standings
from rules.roster.csv_file import guarded

COLUMNS = ("played", "won", "drawn", "lost", "points")
TABLE_ROOM, BOARD_ROOM, NEWS_ROOM = 2800, 3300, 1500  # characters; a board's is for its table and its games
LATEST_RULINGS = 2


def board(league: League) -> Card:
    """The standings, with the games in hand."""
    current = [match for match in league.matches if not match.closed or match.round == league.round]
    rulings = [ruling_line(league, ruling) for ruling in league.rulings[-LATEST_RULINGS:]]
    table = clipped(table_lines(league), TABLE_ROOM, "/league export has the rest.")
    games = clipped([match_line(league, match) for match in current], BOARD_ROOM - size(table), "Games has the rest.")
    return Card(
        sections(
            if_any(league.trouble),
            terms_lines(league) if league.stage == "joining" else (),
            table,
            [*games, *rulings],
        ),
        _controls(league),
        headline=f"{league.name}: {stage_words(league)}",
        working=["Won–drawn–lost. A win is 3 points, and a draw 1. Ties go by head to head, then by strength left."],
    )


def _controls(league: League) -> list[Control]:
    controls: list[Control] = []
    if league.stage == "playing" and league.is_ladder:
        controls.append(Menu("Challenge…", Challenge(league=league.id), "player", {}, people=True))
    if league.stage != "over" and not league.is_solo:
        controls.append(CardButton("Join", JoinLeague(league=league.id), primary=league.stage == "joining"))
    if league.matches:
        controls.append(CardButton("Games", ListMatches(league=league.id)))
    return [*controls, *(refit_buttons(league.id)[1:] if league.terms.campaign else ())]


def news(progress: Progress) -> Card:
    """What the channel is told of a new round, of games that can't open, or of the end."""
    league, refitting = progress.league, progress.refitting
    controls = [CardButton("Standings", ShowStandings(league=league.id))]
    if league.stage == "over":
        best = champions(league)
        won = f"{names(league, best)} {'share' if best[1:] else 'wins'} {league.name}"
        early = [f"{named(league, league.ended_by)} ended it."] if league.ended_by else []
        lines = sections(early, table_lines(league)[:5])
        return Card(lines, controls, headline=won if best else f"{league.name} is over", accent=Accent.SUCCESS)
    if league.trouble:
        again = f"I keep trying, and {code('/league start')} tries at once."
        retry = f"Nothing is lost, {named(league, league.organiser)}. {again}"
        headline = f"The games of {league.name} are waiting"
        return Card([league.trouble, retry], headline=headline, accent=Accent.WAITING, pings=[league.organiser])
    games = [match_line(league, match) for match in league.matches if match.round == league.round]
    card = Card(
        clipped(games, NEWS_ROOM, "Standings has the rest."),
        controls,
        headline=f"{league.name}: {stage_words(league)}",
    )
    if not refitting:
        return card
    wait = (
        f"Refit, {names(league, refitting)}, and your game begins. Or else I do it for you {countdown(progress.due)}."
    )
    return card.but(
        lines=[*card.lines, "", wait],
        controls=[*refit_buttons(league.id), *controls],
        accent=Accent.WAITING,
        pings=refitting,
    )


class ShowStandings(Operation, tag="league.standings"):
    """The standings as they are now, in private."""

    league: int = 0

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        return [board(await books.current(service, caller, self.league)).but(private=True)]


class ListMatches(Operation, tag="league.games"):
    """Every game, the latest round first, with every ruling on it."""

    league: int
    page: int | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        league, lines = await books.current(service, caller, self.league), []
        for occasion, matches in groupby(reversed(league.matches), league.occasion):
            lines.append(bold(sentence(occasion)))
            for match in reversed(list(matches)):
                lines.append(match_line(league, match))
                lines += [ruling_line(league, ruling) for ruling in league.rulings if ruling.match == match.number]
        return [paged(Card(lines, headline=f"The games of {league.name}"), self, self.page)]


class ExportStandings(Operation, tag="league.export"):
    """The standings, for a spreadsheet."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        league, text = await books.current(service, caller), io.StringIO()
        rows = [[guarded(league.names[it.user]), *(getattr(it, name) for name in COLUMNS)] for it in standings(league)]
        csv.writer(text).writerows([["player", *COLUMNS], *rows])
        file = CardFile("standings.csv", text.getvalue().encode())
        return [Card(headline=f"{league.name}: {counted(len(rows), 'player')}", files=[file], private=True)]
