"""/rules: the texts in data/rules."""

import re
from dataclasses import dataclass
from functools import cache, cached_property

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

import data
from bot.app.house_rules import RulesQuery
from bot.replies.card import Card, Menu
from bot.replies.markup import authored, bold, small
from cogs.house_rules.wording import filled_in
from cogs.shared.options import MAX_CHOICES, Choices, Interaction, Suggested, as_choices, play
from rules.core.refusals import NeedsChoice, Refusal
from rules.core.text import fold, fold_name, suggestion
from rules.engine.models.house_rules import STOCK_RULES
from rules.engine.view import TableView

BOOKS = ("heavy_gear", "stargrunt", "map")
MARKS = {
    "base": "Base game",
    "house": "House rule",
    "addenda": "House rule (RPG addenda)",
    "tactical": "House rule (tactical)",
    "ruling": "Our ruling",
    "uncovered": "Left to you",
}


@dataclass(frozen=True)
class Topic:
    """One subject of a game's rules."""

    game: str
    title: str
    rules: dict[str, list[str]]  # by mark

    @property
    def name(self) -> str:
        return f"{self.title} ({self.game})"

    @cached_property
    def words(self) -> str:
        text = " ".join(rule for rules in self.rules.values() for rule in rules)
        return fold(filled_in(text, STOCK_RULES).replace("*", ""))


@cache
def topics() -> list[Topic]:
    books = (data.load(f"rules/{name}") for name in BOOKS)
    return [Topic(book["game"], title, rules) for book in books for title, rules in book["topics"].items()]


def _search(typed: str) -> tuple[list[Topic], list[Topic]]:
    """The topics with those words in their name, and the others that mention them, likeliest first."""
    wanted = fold(typed)
    named = [topic for topic in topics() if all(word in fold_name(topic.name) for word in wanted.split())]
    named.sort(key=lambda topic: not fold_name(topic.name).startswith(wanted))
    mentioning = [
        topic for topic in topics() if re.search(rf"\b{re.escape(wanted)}", topic.words) and topic not in named
    ]
    return named, sorted(mentioning, key=lambda topic: -topic.words.count(wanted))


def find(typed: str) -> Topic:
    named, mentioning = _search(typed)
    exact = [topic for topic in named if fold(typed) in (fold_name(topic.title), fold_name(topic.name))]
    found = exact or named or mentioning
    if not found:
        hint = suggestion(typed, (topic.title for topic in topics())) or " Pick a topic from the list as you type."
        raise Refusal(f"No rule mentions “{typed}”.{hint}")
    if len(found) > 1:
        raise NeedsChoice(
            f"Several topics fit “{typed}”. Which one?", "topic", {topic.name: topic.name for topic in found}
        )
    return found[0]


class Topics(Suggested):
    """Suggests the topics that name or mention what is typed."""

    async def autocomplete(self, interaction: Interaction, value: int | float | str) -> Choices:
        return as_choices(topic.name for group in _search(str(value)) for topic in group)


class Rules(commands.Cog):
    """The /rules command."""

    @app_commands.command()
    async def rules(self, interaction: Interaction, topic: Transform[str, Topics]) -> None:
        """A rule as Adjutant plays it, with our rulings

        Args:
            topic: Any word of the rule, such as fumble, ECM or overrun
        """
        await play(interaction, ShowRule(topic=topic))


class ShowRule(RulesQuery, tag="ShowRule"):
    """One topic of the rules, with a menu of its neighbours."""

    topic: str = ""

    def render(self, view: TableView) -> Card:
        topic = find(self.topic)
        lines = [small(topic.game)]
        for mark, rules in topic.rules.items():
            lines += ["", bold(MARKS[mark]), *(f"• {authored(filled_in(rule, view.rules))}" for rule in rules)]
        first = max(0, topics().index(topic) - MAX_CHOICES // 2)
        nearby = {other.name: other.name for other in topics()[first:] if other != topic}
        return Card(lines, [Menu("Other topics", ShowRule(page=0), "topic", nearby)], headline=topic.title)
