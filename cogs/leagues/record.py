"""/record."""

import asyncio
from collections import Counter
from collections.abc import Sequence
from math import ceil

from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.leagues.records import Record, Recorded, record_of, replay_of
from bot.app.queries import Operation, page_buttons
from bot.app.tables import TableService
from bot.replies.card import Card, Control, Menu
from bot.replies.markup import bold, link, plain, who
from cogs.shared.options import Interaction, Player, play
from cogs.shared.wording import applying, sections
from rules.core.people import Person
from rules.core.refusals import Refusal
from rules.core.text import counted, listed
from rules.leagues.league import Outcome

PAGE = 10  # games
_DID: dict[Outcome, str] = {"win": "Beat", "draw": "Drew with", "loss": "Lost to"}


class Records(commands.Cog):
    """The /record command."""

    @app_commands.command()
    async def record(self, interaction: Interaction, player: Player | None = None) -> None:
        """Games won and lost in this server, a rating, and replays

        Args:
            player: Whose. The default is yours
        """
        await play(interaction, ShowRecord(player=player))


class ShowRecord(Operation, tag="record"):
    """Somebody's totals and rating, and those of their games that were in channels which the caller can read."""

    player: Person | None = None
    page: int | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        if caller.guild_id is None:
            raise Refusal("A record belongs to a server. Ask for it in one.")
        person, page = self.player or caller.actor, self.page or 0
        record = await record_of(service, caller.guild_id, person.id)
        games = record.games[page * PAGE :][:PAGE]
        readable = await asyncio.gather(*(service.places.can_read_archived(game.table_id) for game in games))
        shown = [game for game, may in zip(games, readable, strict=True) if may]
        lines = [f"{_told(record, it)} · {it.played.name} · {link(caller.guild_id, it.table_id)}" for it in shown]
        labels = {str(it.id): plain(_told(record, it)) for it in shown}
        notes = {str(it.id): it.played.name for it in shown}
        controls: list[Control] = [Menu("Replay…", ShowPastReplay(), "result", labels, notes=notes)] if shown else []
        controls += page_buttons(self, page, ceil(len(record.games) / PAGE), ("Newer", "Older"))
        unread = len(games) - len(shown)
        return [
            Card(
                sections(_totals(record), lines),
                controls,
                headline=f"{who(person)}'s record in this server",
                working=applying((unread, f"Not listed: {counted(unread, 'game')} in channels that you can't read.")),
                private=True,
                edits=self.page is not None,
            )
        ]


class ShowPastReplay(Operation, tag="record.replay"):
    """The replay of a battle that was fought elsewhere in the server."""

    result: int = 0

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        made = await replay_of(service, caller, self.result)
        return [
            Card(made.position or (), headline=f"{made.name}: the whole battle", picture=made.picture, private=True)
        ]


def _totals(record: Record) -> list[str]:
    if not record.games:
        return ["No battle finished yet."]
    people, computer = record.tally(between_people=True), record.tally(between_people=False)
    lines = applying((people, _tally(people)), (computer, f"Against the computer: {_tally(computer)}"))
    if record.rating is None:
        return [*lines, "No rating yet. That takes a game which two people play to its end themselves."]
    rated = counted(sum(it.played.rated for it in record.games), "game")
    return [*lines, f"Rating {bold(f'{record.rating.points:,}')} ± {record.rating.doubt}, from {rated}"]


def _tally(outcomes: Counter[Outcome]) -> str:
    return f"{outcomes['win']} won, {outcomes['draw']} drawn, {outcomes['loss']} lost"


def _told(record: Record, game: Recorded) -> str:
    opponents = listed(map(who, game.played.opponents_of(record.user)), most=1) or "the computer"
    return f"{_DID[game.played.outcome_for(record.user)]} {opponents}"
