"""/roll."""

from discord import app_commands
from discord.app_commands import Transform
from discord.ext import commands

from bot.replies.card import Accent, Card, describe
from bot.replies.markup import code, number, struck, who
from cogs.shared.dice import faces, working
from cogs.shared.options import Interaction, Pieces, Spend, Text, play, staked
from cogs.shared.wording import own_words
from rules.actions.roll import Pooled, RollDiceCommand, Rolled, Summed, Thrown
from rules.core.text import signed
from rules.dice.expressions import Sum, Term, Threshold
from rules.dice.silhouette import MAX_POOL, Check
from rules.engine.checks import skills
from rules.engine.view import TableView

_SUCCESS = {"none": "gets no result", "minor": "gets a minor success", "major": "gets a major success"}


class Rolling(commands.Cog):
    """The /roll command."""

    @app_commands.command()
    @staked
    async def roll(
        self,
        interaction: Interaction,
        dice: Text,
        vs: Text | None = None,
        label: Text | None = None,
        chips: Spend = 0,
        points: Spend = 0,
        piece: Transform[str, Pieces(skills().kind, own=True)] | None = None,
        hidden: bool = False,
    ) -> None:
        """Roll Silhouette dice, a skill, a sum or Stargrunt dice

        Args:
            dice: Such as 3+1, dodge, 3+1 vs 5, 2d6+1 or d8 d10 vs d6
            vs: A threshold to beat, or an opposing roll
            label: What the roll is for
            piece: Whose skill to roll, if not your usual character's
            hidden: Show it only to you and the GM
        """
        request = RollDiceCommand(dice=dice, vs=vs, label=label, chips=chips, points=points, piece=piece, hidden=hidden)
        await play(interaction, request)


@describe.register
def _rolled(rolled: Rolled, view: TableView) -> Card:
    roll, against = rolled.roll, rolled.against
    total, target, margin, success = roll.total, rolled.target, rolled.margin, rolled.success
    fumble = isinstance(roll, Check) and roll.fumble
    roller = rolled.piece.name if rolled.piece else who(rolled.by)
    if success and target is not None:
        headline, accent = f"{roller} {_SUCCESS[success]} against {number(target)}", Accent.of(success != "none")
    elif margin is not None and target is not None:
        verdict = "fumbles" if fumble else _verdict(margin)
        headline, accent = f"{roller} {verdict}: {number(total)} against {number(target)}", Accent.of(margin > 0)
    elif fumble:
        headline, accent = f"{roller} fumbles", Accent.FAILURE
    else:
        headline, accent = f"{roller} rolls {number(total)}", Accent.PLAIN
    dice = [f"{rolled.reading} · {_dice(roll)}"]
    if against and not isinstance(against, Threshold):
        dice.append(f"Against {rolled.against_reading} · {_dice(against)}")
    facts = {"total": total, "fumble": fumble, "margin": margin}
    return Card(
        headline=headline,
        lines=own_words(rolled.label),
        working=dice + _silhouette_hint(roll),
        accent=accent,
        facts=facts | ({"outcome": success} if success else {}),
    )


def _verdict(margin: int) -> str:
    return f"succeeds by {margin}" if margin > 0 else f"fails by {-margin}" if margin else "draws"


def _dice(thrown: Thrown) -> str:
    match thrown:
        case Check():
            return working(thrown)
        case Pooled():
            return faces(thrown.faces)
        case Summed():
            terms = "".join(map(_term, thrown.sum.terms, thrown.faces)).removeprefix("+")
            return terms + (f" {signed(thrown.sum.modifier)}" if thrown.sum.modifier else "")


def _term(term: Term, shown: tuple[int, ...]) -> str:
    """One bracket for each term, so that a hundred dice still fit a message."""
    kept, dropped = (" ".join(map(str, part)) for part in term.split(shown))
    return f"{'−' if term.sign < 0 else '+'}[{kept}{f' {struck(dropped)}' if dropped else ''}]"


def _silhouette_hint(roll: Thrown) -> list[str]:
    match roll:
        case Summed(sum=Sum(terms=(Term(number=dice, sides=6, sign=1, keep=None),), modifier=modifier)) if (
            dice <= MAX_POOL
        ):
            typed = f"{dice}{modifier:+}" if modifier else str(dice)
            return [f"Added up. For Silhouette, where the highest die counts, roll {code(typed)}."]
    return []
