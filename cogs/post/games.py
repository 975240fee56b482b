"""/games and /notify."""

from collections.abc import Sequence
from math import ceil

from discord import app_commands
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.post.games import Listed, choose_call, open_challenges, own_games
from bot.app.queries import Operation, page_buttons
from bot.app.tables import TableService
from bot.choices import Notify
from bot.replies.card import Card, Menu
from bot.replies.markup import bold, code, countdown, link, player, small
from cogs.post.clocks import GoAway
from cogs.shared.options import Interaction, play
from cogs.shared.wording import applying, if_any, sections, sentence
from cogs.turns.panel_text import score_words
from cogs.turns.waits import round_of, waiting_lines
from rules.battles.clock import duration
from rules.battles.sides import running_battle
from rules.core.text import counted, listed

PAGE = 8  # battles
AWAY = (1, 2, 3, 5, 7, 10, 14)  # days
_CALLED = {
    "ping": "I ping you when a game waits for you",
    "dm": "I send you a DM when a game waits for you",
    "off": "I don't call you",
}
_BY_THE_WAY = {
    "dm": "It holds a link, and no secret. If your DMs are closed, I ping you.",
    "off": f"A clock still runs from when the turn card is posted. {code('/games')} shows what waits for you.",
}


class Games(commands.Cog):
    """The /games and /notify commands."""

    @app_commands.command()
    async def games(self, interaction: Interaction) -> None:
        """Your battles in every server, those that wait for you first, and open challenges"""
        await play(interaction, ListGames())

    @app_commands.command()
    async def notify(self, interaction: Interaction, how: Notify) -> None:
        """Choose how you are called when a game waits for you, in every server

        Args:
            how: By a ping in its channel, which is the default; by a DM; or not at all
        """
        await play(interaction, ChooseCall(how=how))


class ChooseCall(Operation, tag="notify"):
    """/notify."""

    how: Notify

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        await choose_call(service, caller.actor.id, self.how)
        return [Card(if_any(_BY_THE_WAY.get(self.how, "")), headline=_CALLED[self.how], private=True)]


_CHOICES = (
    Menu("Call me by…", ChooseCall(how="ping"), "how", {"ping": "A ping", "dm": "A DM", "off": "Don't call me"}),
    Menu(
        "I am away for…",
        GoAway(days=0),
        "days",
        {str(days): counted(days, "day") for days in AWAY} | {"0": "I am back"},
    ),
)


class ListGames(Operation, tag="games"):
    """/games, and its pages."""

    page: int | None = None

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        games = await own_games(service, caller)
        page = min(self.page or 0, max(0, len(games) - 1) // PAGE)
        shown, more = games[page * PAGE :][:PAGE], games[(page + 1) * PAGE :]
        challenges = [] if more else [_challenge(each) for each in await open_challenges(service, caller)]
        due = sum(game.is_due for game in games)
        return [
            Card(
                sections(
                    *map(_game, shown),
                    applying((not games, f"You have no battle running. {code('/play')} starts one.")),
                    [bold("Open challenges"), *challenges] if challenges else [],
                ),
                [*_CHOICES, *page_buttons(self, page, ceil(len(games) / PAGE))],
                headline=f"{counted(due, 'battle waits', 'battles wait')} for you" if due else "Your battles",
                private=True,
                edits=self.page is not None,
            )
        ]


def _game(game: Listed) -> list[str]:
    view, battle = game.view, running_battle(game.view)
    enemies = (force for whose, force in battle.forces.items() if whose != battle.side_of(view.viewer))
    against = listed((player(view, user) for force in enemies for user in force.players), most=3)
    standing = [round_of(view), *score_words(view)] if view.round else []
    standing += applying((battle.paused, "paused"))
    waiting = [bold("You are challenged." if battle.invited else "Your turn.")] if game.is_due else waiting_lines(view)
    waiting += applying((game.deadline, f"Time runs out {countdown(game.deadline or 0)}."))
    return [
        f"{bold(battle.name)}{f' against {against}' if against else ''} · {link(game.guild, game.table_id)}",
        " ".join(waiting),
        *applying((standing, small(sentence(" · ".join(standing))))),
    ]


def _challenge(game: Listed) -> str:
    view, battle = game.view, running_battle(game.view)
    people = listed((player(view, user) for force in battle.forces.values() for user in force.players), most=3)
    terms = applying((view.by_rounds, "by rounds"), (battle.clock, f"{duration(battle.clock)} a turn"))
    return " · ".join([f"{battle.name}, with {people}", *terms, link(game.guild, game.table_id)])
