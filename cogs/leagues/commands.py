"""/league."""

from collections.abc import Sequence

from discord import app_commands
from discord.app_commands import Range, Transform
from discord.ext import commands

from bot.app.caller import Caller
from bot.app.leagues import books
from bot.client import Adjutant
from bot.feeds.posts import reply_id
from bot.feeds.secretary import Secretary
from bot.replies.card import Card
from cogs.forces.commands import ForceName
from cogs.leagues.games import Challenge, GiveResult
from cogs.leagues.refit import Refit
from cogs.leagues.season import EndLeague, JoinLeague, LeaveLeague, NewLeague, StartLeague
from cogs.leagues.standings import ExportStandings, board, news
from cogs.shared.options import Choices, Interaction, Name, Player, Suggested, Words, as_choices, play, sends
from rules.battles.skirmish import MIN_POINTS
from rules.battles.stock import summaries
from rules.core.text import clean, fold
from rules.engine.models.battle import Opponent, Pace
from rules.leagues.fielding import USUAL_CLOCK
from rules.leagues.league import Format, League, Outcome
from rules.leagues.season import MAX_MATCHES
from rules.roster.forces import MAX_POINTS


class _Scenarios(Suggested):
    """Completes the last of a list."""

    async def autocomplete(self, interaction: Interaction, value: int | float | str) -> Choices:
        earlier, comma, last = clean(str(value)).rpartition(",")
        lists = (f"{earlier}{comma} {name}".strip() for name in summaries() if fold(last) in fold(name))
        return as_choices(text for text in lists if len(text) <= 100)


class Leagues(commands.GroupCog, group_name="league", group_description="A season of battles that runs itself"):
    """The /league commands. It runs the secretary for as long as the bot runs."""

    def __init__(self, bot: Adjutant) -> None:
        self._secretary = Secretary(bot, bot.service, bot.handler.courier, board, news)

    async def cog_load(self) -> None:
        await self._secretary.open()

    async def cog_unload(self) -> None:
        await self._secretary.close()

    @app_commands.command()
    async def new(
        self,
        interaction: Interaction,
        name: Name,
        format: Format = "round-robin",
        scenario: Transform[str, _Scenarios] | None = None,
        points: Range[int, MIN_POINTS, MAX_POINTS] | None = None,
        pace: Pace = "turns",
        clock: Transform[str, Words(["10m", "12h", "1d", "2d"])] = USUAL_CLOCK,
        campaign: bool = False,
        computer: Opponent | None = None,
    ) -> None:
        """Open a league in this channel, with you as its organiser

        Args:
            name: What to call it
            format: Everybody plays everybody, which is the default; pairs by points; or challenges
            scenario: A stock one, or several with commas between, taken in turn. The default is skirmish
            points: The most that each player's force may cost. The default is the scenario's
            pace: With rounds, you both plan a round at once and it plays itself: one sitting a round
            clock: The time for a turn, such as 10m, 12h or 2d. The default is 2d
            campaign: Forces keep their damage and experience. One person can play that against the computer
            computer: For a campaign that one person plays: how well the computer does. The default is veteran
        """
        terms = {"format": format, "scenario": scenario, "points": points, "pace": pace, "clock": clock}
        await play(interaction, NewLeague(name=name, campaign=campaign, computer=computer, **terms))

    @app_commands.command()
    @sends(JoinLeague)
    async def join(self, interaction: Interaction, force: ForceName | None = None) -> None:
        """Join this channel's league, even after it has started

        Args:
            force: One of your own, of which it takes a copy. /force new builds one
        """

    @app_commands.command()
    @sends(LeaveLeague)
    async def leave(self, interaction: Interaction) -> None:
        """Leave the league. You lose the games that remain"""

    @app_commands.command()
    @sends(StartLeague)
    async def start(self, interaction: Interaction) -> None:
        """Organiser: start the season. Each round's games open in threads of their own"""

    @app_commands.command()
    @sends(EndLeague)
    async def end(self, interaction: Interaction) -> None:
        """Organiser: end the season as its table stands"""

    @app_commands.command()
    async def standings(self, interaction: Interaction) -> None:
        """Post the league's table, which keeps itself current. It takes the place of the last one"""
        service, posted = interaction.client.service, list[League]()

        async def work(caller: Caller) -> Sequence[Card]:
            league = await books.current(service, caller)
            if caller.channels[0] != league.channel:  # a thread goes quiet, and then takes no edits
                return [board(league).but(private=True)]
            posted.append(league)
            return [board(league)]

        await interaction.client.handler.answer(interaction, work)
        if posted and (message := await reply_id(interaction)):
            await self._secretary.adopt_board(posted[0], message)

    @app_commands.command()
    @sends(ExportStandings)
    async def export(self, interaction: Interaction) -> None:
        """Get the standings as a CSV file"""

    @app_commands.command()
    @sends(GiveResult)
    async def result(
        self,
        interaction: Interaction,
        player: Player,
        outcome: Outcome,
        round: Range[int, 1, MAX_MATCHES] | None = None,
    ) -> None:
        """Organiser: correct a game's result, or award one that isn't over

        Args:
            player: One of its players
            outcome: What it is for them
            round: The game's. The default is their latest
        """

    @app_commands.command()
    @sends(Challenge)
    async def challenge(self, interaction: Interaction, player: Player) -> None:
        """On a ladder, challenge another player

        Args:
            player: Whom
        """

    @app_commands.command()
    @sends(Refit)
    async def refit(self, interaction: Interaction) -> None:
        """In a campaign, see your force, and repair or replace its pieces"""
