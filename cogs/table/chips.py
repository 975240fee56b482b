"""/chip."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.app.corrections import RerollDie
from bot.app.queries import Query
from bot.replies.card import Card, CardButton, Control, describe
from bot.replies.markup import bold, code, player, quoted, small
from cogs.shared.options import Count, Interaction, Player, Text, play
from rules.actions.chips import AwardChips, ChipsMoved, GiveChips, RevokeChips, SpendChips
from rules.actions.stories import AnswerStory, AskStory, Story, StoryAnswered, StoryAsked
from rules.core.people import UserId
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.engine.session import Session
from rules.engine.view import TableView


class Chips(commands.GroupCog, group_name="chip", group_description="Spend, pool, award and revoke Action Chips"):
    @app_commands.command()
    async def spend(
        self,
        interaction: Interaction,
        use: Literal["dice", "reroll", "story", "command"],
        count: Count = 1,
        player: Player | None = None,
        note: Text = "",
        pick: bool = False,
    ) -> None:
        """Spend Action Chips

        Args:
            use: More dice on the next roll, a re-roll of your last, a change to the story, or command points
            count: How many chips
            player: Whose next roll gets the dice, or who gets the points, if not you
            note: For the story: what you want to happen
            pick: For a re-roll: choose the die yourself instead of taking the lowest
        """
        if use == "dice" or use == "command":
            await play(interaction, SpendChips(use=use, count=count, player=player, note=note))
        elif player and player.id != str(interaction.user.id):
            raise Refusal(f"Only {player.name} can spend on that. Back them with /chip give.")
        elif use == "story":
            await play(interaction, AskStory(count=count, note=note))
        else:
            await play(interaction, RerollDie(count=count, pay="chip", pick=pick))

    @app_commands.command()
    async def give(self, interaction: Interaction, player: Player, count: Count = 1) -> None:
        """Give some of your chips to another player

        Args:
            player: Who gets them
            count: How many
        """
        await play(interaction, GiveChips(player=player, count=count))

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """Who holds how many chips"""
        await play(interaction, ChipList())

    @app_commands.command()
    async def award(self, interaction: Interaction, player: Player, count: Count = 1, reason: Text = "") -> None:
        """GM: award chips to a player

        Args:
            player: Who gets them
            count: How many
            reason: What earned them
        """
        await play(interaction, AwardChips(player=player, count=count, reason=reason))

    @app_commands.command()
    async def revoke(self, interaction: Interaction, player: Player, count: Count = 1, reason: Text = "") -> None:
        """GM: take chips from a player

        Args:
            player: Who loses them
            count: How many
            reason: What cost them
        """
        await play(interaction, RevokeChips(player=player, count=count, reason=reason))


def balances(view: TableView) -> dict[str, object]:
    return {"balances": view.balances}


def holdings(view: TableView, session: Session) -> list[str]:
    """A line for each player, with what they hold."""
    return [_holding(view, user) for user in session.balances]


def _holding(view: TableView, user: UserId) -> str:
    seat = view.seat(user)
    parts = [player(view, user)] + [counted(seat.chips, "chip")] * (view.settings.chips == "on")
    parts += [f"{counted(seat.bought_dice, 'die', 'dice')} on the next roll"] * bool(seat.bought_dice)
    parts += [counted(seat.points, "command point")] * bool(seat.points)
    return " · ".join(parts)


def _wish(story: Story) -> str:
    return f" {quoted(story.wish)}" if story.wish else ""


def _verdicts(story_id: str, *, once: bool) -> list[Control]:
    return [
        CardButton("Accept", AnswerStory(story=story_id, accept=True), primary=True, once=once),
        CardButton("Decline", AnswerStory(story=story_id, accept=False), once=once),
    ]


class ChipList(Query, tag="ChipList"):
    def render(self, view: TableView) -> Card:
        if view.session is None:
            raise Refusal("Nobody holds chips, as no session is running here. /session start begins one.")
        stories = view.waiting(Story)
        lines = [bold("Action Chips" if view.settings.chips == "on" else "Action Chips are off at this table")]
        lines += holdings(view, view.session) or [f"No players yet: {code('/session join')} takes a seat."]
        for story in stories.values():
            lines.append(f"Waiting: {player(view, story.player)} offers {story.chips} for the story{_wish(story)}")
        oldest = next(iter(stories), None)
        lines += [small("Accept and Decline answer the first that is waiting.")] * (len(stories) > 1)
        return Card(lines, _verdicts(oldest, once=False) if oldest else [])


@describe.register
def _moved(moved: ChipsMoved, view: TableView) -> Card:
    by, to, chips = player(view, moved.by), player(view, moved.player), counted(moved.count, "chip")
    whose = "their" if moved.by == moved.player else f"{to}'s"
    headline = {
        "award": f"{to} is awarded {chips}.",
        "revoke": f"{to} loses {chips}.",
        "give": f"{by} gives {to} {chips}.",
        "dice": f"{by} buys {counted(moved.count, 'die', 'dice')} for {whose} next roll.",
        "command": f"{by} turns {chips} into {'' if by == to else f'{whose} '}command points.",
    }[moved.how]
    concerned = [moved.player] if moved.how in ("award", "revoke") else dict.fromkeys([moved.by, moved.player])
    lines = [bold(headline) + (f" {quoted(moved.reason)}" if moved.reason else "")]
    lines += [_holding(view, user) for user in concerned]
    if moved.how == "command":
        lines.append(small(f"Spend them with {code('/cp spend')}, or with a roll's points option."))
    return Card(lines, facts=balances(view))


@describe.register
def _story_asked(asked: StoryAsked, view: TableView) -> Card:
    story, gm = asked.story, next(iter(view.gms), None)
    headline = bold(f"{player(view, story.player)} offers {counted(story.chips, 'chip')} to change the story.")
    judge = player(view, gm) if gm else "Another player"
    lines = [headline + _wish(story), f"{judge} decides. If it is declined, the chips come back."]
    return Card(lines, _verdicts(story.id, once=True), balances(view), ping=gm)


@describe.register
def _story_answered(answered: StoryAnswered, view: TableView) -> Card:
    story = answered.story
    asker, chips = player(view, story.player), counted(story.chips, "chip")
    verdict = (
        f"{asker} changes the story for {chips}." if answered.accepted else f"Declined: {asker} gets {chips} back."
    )
    return Card([bold(verdict) + _wish(story), _holding(view, story.player)], facts=balances(view))
