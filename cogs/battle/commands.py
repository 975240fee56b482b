"""/battle."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

import discord
from discord import app_commands
from discord.app_commands import Namespace, Range, Transform
from discord.ext import commands

from bot.app.battles.bringing import JoinBattle
from bot.app.battles.starting import OWN_PIECES, OpenBattle, secret_seed
from bot.app.caller import Caller
from bot.app.dispatch import serve
from bot.app.files.uploads import read_upload
from bot.app.house_rules import next_table
from bot.app.queries import Operation
from bot.app.tables import TableService
from bot.app.turns.reminders import overdue_sides
from bot.replies.card import Card, CardButton
from cogs.battle.cards import briefing
from cogs.battle.controls import joining_controls, overdue_controls
from cogs.battle.replay import ShowReplay
from cogs.forces.commands import ForceName
from cogs.post.history import OpenNoteForm, ShowHistory
from cogs.shared import groups
from cogs.shared.options import Interaction, Player, Suggested, Words, download, play, sends
from cogs.shared.wording import sections
from cogs.turns.panel import TAKE_TURN
from cogs.turns.waits import round_of, waiting_lines
from rules.battles import scenario_file
from rules.battles.clock import PauseBattle
from rules.battles.ending import EndBattle
from rules.battles.opposition import ChangeHandsCommand
from rules.battles.sides import running_battle
from rules.battles.skirmish import MIN_POINTS
from rules.battles.stock import summaries
from rules.core.refusals import Refusal
from rules.engine.models.battle import Opponent, Pace
from rules.engine.view import TableView
from rules.roster.forces import MAX_POINTS

_HISTORY = CardButton("History", ShowHistory())


class _BattleSides(Suggested):
    def suggest(self, view: TableView, given: Namespace) -> Iterable[str]:
        return map(view.side_name, view.battle.forces if view.battle else view.sides)


class Battles(commands.GroupCog, group_name="battle", group_description=groups.BATTLE):
    """The /battle commands, apart from replay."""

    @app_commands.command()
    async def start(
        self,
        interaction: Interaction,
        scenario: Transform[str, Words([*summaries(), OWN_PIECES])] | None = None,
        file: discord.Attachment | None = None,
        side: Transform[str, _BattleSides] | None = None,
        opponent: Player | None = None,
        computer: Opponent | None = None,
        points: Range[int, MIN_POINTS, MAX_POINTS] | None = None,
        force: ForceName | None = None,
        player: Player | None = None,
        pace: Pace = "turns",
        clock: Transform[str, Words(["30s", "10m", "12h", "1d", "2d"])] | None = None,
        thread: bool = False,
    ) -> None:
        """Start a battle. After this, buttons and menus are all that anybody needs

        Args:
            scenario: A stock one. With none, I list them
            file: A scenario file of your own
            side: Yours. The default is the first
            opponent: Whom you challenge. With nobody, anybody can join
            computer: Play against the computer, at this level
            points: For a skirmish: the points that each side brings
            force: One of your own to bring. /force new builds one
            player: GM: who takes that side in your place
            pace: With rounds, you both plan a round at once and it plays itself: one sitting a round
            clock: The time for a turn, such as 30s, 12h or 2d. The default is no limit
            thread: Fight it in a new thread, as I do anyway where a battle is running
        """
        handler = interaction.client.handler
        service, people = handler.service, {"player": player, "opponent": opponent, "computer": computer}
        by_post = {"pace": pace, "clock": clock, "thread": thread}
        request = OpenBattle(scenario=scenario, points=points, side=side, force=force, **people, **by_post)

        async def work(caller: Caller) -> Sequence[Card]:
            if file is None:
                return await serve(service, caller, request)
            if scenario or points is not None:
                raise Refusal("A file brings its own map and forces. Leave scenario and points out.")
            scenario_file.admit(file.size)
            rules = (await next_table(service, caller)).rules
            read = partial(scenario_file.read, await download(file), secret_seed(service), rules)
            found = await read_upload(caller, read, advice="Give it a smaller map, or fewer pieces.")
            # Checking it again makes its map known to this process, which must store it.
            return await serve(service, caller, request.but(file=found.but()))

        await handler.answer(interaction, work, await battle_table(interaction))

    @app_commands.command()
    async def status(self, interaction: Interaction) -> None:
        """The briefing, the sides, the objectives, and whom the game waits for"""
        await play(interaction, BattleStatus())

    @app_commands.command()
    @sends(EndBattle, how="conceded")
    async def concede(self, interaction: Interaction) -> None:
        """Give the battle up"""

    @app_commands.command()
    @sends(EndBattle)
    async def end(self, interaction: Interaction) -> None:
        """GM: call the battle off, with no winner"""

    @app_commands.command()
    @sends(JoinBattle)
    async def take(self, interaction: Interaction, side: Transform[str, _BattleSides]) -> None:
        """Take a side that is free or the computer's, or ask to share one

        Args:
            side: Which
        """

    @app_commands.command()
    @sends(ChangeHandsCommand)
    async def computer(
        self, interaction: Interaction, side: Transform[str, _BattleSides], level: Opponent = "veteran"
    ) -> None:
        """Have the computer play your side, a free one or, as GM, any. With a map it needs no battle

        Args:
            side: Which
            level: How well it plays. The default is veteran
        """


async def battle_table(interaction: Interaction) -> str | None:
    """A thread fights its own battle, unless its channel's session or map is free for it."""
    handler = interaction.client.handler
    with suppress(Refusal):  # the command itself will say that the table is damaged
        shared = await handler.service.view(await handler.locate(interaction))
        if shared.battle or not (shared.session or shared.map):
            return handler.own_table(interaction)
    return None


class BattleStatus(Operation, tag="battle.status"):
    """The battle as the caller knows it."""

    async def serve(self, service: TableService, caller: Caller) -> Sequence[Card]:
        view = await service.view(caller.table_id, caller.actor.id)
        battle = running_battle(view)
        controls = (
            joining_controls(battle)
            if battle.stage == "joining"
            else [TAKE_TURN, CardButton("Replay", ShowReplay()), _HISTORY]
        )
        if battle.stage != "joining" and battle.side_of(view.viewer):
            controls += [
                CardButton("Note", OpenNoteForm()),
                CardButton("Resume" if battle.paused else "Pause", PauseBattle(paused=not battle.paused)),
                CardButton("Concede", EndBattle(how="conceded", battle=battle.id)),
            ]
            late = await overdue_sides(service, caller, await service.table(caller.table_id))
            controls += overdue_controls(battle) if late and battle.side_of(view.viewer) not in late else []
        card = briefing(view, battle)
        return [
            card.but(
                headline=f"{battle.name}, {round_of(view)}" if view.round else battle.name,
                lines=sections(waiting_lines(view), card.lines),
                controls=controls,
                private=True,
            )
        ]
