"""Action Chips: awarded, revoked, pooled and spent. Re-rolls have a module of their own."""

from dataclasses import dataclass
from typing import Literal

from rules.core.people import Person, UserId
from rules.core.refusals import Refusal
from rules.core.text import counted
from rules.dice.silhouette import MAX_POOL
from rules.engine.action import Action
from rules.engine.payments import add_chips, require_chips_on, take_chips
from rules.engine.permissions import require_gm, require_gm_or_player
from rules.engine.request import Count
from rules.engine.scene import Scene
from rules.engine.seats import take_seat
from rules.engine.session import Story

MAX_STORIES = 10


@dataclass(frozen=True)
class ChipsMoved:
    how: Literal["award", "revoke", "give", "dice", "command"]
    by: UserId
    player: UserId
    count: int
    reason: str = ""


@dataclass(frozen=True)
class StoryAsked:
    id: str
    story: Story


@dataclass(frozen=True)
class StoryAnswered:
    story: Story
    accepted: bool


def _seat_player(scene: Scene, person: Person) -> None:
    require_chips_on(scene)
    take_seat(scene, person)
    if scene.table.seat(person.id).gm:
        raise Refusal(f"{person.name} is the GM, and Action Chips are for players. Name a player.")


class AwardChips(Action, tag="AwardChips"):
    player: Person
    count: Count = 1
    reason: str = ""

    @property
    def command(self) -> str:
        return "chip award"

    def run(self, scene: Scene) -> ChipsMoved:
        require_chips_on(scene)
        require_gm(scene, f"award {self.player.name} {counted(self.count, 'chip')}")
        _seat_player(scene, self.player)
        add_chips(scene, self.player.id, self.count)
        return ChipsMoved("award", scene.actor.id, self.player.id, self.count, self.reason)


class RevokeChips(Action, tag="RevokeChips"):
    player: Person
    count: Count = 1
    reason: str = ""

    @property
    def command(self) -> str:
        return "chip revoke"

    def run(self, scene: Scene) -> ChipsMoved:
        require_chips_on(scene)
        wish = f"revoke {counted(self.count, 'chip')} from {self.player.name}"
        require_gm_or_player(scene, wish)
        held = scene.table.seat(self.player.id).chips
        if held < self.count:
            raise Refusal(
                f"{self.player.name} has {counted(held, 'chip')}, so I can't revoke {self.count}. "
                "/chip list shows who holds what."
            )
        require_gm(scene, wish)
        add_chips(scene, self.player.id, -self.count)
        return ChipsMoved("revoke", scene.actor.id, self.player.id, self.count, self.reason)


class GiveChips(Action, tag="GiveChips"):
    player: Person
    count: Count = 1

    @property
    def command(self) -> str:
        return "chip give"

    def run(self, scene: Scene) -> ChipsMoved:
        if self.player.id == scene.actor.id:
            raise Refusal("Those chips are yours already. Name another player.")
        _seat_player(scene, self.player)
        take_chips(scene, scene.actor.id, self.count)
        add_chips(scene, self.player.id, self.count)
        return ChipsMoved("give", scene.actor.id, self.player.id, self.count)


class LendChip(Action, tag="LendChip"):
    """The button under a roll: one chip to whoever made it."""

    to: UserId
    session: int

    @property
    def command(self) -> str:
        return "chip give"

    @property
    def needs_session(self) -> bool:
        return False  # a new one would be no help

    def run(self, scene: Scene) -> ChipsMoved:
        if scene.table.session is None or scene.session.number != self.session:
            raise Refusal("That roll's session is over, and its chips have expired.")
        take_seat(scene, scene.actor)
        if self.to == scene.actor.id:
            raise Refusal("That is your own roll. Press Re-roll a die, or ask another player to lend you a chip.")
        if self.to not in scene.session.seats:
            raise Refusal("Whoever rolled that has no seat yet, so their own chip is waiting. /chip give adds yours.")
        return GiveChips(player=Person(id=self.to, name=scene.table.name(self.to))).run(scene)


class SpendChips(Action, tag="SpendChips"):
    """Chips for dice on the next roll, or as command points."""

    use: Literal["dice", "command"]
    count: Count = 1
    player: Person | None = None
    note: str = ""

    @property
    def command(self) -> str:
        return "chip spend"

    def run(self, scene: Scene) -> ChipsMoved:
        player = self.player or scene.actor
        take_chips(scene, scene.actor.id, self.count)
        _seat_player(scene, player)
        seat = scene.table.seat(player.id)
        if self.use == "command":
            scene.change_seat(player.id, points=seat.points + self.count)
        elif seat.bought_dice + self.count >= MAX_POOL:
            raise Refusal(f"A Silhouette pool holds {MAX_POOL} dice at most. Buy fewer.")
        else:
            scene.change_seat(player.id, bought_dice=seat.bought_dice + self.count)
        return ChipsMoved(self.use, scene.actor.id, player.id, self.count, self.note)


class AskStory(Action, tag="AskStory"):
    count: Count = 1
    note: str = ""

    @property
    def command(self) -> str:
        return "chip spend"

    def run(self, scene: Scene) -> StoryAsked:
        take_chips(scene, scene.actor.id, self.count)
        if len(scene.session.stories) >= MAX_STORIES:
            raise Refusal(f"{MAX_STORIES} story requests are waiting already. /chip list lets the GM answer them.")
        asked = StoryAsked(scene.new_id(), Story(player=scene.actor.id, chips=self.count, wish=self.note))
        scene.change_session(stories=scene.session.stories | {asked.id: asked.story})
        return asked


class AnswerStory(Action, tag="AnswerStory"):
    story: str
    accept: bool

    @property
    def command(self) -> str:
        return "chip spend"

    @property
    def needs_session(self) -> bool:
        return False  # a new one would be no help

    def run(self, scene: Scene) -> StoryAnswered:
        waiting = dict(scene.table.session.stories) if scene.table.session else {}
        story = waiting.pop(self.story, None)
        if story is None:
            raise Refusal("That request has been answered already, or its session is over.")
        own = story.player == scene.actor.id
        if self.accept or not own:  # anybody may withdraw their own
            require_gm_or_player(scene, "answer a story request")
        if self.accept and own and not scene.table.gms and len(scene.session.seated) > 1:
            raise Refusal("With no GM, another player must accept your request.")
        scene.change_session(stories=waiting)
        if not self.accept:
            add_chips(scene, story.player, story.chips)
        return StoryAnswered(story, self.accept)
