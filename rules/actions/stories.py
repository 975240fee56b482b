"""Offering Action Chips for a change to the story, which the GM accepts or declines."""

from dataclasses import dataclass
from typing import Literal

from rules.core.people import Actor, UserId
from rules.core.refusals import Refusal
from rules.engine.action import Action
from rules.engine.context import ActionContext
from rules.engine.events import OfNoPiece
from rules.engine.legality import LegalOrder
from rules.engine.models.state import Decision, Table
from rules.engine.payments import add_chips, require_chips
from rules.engine.permissions import require_gm_or_player
from rules.engine.request import Count

MAX_STORIES = 10


class Story(Decision):
    """Chips held while the GM weighs a change to the story."""

    kind: Literal["story"] = "story"
    player: UserId
    chips: int
    wish: str

    def deciders(self, table: Table) -> list[UserId]:
        return table.gms or table.running.seated


@dataclass(frozen=True)
class StoryAsked(OfNoPiece):
    """A story request has begun to wait."""

    story: Story


@dataclass(frozen=True)
class StoryAnswered(OfNoPiece):
    """A story request has been accepted, or declined and refunded."""

    story: Story
    accepted: bool


class AskStory(Action[None], tag="AskStory", command="chip spend"):
    """Offer chips for a change to the story."""

    for_players = True
    in_battle = LegalOrder("count", "note")

    count: Count = 1
    note: str = ""

    def plan(self, table: Table, actor: Actor) -> None:
        require_chips(table, actor, actor.id, self.count)
        if len(table.waiting(Story)) >= MAX_STORIES:
            raise Refusal(f"{MAX_STORIES} story requests are waiting already. /chip list lets the GM answer them.")

    def apply(self, ctx: ActionContext, plan: None) -> StoryAsked:
        add_chips(ctx, ctx.actor.id, -self.count)
        return StoryAsked(ctx.wait_for(Story(player=ctx.actor.id, chips=self.count, wish=self.note)))


class AnswerStory(Action[Story], tag="AnswerStory", command="chip spend"):
    """Accept or decline a story request. Anybody may withdraw their own."""

    in_battle = LegalOrder()

    needs_session = False  # a new one would be no help

    story: str
    accept: bool

    def plan(self, table: Table, actor: Actor) -> Story:
        story = table.waiting(Story).get(self.story)
        if story is None:
            raise Refusal("That request has been answered already, or its session is over.")
        own = story.player == actor.id
        if self.accept or not own:
            require_gm_or_player(table, actor, "answer a story request")
        if self.accept and own and not table.gms and len(table.running.seated) > 1:
            raise Refusal("With no GM, another player must accept your request.")
        return story

    def apply(self, ctx: ActionContext, plan: Story) -> StoryAnswered:
        ctx.settle(plan)
        if not self.accept:
            add_chips(ctx, plan.player, plan.chips)
        return StoryAnswered(plan, self.accept)
