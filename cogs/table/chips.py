"""/chip."""

from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.app.corrections import RerollDie
from bot.app.queries import Query
from bot.replies.card import Accent, Card, CardButton, Control, describe
from bot.replies.markup import code, player
from cogs.shared.options import Count, Interaction, Player, Text, play, sends
from cogs.shared.wording import applying, own_words, sections
from cogs.turns.choices import MORE, Caption, offered
from rules.actions.chips import AwardChips, ChipsMoved, GiveChips, RevokeChips, SpendChips
from rules.actions.stories import AnswerStory, AskStory, Story, StoryAnswered, StoryAsked
from rules.core.people import UserId
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.engine.models.session import Session
from rules.engine.view import TableView


class Chips(commands.GroupCog, group_name="chip", group_description="Spend, pool, award and revoke Action Chips"):
    """The /chip commands."""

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
    @sends(GiveChips)
    async def give(self, interaction: Interaction, player: Player, count: Count = 1) -> None:
        """Give some of your chips to another player

        Args:
            player: Who gets them
            count: How many
        """

    @app_commands.command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """Who holds how many chips"""
        await play(interaction, ChipList())

    @app_commands.command()
    @sends(AwardChips)
    async def award(self, interaction: Interaction, player: Player, count: Count = 1, reason: Text = "") -> None:
        """GM: award chips to a player

        Args:
            player: Who gets them
            count: How many
            reason: What earned them
        """

    @app_commands.command()
    @sends(RevokeChips)
    async def revoke(self, interaction: Interaction, player: Player, count: Count = 1, reason: Text = "") -> None:
        """GM: take chips from a player

        Args:
            player: Who loses them
            count: How many
            reason: What cost them
        """


def balances(view: TableView) -> dict[str, object]:
    return {"balances": view.balances}


def holdings(view: TableView, session: Session) -> list[str]:
    """A line for each player, with what they hold."""
    return [holding(view, user) for user in session.balances]


def holding(view: TableView, user: UserId) -> str:
    seat = view.seat(user)
    held = applying(
        (view.settings.chips == "on", counted(seat.chips, "chip")),
        (seat.bought_dice, f"{counted(seat.bought_dice, 'die', 'dice')} on the next roll"),
        (seat.points, counted(seat.points, "command point")),
    )
    return " · ".join([player(view, user), *held])


def _verdicts(story_id: str, *, once: bool) -> list[Control]:
    return [
        CardButton("Accept", AnswerStory(story=story_id, accept=True), primary=True, once=once),
        CardButton("Decline", AnswerStory(story=story_id, accept=False), once=once),
    ]


class ChipList(Query, tag="ChipList"):
    """What each player holds, and the story offers that wait for an answer."""

    def render(self, view: TableView) -> Card:
        if view.session is None:
            raise Refusal("Nobody holds chips, as no session is running here. /session start begins one.")
        stories = view.waiting(Story)
        waiting = [
            " ".join(
                [f"Waiting: {player(view, story.player)} offers {story.chips} for the story", *own_words(story.wish)]
            )
            for story in stories.values()
        ]
        held = holdings(view, view.session) or [f"No players yet: {code('/session join')} takes a seat."]
        return Card(
            headline="Action Chips" if view.settings.chips == "on" else "Action Chips are off at this table",
            lines=sections(held, waiting),
            working=applying((len(stories) > 1, "Accept and Decline answer the first that is waiting.")),
            controls=_verdicts(next(iter(stories)), once=False) if stories else [],
        )


@describe.register
def _moved(moved: ChipsMoved, view: TableView) -> Card:
    by, to, chips = player(view, moved.by), player(view, moved.player), counted(moved.count, "chip")
    whose = "their" if moved.by == moved.player else f"{to}'s"
    headline = {
        "award": f"{to} is awarded {chips}",
        "revoke": f"{to} loses {chips}",
        "give": f"{by} gives {to} {chips}",
        "dice": f"{by} buys {counted(moved.bought, 'die', 'dice')} for {whose} next roll",
        "command": f"{by} turns {chips} into {'' if by == to else f'{whose} '}command points",
    }[moved.how]
    concerned = [moved.player] if moved.how in ("award", "revoke") else dict.fromkeys([moved.by, moved.player])
    advice = f"Spend them with {code('/cp spend')}, or with a roll's points option."
    return Card(
        headline=headline,
        lines=own_words(moved.reason),
        working=[*(holding(view, user) for user in concerned), *applying((moved.how == "command", advice))],
        accent={"award": Accent.SUCCESS, "revoke": Accent.HARM}.get(moved.how, Accent.PLAIN),
        facts=balances(view),
    )


@describe.register
def _story_asked(asked: StoryAsked, view: TableView) -> Card:
    story, gm = asked.story, next(iter(view.gms), None)
    judge = player(view, gm) if gm else "Another player" if view.running.seated[1:] else player(view, story.player)
    return Card(
        headline=f"{player(view, story.player)} offers {counted(story.chips, 'chip')} to change the story",
        lines=[*own_words(story.wish), f"{judge} decides."],
        working=["If it is declined, the chips come back."],
        controls=_verdicts(story.id, once=True),
        accent=Accent.WAITING,
        facts=balances(view),
        pings=[gm] if gm else [],
    )


@describe.register
def _story_answered(answered: StoryAnswered, view: TableView) -> Card:
    story = answered.story
    asker, chips = player(view, story.player), counted(story.chips, "chip")
    accepted, declined = f"{asker} changes the story for {chips}", f"Declined: {asker} gets {chips} back"
    return Card(
        headline=accepted if answered.accepted else declined,
        lines=own_words(story.wish),
        working=[holding(view, story.player)],
        accent=Accent.of(answered.accepted),
        facts=balances(view),
    )


def _chip(order: SpendChips, plan: object, view: TableView) -> Caption:
    if order.use == "dice":
        return Caption("Spend a chip on a die", why="The next shot gains enough by it.")
    return Caption("Spend a chip as a command point", why="It goes toward an extra action, for a shot worth taking.")


offered(SpendChips, MORE, _chip)
