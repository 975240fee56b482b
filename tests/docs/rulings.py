"""Writes docs/rulings.md from data/rules: python -m tests.docs.rulings"""

from itertools import groupby
from pathlib import Path

from cogs.house_rules.wording import filled_in
from cogs.tools.rules import topics
from rules.engine.models.house_rules import STOCK_RULES

PAGE = Path(__file__).parents[2] / "docs" / "rulings.md"
OPENING = """\
<!-- Made from data/rules by `python -m tests.docs.rulings`. Edit the data, not this page. -->

# Rulings

Where the house rules are silent, unclear or lost, or a base game value couldn't be confirmed, Adjutant plays as below.
`/rules` shows each ruling beside the rules that it belongs to.
"""


def page():
    parts = [OPENING]
    games = {game: list(own) for game, own in groupby(topics(), lambda topic: topic.game)}
    for game, own in games.items():
        parts.append(f"## {game}\n")
        parts += [_section(topic.title, topic.rules["ruling"]) for topic in own if "ruling" in topic.rules]
    parts.append("## What the bot doesn't cover\n")
    for game, own in games.items():
        parts.append(_section(game, [gap for topic in own for gap in topic.rules.get("uncovered", ())]))
    return "\n".join(parts)


def _section(heading, items):
    return f"### {heading}\n\n" + "".join(f"- {filled_in(item, STOCK_RULES)}\n" for item in items)


if __name__ == "__main__":
    PAGE.write_text(page(), encoding="utf-8")
